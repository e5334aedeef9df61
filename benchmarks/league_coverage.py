"""How often a league's 95% intervals hold the long-run value.

One long league is cut into short ones, and each of those is held against the whole.
"""

import argparse
from itertools import pairwise

import numpy as np

from mexican_train import Rules
from mexican_train.arena.estimates import points_of
from mexican_train.arena.league import Schedule
from mexican_train.arena.ratings import Ratings
from mexican_train.arena.run import started

BOTS = ["planner", "planner", "greedy", "greedy", "random"]
LENGTHS = (5, 10, 30, 100)


def played(deals, rounds):
    schedule = Schedule.for_league(BOTS, deals, 4, Rules(rounds=rounds), 1, False, None)
    with started(schedule, 1, None, None) as batches:
        parts = [(it.seatings, np.take_along_axis(it.counts, points_of(it.seatings), 1)) for it in batches]
    return map(np.concatenate, zip(*parts, strict=True))


def estimates(seatings, points):
    ratings, bots = Ratings(seatings, points, len(BOTS)), range(len(BOTS))
    return [*map(ratings.of, bots), *(ratings.lead(*pair) for pair in pairwise(bots))]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=20_000)
    deals = parser.parse_args().deals
    print("Rounds | Deals | Leagues | Ratings held | Leads held | Least held")
    for rounds in (1, 4, 13):
        seatings, points = played(deals, rounds)
        true = [estimate.value for estimate in estimates(seatings, points)]
        for length in LENGTHS:
            step, held = length * len(BOTS), []
            for first in range(0, len(seatings) - step + 1, step)[:1000]:
                short = estimates(seatings[first : first + step], points[first : first + step])
                held.append(
                    [low <= value <= high for value, (_, (low, high)) in zip(true, short, strict=True)]
                )
            ratings, leads = np.hsplit(np.array(held), [len(BOTS)])
            shares = ratings.mean(), leads.mean(), np.mean(held, axis=0).min()
            print(rounds, length, len(held), *(f"{share:.1%}" for share in shares), sep=" | ")


if __name__ == "__main__":
    main()
