"""Commands during a match: moving, taking back, dealing, ending early, and changing its length."""

import random
from collections.abc import Sequence
from dataclasses import replace

from ...game.actions import Action, Draw, Play
from ...game.draft import preview
from ...game.errors import phrase
from ...game.refusals import refusal
from ...game.round import Round
from ...game.rules import MAX_ENGINES, Rules
from ...game.tiles import Tile
from ...game.view import View
from ..errors import Conflict, Invalid, bad_request
from .history import with_stand_in_noted
from .seating import come_back
from .state import LengthChange, Table

_MAX_TRIES = 100


def move(table: Table, seat: int, version: int, actions: Sequence[Action]) -> Table:
    """A person's actions, all or nothing, made while looking at `version`."""
    _check_fresh(table, version)
    _check_running(table)
    if any(action.seat != seat for action in actions):
        raise Invalid("not_your_seat", seat=seat)
    if len(actions) > 1:
        _check_batch(table.view(seat), actions)
    moved = _apply_actions(come_back(table, seat), actions, by_person=True)
    return moved.with_seat(seat, seen=moved.position, missed_turn=False) if table.slow else moved


def move_automatically(table: Table, actions: Sequence[Action]) -> Table:
    """A bot's actions, or a forced pass."""
    if not table.round.must_pass:
        table = with_stand_in_noted(table, actions[0].seat)
    return _apply_actions(table, actions, by_person=False)


def can_take_back(table: Table, seat: int) -> bool:
    return _take_back_point(table, seat) is not None


def take_back(table: Table, seat: int, version: int) -> Table:
    point = _take_back_point(table, seat)
    if point is None:
        raise Conflict("cannot_take_back")
    # Bots may have moved since the request was sent, but it still refers to the same turn.
    _check_fresh(table, version, since=table.own_move_at if table.alone else None)
    counted = replace(come_back(table, seat), take_backs=table.take_backs + table.alone, skipping=())
    rewound = _with_round(counted, table.round.rewound(point))
    return rewound.with_notice("took_back", table.seats[seat].name)


def deal_on_request(table: Table, round_index: int, entropy: random.Random) -> Table:
    """Deal round `round_index`. When two people ask for the same round, the second changes nothing."""
    if round_index <= table.round.board.round_index:
        return table
    _check_running(table)
    if not table.round.over or round_index > len(table.sheet):
        raise refusal("round_not_over")
    return shuffle_and_deal(table, entropy)


def end_early(table: Table, by: str) -> Table:
    _check_running(table)
    return replace(table, ended_early=True, moved_at=table.version + 1).with_notice("ended", by, by)


def auto_advance(table: Table, entropy: random.Random) -> Table:
    """Deals the next round at a slow or `instant` table. At an `instant` one it also makes forced passes."""
    while table.deals_itself and table.rounds and not table.finished:
        if table.round.over:
            table = shuffle_and_deal(table, entropy)
        elif table.pace == "instant" and table.round.must_pass:
            table = _apply_actions(table, table.round.legal, by_person=False)
        else:
            break
    return table


def shuffle_and_deal(table: Table, entropy: random.Random) -> Table:
    tiles = list(table.rules.tiles)
    entropy.shuffle(tiles)
    return deal_tiles(table, tiles)


def deal_tiles(table: Table, tiles: Sequence[Tile]) -> Table:
    fresh = Round.deal(table.rules, len(table.seats), len(table.sheet), tiles)
    if table.rules.engine == "highest":
        table = replace(table, found_engines=(*table.found_engines, fresh.board.engine.high))
    return _with_round(replace(table, rounds=(*table.rounds, fresh)), fresh)


def _check_batch(view: View, actions: Sequence[Action]) -> None:
    """Judges a batch only by what the seat knows. Otherwise refusals could be used to probe hidden tiles."""
    if any(isinstance(action, Draw) for action in actions[:-1]):
        raise bad_request(phrase("request.follows_a_draw"))
    for action in actions:
        view = view.after(action)


def _take_back_point(table: Table, seat: int) -> int | None:
    """How many of the round's actions a take-back by `seat` would leave, if it may make one."""
    point = table.last_turn_from if table.take_back_to is None else table.take_back_to
    if point is None or table.turn is None:
        return None
    return point if table.round.board.history[point].action.seat == seat else None


def _apply_actions(table: Table, actions: Sequence[Action], by_person: bool) -> Table:
    current, point = table.round, table.take_back_to
    for action in actions:
        before, current = current, current.apply(action)
        point = _next_take_back_point(before, action, point) if by_person else None
        if current.blocked:
            break  # The player could not know that the batch's `End` would not be needed.
    moved = _with_round(table, current, point)
    if not table.alone:
        return moved
    if table.seats[actions[0].seat].bot or not isinstance(actions[0], Play):
        return replace(moved, last_turn_from=table.last_turn_from)
    if not by_person:
        return moved  # A stand-in has moved since, so the person's last turn can no longer be taken back.
    return replace(moved, last_turn_from=_first_tile_of_turn(table.round), own_move_at=moved.moved_at)


def _first_tile_of_turn(before: Round) -> int:
    """Where in the history the player to act laid this turn's first tile, or is about to."""
    history = before.board.history
    first = len(history)
    for step in reversed(range(len(history))):
        if history[step].ends_turn:
            break
        if isinstance(history[step].action, Play):
            first = step
    return first


def _next_take_back_point(before: Round, action: Action, point: int | None) -> int | None:
    """An opening is taken back whole, and any other tile by itself. A draw cannot be undone."""
    in_opening = before.in_opening
    if isinstance(action, Play):
        return point if in_opening and point is not None else len(before.board.history)
    return point if in_opening and not isinstance(action, Draw) else None


def _with_round(table: Table, current: Round, take_back_to: int | None = None) -> Table:
    moved = replace(
        table,
        rounds=(*table.rounds[:-1], current),
        sheet=table.sheet if current.scores is None else (*table.sheet, current.scores),
        take_back_to=take_back_to,
        last_turn_from=None,
        moved_at=table.version + 1,
    )
    return replace(moved, skipping=()) if moved.skipping and not moved.plays_itself else moved


def _check_fresh(table: Table, version: int, since: int | None = None) -> None:
    if not (since or table.moved_at) <= version <= table.version:
        raise Conflict("stale", version=table.version)


def _check_running(table: Table) -> None:
    if not table.rounds:
        raise Conflict("not_started")
    if table.finished:
        raise refusal("match_over")


# Shortening and lengthening the match.


def length_bounds(table: Table) -> tuple[int, int] | None:
    """The fewest and the most rounds that the match could be given now; None if it cannot change."""
    # Only a lesson's first deal is prepared, and its short hands make a poor match.
    if not table.rounds or table.ended_early or table.rematch or table.guided:
        return None
    # A table that deals at once has no time between rounds.
    if not table.round.over and not table.deals_itself:
        return None
    most = len(table.rules.engine_order) if table.rules.engine == "highest" else MAX_ENGINES
    return table.round.board.round_index + 1, most


def change_length(table: Table, rounds: int, was: int, by: str) -> Table:
    """Rounds already dealt keep their engines, so the record stays valid. Repeating a change does nothing."""
    now = table.rules.round_count
    if table.rounds and rounds == now:
        return table
    if table.ended_early or table.rematch or (table.guided and table.round.over):
        raise refusal("match_over")
    if (allowed := length_bounds(table)) is None:
        raise Conflict("only_between_rounds") if table.rounds else Conflict("not_started")
    if was != now:
        raise Conflict("length_changed", rounds=now)
    least, most = allowed
    if not least <= rounds <= most:
        raise Invalid("bad_length", least=least, most=most)
    rules = _rules_for_length(table.rules, rounds)
    table = replace(
        table,
        rules=rules,
        rounds=(*table.rounds[:-1], _replayed_under(rules, table.round)),
        first_rules=table.first_rules or table.rules,
        length_changes=_with_change(table.length_changes, LengthChange(len(table.sheet), now, rounds, by)),
    )
    return table.with_notice("shortened" if rounds < now else "lengthened", by, by, rounds=rounds)


def _with_change(earlier: tuple[LengthChange, ...], made: LengthChange) -> tuple[LengthChange, ...]:
    """Merges changes with no round between them, and drops them if they cancel out."""
    if earlier and earlier[-1].after == made.after:
        earlier, made = earlier[:-1], replace(made, was=earlier[-1].was)
    return earlier if made.was == made.rounds else (*earlier, made)


def _rules_for_length(rules: Rules, rounds: int) -> Rules:
    if rules.engine == "highest":
        return replace(rules, rounds=rounds)
    order = rules.engine_order
    # If the engines are only the usual order continued, go back to that, so that the rules stay the usual.
    if tuple(order) == _continued((rules.set,), len(order), rules.set):
        order = range(rules.set, -1, -1)
    return replace(rules, rounds=rounds, engines=_continued(order, rounds, rules.set))


def _continued(order: Sequence[int], rounds: int, highest: int) -> tuple[int, ...]:
    """Each engine added is one lower than the last, and after the blank comes the highest again."""
    return (*order, *((order[-1] - step) % (highest + 1) for step in range(1, rounds - len(order) + 1)))


def _replayed_under(rules: Rules, played: Round) -> Round:
    """Replays a round under new rules, as a restart would. Bots read the rounds left from their view."""
    again = Round.deal(rules, played.board.players, played.board.round_index, played.shuffle)
    for action in played.actions:
        again = again.apply(action)
    return again


# Drafting an opening.


def opening_from_order(view: View, tiles: Sequence[Tile]) -> tuple[Play, ...]:
    """The longest start of `tiles` that can be laid as an opening, in that order."""
    best: tuple[Play, ...] = ()
    # Depth first, since after a double a tile may fit more than one end.
    waiting = [(best, view)]
    for _ in range(_MAX_TRIES):
        if not waiting or len(best) == len(tiles):
            break
        plays, before_last = waiting.pop()
        best = max(best, plays, key=len)
        if len(plays) < len(tiles):
            # Only the last play is tried, so a try costs the same however long the train is.
            draft = preview(before_last, plays[-1:])
            fitting = [play for play in draft.follows if play.tile == tiles[len(plays)]]
            # The last is tried first: the player's own train, and on it the newest end.
            fitting.sort(key=lambda play: play.train == play.seat)
            waiting += [((*plays, play), draft.view) for play in fitting]
    return best
