"""Tiles, trains and scores as lines of coloured text. Everything also reads without the colour."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rich import box
from rich.cells import cell_len
from rich.table import Table
from rich.text import Text

from ..bots.solver import Step
from ..game.actions import MEXICAN, TrainId
from ..game.match import Match
from ..game.refusals import why_closed
from ..game.round import Round
from ..game.tiles import Tile
from ..game.trains import OpenEnd, Train
from ..game.view import View
from .narrator import NAME_COLUMN, Narrator, numbers_under
from .terminal import Terminal, fitted, wrapped

# Dark colours on an ivory tile, so that they read on a light terminal and a dark one alike.
_IVORY = "on color(230)"
_INKS = (240, 25, 28, 160, 130, 19, 94, 90, 23, 54, 166, 88, 16, 161, 58, 61)


class Tip(NamedTuple):
    """An open end: on the step at `parent`, or on the engine if that is None."""

    parent: int | None
    number: int
    note: str = ""


def tile_text(tile: Tile, first: int | None = None) -> Text:
    """`[12|5]`, with `first` on the left if given. A double lies crosswise: `<5|5>`."""
    left = tile.high if first is None else first
    opening, closing = "<>" if tile.is_double else "[]"
    edge = f"color(244) {_IVORY}"
    return Text.assemble(
        (opening, edge), _number(left), ("|", edge), _number(tile.other(left)), (closing, edge)
    )


def tile_lines(label: str, tiles: Iterable[Tile], width: int) -> list[Text]:
    return wrapped([Text(label), *map(tile_text, tiles)], width, gap=" ", indent="  ")


def train_lines(
    terminal: Terminal, steps: Sequence[Step], tips: Sequence[Tip], width: int, whole: bool = True
) -> list[Text]:
    """A line for each branch, ending in its open ends. Unless `whole`, a long one shows only its tail."""
    lines = []
    for fork, branch in _branches(steps):
        lead = [] if fork is None else [Text(f"{terminal.branch} "), tile_text(steps[fork].tile)]
        tiles = [tile_text(steps[at].tile, steps[at].number) for at in branch]
        last = branch[-1] if branch else fork
        ends = _ends_on(terminal, tips, last)
        if not whole:
            tiles = _tail(terminal, tiles, width - sum(piece.cell_len for piece in (*lead, *ends)))
        pieces = [*lead, *tiles, *ends]
        if tiles and ends:
            # An end stays on the line of the tile that shows it.
            pieces = [*lead, *tiles[:-1], tiles[-1] + ends[0], *ends[1:]]
        lines += wrapped(pieces, width, indent="  ")
        # A double with only one side built on still has an end of its own.
        for at in branch[:-1]:
            if spare := _ends_on(terminal, tips, at):
                pieces = [Text(f"{terminal.branch} "), tile_text(steps[at].tile), *spare]
                lines += wrapped(pieces, width, indent="  ")
    return lines


def _branches(steps: Sequence[Step]) -> list[tuple[int | None, list[int]]]:
    """Each unbroken run of steps, with the step that it forks from."""
    runs: list[tuple[int | None, list[int]]] = []
    for at, step in enumerate(steps):
        run = next((run for _, run in runs if run[-1] == step.parent), None)
        if run is None:
            runs.append((step.parent, [at]))
        else:
            run.append(at)
    return runs or [(None, [])]


def _tail(terminal: Terminal, tiles: list[Text], room: int) -> list[Text]:
    shown = tiles
    for hidden in range(1, len(tiles)):
        if sum(piece.cell_len for piece in shown) <= room:
            break
        shown = [Text(f"{terminal.more}{hidden}{terminal.more}", "dim"), *tiles[hidden:]]
    return shown


def _ends_on(terminal: Terminal, tips: Sequence[Tip], parent: int | None) -> list[Text]:
    """The open ends of one tile, in pieces between which a line may break."""
    pieces = []
    for tip in tips:
        if tip.parent == parent:
            pieces.append(Text.assemble(f" {terminal.arrow} ", (str(tip.number), "bold")))
            if tip.note:
                pieces += [Text(f" {word}", "magenta") for word in f"({tip.note})".split()]
    return pieces


def _number(number: int) -> tuple[str, str]:
    return str(number), f"bold color({_INKS[number]}) {_IVORY}"


def show_trains(
    terminal: Terminal, narrator: Narrator, view: View, whole: bool = False, only: TrainId | None = None
) -> None:
    """Each train after its owner's name, tile count and marker."""
    words = narrator.words
    names = [*narrator.names, words("terminal.mexican")]
    column = min(NAME_COLUMN, max(map(cell_len, names)))
    for index, train in enumerate(view.trains):
        if only not in (None, train.owner):
            continue
        label = Text(fitted(terminal, names[index], column), "bold" if train.owner == view.seat else "")
        size = "" if train.owner == MEXICAN else str(view.hand_sizes[index])
        label = Text.assemble(label, " ", (f"{size:>2}", "bold red" if size == "1" else ""), " ")
        label.append(terminal.marker if train.marked else " ", "bold red").append(" ")
        steps, tips = _shape_of(narrator, view, train)
        lines = train_lines(terminal, steps, tips, terminal.width - label.cell_len, whole)
        terminal.say_lines(
            (Text(" " * label.cell_len) if at else label) + line for at, line in enumerate(lines)
        )
    if only is None:
        yard = words("terminal.yard", tiles=words("tiles", count=view.yard_size))
        marked = any(train.marked for train in view.trains)
        terminal.say(f"{yard}   {terminal.marker} {words('terminal.marker')}" if marked else yard, "dim")


def _shape_of(narrator: Narrator, view: View, train: Train) -> tuple[list[Step], list[Tip]]:
    places = {play.tile: index for index, play in enumerate(train.plays)}
    laid_on = numbers_under(view.engine, train.plays)
    steps = [Step(play.tile, play.on, laid_on[play.tile], places.get(play.on)) for play in train.plays]
    tips = []
    for end in dict.fromkeys(train.ends):
        notes = []
        if train.ends.count(end) > 1:
            notes.append(narrator.words("terminal.tip.twice"))
        if view.board.to_cover == (train.owner, end.on):
            notes.append(narrator.words("end.cover"))
        elif (train.owner, end.on) in view.board.waiting and not view.board.gone_out:
            notes.append(narrator.words("terminal.tip.waiting"))
        if _closed_for_now(view, train, end):
            notes.append(narrator.words("terminal.tip.closed"))
        if end.reserved_for is not None:
            key = "terminal.tip.yours" if end.reserved_for == view.seat else "terminal.tip.reserved"
            notes.append(narrator.words(key, name=narrator.names[end.reserved_for]))
        tips.append(Tip(places.get(end.on), end.number, ", ".join(notes)))
    return steps, tips


def _closed_for_now(view: View, train: Train, end: OpenEnd) -> bool:
    """Whether something bars the reader from an end that its marker and its notes show as open."""
    if view.seat is None or not (train.is_open_to(view.seat) and end.usable_by(view.seat)):
        return False
    return why_closed(view.board, view.seat, train.owner, end) is not None


def show_leftovers(terminal: Terminal, narrator: Narrator, played: Round) -> None:
    terminal.say(narrator.ending(played), "bold")
    terminal.say_lines(narrator.missed_turns(played.view(None)))
    for name, hand, score in zip(narrator.names, played.hands, played.scores or (), strict=True):
        if hand:
            terminal.say_lines(
                tile_lines(f"{name}, {narrator.words('terminal.points', count=score)}:", hand, terminal.width)
            )


def show_sheet(terminal: Terminal, narrator: Narrator, match: Match) -> None:
    """A row a player, best first, and a column a round. What will not fit goes in a further table."""
    words, sheet = narrator.words, match.sheet
    column = min(NAME_COLUMN, max(map(cell_len, narrator.names)))
    widths = [max(len(str(cell)) for cell in (number, *row)) + 1 for number, row in enumerate(sheet, 1)]
    room = terminal.width - column - len(words("scores.total")) - 6
    for rounds in _pages(widths, room):
        last = rounds.stop == len(sheet)
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
        table.add_column(justify="right")
        table.add_column(no_wrap=True)
        for index in rounds:
            table.add_column(str(index + 1), justify="right")
        if last:
            table.add_column(" " + words("scores.total"), justify="right", style="bold")
        for seat in sorted(range(len(match.players)), key=match.ranks.__getitem__):
            cells = [f"{match.ranks[seat]}.", fitted(terminal, narrator.names[seat], column)]
            cells += [str(sheet[index][seat]) for index in rounds] + [str(match.totals[seat])] * last
            table.add_row(*map(Text, cells))
        terminal.say()
        terminal.say(table)


def _pages(widths: Sequence[int], room: int) -> Iterator[range]:
    start = 0
    for index in range(1, len(widths)):
        if sum(widths[start : index + 1]) > room:
            yield range(start, index)
            start = index
    yield range(start, len(widths))
