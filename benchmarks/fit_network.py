"""Fit the expert's network to self-play, and write it to `bots/expert/network.json`.

One seat follows the network against the kernel's planning players. At each of its decisions every
choice is played out on the true deal, and the network learns the differences between the results.
Each generation plays with the last one's weights.
"""

import argparse
import json
import random
import time
from pathlib import Path

import numpy as np

from mexican_train.bots import expert
from mexican_train.bots.kernel.appraisal import FEATURES, NARROW, WIDE, Network, appraise
from mexican_train.bots.kernel.bits import below, copy_record
from mexican_train.bots.kernel.jit import compiled, entry_point
from mexican_train.bots.kernel.openings import lay_some_opening, position_key
from mexican_train.bots.kernel.plans import Plans, weigh_by_pips
from mexican_train.bots.kernel.players import act, is_in_opening, planning_move, play_out
from mexican_train.bots.kernel.rules import deal, is_over, lays_opening, legal_moves, score
from mexican_train.bots.kernel.table import MOVES, new_tables, records
from mexican_train.game.rules import CHOICES, Rules

TRIES = 40
"""Openings tried at a decision."""
CHOICES_KEPT = 8
POOL = 64
GAME, PLAYOUT, TRIAL = POOL, POOL + 1, POOL + 2
"""The first `POOL` tables hold the positions that a decision leads to; these come after."""
POINTS = 10
"""The network is fitted in units of this many points."""


@compiled
def list_choices(tables, moves, plans, chances):
    """Put the different positions that the seat to act can reach in the first tables, and count them."""
    game, found = tables[GAME], 0
    total = legal_moves(game, moves)
    for index in range(min(total, POOL - TRIES)):
        if moves[index] < 0 or not lays_opening(game, moves[index] >> 9):
            copy_record(tables[found], game)
            act(tables[found], moves[index])
            found += 1
    if is_in_opening(game):
        for attempt in range(TRIES):
            copy_record(tables[found], game)
            found += lay_some_opening(tables[found], plans, chances, min(attempt, 1), moves) > 0
        weigh_by_pips(game, plans)
    distinct = 0
    for index in range(found):
        key, is_new = position_key(tables[index], game.seat), True
        for earlier in range(distinct):
            is_new &= moves[earlier] != key
        if is_new:
            moves[distinct] = key
            if distinct != index:
                copy_record(tables[distinct], tables[index])
            distinct += 1
    return distinct


@entry_point
def self_play(tables, planners, networks, chances, moves, guesses, features, costs, sizes, totals):
    """Play rounds until `costs` is full. Returns the rows and the decisions written."""
    game, playout, plans, network = tables[GAME], tables[PLAYOUT], planners[0], networks[0]
    rows = decisions = 0
    weigh_by_pips(game, plans)
    while rows + CHOICES_KEPT <= len(costs):
        deal(game, below(chances, 0, game.top + 1), chances, 0)
        game.lacks[:] = 0
        seat = below(chances, 0, game.players)
        while not is_over(game):
            if game.seat != seat or not game.targets:
                act(game, planning_move(game, plans))
                continue
            found = list_choices(tables, moves, plans, chances)
            for index in range(found):
                guesses[index] = appraise(tables[index], seat, plans, network)
            favourite = guesses[:found].argmin()
            if found > 1 and rows + CHOICES_KEPT <= len(costs):
                sizes[decisions] = min(found, CHOICES_KEPT)
                for _ in range(sizes[decisions]):
                    index = guesses[:found].argmin()
                    guesses[index] = np.inf
                    copy_record(playout, tables[index])
                    appraise(playout, seat, plans, network)
                    for feature in range(FEATURES):
                        features[rows, feature] = network.features[feature]
                    play_out(playout, seat, tables[TRIAL], moves, plans, network)
                    costs[rows] = 0
                    for player in range(game.players):
                        costs[rows] += score(playout, player) * (
                            1 if player == seat else 1 / (1 - game.players)
                        )
                    rows += 1
                decisions += 1
            copy_record(game, tables[favourite])
        for player in range(game.players):
            totals[int(player != seat)] += score(game, player) / (1 if player == seat else game.players - 1)
    return rows, decisions


def some_table(chance):
    """Mostly the two main presets for four, and otherwise any house rules."""
    kind = chance.choices(["railyard", "classic", "other"], [8, 8, 4])[0]
    if kind != "other":
        return kind, Rules.preset(kind), 4
    if chance.random() < 0.5:
        return kind, Rules.preset(chance.choice(["railyard", "classic", "club"])), chance.randint(2, 10)
    return (
        kind,
        Rules(**{name: chance.choice(values) for name, values in CHOICES.items()}),
        chance.randint(2, 10),
    )


def gather(weights, rows, chance, block=10_000):
    """Blocks of (features, costs, rows in each decision), and the network's share of its rivals' points."""
    networks = records(Network)
    for name, values in weights.items():
        networks[name][0] = values
    blocks, totals = [], {}
    for _ in range(rows // block):
        kind, rules, players = some_table(chance)
        features, costs = np.empty((block, FEATURES), np.float32), np.empty(block, np.float32)
        sizes = np.empty(block, np.int64)
        written, decisions = self_play(
            new_tables(rules, players, TRIAL + 1),
            records(Plans),
            networks,
            np.array([chance.getrandbits(64)], np.uint64),
            np.empty(MOVES, np.int64),
            np.empty(POOL),
            features,
            costs,
            sizes,
            totals.setdefault(kind, np.zeros(2)),
        )
        blocks.append((features[:written], costs[:written] / POINTS, sizes[:decisions]))
    return blocks, {kind: round(float(own / rivals), 3) for kind, (own, rivals) in sorted(totals.items())}


def batches(blocks, chance, pieces=8, decisions=64):
    """Shuffled batches of whole decisions, each from several blocks."""
    parts = []
    for features, costs, sizes in blocks:
        starts = np.concatenate([[0], sizes.cumsum()])
        for at in range(0, len(sizes), decisions):
            rows = slice(starts[at], starts[min(at + decisions, len(sizes))])
            parts.append((features[rows], costs[rows], sizes[at : at + decisions]))
    chance.shuffle(parts)
    return [parts[at : at + pieces] for at in range(0, len(parts), pieces)]


def gradients(weights, batch):
    """Of the squared error in the differences between the choices of each decision."""
    features, costs, sizes = (np.concatenate(column) for column in zip(*batch, strict=True))
    first, second, third = weights["first"], weights["second"], weights["third"]
    wide = np.maximum(features @ first[:-1] + first[-1], 0)
    narrow = np.maximum(wide @ second[:-1] + second[-1], 0)
    errors = narrow @ third - costs
    errors -= np.repeat(np.add.reduceat(errors, sizes.cumsum() - sizes) / sizes, sizes).astype(np.float32)
    errors /= len(errors)
    at_narrow = np.outer(errors, third) * (narrow > 0)
    at_wide = at_narrow @ second[:-1].T * (wide > 0)
    return {
        "first": np.vstack([features.T @ at_wide, at_wide.sum(axis=0)]),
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rows", type=int, nargs="+", default=[1, 2, 4, 8, 16], help="millions, by generation"
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, default=Path(expert.__file__).with_name("network.json"))
    options = parser.parse_args()

    chance, generator = random.Random(options.seed), np.random.default_rng(options.seed)
    shapes = {"first": (FEATURES + 1, WIDE), "second": (WIDE + 1, NARROW), "third": (NARROW,)}
    weights = {
        name: generator.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
        for name, shape in shapes.items()
    }
    blocks = []
    for millions in options.rows:
        new, ratios = gather(in_points(weights), millions * 1_000_000, chance)
        print(f"{time.process_time():4.0f} s: points against the rivals' {ratios}", flush=True)
        # Older generations played worse, so only the latest are kept.
        blocks = [*blocks[-len(new) // 2 :], *new]
        fit(weights, blocks, 3, chance)
        rounded = {
            name: values.astype(float).round(4).tolist() for name, values in in_points(weights).items()
        }
        options.out.write_text(json.dumps(rounded, separators=(",", ":")).replace("],", "],\n") + "\n")


if __name__ == "__main__":
    main()
