"""The 95% intervals."""

import math
from statistics import mean, stdev

import numpy as np
import pytest

from mexican_train import Rules
from mexican_train.arena import simulate
from mexican_train.arena.estimates import BLOCKED, MATCHES, POINTS, Tally, no_counts, ratio, share, student_t


def tally_of(values, column=POINTS, players=2):
    counts = no_counts(len(values), players)
    counts[:, MATCHES], counts[:, column] = 1, values
    return Tally.empty(players).plus(counts).closed()


@pytest.mark.parametrize(("freedom", "t"), [(1, 12.706), (4, 2.776), (5, 2.571), (10, 2.228), (1000, 1.962)])
def test_student_t(freedom, t):
    assert student_t(freedom) == pytest.approx(t, abs=0.001)


def test_a_mean_has_the_t_interval_of_its_deals():
    estimate = ratio(tally_of([10, 30, 25, 27, 40, 2, 9, 31]), {POINTS: 1}, {MATCHES: 1})
    deals = [20, 26, 21, 20]
    margin = 3.1824 * stdev(deals) / 2
    assert estimate.value == mean(deals)
    assert estimate.interval == pytest.approx((mean(deals) - margin, mean(deals) + margin))


def test_luck_that_rotation_cancels_does_not_widen_the_interval():
    assert ratio(tally_of([0, 100, 90, 10, 30, 70]), {POINTS: 1}, {MATCHES: 1}) == (50, (50, 50))


def test_one_deal_gives_no_interval():
    assert ratio(tally_of([3, 5]), {POINTS: 1}, {MATCHES: 1}) == (4, None)
    assert share(tally_of([1, 0], BLOCKED), {BLOCKED: 1}, {MATCHES: 1}) == (0.5, None)


def test_a_clean_sweep_is_not_taken_for_certainty():
    swept = share(tally_of([1] * 20, BLOCKED), {BLOCKED: 1}, {MATCHES: 1})
    assert swept.interval == pytest.approx((0.6915, 1), abs=1e-4)
    nearly = share(tally_of([1] * 19 + [0], BLOCKED), {BLOCKED: 1}, {MATCHES: 1})
    assert 0.5 < nearly.interval[0] < nearly.value < nearly.interval[1] < 1


def test_sums_outgrow_64_bits_without_harm():
    counts = no_counts(2, 2)
    counts[:, MATCHES], counts[:, POINTS] = 1, 10**9
    tally = Tally.empty(2)
    for _ in range(10):
        tally = tally.plus(counts)
    assert tally.products[POINTS, POINTS] == 4 * 10**19
    assert ratio(tally, {POINTS: 1}, {MATCHES: 1}) == (10**9, (10**9, 10**9))


def test_about_95_in_100_intervals_hold_the_long_run_value():
    def estimates(matches, seed):
        report = simulate(["greedy", "greedy", "random"], matches, rules=Rules(set=9, rounds=2), seed=seed)
        return [*report.bots[0][1:], *report.bots[2][1:], *report.game]

    truth = [estimate.value for estimate in estimates(45_000, seed=0)]
    runs = 300
    held = [
        [low <= value <= high for value, (_, (low, high)) in zip(truth, estimates(120, seed), strict=True)]
        for seed in range(1, runs + 1)
    ]
    three_deviations = 3 * math.sqrt(0.95 * 0.05 / runs)
    assert np.mean(held, axis=0) == pytest.approx([0.95] * len(truth), abs=three_deviations)
