"""Fit the expert's network to self-play. On one kind of machine, a seed always gives the same file.

At each decision every choice is played on with the true deal, and the network learns the results, above all
the differences between them. Each generation of examples is played with the latest weights.
"""

import os

# Sums come out the same only if they are split the same way. NumPy reads these as it loads.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")

import argparse
import json
import random
import time
from collections import deque
from itertools import product
from pathlib import Path

import numpy as np
import self_play

from mexican_train.bots import expert
from mexican_train.bots.expert.compiled.inputs import INPUTS
from mexican_train.bots.expert.compiled.network import NARROW, WIDE
from mexican_train.game.rules import CHOICES, PRESETS, Rules

SHIPPED = Path(expert.__file__).with_name("network.json")
POINTS = 10
"""The network is fitted in units of this many points."""
CENTRE = 0.4
"""Taken off every input, since it learns faster from inputs round zero."""
BLOCK = 10_000
"""The examples that are drawn from one table."""
GENERATION = 20
"""The blocks that are played with the same weights."""
REMEMBERED = 10 * GENERATION
REPLAYS = 3
"""How often each example is learned from, on average."""
BATCH = 8
"""The pieces in one step of learning."""
LEVEL_WEIGHT = 0.2
"""Of the error that a decision's choices share. It changes no choice, but later examples are built on it."""
TABLES = {"railyard": 5, "classic": 6, "traditional": 5, "any preset": 2, "any rules": 2}
RIVALS = {"planners": (0, 0), "greedy": (0, 100), "mixed": (10, 10)}
"""The percentage that are the network and `greedy`. The rest are planners."""


def some_table(chance):
    """Mostly the main presets for four, and otherwise any table."""
    (kind,) = chance.choices([*TABLES], [*TABLES.values()])
    if kind in PRESETS:
        return Rules.preset(kind), 4
    if kind == "any preset":
        return Rules.preset(chance.choice(list(PRESETS))), chance.randint(2, 10)
    return Rules(**{name: chance.choice(values) for name, values in CHOICES.items()}), chance.randint(2, 10)


def new_block(weights, chance):
    """The inputs, the costs, and the rows in each decision."""
    table, seed = some_table(chance), chance.getrandbits(64)
    inputs, costs, sizes = self_play.examples(weights, *table, seed, BLOCK, RIVALS["mixed"])
    return inputs - CENTRE, costs / POINTS, sizes


def pieces_of(block, decisions=32):
    """Runs of whole decisions. A batch is several of them, from different blocks."""
    inputs, costs, sizes = block
    starts = np.concatenate([[0], sizes.cumsum()])
    for at in range(0, len(sizes), decisions):
        rows = slice(starts[at], starts[min(at + decisions, len(sizes))])
        yield inputs[rows], costs[rows], sizes[at : at + decisions]


def gradients(weights, batch):
    """Of the squared error, in which the part that a decision's choices share counts less."""
    inputs, costs, sizes = (np.concatenate(column) for column in zip(*batch, strict=True))
    first, second, third = weights["first"], weights["second"], weights["third"]
    wide = np.maximum(inputs @ first[:-1] + first[-1], 0)
    narrow = np.maximum(wide @ second[:-1] + second[-1], 0)
    errors = narrow @ third - costs
    levels = np.add.reduceat(errors, sizes.cumsum() - sizes) / sizes
    errors -= (1 - LEVEL_WEIGHT) * np.repeat(levels, sizes).astype(np.float32)
    errors /= len(errors)
    at_narrow = np.outer(errors, third) * (narrow > 0)
    at_wide = at_narrow @ second[:-1].T * (wide > 0)
    return {
        "first": np.vstack([inputs.T @ at_wide, at_wide.sum(axis=0)]),
        "second": np.vstack([wide.T @ at_narrow, at_narrow.sum(axis=0)]),
        "third": errors @ narrow,
    }


class Adam:
    def __init__(self, weights):
        self.weights, self.steps = weights, 0
        self.means = {name: np.zeros_like(values) for name, values in weights.items()}
        self.squares = {name: np.zeros_like(values) for name, values in weights.items()}

    def learn(self, batch, rate):
        self.steps += 1
        for name, gradient in gradients(self.weights, batch).items():
            self.means[name] += 0.1 * (gradient - self.means[name])
            self.squares[name] += 0.001 * (gradient**2 - self.squares[name])
            size = np.sqrt(self.squares[name] / (1 - 0.999**self.steps)) + 1e-8
            self.weights[name] -= rate * (self.means[name] / size + 0.01 * self.weights[name])


def for_expert(weights):
    """The same network, for inputs as they are and costs in points."""
    first = weights["first"].copy()
    first[-1] -= CENTRE * first[:-1].sum(axis=0)
    return {**weights, "first": first, "third": weights["third"] * POINTS}


def trained(millions, seed):
    chance, generator = random.Random(seed), np.random.default_rng(seed)
    shapes = {"first": (INPUTS + 1, WIDE), "second": (WIDE + 1, NARROW), "third": (NARROW,)}
    weights = {
        name: generator.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
        for name, shape in shapes.items()
    }
    adam, blocks = Adam(weights), deque(maxlen=REMEMBERED)
    total = max(1, round(millions * 1e6 / BLOCK))
    for done in range(0, total, GENERATION):
        count = min(GENERATION, total - done)
        blocks.extend([*pieces_of(new_block(for_expert(weights), chance))] for _ in range(count))
        pieces = [piece for block in blocks for piece in block]
        steps = REPLAYS * count * len(pieces) // (len(blocks) * BATCH)
        for step in range(steps):
            # The rate falls to nothing, which averages the noise of the examples away.
            left = 1 - (done + count * step / steps) / total
            adam.learn(chance.choices(pieces, k=BATCH), 0.003 * min(adam.steps / 100, left))
        print(f"{time.process_time():4.0f} CPU-seconds: {(done + count) * BLOCK:,} examples", flush=True)
    return {name: values.astype(float).round(4).tolist() for name, values in for_expert(weights).items()}


def report(weights, rounds, seed):
    print("The network alone against three rivals: its points / theirs, with a 95% interval.")
    for preset, rivals in product(PRESETS, RIVALS):
        own, theirs = self_play.points(weights, Rules.preset(preset), 4, seed, rounds, RIVALS[rivals]).T
        ratio = own.sum() / theirs.sum()
        margin = 1.96 * np.std(own - ratio * theirs) / theirs.mean() / rounds**0.5
        print(f"{preset:12} {rivals:9} {ratio:.3f} ± {margin:.3f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=float, default=20, help="millions of examples")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: the expert's own network.json")
    parser.add_argument("--report", type=int, default=20_000, help="rounds for each figure at the end")
    options = parser.parse_args()
    if not options.out.parent.is_dir():
        parser.error(f"there is no folder {options.out.parent}")

    weights = trained(options.rows, options.seed)
    options.out.write_text(json.dumps(weights, separators=(",", ":")).replace("],", "],\n") + "\n")
    if options.report > 0:
        report(weights, options.report, seed=2**63)


if __name__ == "__main__":
    main()
