"""Fills Numba's cache before the tests start: `python -m tests.support.compiling`.

One process compiles the shared functions once, where each test process would compile them for itself. A
test's server would also compile the expert at low priority, and be late.
"""

import gc
import random
import runpy
import sys
import tempfile

from mexican_train import Match
from mexican_train.arena import simulate
from mexican_train.bots import play_out, warm_up
from mexican_train.env import vector_env
from tests.support.checkout import ROOT


def compile_the_package():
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


def compile_the_training():
    sys.path.insert(0, str(ROOT / "training"))
    with tempfile.TemporaryDirectory() as folder:
        sys.argv[1:] = ["--rows=0.01", "--report=0", f"--out={folder}/network.json"]
        runpy.run_module("fit_network", run_name="__main__")


if __name__ == "__main__":
    gc.disable()  # Searching for cycles would be a tenth of the work.
    compile_the_package()
    compile_the_training()
