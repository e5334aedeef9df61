"""Print the speeds of docs/performance.md: `vector_env` beside `env`.

A step of `vector_env` is one action of the agent: the opponents' actions and the steps that only deal again
take time but are not counted. A step of `env` is one action of any seat, with its observation.
"""

import os
import platform
import time
from itertools import product

import numpy as np

import mexican_train.env as environments

CASES = [
    *((tables, "railyard", "greedy", False) for tables in (1, 16, 256, 4096)),
    (256, "railyard", "planner", False),
    *product([256], ["railyard", "classic"], ["greedy", "self"], [False, True]),
]
TRIES, SECONDS = 11, 0.05


def main():
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Tables | Preset | Opponents | `skip_forced` | Steps a CPU-second | Rounds a CPU-second |")
    print("|---" * 6 + "|")
    cases, runs = [*dict.fromkeys(CASES)], []
    for tables, preset, opponents, skip_forced in cases:
        envs = environments.vector_env(tables, preset=preset, opponents=opponents, skip_forced=skip_forced)
        runs.append(vector_speeds(envs))
    # The cases take turns, so that a busy machine slows all alike.
    speeds = np.median([[next(run) for run in runs] for _ in range(TRIES)], axis=0).round(-2)
    for (tables, *settings), figures in zip(cases, speeds, strict=True):
        cells = f"{tables:,}", *(f"`{each}`" for each in settings), *(f"{each:,.0f}" for each in figures)
        print(f"| {' | '.join(cells)} |")
    print(f"\n`env`: {np.median([env_speed('railyard', seed) for seed in range(TRIES)]):,.0f} steps")


def vector_speeds(envs):
    """Steps and rounds a CPU-second, for each try. Legal actions are picked at random, off the clock."""
    chance, (seen, _) = np.random.default_rng(1), envs.reset(seed=1)
    while True:
        steps = rounds = spent = 0
        while spent < SECONDS:
            legal = chance.permutation(np.flatnonzero(seen["action_mask"].view(bool)))
            tables, numbers = np.divmod(legal, envs.single_action_space.n)
            acting, firsts = np.unique(tables, return_index=True)
            actions = np.zeros(envs.num_envs, np.int64)
            actions[acting] = numbers[firsts]
            start = time.process_time()
            seen, _, ended, *_ = envs.step(actions)
            spent += time.process_time() - start
            steps, rounds = steps + len(acting), rounds + ended.sum()
        yield steps / spent, rounds / spent


def env_speed(preset, seed):
    table, chance, steps, spent = environments.env(preset=preset), np.random.default_rng(seed), 0, 0.0
    table.reset(seed=seed)
    seen, *_ = table.last()
    while spent < SECONDS:
        action = chance.choice(np.flatnonzero(seen["action_mask"]))
        start = time.process_time()
        table.step(action)
        if table.terminations[table.agent_selection]:
            table.reset()
        seen, *_ = table.last()
        spent += time.process_time() - start
        steps += 1
    return steps / spent


if __name__ == "__main__":
    main()
