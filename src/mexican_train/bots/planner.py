"""The bots that plan their own train, and the plans that the coach shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

from ..game.actions import MEXICAN, Action, Play, TrainId
from ..game.draft import opening_view
from ..game.rules import Rules
from ..game.scoring import hand_score, tile_score
from ..game.tiles import Tile
from ..game.view import View
from .solver import BestTrain, Step, best_train

# A tenth of the solver's own: nobody at a table should wait for a proof.
BUDGET = 200_000


Solve = Callable[[tuple[Tile, ...], tuple[int, ...], Rules], BestTrain]
"""Finds a train in a hand, from ends that show these numbers. It has a tile if any fits."""


@lru_cache(maxsize=256)
def _solve(hand: tuple[Tile, ...], ends: tuple[int, ...], rules: Rules) -> BestTrain:
    return best_train(hand, ends, forks=rules.doubles_branch, budget=BUDGET, double_blank=rules.double_blank)


class PlannerBot:
    """Follows the best train in its hand, clears its marker, and sheds the spare tiles elsewhere."""

    watches_rivals: ClassVar[bool] = True
    """Whether it looks for a rival's open train to shed on, even while its own train fits."""

    def solve(self, hand: tuple[Tile, ...], ends: tuple[int, ...], rules: Rules) -> BestTrain:
        """The train that it sees in a hand."""
        return _solve(hand, ends, rules)

    def choose(self, view: View) -> Action:
        legal = view.legal
        plays = [action for action in legal if isinstance(action, Play)]
        if len(legal) == 1 or not plays:
            return legal[0]
        if view.in_opening or view.may_open:
            return best_opening(view, self.solve)[0]

        seat = plays[0].seat
        own_train_fits = any(play.train == seat for play in plays)
        plan = _plan(view, seat, view.hand, self.solve)
        elsewhere = [play for play in plays if play.train != seat]
        if own_train_fits and not self.watches_rivals:
            elsewhere = [play for play in elsewhere if play.train == MEXICAN]
        spares = [play for play in elsewhere if play.tile in plan.left]
        if own_train_fits and (view.train(seat).marked or not spares):
            return Play(seat, plan.plays[0].tile, seat, plan.plays[0].on)
        if spares:
            return max(spares, key=lambda play: _worth_shedding(view, play))
        return min(elsewhere, key=lambda play: _stranded_without(view, play.tile, self.solve))


def plan_own_train(view: View) -> BestTrain:
    """The best train from the seat's hand on the ends of its own train that it may use, on or off turn."""
    return BestTrain((), (), exact=True) if view.seat is None else _plan(view, view.seat, view.hand, _solve)


def plan_from_tile(view: View, play: Play) -> BestTrain:
    """The best train that the seat's hand can build on the tile of `play`, which it has just laid."""
    ends = [end for end in view.train(play.train).ends if end.on == play.tile and end.usable_by(play.seat)]
    return _solve(view.hand, tuple(end.number for end in ends), view.rules)


def best_opening(view: View, solve: Solve = _solve) -> tuple[Play, ...]:
    """The legal opening that sheds the most points, or the rest of one under way; on or off turn.

    It is empty if the seat has no long opening to come, or no tile to begin it with.
    """
    state = opening_view(view)
    if state is None:
        return ()
    seat = state.board.turn.seat
    trains = (play.train for play in state.legal if isinstance(play, Play) and state.is_opening_play(play))
    openings = [
        tuple(Play(seat, step.tile, train, step.on) for step in _plan(state, train, state.hand, solve).plays)
        for train in dict.fromkeys(trains)
    ]

    def merit(plays: Sequence[Play]) -> tuple[int, int, bool]:
        return hand_score((play.tile for play in plays), view.rules), len(plays), plays[0].train == view.seat

    return max(openings, key=merit, default=())


def _plan(view: View, train: TrainId, hand: tuple[Tile, ...], solve: Solve) -> BestTrain:
    """The best train from `hand` on this train, with each play naming the real tile that it touches."""
    ends = [end for end in view.train(train).ends if end.reserved_for in (None, view.seat)]
    plan = solve(hand, tuple(end.number for end in ends), view.rules)
    steps = []
    for step in plan.plays:
        if step.parent is None:
            # The newest end first, so that a double just laid is the one built on.
            end = next(end for end in reversed(ends) if end.number == step.number)
            ends.remove(end)
            step = step._replace(on=end.on)
        steps.append(step)
    return replace(plan, plays=tuple(steps))


def _worth_shedding(view: View, play: Play) -> tuple[bool, int]:
    """A double that the hand can follow sheds two tiles in one turn; otherwise the heaviest goes first."""
    tile = play.tile
    followed = tile.is_double and any(tile.high in other for other in view.hand if other != tile)
    return followed, tile_score(tile, view.rules)


def _stranded_without(view: View, tile: Tile, solve: Solve) -> int:
    """The points that the seat's own train could not take once `tile` has gone elsewhere."""
    rest = tuple(other for other in view.hand if other != tile)
    return hand_score(_plan(view, view.board.turn.seat, rest, solve).left, view.rules)


class ShortSightedBot(PlannerBot):
    """The levels between easy and medium: planners that see less of the trains in their hand.

    Like people, they look a few tiles ahead, try only the obvious tiles (a double, then the heaviest),
    and overlook a double's second side. They make no random choices.
    """

    watches_rivals = False
    sight: ClassVar[tuple[int, ...]]
    """For each tile ahead that it plans, how many of those that fit there it tries."""

    def solve(self, hand: tuple[Tile, ...], ends: tuple[int, ...], rules: Rules) -> BestTrain:
        obvious_first = sorted(hand, key=lambda tile: (tile.is_double, tile_score(tile, rules)), reverse=True)

        def chains(laid: tuple[Step, ...], number: int) -> Iterator[tuple[Step, ...]]:
            yield laid
            if len(laid) < len(self.sight):
                used = {step.tile for step in laid}
                on, parent = (laid[-1].tile, len(laid) - 1) if laid else (Tile(number, number), None)
                fitting = [tile for tile in obvious_first if number in tile and tile not in used]
                for tile in fitting[: self.sight[len(laid)]]:
                    yield from chains((*laid, Step(tile, on, number, parent)), tile.other(number))

        plays = max(
            (chain for number in ends for chain in chains((), number)),
            key=lambda chain: (len(chain), hand_score((step.tile for step in chain), rules)),
            default=(),
        )
        planned = {step.tile for step in plays}
        return BestTrain(plays, tuple(tile for tile in hand if tile not in planned), exact=False)


class CasualBot(ShortSightedBot):
    sight = (1,)


class SteadyBot(ShortSightedBot):
    sight = (2, 1, 1)
