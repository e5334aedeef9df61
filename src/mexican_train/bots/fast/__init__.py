"""Whole matches between the quick bots, in the kernel. Numba is loaded only once one is played."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ...game.errors import InputError, phrase, quoted
from ...game.rules import Rules
from ...kernel import require_numba

BOTS = ("random", "greedy", "planner")
"""The bots that the kernel plays exactly as `bots.simple` and `bots.planner` do."""


class Results(NamedTuple):
    """`scores` is indexed by match, round and seat; the others by match and round."""

    scores: NDArray[np.int32]
    starter: NDArray[np.int32]
    blocked: NDArray[np.bool_]
    actions: NDArray[np.int32]
    turns: NDArray[np.int32]


def play_matches(
    rules: Rules,
    bots: Sequence[str],
    deal_seeds: ArrayLike,
    bot_seeds: ArrayLike,
    seatings: ArrayLike | None = None,
) -> Results:
    """Play a match for each deal seed, with the GIL released.

    Match `m` is the one that `game/` plays when `Chance(deal_seeds[m])` shuffles every round and
    seat `s` is `make_bot(bots[s], seed=bot_seeds[m][s])`. With `seatings`, its bot is `bots[seatings[m][s]]`.
    """
    for name in bots:
        if name not in BOTS:
            message = phrase("error.not_in_kernel", bots=list(BOTS), bot=quoted(name))
            raise InputError("unknown_bot", message, bot=name[:40])
    deals, choices = np.array(deal_seeds, np.uint64), np.array(bot_seeds, np.uint64, order="C")
    seats = np.tile(range(len(bots)), (deals.size, 1)) if seatings is None else np.asarray(seatings)
    if deals.ndim != 1 or choices.shape != seats.shape or len(seats) != len(deals):
        raise InputError("bad_seeds")

    require_numba()
    from ...kernel.state import MOVES, new_states
    from .players import new_planners, run_matches

    states = new_states(rules, seats.shape[1], 2)
    shape = (len(deals), rules.round_count)
    results = Results(
        scores=np.empty((*shape, seats.shape[1]), np.int32),
        starter=np.empty(shape, np.int32),
        blocked=np.empty(shape, np.bool_),
        actions=np.empty(shape, np.int32),
        turns=np.empty(shape, np.int32),
    )
    seated = np.ascontiguousarray(np.array([BOTS.index(name) for name in bots])[seats])
    moves, planners = np.empty(MOVES, np.int64), new_planners() if "planner" in bots else None
    run_matches(states, moves, seated, planners, deals, choices, *results)
    return results
