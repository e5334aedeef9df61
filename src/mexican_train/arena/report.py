"""The results of a simulation: as values, as JSON and as text."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from babel import Locale
from babel.numbers import get_decimal_symbol, get_group_symbol
from rich.cells import cell_len, set_cell_size

from ..game.rules import Rules
from ..words import Words
from .batch import Thinking, Totals
from .entrants import labels
from .estimates import (
    ACTIONS,
    BLOCKED,
    MATCHES,
    POINTS,
    ROUNDS,
    STARTER_POINTS,
    TURNS,
    WIN,
    Estimate,
    points_of,
    ratio,
    share,
    total,
    wins_of,
)

if TYPE_CHECKING:
    from .league import League


class BotResult(NamedTuple):
    name: str
    win_share: Estimate
    """A shared win is divided among its winners, so the shares add up to 1."""
    points_per_round: Estimate
    points_ratio: Estimate | None
    """Its points over the mean of the other bots'. None if they scored nothing."""


class GameResult(NamedTuple):
    """What the rules do to a round, with these bots."""

    turns_per_round: Estimate
    actions_per_round: Estimate
    blocked_share: Estimate
    points_per_round: Estimate
    """The mean over all seats."""
    starter_points_per_round: Estimate
    starter_points_ratio: Estimate | None
    """The starter's points over the mean of the other seats'. None if they scored nothing."""


@dataclass(frozen=True)
class Report:
    rules: Rules
    seed: int
    matches: int
    deals: int
    bots: tuple[BotResult, ...]
    """In the order given."""
    game: GameResult
    thinking: tuple[Thinking, ...] = field(default=(), compare=False)
    """In the order of `bots`. A seed does not repeat it, so `==` and `to_json` leave it out."""

    def to_json(self) -> dict[str, Any]:
        return {
            "bots": [flattened(bot) for bot in self.bots],
            "game": flattened(self.game),
            "matches": self.matches,
            "deals": self.deals,
            "seed": self.seed,
            "rules": self.rules.to_json(),
        }


def report_of(totals: Totals) -> Report:
    plan, tally = totals.plan, totals.tally.closed()

    def per_round(column: int, seats: int = 1) -> Estimate:
        return ratio(tally, {column: 1}, {ROUNDS: seats})

    def against_the_rest(column: int) -> Estimate | None:
        rest = {POINTS: 1, column: -1}
        return ratio(tally, {column: plan.players - 1}, rest) if total(tally, rest) else None

    bots = tuple(
        BotResult(
            entrant.title,
            win_share=share(tally, {wins_of(bot): 1}, {MATCHES: WIN}),
            points_per_round=per_round(points_of(bot)),
            points_ratio=against_the_rest(points_of(bot)),
        )
        for bot, entrant in enumerate(plan.entrants)
    )
    game = GameResult(
        turns_per_round=per_round(TURNS),
        actions_per_round=per_round(ACTIONS),
        blocked_share=share(tally, {BLOCKED: 1}, {ROUNDS: 1}),
        points_per_round=per_round(POINTS, plan.players),
        starter_points_per_round=per_round(STARTER_POINTS),
        starter_points_ratio=against_the_rest(STARTER_POINTS),
    )
    return Report(plan.rules, plan.seed, tally.matches, tally.deals, bots, game, tuple(totals.thinking))


def flattened(result: NamedTuple) -> dict[str, Any]:
    """As JSON, with each estimate's interval beside it."""
    flat: dict[str, Any] = {}
    for name, part in result._asdict().items():
        if isinstance(part, str | bool):
            flat[name] = part
        else:
            value, interval = part or (None, None)
            flat[name], flat[f"{name}_interval"] = value, interval and list(interval)
    return flat


def as_text(report: Report, asked: int, preset: str, words: Words) -> str:
    """`asked` is how many matches were asked for, and `preset` the one that the rules started from."""
    game, players = report.game, len(report.bots)
    cell = partial(with_interval, words=words)
    titles = words("simulate.bot"), words("simulate.wins"), words("simulate.points"), words("simulate.ratio")
    bots = [
        (name, cell(bot.win_share, ".1%"), cell(bot.points_per_round, ".2f"), cell(bot.points_ratio, ".3f"))
        for name, bot in zip(labels([bot.name for bot in report.bots]), report.bots, strict=True)
    ]
    rounds = [
        (words("simulate.turns"), cell(game.turns_per_round, ".1f")),
        (words("simulate.actions"), cell(game.actions_per_round, ".1f")),
        (words("simulate.blocked"), cell(game.blocked_share, ".1%")),
        (words("simulate.points.any_seat"), cell(game.points_per_round, ".2f")),
        (words("simulate.points.starter"), cell(game.starter_points_per_round, ".2f")),
        (words("simulate.ratio.starter"), cell(game.starter_points_ratio, ".3f")),
    ]
    notes = [words("simulate.intervals") if report.deals > 1 else words("simulate.no_intervals")]
    if report.matches % players:
        notes.append(words("simulate.deal_cut_short"))
        if report.matches == asked:
            notes[-1] += " " + words("simulate.ask_for_multiple", players=players)
    title = heading(report, players, preset, words)
    return "\n\n".join([title, aligned([titles, *bots]), aligned(rounds), "\n".join(notes)])


def thinking_table(names: Sequence[str], thinking: Sequence[Thinking], words: Words) -> str:
    def cells(bot: Thinking) -> list[str]:
        if not bot.decisions:
            return ["-", "-"]
        return [
            figure(1000 * seconds, ",.2f", words) for seconds in (bot.seconds / bot.decisions, bot.longest)
        ]

    titles = [words("simulate.bot"), words("simulate.thinking.mean"), words("simulate.thinking.longest")]
    rows = [[name, *cells(bot)] for name, bot in zip(names, thinking, strict=True)]
    parts = [aligned([titles, *rows])] if any(bot.decisions for bot in thinking) else []
    if not all(bot.decisions for bot in thinking):
        parts.append(words("simulate.thinking.untimed"))
    return "\n".join(parts)


def heading(run: Report | League, players: int, preset: str, words: Words) -> str:
    return words(
        "simulate.heading",
        matches=run.matches,
        deals=run.deals,
        matches_figure=figure(run.matches, ",", words),
        deals_figure=figure(run.deals, ",", words),
        seed=run.seed,
        rules=_rules_in_short(run.rules, players, preset, words),
    )


def with_interval(estimate: Estimate | None, form: str, words: Words) -> str:
    if estimate is None:
        return "-"
    value, *ends = (figure(each, form, words) for each in (estimate.value, *(estimate.interval or ())))
    return words("simulate.interval", value=value, low=ends[0], high=ends[1]) if ends else value


def figure(number: float, form: str, words: Words) -> str:
    """A number in one of Python's formats, with the language's own separators."""
    locale = Locale.parse(words.texts["language.grammar"], sep="-")
    return format(number, form).translate(
        {ord("."): get_decimal_symbol(locale), ord(","): get_group_symbol(locale)}
    )


def _rules_in_short(rules: Rules, players: int, preset: str, words: Words) -> str:
    """The preset, and what differs from it."""
    usual = Rules.preset(preset, set=rules.set).for_players(players).in_full() | {"set": Rules().set}
    changes = [
        f"{option}={','.join(map(str, value)) if isinstance(value, list) else value}"
        for option, value in rules.in_full().items()
        if value != usual[option]
    ]
    return words("simulate.rules", preset=preset, changes=changes) if changes else preset


def aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
