"""Shortening and lengthening a match. The rounds dealt keep their engines, so its record stays valid."""

from collections.abc import Sequence
from dataclasses import replace

from ....game.refusals import refusal
from ....game.round import Round
from ....game.rules import MAX_ENGINES, Rules
from ...errors import Conflict, Invalid
from ..state import LengthChange, Table


def bounds(table: Table) -> tuple[int, int] | None:
    """The fewest and the most rounds that the match could be given now; None if it cannot change."""
    # Only a lesson's first deal is prepared, and its short hands make a poor match.
    if not table.rounds or table.ended_early or table.rematch or table.guided:
        return None
    # The instant pace deals at once, so it has no time between rounds.
    if not table.round.over and table.pace != "instant":
        return None
    most = len(table.rules.engine_order) if table.rules.engine == "highest" else MAX_ENGINES
    return table.round.board.round_index + 1, most


def change(table: Table, rounds: int, was: int, by: str) -> Table:
    """The length that it has already is a request sent twice."""
    now = table.rules.round_count
    if table.rounds and rounds == now:
        return table
    if table.ended_early or table.rematch or (table.guided and table.round.over):
        raise refusal("match_over")
    if (allowed := bounds(table)) is None:
        raise Conflict("only_between_rounds") if table.rounds else Conflict("not_started")
    if was != now:
        raise Conflict("length_changed", rounds=now)
    least, most = allowed
    if not least <= rounds <= most:
        raise Invalid("bad_length", least=least, most=most)
    rules = _lasting(table.rules, rounds)
    table = replace(
        table,
        rules=rules,
        rounds=(*table.rounds[:-1], _under(rules, table.round)),
        first_rules=table.first_rules or table.rules,
        length_changes=_with_change(table.length_changes, LengthChange(len(table.sheet), now, rounds, by)),
    )
    return table.with_notice("shortened" if rounds < now else "lengthened", by, by, rounds=rounds)


def _with_change(earlier: tuple[LengthChange, ...], made: LengthChange) -> tuple[LengthChange, ...]:
    """Changes with no round between them are one, and none if they cancel out."""
    if earlier and earlier[-1].after == made.after:
        earlier, made = earlier[:-1], replace(made, was=earlier[-1].was)
    return earlier if made.was == made.rounds else (*earlier, made)


def _lasting(rules: Rules, rounds: int) -> Rules:
    if rules.engine == "highest":
        return replace(rules, rounds=rounds)
    order = rules.engine_order
    # Shortened again, a match that was only ever lengthened has the usual rules, which any release reads.
    if tuple(order) == _continued((rules.set,), len(order), rules.set):
        order = range(rules.set, -1, -1)
    return replace(rules, rounds=rounds, engines=_continued(order, rounds, rules.set))


def _continued(order: Sequence[int], rounds: int, highest: int) -> tuple[int, ...]:
    """Each engine added is one lower than the last, and after the blank comes the highest again."""
    return (*order, *((order[-1] - step) % (highest + 1) for step in range(1, rounds - len(order) + 1)))


def _under(rules: Rules, played: Round) -> Round:
    """As a restart would rebuild it: a bot reads from its view how many rounds are left."""
    again = Round.deal(rules, played.board.players, played.board.round_index, played.shuffle)
    for action in played.actions:
        again = again.apply(action)
    return again
