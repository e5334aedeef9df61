"""A season's routes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, timedelta, timezone
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field
from typing_extensions import TypedDict

from ...game.errors import Phrase, phrase
from ..club.state import Night
from ..directory import peek
from ..errors import Conflict, Forbidden, Invalid, NotFound
from ..identity import key_of
from ..lists import MAX_TOKENS, MyGames
from ..names import clean_name, spelling
from ..operation import Answer, Caller, Operations
from ..pad.state import FIRST_YEAR, LAST_YEAR, Pad
from ..requests import Admitted, Body, Done, Index, Locale, Named, Text, whole_number
from ..table.state import Table
from . import people, sync
from .cells import MAX_TOTAL, DateOrder, DecimalMark
from .history import Change, History, PaperGame, ranked
from .layouts import Choices, read_results
from .room import SeasonRoom
from .standings import Tally
from .state import MAX_GAMES, MAX_ROUNDS, MAX_SEATS, NAME_LENGTH, Order, Score, Season
from .view import AddedResults, SeasonView, added_results, results_csv, season_view, standings_csv

operations = Operations("season", "/api")

USUAL_ROUNDS = 13
_QUICK_BYTES = 100_000
"""A larger spreadsheet is read in the background, where it keeps no hint waiting."""


class SeasonName(Named):
    replaces: Text | None = None


class Ranking(Body):
    order: Order
    attendance: Annotated[int, *whole_number(0, MAX_GAMES)] = 0


class NewRanking(Ranking):
    replaces: Ranking | None = None


class AddedGame(Body):
    code: Text
    tokens: Annotated[
        list[Text],
        Field(max_length=MAX_TOKENS, description="The game's own. A table where newcomers knock needs one."),
    ] = []


class RemovedGame(Body):
    id: Index
    whole_batch: Annotated[bool, Field(description="With all that came from the same spreadsheet.")] = False


class PaperScore(Named):
    total: Annotated[int, *whole_number(1 - MAX_TOTAL, MAX_TOTAL - 1)]


class OnPaper(Body):
    date: Annotated[str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
    rounds: Annotated[int, *whole_number(1, MAX_ROUNDS)] = USUAL_ROUNDS
    scores: Annotated[list[PaperScore], Field(max_length=MAX_SEATS)]


class Merge(Named):
    into: Text


class Unmerge(Named):
    person: Text


class MySeasons(MyGames):
    wanted: Annotated[
        list[Text], Field(max_length=2000, description="Games' codes to look for in each.")
    ] = []


class HeldSeason(TypedDict):
    code: str
    name: str
    token: str
    """Of the tokens sent, the one with the most rights."""
    keeper: bool
    has: list[str]
    """Those of the `wanted` games that are in it."""


class SeasonList(TypedDict):
    seasons: list[HeldSeason]


@operations.post("/seasons")
async def make_season(caller: Caller, body: Named) -> Admitted:
    """Make a season. The token is its keeper's."""
    token = caller.new_token()
    season = Season(clean_name(body.name, NAME_LENGTH), (key_of(token),), order="average")
    return {"code": (await caller.games.make(SeasonRoom, season, caller.count_new_game)).code, "token": token}


@operations.get("/seasons/{code}")
async def view_season(
    caller: Caller,
    code: str,
    count: Annotated[int, Field(ge=0, le=200)] = 10,
    skip: Annotated[int, Field(ge=0, le=10**9)] = 0,
    against: Annotated[Text, Field(description="In a large season, whose head-to-head to give.")] = "",
) -> SeasonView:
    """Standings, chart, head-to-head and records, with `count` of its games, the latest first."""
    room, tally = await _counted(caller, code)
    return season_view(room.code, room.state, tally, caller.key, slice(skip, skip + count), against)


@operations.post("/seasons/{code}/games")
async def add_to_season(caller: Caller, code: str, body: AddedGame) -> Done:
    """Add a table, a pad or a club night, finished or not. Its rematches follow by themselves."""
    _as_keeper(caller, code)
    store = caller.services.store
    saved, source = peek(store, caller.find(body.code).code)
    if saved is None or not isinstance(source, Table | Pad | Night):
        raise Invalid("not_a_game")
    if isinstance(source, Pad) and source.night:
        raise Conflict("part_of_night")
    seat_id = _seat_id_for(source, body.tokens) if isinstance(source, Table) else None
    return await _change(caller, code, lambda season: sync.added(season, saved, source, seat_id, store))


@operations.post("/seasons/{code}/remove")
async def remove_from_season(caller: Caller, code: str, body: RemovedGame) -> Done:
    """Take a game out of the season. The game itself stays."""
    return await _change(caller, code, lambda season: season.without(body.id, body.whole_batch))


@operations.post("/seasons/{code}/results", accepts="application/octet-stream")
async def add_results(
    caller: Caller,
    code: str,
    body: bytes,
    preview: Annotated[bool, Field(description="Saves nothing.")] = False,
    dates: Annotated[DateOrder | None, Field(description="For dates such as 01/02/2025.")] = None,
    decimal: Annotated[DecimalMark | None, Field(description="For numbers such as 12.000.")] = None,
    year: Annotated[
        int | None, Field(ge=FIRST_YEAR, le=LAST_YEAR, description="For dates with none.")
    ] = None,
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS, description="For games with none.")] = USUAL_ROUNDS,
    replaces: Annotated[int | None, Field(description="The `version` of the preview.")] = None,
) -> AddedResults:
    """Add the results in a spreadsheet, all or none. The body is CSV, tab-separated text or xlsx."""
    _as_keeper(caller, code)
    bots = caller.services.bots
    choices = Choices(rounds, caller.services.limits.name_length, dates, decimal, year)
    workers = bots.quick if len(body) < _QUICK_BYTES else bots.background
    found = await workers.run_low_priority(read_results, body, choices)

    def add(history: History) -> tuple[Season, list[Change]]:
        season, changes = history.with_spreadsheet(found.games)
        if replaces not in (None, season.version) and any(it.outcome == "corrected" for it in changes):
            raise Conflict("season_changed")
        return season, changes

    return await _add_history(caller, code, add, preview, found.left_out)


@operations.post("/seasons/{code}/paper")
async def add_paper_game(caller: Caller, code: str, body: OnPaper) -> AddedResults:
    """Add a game by its date and totals. Sending the same ones again adds nothing."""
    _as_keeper(caller, code)
    scores: dict[str, Score] = {}
    for each in body.scores:
        score = Score(caller.name(each.name), total=each.total, rounds=body.rounds, points=each.total)
        if scores.setdefault(spelling(score.name), score) is not score:
            raise Conflict("name_taken", phrase("season.paper.name_twice", name=score.name), name=score.name)
    if len(scores) < 2:
        raise Conflict("too_few_players", phrase("season.paper.too_few"))
    paper = PaperGame(_day(body.date), tuple(ranked([*scores.values()])), body.rounds)
    return await _add_history(caller, code, lambda history: history.with_game(paper))


@operations.post("/seasons/{code}/merge")
async def merge_names(caller: Caller, code: str, body: Merge) -> Done:
    """`name` is the same person as `into`, and goes by that name."""
    return await _change(caller, code, lambda season: people.merge(season, body.name, body.into))


@operations.post("/seasons/{code}/unmerge")
async def unmerge_name(caller: Caller, code: str, body: Unmerge) -> Done:
    """`name` is not one of `person`'s spellings, but someone else."""
    return await _change(caller, code, lambda season: people.unmerge(season, body.name, body.person))


@operations.post("/seasons/{code}/name")
async def rename_season(caller: Caller, code: str, body: SeasonName) -> Done:
    name = clean_name(body.name, NAME_LENGTH)
    return await _change(caller, code, lambda season: season.renamed(name, body.replaces))


@operations.post("/seasons/{code}/ranking")
async def rank_season(caller: Caller, code: str, body: NewRanking) -> Done:
    """Choose what the standings go by, and how many matches it takes to have a place."""
    seen = (body.replaces.order, body.replaces.attendance) if body.replaces else None
    return await _change(caller, code, lambda season: season.ranked_by((body.order, body.attendance), seen))


@operations.delete("/seasons/{code}")
async def delete_season(caller: Caller, code: str) -> None:
    """Its games stay."""
    await caller.games.delete(_as_keeper(caller, code).code)


@operations.get("/seasons/{code}/standings.csv", answers="text/csv")
async def season_standings(caller: Caller, code: str, lang: Locale = "en") -> Answer:
    room, tally = await _counted(caller, code)
    return Answer(standings_csv(tally, lang), "text/csv", f"mexican-train-{room.code}-standings.csv")


@operations.get("/seasons/{code}/results.csv", answers="text/csv")
async def season_results(
    caller: Caller,
    code: str,
    lang: Locale = "en",
    time_zone: Annotated[str, Field(max_length=100, description="For the dates: America/New_York.")] = "",
    utc_offset: Annotated[int, Field(ge=-1439, le=1439, description="In minutes, if no zone is given.")] = 0,
) -> Answer:
    """A row for each seat of each match that counts."""
    room, tally = await _counted(caller, code)
    zone = _zone(time_zone) if time_zone else timezone(timedelta(minutes=utc_offset))
    sheet = await results_csv(tally, lang, zone)
    return Answer(sheet, "text/csv", f"mexican-train-{room.code}-results.csv")


@operations.post("/device/seasons")
async def my_seasons(caller: Caller, body: MySeasons) -> SeasonList:
    """The seasons to which these tokens are links. The others are left out whether or not they exist."""
    found: dict[str, HeldSeason] = {}
    for sent in body.games:
        if sent.code in found or not (room := sync.season_room(caller.games, sent.code)):
            continue
        keeper_tokens = [token for token in sent.tokens if key_of(token) in room.state.keys]
        if tokens := keeper_tokens or [token for token in sent.tokens if room.knows(key_of(token))]:
            if _among(body.wanted, room.state) != body.wanted:
                await sync.catch_up(room)  # One of them may be a new rematch.
            found[sent.code] = {
                "code": room.code,
                "name": room.state.name,
                "token": tokens[-1],
                "keeper": bool(keeper_tokens),
                "has": _among(body.wanted, room.state),
            }
    return {"seasons": [*found.values()]}


def _season(caller: Caller, code: str) -> SeasonRoom:
    """For anyone with its code. A token that it does not know is refused."""
    try:
        room = caller.find_as(SeasonRoom, code)
    except NotFound:
        raise NotFound("no_such_game", phrase("season.not_found")) from None
    caller.check_token(room)
    return room


def _as_keeper(caller: Caller, code: str) -> SeasonRoom:
    room = _season(caller, code)
    room.check_may_change(caller.key)
    return room


async def _counted(caller: Caller, code: str) -> tuple[SeasonRoom, Tally]:
    room = _season(caller, code)
    await sync.catch_up(room)
    return room, await room.tally(private=room.state.knows(caller.key) or caller.is_owner)


async def _change(caller: Caller, code: str, command: Callable[[Season], Season]) -> Done:
    room = _as_keeper(caller, code)
    await sync.catch_up(room)
    return {"version": await room.change(command)}


async def _add_history(
    caller: Caller,
    code: str,
    add: Callable[[History], tuple[Season, list[Change]]],
    preview: bool = False,
    left_out: Sequence[Phrase] = (),
) -> AddedResults:
    changes: list[Change] = []
    newcomers: list[str] = []

    def command(season: Season) -> Season:
        changed, changes[:] = add(history := History(season))
        newcomers[:] = history.newcomers(changes)
        return season if preview else changed

    return added_results((await _change(caller, code, command))["version"], changes, newcomers, left_out)


def _day(text: str) -> date:
    with suppress(ValueError):
        if FIRST_YEAR <= (day := date.fromisoformat(text)).year <= LAST_YEAR:
            return day
    raise Invalid("no_such_day", text=text, first=FIRST_YEAR, last=LAST_YEAR)


def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        raise Invalid("no_such_time_zone", name=name) from None


def _among(codes: list[str], season: Season) -> list[str]:
    present = {game.code for game in season.games if game.access != "shut"}
    return [code for code in codes if code in present]


def _seat_id_for(table: Table, tokens: list[str]) -> int | None:
    keys = {*map(key_of, tokens)}
    seat_id = next((seat.id for seat in table.seats if seat.key in keys), None)
    if table.knock and seat_id is None:
        raise Forbidden("private_table")
    return seat_id
