"""Fit the expert's network to self-play. On one kind of machine, a seed always gives the same file.

At each decision every choice is played out on the true deal, and the network learns the differences
between the results. Each generation plays with the last one's weights.
"""

import os

# Sums come out the same only if they are split the same way. NumPy reads these as it loads.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")

import argparse
import json
import random
import time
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
BLOCK = 10_000
"""The examples that are drawn from one table."""
EPOCHS = 3


def some_table(chance):
    """Mostly the main presets for four, and otherwise any table."""
    kind = chance.choices(["railyard", "classic", "traditional", "any preset", "any rules"], [8, 5, 3, 2, 2])[
        0
    ]
    if kind in PRESETS:
        return Rules.preset(kind), 4
    if kind == "any preset":
        return Rules.preset(chance.choice(list(PRESETS))), chance.randint(2, 10)
    return Rules(**{name: chance.choice(values) for name, values in CHOICES.items()}), chance.randint(2, 10)


def gather(weights, rows, chance):
    """Blocks of (inputs, costs, rows in each decision)."""
    blocks = []
    for _ in range(max(1, rows // BLOCK)):
        inputs, costs, sizes = self_play.examples(weights, *some_table(chance), chance.getrandbits(64), BLOCK)
        blocks.append((inputs, costs / POINTS, sizes))
    return blocks


def batches(blocks, chance, pieces=8, decisions=64):
    """Shuffled batches of whole decisions, each from several blocks."""
    parts = []
    for inputs, costs, sizes in blocks:
        starts = np.concatenate([[0], sizes.cumsum()])
        for at in range(0, len(sizes), decisions):
            rows = slice(starts[at], starts[min(at + decisions, len(sizes))])
            parts.append((inputs[rows], costs[rows], sizes[at : at + decisions]))
    chance.shuffle(parts)
    return [parts[at : at + pieces] for at in range(0, len(parts), pieces)]


def gradients(weights, batch):
    """Of the squared error in the differences between the choices of each decision."""
    inputs, costs, sizes = (np.concatenate(column) for column in zip(*batch, strict=True))
    first, second, third = weights["first"], weights["second"], weights["third"]
    wide = np.maximum(inputs @ first[:-1] + first[-1], 0)
    narrow = np.maximum(wide @ second[:-1] + second[-1], 0)
    errors = narrow @ third - costs
    errors -= np.repeat(np.add.reduceat(errors, sizes.cumsum() - sizes) / sizes, sizes).astype(np.float32)
    errors /= len(errors)
    at_narrow = np.outer(errors, third) * (narrow > 0)
    at_wide = at_narrow @ second[:-1].T * (wide > 0)
    return {
        "first": np.vstack([inputs.T @ at_wide, at_wide.sum(axis=0)]),
        "second": np.vstack([wide.T @ at_narrow, at_narrow.sum(axis=0)]),
        "third": errors @ narrow,
    }


def fit(weights, blocks, epochs, chance):
    """Adam, with a rate that falls to nothing."""
    means = {name: np.zeros_like(values) for name, values in weights.items()}
    squares = {name: np.zeros_like(values) for name, values in weights.items()}
    steps = [batch for _ in range(epochs) for batch in batches(blocks, chance)]
    for step, batch in enumerate(steps, 1):
        rate = 0.004 * min(step / 100, 1 - step / len(steps))
        for name, gradient in gradients(weights, batch).items():
            means[name] += 0.1 * (gradient - means[name])
            squares[name] += 0.001 * (gradient**2 - squares[name])
            size = np.sqrt(squares[name] / (1 - 0.999**step)) + 1e-8
            weights[name] -= rate * (means[name] / size + 0.01 * weights[name])


def in_points(weights):
    return {**weights, "third": weights["third"] * POINTS}


def trained(generations, seed):
    chance, generator = random.Random(seed), np.random.default_rng(seed)
    shapes = {"first": (INPUTS + 1, WIDE), "second": (WIDE + 1, NARROW), "third": (NARROW,)}
    weights = {
        name: generator.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
        for name, shape in shapes.items()
    }
    blocks = []
    for millions in generations:
        new = gather(in_points(weights), round(millions * 1e6), chance)
        # Older generations played worse, so only the latest are kept.
        blocks = [*blocks[-len(new) // 2 :], *new]
        fit(weights, blocks, EPOCHS, chance)
        print(f"{time.process_time():4.0f} CPU-seconds: fitted to {millions} million examples", flush=True)
    return {name: values.astype(float).round(4).tolist() for name, values in in_points(weights).items()}


def compare(new, old, rounds, seed):
    """Each network alone against three planners, on the same deals."""
    print("Its points / theirs: new, shipped, and the gap with its 95% interval. Lower is better.")
    for preset in PRESETS:
        both = [self_play.points(weights, Rules.preset(preset), 4, seed, rounds) for weights in (new, old)]
        ratios = [own.sum() / rivals.sum() for own, rivals in (scores.T for scores in both)]
        swings = [
            (scores @ [1, -ratio]) / scores[:, 1].mean() for scores, ratio in zip(both, ratios, strict=True)
        ]
        margin = 1.96 * np.std(swings[0] - swings[1]) / rounds**0.5
        print(
            f"{preset:12} {ratios[0]:.3f} {ratios[1]:.3f} {ratios[0] - ratios[1]:+.3f} ± {margin:.3f}",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rows", type=float, nargs="+", default=[0.2, 1, 3, 6], help="millions, by generation"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=SHIPPED, help="default: the expert's own network.json")
    parser.add_argument(
        "--compare", type=int, default=20_000, help="rounds a preset, beside the shipped weights"
    )
    options = parser.parse_args()
    if not options.out.parent.is_dir():
        parser.error(f"there is no folder {options.out.parent}")

    shipped, weights = json.loads(SHIPPED.read_bytes()), trained(options.rows, options.seed)
    options.out.write_text(json.dumps(weights, separators=(",", ":")).replace("],", "],\n") + "\n")
    if options.compare > 0:
        compare(weights, shipped, options.compare, seed=2**63)


if __name__ == "__main__":
    main()
