"""A report as plain text."""

from collections.abc import Sequence

from ..game.rules import PRESETS, Rules
from .entrants import labels
from .estimates import Estimate
from .report import Report


def as_text(report: Report) -> str:
    game, players = report.game, len(report.bots)
    bots = [
        (
            name,
            _cell(bot.win_share, ".1%"),
            _cell(bot.points_per_round, ".2f"),
            _cell(bot.points_ratio, ".3f"),
        )
        for name, bot in zip(labels([bot.name for bot in report.bots]), report.bots, strict=True)
    ]
    rounds = [
        ("Turns a round", _cell(game.turns_per_round, ".1f")),
        ("Actions a round", _cell(game.actions_per_round, ".1f")),
        ("Blocked rounds", _cell(game.blocked_share, ".1%")),
        ("Points a round, any seat", _cell(game.points_per_round, ".2f")),
        ("Points a round, the starter", _cell(game.starter_points_per_round, ".2f")),
        ("Starter's points / others'", _cell(game.starter_points_ratio, ".3f")),
    ]
    notes = ["In brackets: 95% intervals." if report.deals > 1 else "One deal is too few for intervals."]
    if report.matches % players:
        notes.append(
            f"The last deal was not played from every seat: ask for a multiple of {players} matches."
        )
    heading = (
        f"{report.matches:,} {'match' if report.matches == 1 else 'matches'} "
        f"on {report.deals:,} {'deal' if report.deals == 1 else 'deals'}, "
        f"seed {report.seed}, {_rules_in_short(report.rules, players)}"
    )
    table = _aligned([("Bot", "Wins", "Points a round", "Points / others'"), *bots])
    return "\n\n".join([heading, table, _aligned(rounds), "\n".join(notes)])


def _rules_in_short(rules: Rules, players: int) -> str:
    """The nearest preset, and what differs from it."""

    def changes(preset: str) -> list[str]:
        usual = Rules.preset(preset, set=rules.set).for_players(players).to_json() | {"set": Rules().set}
        return [f"{option}={value}" for option, value in rules.to_json().items() if value != usual[option]]

    preset = min(PRESETS, key=lambda name: len(changes(name)))
    return f"{preset} with {', '.join(changes(preset))}" if changes(preset) else preset


def _cell(estimate: Estimate | None, form: str) -> str:
    if estimate is None:
        return "-"
    value, interval = estimate
    return f"{value:{form}}" + (f" ({interval[0]:{form}} to {interval[1]:{form}})" if interval else "")


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
