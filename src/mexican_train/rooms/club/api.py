"""A club night's routes. Scores are written on its pads, by a pad's own routes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from ...game.errors import phrase
from ..errors import Conflict, Invalid, NotFound, RequestError, UnknownToken
from ..identity import digest_of, key_of
from ..operation import Answer, Caller, Operations
from ..pad.commands import Bonus
from ..pad.room import PadRoom
from ..pad.state import Pad, PadRules, clean_date, clean_title, scores_in
from ..requests import Admitted, Body, CommandId, Done, Locale, RuleChanges, Text, whole_number
from ..services import Saved, WholeGame
from . import commands
from .pads import Pads, own_pads, read_pads, with_latecomers
from .ranking import Ranking, ranking_csv
from .room import NightRoom
from .state import MAX_MINUTES, MAX_ROUNDS, MAX_TABLE_SIZE, MAX_TABLES, Movement, Night, Plan, Timer
from .view import NightView

operations = Operations("club night", "/api")

_TRIES = 5
_ADDED_SECONDS = 300

Names = Annotated[list[Text], Field(max_length=1000)]
TableSize = Annotated[int, *whole_number(2, MAX_TABLE_SIZE)]
TableNumber = Annotated[int, *whole_number(1, MAX_TABLES)]
Change = Callable[[Night, Pads], tuple[Night, Sequence[Pad]]]
"""Gives the night's next state, and the pads that are new or changed."""


class PlanRequest(Body):
    table_size: TableSize = Plan.table_size
    rounds: Annotated[int, *whole_number(1, MAX_ROUNDS)] = Plan.rounds
    movement: Movement = Plan.movement
    minutes: Annotated[int, *whole_number(0, MAX_MINUTES)] = Plan.minutes


class NewNight(Body):
    title: Text = ""
    names: Names = []
    rules: RuleChanges = {}
    out_bonus: Bonus = 0
    plan: PlanRequest = PlanRequest()
    token: Annotated[str, Field(min_length=24, max_length=100)] | None = None
    """The organiser's, if the sender makes it. The same request then makes no second night."""


class NightCommand(Body):
    id: CommandId


class Arrivals(NightCommand):
    names: Names


class OnePerson(NightCommand):
    name: Text


class Presence(OnePerson):
    present: bool


class Kept(Body):
    table: TableNumber | None = None
    partner: Text | None = None


class Keeping(OnePerson, Kept):
    replaces: Kept = Kept()


class NewName(OnePerson):
    replaces: Text


class NightDetails(Body):
    title: Text = ""
    date: Text = ""
    """As 2026-03-31, or empty for the day when the night was made."""


class NewNightDetails(NightCommand, NightDetails):
    replaces: NightDetails


class AtSitting(NightCommand):
    sitting: Text | None = None
    """The id of the sitting that the sender saw in play."""


class NextSitting(AtSitting):
    plan: PlanRequest | None = None
    finalists: TableSize | None = None


class TimerChange(AtSitting):
    action: Literal["pause", "resume", "add", "restart"]


class NightEnding(AtSitting):
    ended: bool = True


class NightTokens(TypedDict):
    tables: dict[int, str]
    """For the QR codes of this sitting's tables, by number."""
    pads: dict[str, str]
    """By code."""


class TablePad(Admitted):
    reader_token: str


@operations.post("/nights")
async def make_night(caller: Caller, body: NewNight) -> Admitted:
    """Make a club night, with nobody seated yet. The token is its organiser's."""
    token = body.token or caller.new_token()
    rules, plan = PadRules().changed(body.rules), Plan(**vars(body.plan))
    rules.for_players(plan.table_size)
    night = Night(clean_title(body.title), rules, (key_of(token),), plan=plan, out_bonus=body.out_bonus)
    night = commands.arrive(night, [_name(caller, text) for text in body.names])
    night_id = digest_of([NightRoom.kind, key_of(token)])
    async with caller.games.importing:
        if code := caller.services.store.codes_by_id([night_id]).get(night_id):
            return {"code": code, "token": token}
        room = await caller.games.make(NightRoom, night, caller.count_new_game, night_id)
    return {"code": room.code, "token": token}


@operations.get("/nights/{code}")
async def view_night(caller: Caller, code: str) -> NightView:
    """Who sits where in every sitting, the timer, and the ranking."""
    room = caller.find_as(NightRoom, code)
    caller.check_token(room)
    room.pads()
    return room.view(caller.key)


@operations.get("/nights/{code}/ranking.csv", answers="text/csv")
async def night_ranking(caller: Caller, code: str, lang: Locale = "en") -> Answer:
    room = caller.find_as(NightRoom, code)
    sheet = ranking_csv(Ranking(room.state, room.pads()), lang)
    return Answer(sheet, "text/csv", f"mexican-train-{room.code}.csv")


@operations.get("/nights/{code}/tokens")
async def night_tokens(caller: Caller, code: str) -> NightTokens:
    """For the organiser: what opens each table, and what writes on each pad."""
    room = _as_organiser(caller, code)
    night, pads = room.state, room.pads()
    tables = night.current.tables if night.current else ()
    return {
        "tables": {table.number: night.table_token(table.number) for table in tables},
        "pads": {
            pads[table.pad].saved.code: night.pad_token(sitting.id, table.number)
            for sitting, table in night.seatings()
            if table.pad in pads
        },
    }


@operations.post("/nights/{code}/table")
async def open_table(caller: Caller, code: str) -> TablePad:
    """With a table's token: the pad that is in use at that table now, and a token for that pad alone."""
    room = caller.find_as(NightRoom, code)
    night, pads = room.state, room.pads()
    number = next(
        (it for it in range(1, MAX_TABLES + 1) if key_of(night.table_token(it)) == caller.key), None
    )
    if number is None:
        raise UnknownToken("wrong_token")
    for sitting, table in night.seatings():
        if sitting is night.current and table.number == number and table.pad in pads:
            token = night.pad_token(sitting.id, number)
            return {"code": pads[table.pad].saved.code, "token": token, "reader_token": night.reader_token}
    raise Conflict("table_not_in_use", number=number)


@operations.post("/nights/{code}/people")
async def add_people(caller: Caller, code: str, body: Arrivals) -> Done:
    """They get seats at the next sitting."""
    names = [_name(caller, text) for text in body.names]
    return await _change(caller, code, body, lambda night: commands.arrive(night, names))


@operations.post("/nights/{code}/presence")
async def set_presence(caller: Caller, code: str, body: Presence) -> Done:
    """Someone leaves after this sitting, or comes back for the next. They stay in the ranking."""
    return await _change(
        caller, code, body, lambda night: commands.set_present(night, body.name, body.present)
    )


@operations.post("/nights/{code}/remove")
async def remove_person(caller: Caller, code: str, body: OnePerson) -> Done:
    """Only someone who has not had a seat."""
    room = _as_organiser(caller, code)

    def remove(night: Night) -> Night:
        seated = any(body.name in it.names for _, it in with_latecomers(night, room.pads()).seatings())
        return commands.remove(night, body.name, seated)

    return await _change(caller, code, body, remove)


@operations.post("/nights/{code}/keep")
async def keep_person(caller: Caller, code: str, body: Keeping) -> Done:
    """Keep someone at a table, with a partner, both or neither, from the next sitting on."""

    def keep(night: Night) -> Night:
        now = night.person(body.name)
        if (now.table, now.partner) not in [(it.table, it.partner) for it in (body, body.replaces)]:
            raise Conflict("night_changed")
        return commands.keep(night, body.name, body.table, body.partner)

    return await _change(caller, code, body, keep)


@operations.post("/nights/{code}/name")
async def rename_person(caller: Caller, code: str, body: NewName) -> Done:
    """Mend a name, on their pads too."""
    old, new = body.replaces, _name(caller, body.name)

    def rename(night: Night, pads: Pads) -> tuple[Night, list[Pad]]:
        names = [person.name for person in night.people]
        if old not in names and new in names:
            return night, []
        own = own_pads(night, pads)
        theirs = [
            it for _, it in with_latecomers(night, pads).seatings() if old in it.names and it.pad in own
        ]
        renamed = [own[it.pad].pad.with_name(it.names.index(old), new) for it in theirs]
        return commands.rename(night, old, new), renamed

    return await _change_with_pads(caller, code, rename)


@operations.post("/nights/{code}/details")
async def change_night_details(caller: Caller, code: str, body: NewNightDetails) -> Done:
    """Change the title and the date."""
    title, date = clean_title(body.title), clean_date(body.date)

    def change(night: Night) -> Night:
        if (night.title, night.date) not in [(body.replaces.title, body.replaces.date), (title, date)]:
            raise Conflict("night_changed")
        return replace(night, title=title, date=date)

    return await _change(caller, code, body, change)


@operations.post("/nights/{code}/sittings")
async def draw_sitting(caller: Caller, code: str, body: NextSitting) -> Done:
    """Seat everyone who is present, or with `finalists` the best of them, and make each table's pad."""
    services = caller.services

    def draw(night: Night, pads: Pads) -> tuple[Night, list[Pad]]:
        if any(sitting.id == str(body.id) for sitting in night.sittings):
            return night, []
        _check_sitting(night, body)
        night = replace(night, plan=Plan(**vars(body.plan))) if body.plan else night
        return commands.draw(
            night, pads, str(body.id), body.finalists, services.entropy, services.wall_time()
        )

    return await _change_with_pads(caller, code, draw)


@operations.post("/nights/{code}/undo")
async def undo_sitting(caller: Caller, code: str, body: AtSitting) -> Done:
    """Take back the sitting in play, while none of its tables has a score."""
    released: dict[str, Pad] = {}

    def undo(night: Night, pads: Pads) -> tuple[Night, list[Pad]]:
        released.clear()
        if not night.current or all(sitting.id != body.sitting for sitting in night.sittings):
            return night, []
        _check_sitting(night, body)
        if commands.rounds_begun(night.current, pads):
            raise Conflict("cannot_undo", phrase("night.sitting_begun"))
        own = own_pads(night, pads)
        for saved, pad in (own[table.pad] for table in night.current.tables if table.pad in own):
            # With no keys, it takes no new score between this save and its deletion.
            released[saved.code] = replace(pad, night=None, keys=())
        return replace(night, sittings=night.sittings[:-1], timer=None), [*released.values()]

    done = await _change_with_pads(caller, code, undo)
    for pad_code in released:
        with suppress(RequestError):
            # A score that was already waiting its turn goes first, and then the pad stays.
            await (room := caller.games.find(pad_code)).change(lambda pad: pad)
            if not any(map(scores_in, room.state.entries)):
                await caller.games.delete(pad_code)
    return done


@operations.post("/nights/{code}/timer")
async def change_timer(caller: Caller, code: str, body: TimerChange) -> Done:
    """Pause it, resume it, add five minutes, or start it again."""

    def change(night: Night) -> Night:
        _check_sitting(night, body)
        now, timer = int(caller.services.wall_time()), night.timer or Timer(0, None)
        timers = {
            "pause": Timer(timer.left(now), None),
            "resume": Timer(timer.left(now), now),
            "add": Timer(min(timer.left(now) + _ADDED_SECONDS, 60 * MAX_MINUTES), now),
            "restart": Timer(60 * night.plan.minutes, now),
        }
        return replace(night, timer=timers[body.action])

    return await _change(caller, code, body, change)


@operations.post("/nights/{code}/end")
async def end_night(caller: Caller, code: str, body: NightEnding) -> Done:
    """End the night, so that it counts in its seasons, or with `ended` false carry on with it."""

    def end(night: Night) -> Night:
        _check_sitting(night, body)
        return replace(night, finished=body.ended)

    return await _change(caller, code, body, end)


def _as_organiser(caller: Caller, code: str) -> NightRoom:
    room = caller.find_as(NightRoom, code)
    room.check_may_change(caller.key)
    return room


def _name(caller: Caller, text: str) -> str:
    """In a list of 200, the refusal must say which name it means."""
    try:
        return caller.name(text)
    except Invalid as error:
        said = phrase("night.bad_name", name=text[:60], **error.details)
        raise Invalid(error.code, said, **error.details) from None


def _check_sitting(night: Night, command: AtSitting) -> None:
    if command.sitting != (night.current.id if night.current else None):
        raise Conflict("night_changed")


def _add_latecomers(night: Night, pads: Pads) -> Night:
    """Latecomers whom tables have added become the night's own people, so that a command can name them."""
    return replace(night, people=with_latecomers(night, pads).people)


async def _change(caller: Caller, code: str, command: NightCommand, apply: Callable[[Night], Night]) -> Done:
    room = _as_organiser(caller, code)
    return {"version": await room.change(lambda it: apply(_add_latecomers(it, room.pads())), str(command.id))}


async def _change_with_pads(caller: Caller, code: str, change: Change) -> Done:
    """Saves the night and its pads, all or none. If one of them is written meanwhile, it starts again."""
    code = _as_organiser(caller, code).code
    async with caller.games.importing:
        for _ in range(_TRIES):
            try:
                return {"version": await _save_with_pads(caller, code, change)}
            except Conflict as error:
                if error.code != "changed_while_importing":
                    raise
    raise Conflict("night_changed")


async def _save_with_pads(caller: Caller, code: str, change: Change) -> int:
    store = caller.services.store
    if (saved := store.game(code)) is None:
        raise NotFound("no_such_game")
    pads = read_pads(before := NightRoom.read(saved.state), store)
    night, changed = change(before := _add_latecomers(before, pads), pads)
    if night is before:
        return night.version
    games, replaced = [], {code: saved.state}
    for pad in changed:
        state = PadRoom.write(replace(pad, version=pad.version + 1))
        old = pads[pad.identity.id].saved if pad.identity.id in pads else Saved("", PadRoom.kind, 0, "")
        games.append(WholeGame(old._replace(state=state, updated=0), ()))
        replaced |= {old.code: old.state} if old.code else {}
    if new := sum(not game.saved.code for game in games):
        caller.games.check_room_for(new)
        caller.count_imported(new)
    state = NightRoom.write(replace(night, version=night.version + 1))
    await caller.games.save_whole([*games, WholeGame(saved._replace(state=state, updated=0), ())], replaced)
    return night.version + 1
