"""The cache of compiled code, tried on a tiny function, and what loads Numba."""

import os
import subprocess
import sys
import threading

import numpy as np
import pytest

from mexican_train import Rules
from mexican_train.bots.fast.players import run_matches
from mexican_train.kernel.state import MOVES, new_states

MODULE = """
from numba.core import event
from mexican_train.kernel.jit import entry_point

@entry_point
def doubled(number):
    return 2 * number

with event.install_recorder("numba:compile") as recorder:
    print(doubled(21), "compiled" if recorder.buffer else "loaded")
"""


@pytest.fixture
def run(tmp_path):
    """Runs the module from `install`, for a user whose home is `home`."""
    (tmp_path / "install").mkdir()
    (tmp_path / "install" / "tiny.py").write_text(MODULE)
    home = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "LOCALAPPDATA"], str(tmp_path / "home"))
    environment = {name: value for name, value in os.environ.items() if name != "NUMBA_CACHE_DIR"} | home
    command = [sys.executable, "-c", "import tiny"]
    return lambda: subprocess.check_output(
        command, cwd=tmp_path / "install", env=environment, text=True
    ).strip()


def forbid_writing(folder):
    # A file in the folder's place stops even root, whom permissions do not.
    folder.write_text("")


def test_a_read_only_install_caches_in_the_users_folder(run, tmp_path):
    forbid_writing(tmp_path / "install" / "__pycache__")
    assert [run(), run()] == ["42 compiled", "42 loaded"]


def test_with_nowhere_to_cache_it_still_runs(run, tmp_path):
    forbid_writing(tmp_path / "install" / "__pycache__")
    forbid_writing(tmp_path / "home")
    assert run() == "42 compiled"


def test_a_damaged_cache_is_replaced(run, tmp_path):
    run()
    for suffix in ("nbi", "nbc"):
        (path,) = (tmp_path / "install").rglob(f"*.{suffix}")
        path.write_bytes(path.read_bytes()[:100])
        assert run() == "42 compiled"
    assert run() == "42 loaded"


def test_importing_the_kernel_does_not_load_numba():
    code = "import sys, mexican_train.bots.fast; print('numba' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_python_runs_while_the_kernel_plays():
    shape = (10_000, 13)
    starter, actions, turns = (np.zeros(shape, np.int32) for _ in range(3))
    seeds = np.arange(shape[0], dtype=np.uint64), np.zeros((shape[0], 4), np.uint64)
    results = np.zeros((*shape, 4), np.int32), starter, np.zeros(shape, np.bool_), actions, turns
    table = new_states(Rules(), 4, 2), np.empty(MOVES, np.int64), np.ones((shape[0], 4), np.int64), None
    thread = threading.Thread(target=run_matches, args=(*table, *seeds, *results))
    thread.start()
    seen_half_done = False
    while thread.is_alive() and not seen_half_done:
        seen_half_done = actions[0, 0] > 0 and actions[-1, -1] == 0
        thread.join(0.001)
    thread.join()
    assert seen_half_done
