"""A league's ratings and their intervals along one axis: as an SVG picture, and as text with a table."""

from __future__ import annotations

import itertools
import math
import textwrap
from functools import partial
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rich.cells import cell_len

from ..words import Words
from .league import League, Standing
from .report import aligned, figure, heading, with_interval

_END_LETTERS = 16
"""How many letters of a long name are shown at each end."""

# In pixels. A letter is wider than most are, since the reader's font is not known.
_FONT, _LETTER, _ROW, _LINE, _MARGIN, _PLOT = 14, 9, 30, 19, 24, 440
_INK, _FAINT, _GRID, _MARK = "#1f2933", "#52606d", "#d9dee3", "#1f5fa8"

_NARROWEST, _WIDEST = 20, 70


class Axis(NamedTuple):
    low: float
    high: float
    ticks: range

    @classmethod
    def spanning(cls, league: League, most_ticks: int) -> Axis:
        ends = [end for bot in league.bots for end in ends_of(bot)]
        low, high = min(-1, *ends), max(1, *ends)
        steps = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
        step = next(step for step in steps if step * most_ticks >= high - low)
        return cls(low, high, range(math.ceil(low / step) * step, math.floor(high) + 1, step))

    def fraction(self, rating: float) -> float:
        return (rating - self.low) / (self.high - self.low)


def ends_of(bot: Standing) -> tuple[float, float]:
    return bot.rating.interval or (bot.rating.value, bot.rating.value)


def short_names(league: League) -> list[str]:
    """Long names lose their middles, or their ends if the middle is where they differ."""
    names = ["".join(letter if letter.isprintable() else " " for letter in bot.name) for bot in league.bots]
    short = [_shortened(name, names) for name in names]
    return short if len(set(short)) == len(short) else names


def _without_middle(name: str) -> str:
    return min(name, f"{name[:_END_LETTERS]}...{name[-_END_LETTERS:]}", key=len)


def _shortened(name: str, names: list[str]) -> str:
    alike = {other for other in names if _without_middle(other) == _without_middle(name)}
    if len(alike) == 1:
        return _without_middle(name)
    parting = next(at for at in itertools.count() if len({other[at : at + 1] for other in alike}) > 1)
    return f"...{name[parting - _END_LETTERS + 1 : parting + _END_LETTERS]}..."


def title_of(league: League, preset: str, words: Words) -> str:
    run = heading(league, league.players, preset, words)
    return words("simulate.league.heading", bots=len(league.bots), players=league.players, run=run)


def notes_on(league: League, words: Words) -> list[str]:
    notes = [words("simulate.intervals" if league.deals > 1 else "simulate.no_intervals")]
    notes.append(words("simulate.league.scale"))
    named = zip(short_names(league), league.bots, strict=True)
    return notes + [
        words("simulate.league.out_of_reach", bot=name) for name, bot in named if bot.out_of_reach
    ]


def as_svg(league: League, preset: str, words: Words) -> str:
    names, axis = short_names(league), Axis.spanning(league, most_ticks=9)
    figures = [with_interval(bot.rating, "+z.0f", words) for bot in league.bots]
    left = 2 * _MARGIN + _LETTER * max(map(cell_len, names))
    width = left + _PLOT + 2 * _MARGIN + _LETTER * max(map(len, figures))
    picture = Element(
        "svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "font-family": "sans-serif"}
    )
    SubElement(picture, "title").text = title_of(league, preset, words)

    def draw(shape: str, text: str | None = None, **attributes: object) -> None:
        as_strings = {name.replace("_", "-"): str(value) for name, value in attributes.items()}
        SubElement(picture, shape, as_strings).text = text

    def write(text: str, x: float, y: float, anchor: str = "start", fill: str = _INK) -> None:
        draw("text", text, x=x, y=y, text_anchor=anchor, fill=fill, font_size=_FONT)

    def paragraph(text: str, y: int, fill: str) -> int:
        for line in textwrap.wrap(text, (width - 2 * _MARGIN) // (_LETTER - 1)):
            y += _LINE
            write(line, _MARGIN, y, fill=fill)
        return y

    def x_of(rating: float) -> float:
        return round(left + axis.fraction(rating) * _PLOT, 1)

    draw("rect", width="100%", height="100%", fill="white")
    top = paragraph(title_of(league, preset, words), _MARGIN // 2, _INK) + _LINE
    bottom = top + _ROW * len(names)
    for tick in axis.ticks:
        draw("line", x1=x_of(tick), x2=x_of(tick), y1=top, y2=bottom, stroke=_GRID if tick else _FAINT)
        write(f"{tick:+}" if tick else "0", x_of(tick), bottom + _LINE, "middle", _FAINT)
    write(words("simulate.league.rating"), left + _PLOT // 2, bottom + 2 * _LINE, "middle", _FAINT)
    for row, (name, rating, bot) in enumerate(zip(names, figures, league.bots, strict=True)):
        y, (low, high) = top + _ROW * row + _ROW // 2, map(x_of, ends_of(bot))
        write(name, left - _MARGIN, y + _FONT // 3, "end")
        draw("line", x1=low, x2=high, y1=y, y2=y, stroke=_MARK, stroke_width=3)
        draw("circle", cx=x_of(bot.rating.value), cy=y, r=4, fill=_MARK)
        write(rating, left + _PLOT + _MARGIN, y + _FONT // 3)
    height = paragraph(" ".join(notes_on(league, words)), bottom + 2 * _LINE + _LINE // 2, _FAINT) + _MARGIN
    picture.attrib.update(width=str(width), height=str(height), viewBox=f"0 0 {width} {height}")
    indent(picture)
    return tostring(picture, encoding="unicode") + "\n"


def as_text(league: League, preset: str, words: Words, width: int = 80, plain: bool = False) -> str:
    """`plain` keeps the chart to ASCII."""
    cell = partial(with_interval, words=words)
    titles = [words("simulate.bot"), words("simulate.league.rating"), words("simulate.league.lead")]
    titles += [words("simulate.wins"), words("simulate.points")]
    rows = [
        [
            name,
            cell(bot.rating, "+z.0f"),
            cell(bot.lead, "z.0f"),
            figure(bot.win_share.value, ".1%", words),
            figure(bot.points_per_round.value, ".2f", words),
        ]
        for name, bot in zip(short_names(league), league.bots, strict=True)
    ]
    parts = [title_of(league, preset, words), aligned([titles, *rows]), _chart(league, width, plain)]
    return "\n\n".join([*parts, "\n".join(notes_on(league, words))])


def _chart(league: League, width: int, plain: bool) -> str:
    names, (dot, line, rule, tick) = short_names(league), "o--+" if plain else "●━─┬"
    columns = max(_NARROWEST, min(_WIDEST, width - max(map(cell_len, names)) - 10))
    axis = Axis.spanning(league, most_ticks=columns // 8)

    def column(rating: float) -> int:
        return round(axis.fraction(rating) * columns)

    rows = []
    for name, bot in zip(names, league.bots, strict=True):
        low, high = map(column, ends_of(bot))
        at = column(bot.rating.value)
        rows.append([name, " " * low + line * (at - low) + dot + line * (high - at)])
    marks = {column(rating): f"{rating:+}" if rating else "0" for rating in axis.ticks}
    numbers = ""
    for at, number in marks.items():
        numbers = numbers.ljust(at - len(number) // 2) + number
    scale = "".join(tick if at in marks else rule for at in range(columns + 1))
    return aligned([*rows, ["", scale], ["", numbers]])
