"""Fills Numba's cache before the tests start: `python -m tests.support.compiling`.

One process compiles the shared functions once, where each test process would compile them for itself. A
test's server would also compile the expert at low priority, and be late.
"""

import random

from mexican_train import Match
from mexican_train.arena import simulate
from mexican_train.bots import play_out, warm_up
from mexican_train.env import vector_env

if __name__ == "__main__":
    warm_up("hard")
    match = Match.new(2).deal(random.Random(0))
    view = match.view(match.turn)
    # What plays a planner is compiled apart from what does not.
    for bot in ("greedy", "planner"):
        simulate([bot, bot], 2000, jobs=1)
        play_out(view, view.legal, 1, random.Random(0), bot)
        tables = vector_env(1, opponents=bot)
        seen, _ = tables.reset(seed=0)
        tables.step(seen["action_mask"].argmax(axis=1))
