"""What a person types on their turn: a move's number, a command, or tiles and where they go."""

from collections.abc import Sequence

from ...game.actions import MEXICAN, Action, Draw, End, Play, TrainId
from ...game.errors import InputError, phrase
from ...game.refusals import refusal, why_closed
from ...game.tiles import Tile, parse_tiles
from ...game.typed import folded
from ...game.view import View
from ...words import Words
from ..narrator import Narrator

COMMANDS = ("all", "undo", "pass", "draw", "table", "scores", "rules", "help", "quit")
_ALIASES = {"?": "help", "q": "quit", "exit": "quit", "end": "pass", "stop": "pass"}
_MOST_WORDS_IN_A_PLACE = 8


def unusable(key: str, /, **values: object) -> InputError:
    return InputError("unusable_answer", phrase(key, **values))


def command_in(answer: str, words: Words) -> str | None:
    """The command typed: the language's word or its beginning, or the English word."""
    typed = folded(answer)
    if typed in COMMANDS:
        return typed
    for command in COMMANDS:
        if typed and any(
            word.startswith(typed) for word in folded(words(f"terminal.command.{command}")).split()
        ):
            return command
    return _ALIASES.get(typed)


def numbered(answer: str, moves: Sequence[Action]) -> Action | None:
    """The move with the number typed, or None if the answer is not a number."""
    digits = answer.rstrip(".)")
    if not digits.isdecimal():
        return None
    if len(digits) > 3 or not 1 <= int(digits) <= len(moves):
        raise unusable("terminal.answer.no_such_move", count=len(moves))
    return moves[int(digits) - 1]


def tiles_and_train(answer: str, narrator: Narrator, view: View) -> tuple[tuple[Tile, ...], TrainId | None]:
    """Read `12-5`, `12-5 5-3 3-3`, or tiles and then a train: `12-5 mexican`, `12-5 Ana`."""
    parts = answer.split()
    cuts = range(max(1, len(parts) - _MOST_WORDS_IN_A_PLACE), len(parts) + 1)
    readings = [(_tiles_in(" ".join(parts[:cut]), view), " ".join(parts[cut:])) for cut in cuts]
    tiles = max((tiles for tiles, _ in readings), key=len, default=())
    if not tiles:
        raise unusable("terminal.answer.unreadable", text=answer[:40])
    # A word such as "my" may be idle in a list of tiles, so it is first tried as part of the place.
    places = [place for read, place in readings if read == tiles]
    for place in places:
        if (train := _train_named(place, narrator, view)) is not None or not place:
            return tiles, train
    raise unusable("terminal.answer.unknown_train", text=places[0][:40])


def _tiles_in(text: str, view: View) -> tuple[Tile, ...]:
    try:
        return parse_tiles(text, view.rules.set)
    except InputError as error:
        if error.code != "unreadable_tile":
            raise
        return ()


def plays_of(narrator: Narrator, view: View, tile: Tile, train: TrainId | None) -> list[Play]:
    """The legal plays of a tile, on `train` if given. If there are none, this raises the reason."""
    plays = [
        action
        for action in view.legal
        if isinstance(action, Play) and action.tile == tile and train in (None, action.train)
    ]
    if plays:
        return plays
    if tile not in view.hand:
        raise refusal("not_in_hand", tile=tile)
    seat = view.board.turn.seat
    # The refusal is for the end that the player most likely meant.
    meant = sorted(
        (
            why_closed(view.board, seat, each.owner, end) is not None,
            not each.is_open_to(seat),
            index,
            Play(seat, tile, each.owner, end.on),
        )
        for index, (each, end) in enumerate((each, end) for each in view.trains for end in each.ends)
        if train in (None, each.owner) and end.number in tile
    )
    if meant and (why := view.why_not(meant[0][-1])):
        raise why
    if train is None:
        raise unusable("terminal.answer.fits_nowhere", tile=str(tile))
    raise unusable("terminal.answer.fits_not_there", tile=str(tile), where=narrator.train(train, reader=seat))


def checked(view: View, action: Draw | End) -> Action:
    if why := view.why_not(action):
        raise why
    return action


def _train_named(place: str, narrator: Narrator, view: View) -> TrainId | None:
    """The train whose name is typed in full, or is the only one to begin so."""
    words, seat = narrator.words, view.board.turn.seat
    names: list[tuple[str, TrainId]] = [(folded(name), owner) for owner, name in enumerate(narrator.names)]
    names += [(word, MEXICAN) for word in folded(words("terminal.typed.mexican")).split()]
    names += [(word, seat) for word in folded(words("terminal.typed.own")).split()]
    fillers = folded(words("terminal.typed.fillers")).split()
    bare = " ".join(word for word in folded(place).removesuffix(".").split() if word not in fillers)
    for typed in filter(None, (folded(place), bare.removesuffix("'s"))):
        exact = {owner for name, owner in names if typed in (name, name.replace(" ", ""))}
        found = exact or {owner for name, owner in names if name.startswith(typed)}
        if len(found) == 1:
            return found.pop()
    return None
