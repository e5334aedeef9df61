"""`--dask`, on a real cluster of worker processes on loopback."""

import json
import pickle
import random
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

from mexican_train import InputError, Rules, load
from mexican_train.arena import SimulationError, cluster, play_league, simulate
from mexican_train.arena.cluster import local_sources, relocated
from mexican_train.arena.plan import Plan
from tests.arena.test_own_bots import bot_that, wait_until
from tests.arena.test_programs import LEAVES_A_FAMILY, PYTHON, family, posix_only, program_that

ONE_ROUND = Rules(rounds=1)
ON_LOOPBACK = {
    "host": "127.0.0.1",
    "dashboard_address": "127.0.0.1:0",
    "scheduler_kwargs": {"dashboard": False},
}


@pytest.fixture(scope="module")
def local_cluster(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("dask")
    with LocalCluster(n_workers=2, threads_per_worker=2, local_directory=scratch, **ON_LOOPBACK) as running:
        yield running


@pytest.fixture
def address(local_cluster):
    return local_cluster.scheduler_address


def test_a_cluster_gives_the_local_result_and_is_left_clean(run, address, local_cluster):
    line = "--bots greedy,random,random --matches 3001 --seed 1 --rule rounds=2 --json"
    status, output, _ = run(line, "--dask", address)
    assert (status, json.loads(output)["matches"]) == (0, 3001)
    assert output == run(line)[1]
    wait_until(lambda: not local_cluster.scheduler.tasks)


def test_records_come_back_to_this_machine(address, folder):
    for name, where in (("here", None), ("there", address)):
        simulate(["planner", "random"], 5, rules=ONE_ROUND, seed=2, records=name, dask=where)
    here, there = ([load(path) for path in sorted((folder / name).iterdir())] for name in ("here", "there"))
    assert len(here) == 5
    assert here == there


def test_a_worker_killed_in_mid_run_changes_nothing(write, address, folder):
    source = """
        import pathlib, psutil, random, time
        HERE = pathlib.Path(__file__).parent

        class Bot:
            built = 0

            def __init__(self):
                Bot.built += 1
                if Bot.built == 6 and (HERE / "trap").exists():
                    worker = psutil.Process().parent().parent()  # A supervisor stands between.
                    (HERE / f"{worker.pid}.pid").touch()
                    while (HERE / "trap").exists():
                        time.sleep(0.02)

            def choose(self, view):
                return random.choice(view.legal)
    """
    write("halting.py", source)
    table = {"bots": ["halting:Bot", "greedy"], "matches": 60, "rules": ONE_ROUND, "seed": 3}
    expected = simulate(**table)
    write("trap", "")
    with ThreadPoolExecutor(1) as background:
        running = background.submit(simulate, **table, dask=address)
        try:
            wait_until(lambda: running.done() or any(folder.glob("*.pid")))
            assert not running.done()
            psutil.Process(int(next(folder.glob("*.pid")).stem)).kill()
        finally:
            (folder / "trap").unlink()
        assert running.result() == expected


def test_workers_that_cannot_see_the_folder_get_the_bot_and_its_later_edits(write, address, folder):
    for index in (0, -1):
        write("team/picks.py", f"INDEX = {index}")
        write("team/roving.py", "from picks import INDEX\n" + bot_that("return view.legal[INDEX]"))
        plan = Plan.checked(["team/roving.py:Bot", "greedy"], 4, ONE_ROUND, 4, keeps_records=False)
        assert [sorted(files) for files in local_sources(plan).values()] == [["picks.py", "roving.py"]]
        expected = cluster.play_batch(plan, range(4), plan.lineup())
        with cluster.cluster_runner(plan, address, warn=print) as runner:
            shutil.rmtree(folder / "team")
            assert runner.start(range(4))().counts.tolist() == expected.counts.tolist()
        del sys.modules["picks"], sys.modules["roving"]
        sys.path_importer_cache.pop(str(folder / "team"))


def test_a_bot_that_fails_on_a_worker_is_named_here(write, address):
    write("broken.py", bot_that("raise KeyError('plan')"))
    with pytest.raises(SimulationError, match=r"broken:Bot in seat 1 raised KeyError") as raised:
        simulate(["greedy", "broken:Bot"], 1, dask=address)
    assert load(raised.value.details["record"]).turn == 1


def test_a_class_that_prints_and_uses_random_plays_as_it_does_here(address):
    class Noisy:
        def choose(self, view):
            print("thinking")
            return random.choice(view.legal)

    table = {"bots": [Noisy, Noisy], "matches": 6, "rules": ONE_ROUND, "seed": 5}
    assert simulate(**table) == simulate(**table, dask=address)


def test_a_bot_that_kills_its_process_spares_the_workers(write, address, local_cluster):
    write("fatal.py", bot_that("os._exit(1)"))
    wait_until(lambda: len(local_cluster.scheduler.workers) == 2)
    before = set(local_cluster.scheduler.workers)
    with pytest.raises(SimulationError, match="fatal:Bot in seat 0 ended with status 1"):
        simulate(["fatal:Bot", "greedy"], 1, dask=address)
    assert set(local_cluster.scheduler.workers) == before


def test_a_bots_process_is_reused_and_then_ends_by_itself(monkeypatch):
    plan = Plan.checked(["greedy", "random"], 2, ONE_ROUND, 6, keeps_records=True)
    before = set(psutil.Process().children())
    cluster.play_in_child("run", pickle.dumps(plan), range(1))
    (child,) = set(psutil.Process().children()) - before
    monkeypatch.setattr(cluster, "_IDLE_SECONDS", 0)
    batch = cluster.play_in_child("run", pickle.dumps(plan), range(1, 2))
    assert batch.records == cluster.play_batch(plan, range(1, 2), plan.lineup()).records
    wait_until(lambda: not child.is_running())
    assert not cluster._idle


def test_workers_with_another_version_are_refused(address, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.1")
    with pytest.raises(SimulationError, match=r"a worker has mexican-train .*, not 0\.1"):
        simulate(["greedy", "greedy"], dask=address)


def test_an_error_in_the_cluster_is_reported_in_a_line(address):
    plan = replace(Plan.checked(["greedy", "greedy"], 2, None, 1, keeps_records=True), rules="not rules")
    with (
        cluster.cluster_runner(plan, address, warn=print) as runner,
        pytest.raises(SimulationError, match="cluster failed"),
    ):
        runner.start(range(2))()


def test_a_scheduler_that_goes_away_ends_the_run_without_a_traceback(folder):
    with LocalCluster(n_workers=0, local_directory=folder, **ON_LOOPBACK) as empty:
        line = f"-m mexican_train simulate --bots greedy,greedy --dask {empty.scheduler_address}"
        process = subprocess.Popen([sys.executable, *line.split()], stderr=subprocess.PIPE, text=True)
        try:
            wait_until(lambda: empty.scheduler.tasks or process.poll() is not None)
            empty.close()
            errors = process.communicate(timeout=120)[1]
        finally:
            process.kill()
    assert process.returncode == 2
    assert "The cluster has no workers" in errors
    assert "the cluster failed" in errors
    assert "Traceback" not in errors


def test_an_address_with_no_scheduler_is_named(run, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        status, output, errors = run("--bots greedy,greedy --dask", address)
    assert (status, output) == (2, "")
    assert f"cannot reach a Dask scheduler at '{address}'" in errors


def test_without_dask_the_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match=r"pip install \S+\[cluster\]"):
        simulate(["greedy", "greedy"], dask="127.0.0.1:0")


def test_a_league_with_a_program_gives_the_local_result(write, address, folder):
    write(
        "seeded.py",
        program_that(
            "view = json.loads(line)", "print(view['seed'] % len(view['legal']))", first="import json"
        ),
    )
    league = {"bots": [f"{PYTHON} seeded.py", "greedy", "random"], "players": 2, "deals": 4, "seed": 7}
    assert play_league(**league, rules=ONE_ROUND, dask=address) == play_league(**league, rules=ONE_ROUND)


def test_workers_that_cannot_see_the_folder_get_the_files_that_a_command_names(write, folder):
    write("team/first.py", "print('hello')")
    plan = Plan.checked([f"{PYTHON} team/first.py --deep", "greedy"], 2, None, 1, keeps_records=False)
    sources = local_sources(plan)
    shutil.rmtree(folder / "team")
    moved = relocated(plan, sources, folder / "scratch").entrants[0]
    assert Path(moved.folder, "team/first.py").read_text() == "print('hello')"


@posix_only
def test_a_program_that_hangs_on_a_worker_leaves_nothing_there(write, address, folder):
    write("stuck.py", program_that("asked and time.sleep(600)", "print(0)", first=LEAVES_A_FAMILY))
    with pytest.raises(SimulationError, match=r"stuck.py in seat 0 took more than 0.2 s"):
        simulate([f"{PYTHON} stuck.py", "greedy"], 2, seed=1, seconds=0.2, dask=address)
    assert not any(map(psutil.pid_exists, family(folder)))
