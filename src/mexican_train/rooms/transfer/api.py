"""The routes that export and import games."""

import asyncio
from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from ..club.pads import read_pads
from ..club.room import NightRoom
from ..club.state import Night
from ..directory import read_game
from ..errors import Damaged, Forbidden, NotFound
from ..identity import key_of, tidy_code
from ..lists import GameTokens, Summary, has_place, summarise
from ..operation import Answer, Caller, Operations
from ..requests import Body
from ..services import WholeGame, WorkQueue
from ..table import saving
from ..table.state import Table
from . import file
from .importing import Arrival, Import, Outcome, read_stored
from .kinds import KINDS

operations = Operations("transfer", "/api")


class Export(Body):
    games: Annotated[list[GameTokens], Field(min_length=1, max_length=file.MAX_GAMES)]


class Divergence(TypedDict):
    here: Summary
    file: Summary
    digest: str
    """The digest of the game here, which a choice names in `replaces`."""


class ImportedGame(TypedDict):
    kind: str
    id: str
    outcome: Outcome
    code: str | None
    """None if it is `not_yours`."""
    tokens: list[str]
    night: NotRequired[str]
    """For a club night's pad, the `id` of its night."""
    conflict: NotRequired[Divergence]


class Imported(TypedDict):
    games: list[ImportedGame]


@operations.post("/export", answers="application/json", thinks=True)
async def export_games(caller: Caller, body: Export) -> Answer:
    """A file of these games, for the owner or for their players. A table in play takes everyone's token."""
    games: dict[str, WholeGame] = {}
    size = 0
    for wanted in body.games:
        for game in _with_pads(caller, await _for_export(caller, wanted)):
            if games.setdefault(game.saved.code, game) is game:
                size += len(game.saved.state) + sum(map(len, game.rounds))
                file.check_size(size, len(games))
        await asyncio.sleep(0)
    text = await _workers_for(size, caller).run_low_priority(file.write, [*games.values()])
    name = next(iter(games)) if len({tidy_code(it.code) for it in body.games}) == 1 else "games"
    return Answer(text, file_name=f"mexican-train-{name}.games.json")


@operations.post("/import")
async def import_games(caller: Caller, body: bytes) -> Imported:
    """Adds an exported file's new games, and brings up to date those that the caller holds: all, or none."""
    games, importer = await _workers_for(len(body), caller).run_low_priority(file.read, body)
    return {"games": [_imported(caller, it) for it in await Import(caller, importer).run(games)]}


def _workers_for(size: int, caller: Caller) -> WorkQueue:
    """A large file takes longer than a quick worker is given, and would keep hints waiting."""
    bots = caller.services.bots
    return bots.background if size > file.MAX_GAME_BYTES else bots.quick


async def _for_export(caller: Caller, wanted: GameTokens) -> WholeGame:
    """Someone else's game is reported as missing, so this cannot be used to guess codes."""
    code, keys = tidy_code(wanted.code), {*map(key_of, wanted.tokens)}
    saved = caller.services.store.game(code) if code.isascii() else None
    if saved is None or saved.kind not in KINDS:
        raise NotFound("no_such_game")
    kind = KINDS[saved.kind]
    if not caller.is_owner:
        game = read_game(saved)
        has_token = [bool(keys & its) for its in kind.keys(game).values()] if game else []
        # A night shows all that its file holds, so its players may export it too.
        if not (any(has_token) or (isinstance(game, Night) and has_place(game, keys))):
            raise NotFound("no_such_game")
        if not all(has_token) and isinstance(game, Table) and not game.finished:
            raise Forbidden("export_shows_hands", game=code)
    saved, _, copy = await read_stored(caller.games, saved)
    state = kind.write(copy.state)
    # One damaged round would make an import refuse the whole file.
    if isinstance(copy.state, Table) and not await caller.services.bots.quick.run_low_priority(
        saving.is_intact, state, dict(enumerate(copy.rounds))
    ):
        raise Damaged("damaged_game")
    return WholeGame(saved._replace(state=state), copy.rounds)


def _with_pads(caller: Caller, game: WholeGame) -> list[WholeGame]:
    """A club night's scores are all on its pads."""
    if game.saved.kind != NightRoom.kind:
        return [game]
    kind, pads = KINDS["pad"], read_pads(NightRoom.read(game.saved.state), caller.services.store).values()
    return [
        game,
        *(WholeGame(saved._replace(state=kind.write(kind.detach(pad))), ()) for saved, pad in pads),
    ]


def _imported(caller: Caller, it: Arrival) -> ImportedGame:
    game = ImportedGame(kind=it.saved.kind, id=it.id, outcome=it.outcome, code=it.code, tokens=it.tokens)
    if it.night:
        game["night"] = it.night
    if it.outcome == "conflict" and (here := it.here):
        game["conflict"] = {
            "here": summarise(here.saved, here.state, caller.games),
            "file": summarise(it.saved._replace(code=here.saved.code), it.copy.state, caller.games),
            "digest": KINDS[it.saved.kind].digest(here.copy),
        }
    return game
