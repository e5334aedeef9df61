"""The trains on the table, the leftover tiles and the score sheet."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from rich import box
from rich.cells import cell_len, set_cell_size
from rich.table import Table
from rich.text import Text

from ...bots.solver import Step
from ...game.actions import MEXICAN, TrainId
from ...game.match import Match
from ...game.round import Round
from ...game.trains import Train
from ...game.view import View
from .drawing import Tip, numbers_under, tile_lines, train_lines
from .narrator import Narrator
from .screen import Screen

_NAME_COLUMN = 16


def show_trains(
    screen: Screen, narrator: Narrator, view: View, whole: bool = False, only: TrainId | None = None
) -> None:
    """Each train after its owner's name, tile count and marker."""
    words = narrator.words
    names = [*narrator.names, words("mexican")]
    column = min(_NAME_COLUMN, max(map(cell_len, names)))
    for index, train in enumerate(view.trains):
        if only not in (None, train.owner):
            continue
        label = Text(_fitted(screen, names[index], column), "bold" if train.owner == view.seat else "")
        size = "" if train.owner == MEXICAN else str(view.hand_sizes[index])
        label = Text.assemble(label, " ", (f"{size:>2}", "bold red" if size == "1" else ""), " ")
        label.append(screen.marker if train.marked else " ", "bold red").append(" ")
        steps, tips = _shape_of(narrator, view, train)
        lines = train_lines(screen, steps, tips, screen.width - label.cell_len, whole)
        screen.say_lines(
            (Text(" " * label.cell_len) if at else label) + line for at, line in enumerate(lines)
        )
    if only is None:
        yard = words("yard", tiles=words("tiles", count=view.yard_size))
        marked = any(train.marked for train in view.trains)
        screen.say(f"{yard}   {screen.marker} {words('marker')}" if marked else yard, "dim")


def show_leftovers(screen: Screen, narrator: Narrator, played: Round) -> None:
    screen.say(narrator.ending(played), "bold")
    for name, hand, score in zip(narrator.names, played.hands, played.scores or (), strict=True):
        if hand:
            screen.say_lines(
                tile_lines(f"{name}, {narrator.words('points', count=score)}:", hand, screen.width)
            )


def show_sheet(screen: Screen, narrator: Narrator, match: Match) -> None:
    """A row a player, best first, and a column a round. What will not fit goes in a further table."""
    words, sheet = narrator.words, match.sheet
    column = min(_NAME_COLUMN, max(map(cell_len, narrator.names)))
    widths = [max(len(str(cell)) for cell in (number, *row)) + 1 for number, row in enumerate(sheet, 1)]
    room = screen.width - column - len(words("sheet.total")) - 6
    for rounds in _pages(widths, room):
        last = rounds.stop == len(sheet)
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=0)
        table.add_column(justify="right")
        table.add_column(no_wrap=True)
        for index in rounds:
            table.add_column(str(index + 1), justify="right")
        if last:
            table.add_column(f" {words('sheet.total')}", justify="right", style="bold")
        for seat in sorted(range(len(match.players)), key=match.ranks.__getitem__):
            cells = [f"{match.ranks[seat]}.", _fitted(screen, narrator.names[seat], column)]
            cells += [str(sheet[index][seat]) for index in rounds] + [str(match.totals[seat])] * last
            table.add_row(*map(Text, cells))
        screen.say()
        screen.say(table)


def _pages(widths: Sequence[int], room: int) -> Iterator[range]:
    start = 0
    for index in range(1, len(widths)):
        if sum(widths[start : index + 1]) > room:
            yield range(start, index)
            start = index
    yield range(start, len(widths))


def _shape_of(narrator: Narrator, view: View, train: Train) -> tuple[list[Step], list[Tip]]:
    places = {play.tile: index for index, play in enumerate(train.plays)}
    laid_on = numbers_under(view.engine, train.plays)
    steps = [Step(play.tile, play.on, laid_on[play.tile], places.get(play.on)) for play in train.plays]
    tips = []
    for end in dict.fromkeys(train.ends):
        notes = []
        if train.ends.count(end) > 1:
            notes.append(narrator.words("tip.twice"))
        if view.board.to_cover == (train.owner, end.on):
            notes.append(narrator.words("tip.cover"))
        if end.reserved_for is not None:
            key = "tip.yours" if end.reserved_for == view.seat else "tip.reserved"
            notes.append(narrator.words(key, name=narrator.names[end.reserved_for]))
        tips.append(Tip(places.get(end.on), end.number, ", ".join(notes)))
    return steps, tips


def _fitted(screen: Screen, name: str, width: int) -> str:
    if cell_len(name) > width:
        return set_cell_size(name, width - len(screen.more)) + screen.more
    return set_cell_size(name, width)
