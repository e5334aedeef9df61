"""Print the figures of docs/performance.md. Each section yields a table's heading, then its rows.

With no sections named it runs them all, which takes about 40 minutes of CPU time.
"""

import argparse
import itertools
import math
import os
import platform
import random
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import engine_strength
import numba
import numpy as np

from mexican_train import Match, Rules
from mexican_train.arena import simulate
from mexican_train.bots import expert, make_bot, play_out, sample_round
from mexican_train.bots.chance import Chance
from mexican_train.bots.fast import BOTS, play_matches
from mexican_train.bots.solver import best_train
from mexican_train.game.rules import PRESETS

GREEDY = ["greedy"] * 4


def seconds(work, clock=time.process_time):
    start = clock()
    work()
    return clock() - start


def solver(options):
    yield "Double-12 hands", "Solved", "Median, ms", "Slowest, ms", "Cut short"
    chance, tiles = random.Random(options.seed), Rules().tiles
    kinds = {f"{size} tiles": partial(chance.sample, tiles, size) for size in (15, 25, 40, 60)}
    kinds["Any size, 1 to 91"] = lambda: chance.sample(tiles, chance.randint(1, len(tiles)))
    for kind, make_hand in kinds.items():
        times, cut_short = [], 0
        for _ in range(options.sized(500)):
            hand, end = make_hand(), chance.randint(0, 12)
            for forks, most in itertools.product([True, False], ["pips", "tiles"]):
                start = time.process_time()
                cut_short += not best_train(hand, [end], forks=forks, most=most).exact
                times.append(1000 * (time.process_time() - start))
        yield kind, f"{len(times):,}", f"{statistics.median(times):.2f}", f"{max(times):.0f}", cut_short


def in_kernel(rules, seeds, bot="greedy"):
    return play_matches(rules, [bot] * 4, seeds, np.zeros((len(seeds), 4), np.uint64)).scores


def in_game(rules, seeds, name):
    bot, sheets = make_bot(name), []
    for seed in seeds:
        match, dealer = Match.new(4, rules), Chance(int(seed))
        while not match.finished:
            match = (
                match.deal(dealer) if match.turn is None else match.apply(bot.choose(match.view(match.turn)))
            )
        sheets.append(match.sheet)
    return np.array(sheets)


def kernel(options):
    """Beside the same bots in Python, on `game/`. Their scores must agree."""
    yield "Four of", "Rules", "Rounds a CPU-second in the kernel", "In Python", "Ratio"
    for bot, matches in (("greedy", 40_000), ("planner", 2_000)):
        seeds = np.arange(options.sized(matches), dtype=np.uint64) + np.uint64(options.seed)
        few = seeds[: options.sized(20)]
        for preset in PRESETS:
            rules = Rules.preset(preset)
            if not np.array_equal(in_kernel(rules, few[:1], bot), in_game(rules, few[:1], bot)):
                raise SystemExit(f"the kernel and game/ disagree on {bot} under {preset}")
            fast = len(seeds) * rules.round_count / seconds(partial(in_kernel, rules, seeds, bot))
            slow = len(few) * rules.round_count / seconds(partial(in_game, rules, few, bot))
            yield f"`{bot}`", f"`{preset}`", f"{fast:,.0f}", f"{slow:,.0f}", f"{fast / slow:,.0f}"


def sampling(options):
    yield "`sample_round`, four `greedy`", "Views", "First sample, ms", "Each later one, ms"
    bot, chance, later = make_bot("greedy"), random.Random(options.seed), 10
    for preset in PRESETS:
        views = []
        for _ in range(options.sized(10)):
            match = Match.new(4, Rules.preset(preset)).deal(chance)
            while match.turn is not None:
                views.append(match.view(match.turn))
                match = match.apply(bot.choose(views[-1]))
        times = 1000 * np.array(
            [[seconds(partial(sample_round, view, chance)) for _ in range(1 + later)] for view in views]
        )
        yield f"`{preset}`", f"{len(views):,}", f"{times[:, 0].mean():.1f}", f"{times[:, 1:].mean():.2f}"


def playouts(options):
    """At choices from all through a round. Each call is the first for its view, so it reads the history."""
    yield "Playouts a CPU-second", "In Python", "With 200 deals", "Ratio", "With 2,000", "Ratio"
    chance, greedy = random.Random(options.seed), make_bot("greedy")
    for preset, policy in [("railyard", "greedy"), *(("classic", policy) for policy in BOTS)]:
        views, bot = [], make_bot(policy)
        for _ in range(max(2, options.sized(3))):
            match = Match.new(4, Rules.preset(preset)).deal(chance)
            while match.turn is not None:
                views.append(match.view(match.turn))
                match = match.apply(greedy.choose(views[-1]))
        views = [view for view in views if len(view.legal) > 1][::4]
        play_out(views[0], views[0].legal, 1, chance, policy)
        works = [
            (partial(in_python, bot=bot), 10),
            *((partial(play_out, policy=policy), n) for n in (200, 2000)),
        ]
        speeds = []
        for work, deals in works:
            spent = sum(seconds(partial(work, view, view.legal, deals, chance)) for view in views)
            speeds.append(deals * sum(len(view.legal) for view in views) / spent)
        slow, *fast = speeds
        figures = slow, *(figure for speed in fast for figure in (speed, speed / slow))
        yield f"`{preset}`, `{policy}`", *(f"{figure:,.0f}" for figure in figures)


def in_python(view, actions, deals, chance, bot):
    """The loop that `play_out` stands for."""
    for _ in range(deals):
        dealt = sample_round(view, chance)
        for state in map(dealt.apply, actions):
            while not state.over:
                state = state.apply(bot.choose(state.view(state.turn)))


def cores(options):
    """By the clock, so it needs two idle cores. The best of five tries counts."""
    yield "Four `greedy`, rounds a second", "One core", "Two cores", "Ratio"
    matches = options.sized(30_000)
    batches = np.array_split(np.arange(matches, dtype=np.uint64), min(matches, 30))

    def on_threads(jobs):
        with ThreadPoolExecutor(jobs) as pool:
            list(pool.map(partial(in_kernel, Rules()), batches))

    def simulated(jobs):
        simulate(GREEDY, matches, seed=options.seed, jobs=jobs)

    for name, work in {"The kernel, on threads": on_threads, "`simulate`": simulated}.items():
        tries = [[seconds(partial(work, jobs), time.perf_counter) for jobs in (1, 2)] for _ in range(5)]
        one, two = matches * Rules().round_count / np.min(tries, axis=0)
        yield name, f"{one:,.0f}", f"{two:,.0f}", f"{two / one:.2f}"


def peak_bytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def growth(options):
    yield "Work", "CPU-seconds", "At ten times", "Peak MB", "At ten times"
    matches, slow_matches, hands = (options.sized(count) for count in (20_000, 4, 1_000))
    openings = [Match.new(4, Rules.preset("classic")).deal(Chance(seed)).view(0) for seed in range(6)]

    def solve(times):
        chance = random.Random(options.seed)
        for _ in range(hands * times):
            best_train(chance.sample(Rules().tiles, 15), [chance.randint(0, 12)])

    def think(times):
        for view in openings:
            expert.evaluate(view, seed=options.seed, effort=times)

    kinds = {
        f"The solver, {hands:,} hands of 15": solve,
        f"`simulate` in the kernel, {matches:,} matches": lambda times: simulate(
            GREEDY, matches * times, seed=options.seed
        ),
        f"`simulate` in Python, {slow_matches} matches": lambda times: simulate(
            ["steady", *GREEDY[1:]], slow_matches * times, seed=options.seed
        ),
        f"`evaluate` of {len(openings)} openings, `effort=1`": think,
    }
    for kind, work in kinds.items():
        work(1)
        # Tracing memory slows Python down, so it gets runs of its own.
        times = [f"{seconds(partial(work, times)):.2f}" for times in (1, 10)]
        peaks = [f"{peak_bytes(partial(work, times)) / 1e6:.1f}" for times in (1, 10)]
        yield kind, *times, *peaks


def compiling(_options):
    yield "CPU-seconds in a new process, with imports", "First run", "From the cache"
    matches = (
        "from mexican_train import Rules; from mexican_train.bots import fast; "
        "fast.play_matches(Rules(), [{!r}] * 2, [1], [[1, 1]])"
    )
    programs = {
        "The kernel's matches": matches.format("greedy"),
        "The same with a planner": matches.format("planner"),
        "The expert": "from mexican_train.bots import expert; expert.warm_up()",
    }
    for name, program in programs.items():
        command = [sys.executable, "-c", f"{program}; import time; print(time.process_time())"]
        with tempfile.TemporaryDirectory() as cache:
            environment = {**os.environ, "NUMBA_CACHE_DIR": cache}
            yield name, *(f"{float(subprocess.check_output(command, env=environment)):.1f}" for _ in range(2))


SECTIONS = {
    "solver": solver,
    "kernel": kernel,
    "sampling": sampling,
    "playouts": playouts,
    "cores": cores,
    "growth": growth,
    "compiling": compiling,
    "thinking": engine_strength.thinking,
    "beliefs": engine_strength.beliefs,
    "levels": engine_strength.levels,
    "strength": engine_strength.strength,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--scale", type=float, default=1.0, help="multiplies the size of every run")
    parser.add_argument("--seed", type=int, default=20_261_225, help="the default was never used for tuning")
    parser.add_argument(
        "--jobs", type=int, default=os.cpu_count() or 1, help="cores for matches between bots"
    )
    options = parser.parse_args()
    if unknown := [name for name in options.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}: choose {', '.join(SECTIONS)}")
    if options.scale <= 0 or options.jobs < 1:
        parser.error("--scale and --jobs must be above 0")
    options.sized = lambda count: math.ceil(count * options.scale)

    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}", end=", ")
    print(f"Numba {numba.__version__}, seed {options.seed}")
    for name in options.sections or SECTIONS:
        rows = SECTIONS[name](options)
        heading = next(rows)
        print(f"\n## {name}\n\n| {' | '.join(heading)} |\n{'|---' * len(heading)}|")
        for row in rows:
            print(f"| {' | '.join(map(str, row))} |", flush=True)


if __name__ == "__main__":
    main()
