"""What a match came down to: each player's luck apart from their play, and its best moments."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from statistics import fmean
from typing import Literal, NamedTuple

from ..game import scoring
from ..game.match import Match
from ..game.round import Round
from .planner import PlannerBot
from .review import positions

MomentKind = Literal[
    "long_opening", "out_in_one_turn", "heavy_hand", "went_out", "comeback", "led_throughout", "close_win"
]

_LONG_OPENING = 4
"""The fewest tiles that are worth a mention."""
_CLOSE = 10


class Merit(NamedTuple):
    """In points saved against the table's mean. What they leave unexplained came from the others' play."""

    luck: float
    """What the shuffles allowed, whoever played them."""
    play: float
    """What the seat's own turns gained on a planner's."""


class Moment(NamedTuple):
    kind: MomentKind
    seat: int
    number: int
    """Tiles for an opening, rounds for `went_out` and `led_throughout`, and otherwise points."""
    round: int | None = None
    """From 0, or None if it speaks of the whole match."""


def summed(rounds: Iterable[Sequence[Merit]]) -> tuple[Merit, ...]:
    """Each seat's merit over several rounds."""
    return tuple(
        Merit(sum(merit.luck for merit in seat), sum(merit.play for merit in seat))
        for seat in zip(*rounds, strict=True)
    )


def merits_in(played: Round) -> list[Merit]:
    """For each seat, by the method of docs/algorithms.md.

    Planners play the round out from the deal, and again after each turn that was not as they played it.
    """
    states, history = positions(played), played.board.history
    foreseen = _played_out(states[0])
    lucks, plays = _saved(foreseen), [0.0] * played.board.players
    for step, event in enumerate(history, 1):
        if (event.ends_turn or step == len(history)) and foreseen.board.history[:step] != history[:step]:
            before, foreseen, seat = foreseen, _played_out(states[step]), event.action.seat
            plays[seat] += _saved(foreseen)[seat] - _saved(before)[seat]
    return [*map(Merit, lucks, plays)]


def _played_out(state: Round) -> Round:
    planner = PlannerBot()
    while not state.over:
        state = state.apply(planner.choose(state.view(state.turn)))
    return state


def _saved(finished: Round) -> list[float]:
    scores = finished.scores or ()
    return [fmean(scores) - score for score in scores]


def moments(match: Match) -> list[Moment]:
    """A few facts worth retelling, in the order in which they happened."""
    found = [*_best_opening(match), *_heaviest_hand(match), *_most_often_out(match), *_how_it_was_won(match)]
    return sorted(found, key=lambda moment: len(match.rounds) if moment.round is None else moment.round)


def _best_opening(match: Match) -> Iterator[Moment]:
    openings = [moment for index in range(len(match.sheet)) for moment in _openings(match.rounds[index])]
    worthy = [moment for moment in openings if moment.number >= _LONG_OPENING]
    if worthy:
        yield max(worthy, key=lambda moment: (moment.kind == "out_in_one_turn", moment.number))


def _openings(played: Round) -> Iterator[Moment]:
    laid, out = Counter[int](), set()
    for (before, after), action in zip(pairwise(positions(played)), played.actions, strict=True):
        if before.view(action.seat).is_opening_play(action):
            laid[action.seat] += 1
            out |= {action.seat} & {*after.board.gone_out}
    for seat, tiles in laid.items():
        yield Moment(
            "out_in_one_turn" if seat in out else "long_opening", seat, tiles, played.board.round_index
        )


def _heaviest_hand(match: Match) -> Iterator[Moment]:
    hands = [
        Moment("heavy_hand", seat, points, index)
        for index, scores in enumerate(match.sheet)
        for seat, points in enumerate(scores)
        if points
    ]
    if hands:
        yield max(hands, key=lambda moment: moment.number)


def _most_often_out(match: Match) -> Iterator[Moment]:
    outs = Counter(seat for played in match.rounds if played.over for seat in played.board.gone_out)
    most = max(outs.values(), default=0)
    seats = [seat for seat, times in outs.items() if times == most]
    if most > 1 and len(seats) == 1:
        yield Moment("went_out", seats[0], most)


def _how_it_was_won(match: Match) -> Iterator[Moment]:
    """Of the sole leader after the last finished round, which also ends a match that was cut short."""
    players, sheet = len(match.players), match.sheet
    leaders = scoring.leaders(sheet, players, match.rules)
    if len(leaders) != 1:
        return
    (winner,) = leaders
    running = [scoring.totals(sheet[: index + 1], players) for index in range(len(sheet))]
    gaps = [totals[winner] - min(totals[:winner] + totals[winner + 1 :]) for totals in running]
    if max(gaps) > 0:
        yield Moment("comeback", winner, max(gaps), gaps.index(max(gaps)))
    elif max(gaps) < 0 and len(sheet) > 1:
        yield Moment("led_throughout", winner, len(sheet))
    if 0 < -gaps[-1] <= _CLOSE:
        yield Moment("close_win", winner, -gaps[-1])
