"""`mexican-train solve`."""

import json
import re
import sys
from typing import Annotated, Literal

import typer

from ..bots.solver import DEFAULT_BUDGET, BestTrain, best_train, train_json
from ..game import typed
from ..game.errors import InputError, phrase, quoted
from ..game.rules import HOUSE_RULES, Rules
from ..game.tiles import HIGHEST_NUMBER, MAX_TEXT, Tile, parse_tiles
from ..words import Words
from .display import tile_lines, train_lines
from .terminal import Terminal
from .usage import described

DOUBLES = HOUSE_RULES["doubles"]
BRANCHING = [value for value in DOUBLES.values if Rules.preset(doubles=value).doubles_branch]


def command(
    context: typer.Context,
    tiles: Annotated[
        list[str],
        typer.Argument(metavar="TILES...", help=described("help.solve.tiles")),
    ],
    ends: Annotated[
        list[str],
        typer.Option("--from", metavar="N", help=described("help.solve.from")),
    ],
    doubles: Annotated[
        str,
        typer.Option(
            metavar="|".join(map(str, DOUBLES.values)),
            help=described("help.solve.doubles", branching=BRANCHING),
        ),
    ] = DOUBLES.default,
    most: Annotated[
        Literal["pips", "tiles"],
        typer.Option(case_sensitive=False, help=described("help.solve.most")),
    ] = "pips",
    budget: Annotated[
        int, typer.Option(min=0, metavar="STEPS", help=described("help.solve.budget"))
    ] = DEFAULT_BUDGET,
    as_json: Annotated[bool, typer.Option("--json", help=described("help.solve.json"))] = False,
) -> None:
    """Find the best train in a hand."""
    words = context.obj
    numbers = [number for text in ends for number in _ends(text)]
    forks = Rules.preset(doubles=doubles).doubles_branch
    hand = parse_tiles(_standard_input() if tiles == ["-"] else " ".join(tiles))
    if not hand:
        raise InputError("no_tiles", phrase("terminal.solve.no_tiles"))
    train = best_train(hand, numbers, forks=forks, most=most, budget=budget)
    if as_json:
        print(json.dumps(train_json(train)))
    else:
        _show(train, numbers, words)


def _ends(text: str) -> list[int]:
    """Numbers, as in `12`, `12,5` and `twelve and five`, each of which may be written as its double."""
    numbers = []
    # The comma of "[6,6]" is inside a tile.
    for part in re.findall(r"(?:[\[(][^\])]*[\])]|[^,;+&])+", text):
        said = [typed.vocabulary().get(word, word) for word in typed.folded(part).split()]
        if all(re.fullmatch("[0-9]{1,2}|;", word) for word in said):
            numbers += [int(word) for word in said if word != ";"]
        else:
            numbers += [tile.high if tile.is_double else -1 for tile in _tiles_in(part)] or [-1]
    if not numbers or not all(0 <= number <= HIGHEST_NUMBER for number in numbers):
        raise InputError(
            "bad_end", phrase("terminal.solve.bad_end", highest=HIGHEST_NUMBER, text=quoted(text))
        )
    return numbers


def _tiles_in(text: str) -> tuple[Tile, ...]:
    try:
        return parse_tiles(text)
    except InputError:
        return ()


def _standard_input() -> str:
    # No encoding takes more than four bytes a character, so a text over the limit still shows as one.
    source = sys.stdin.buffer.read(4 * MAX_TEXT + 8)
    encoding = json.detect_encoding(source)
    text = source.decode(encoding, errors="replace")
    # What is not UTF-8 most likely comes from Windows, as "três" or a long dash would.
    return source.decode("cp1252", errors="replace") if encoding == "utf-8" and "\ufffd" in text else text


def _show(train: BestTrain, ends: list[int], words: Words) -> None:
    terminal, start = Terminal(), words.listing([str(number) for number in ends])

    def size(tiles: int, pips: int) -> str:
        return f"{words('tiles', count=tiles)}, {words('terminal.points', count=pips)}"

    if train.plays:
        terminal.say(words("terminal.solve.best", ends=start, size=size(train.tiles, train.pips)), "bold")
        terminal.say_lines(train_lines(terminal, train.plays, [], terminal.width))
    else:
        terminal.say(words("terminal.solve.none", ends=start), "bold")
    if train.left:
        label = words(
            "terminal.solve.left", size=size(len(train.left), sum(tile.pips for tile in train.left))
        )
        terminal.say_lines(tile_lines(label, train.left, terminal.width))
    if not train.exact:
        terminal.say(words("terminal.solve.cut_short"), "red")
