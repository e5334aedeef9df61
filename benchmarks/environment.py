"""Print the speeds of docs/performance.md: `vector_env` beside `env`.

A step of `vector_env` is one action of the agent: the opponents' actions and the steps that only deal again
take time but are not counted. A step of `env` is one action of any seat, with its observation.
"""

import os
import platform
import time

import numpy as np

import mexican_train.env as environments

CASES = [
    *((tables, "railyard", "greedy") for tables in (1, 16, 64, 256, 1024, 4096)),
    (256, "classic", "greedy"),
    (256, "railyard", "random"),
    (256, "railyard", "planner"),
]
TRIES, SECONDS = 7, 0.15


def main():
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}\n")
    print("| Tables | Preset | Opponents | Steps a CPU-second | `env`'s | Ratio |")
    print("|---" * 6 + "|")
    for tables, preset, opponents in CASES:
        envs, speeds = environments.vector_env(tables, preset=preset, opponents=opponents), []
        seen, _ = envs.reset(seed=1)
        # The two take turns, so that a busy machine slows both alike.
        for seed in range(TRIES):
            fast, seen = vector_speed(envs, seen, seed)
            speeds.append((fast, env_speed(preset, seed)))
        fast, slow = np.median(speeds, axis=0).round(-2)
        print(f"| {tables:,} | `{preset}` | `{opponents}` | {fast:,.0f} | {slow:,.0f} | {fast / slow:.0f} |")


def vector_speed(envs, seen, seed):
    """Legal actions are picked at random, off the clock, here and in `env_speed`."""
    chance, steps, spent = np.random.default_rng(seed), 0, 0.0
    while spent < SECONDS:
        legal = chance.permutation(np.flatnonzero(seen["action_mask"].view(bool)))
        tables, numbers = np.divmod(legal, envs.single_action_space.n)
        acting, firsts = np.unique(tables, return_index=True)
        actions = np.zeros(envs.num_envs, np.int64)
        actions[acting] = numbers[firsts]
        start = time.process_time()
        seen, *_ = envs.step(actions)
        spent += time.process_time() - start
        steps += len(acting)
    return steps / spent, seen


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
