from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from mexican_train import End, IllegalAction, Match, Play, Rules, Tile
from mexican_train.bots.chance import Chance
from mexican_train.bots.expert import evaluate
from mexican_train.bots.expert.beliefs import Beliefs
from mexican_train.bots.expert.search import Position, Stakes
from mexican_train.game.scoring import hand_score
from tests.game.positions import stacked
from tests.kernel.mixes import mix, positions


def opening(seed=3, **rules):
    match = Match.new(4, Rules(**rules)).deal(Chance(seed))
    return match.view(match.turn)


def ordinary_choices(seed):
    views = (match.view(match.turn) for match in positions(Rules.preset("classic"), 4, seed, "planner"))
    return [view for view in views if len(view.legal) > 2 and not view.board.unopened][-2:]


def test_evaluations_are_sorted_and_distinct():
    for view in [opening(), *ordinary_choices(1)]:
        evaluations = evaluate(view, effort=0.015)
        assert len(evaluations) > 1
        assert [evaluation.points for evaluation in evaluations] == sorted(
            e.samples.mean() for e in evaluations
        )
        assert len({len(evaluation.samples) for evaluation in evaluations}) == 1
        assert len({evaluation.actions for evaluation in evaluations}) == len(evaluations)


def test_choices_of_the_same_effect_cost_the_same_on_every_deal():
    view = Match.new(4, Rules(engine="set-aside")).deal(stacked("12-5 5-5 9-5 5-1")).view(0)
    first, double = Play(0, Tile(12, 5), 0, view.engine), Play(0, Tile(5, 5), 0, Tile(12, 5))
    one, other = Play(0, Tile(9, 5), 0, double.tile), Play(0, Tile(5, 1), 0, double.tile)
    orders = [(first, double, one, other, End(0)), (first, double, other, one, End(0))]
    samples = {
        evaluation.actions: evaluation.samples for evaluation in evaluate(view, include=orders, effort=0.05)
    }
    assert samples[orders[0]].std() > 1
    # The order of a train's ends may break a tie between two moves.
    assert np.mean(samples[orders[0]] == samples[orders[1]]) > 0.8


def test_a_seed_repeats():
    first, again, other = (evaluate(opening(), seed=seed, effort=0.015)[0].points for seed in (1, 1, 2))
    assert first == again != other


def test_what_was_played_is_included_and_a_blunder_shows():
    view = opening()
    best = evaluate(view, effort=0.015)[0].actions
    feeble = (next(play for play in view.legal if not play.tile.is_double), End(view.seat))
    evaluations = evaluate(view, include=[feeble, list(feeble), best], effort=0.015)
    listed = [evaluation.actions for evaluation in evaluations]
    assert (listed.count(feeble), listed.count(best), listed[-1]) == (1, 1, feeble)
    assert evaluations[-1].points > evaluations[0].points + 20


def test_the_standard_error_of_the_samples_is_their_real_noise():
    scaled = []
    for view in [*ordinary_choices(1), *ordinary_choices(2)]:
        pair = [(view.legal[0],), (view.legal[-1],)]
        gaps = []
        for seed in range(25):
            samples = {e.actions: e.samples for e in evaluate(view, include=pair, seed=seed, effort=0.015)}
            gaps.append(samples[pair[0]] - samples[pair[1]])
        means = np.array([gap.mean() for gap in gaps])
        scaled += list((means - means.mean()) / np.mean([gap.std() / len(gap) ** 0.5 for gap in gaps]))
    assert 0.7 < np.std(scaled) < 1.3


def test_any_real_decision_can_be_evaluated():
    for seed in range(25):
        matches = list(positions(*mix(seed), seed))
        for before, after in list(pairwise(matches))[::23]:
            made = after.round.actions[-1:]
            evaluations = evaluate(before.view(before.turn), include=[made], effort=0.001)
            assert made in [evaluation.actions for evaluation in evaluations]
            assert all(np.isfinite(evaluation.points) for evaluation in evaluations)


def test_bad_requests_are_refused():
    view = opening()
    with pytest.raises(IllegalAction):
        evaluate(view, include=[(Play(view.seat, view.unseen[0], view.seat, view.engine),)])
    with pytest.raises(ValueError, match="at least one action"):
        evaluate(view, include=[()])
    with pytest.raises(ValueError, match="effort"):
        evaluate(view, effort=0)


def outcome(view):
    ends = [sorted((end.number, end.reserved_for is None) for end in train.ends) for train in view.trains]
    return (view.hand, str(ends), view.board.turn.seat, view.board.turn.extra) if view.hand else ((), "out")


def all_outcomes(view):
    for action in view.legal:
        after = view.after(action)
        if after.in_opening:
            yield from all_outcomes(after)
        else:
            yield outcome(after)


@pytest.mark.parametrize("doubles", ["fork", "spur", "cover"])
def test_every_opening_that_is_not_hopeless_is_a_candidate(doubles):
    for seed in range(20):
        view = opening(seed, set=9, hand=9, engine="set-aside", doubles=doubles)
        position = Position(view, Beliefs(view.board), 1)
        found = []
        for line in position.candidates(2000)[0]:
            after = view
            for action in position.actions_of(line):
                after = after.after(action)
            found.append(outcome(after))
        every = set(all_outcomes(view))
        least = min(hand_score(hand, view.rules) for hand, *_ in every)
        sensible = {reached for reached in every if hand_score(reached[0], view.rules) <= least + 80}
        assert len(found) == len(set(found))
        assert sensible <= set(found) <= every


def stakes_with(totals, rounds):
    view = opening(rounds=rounds)
    return Stakes(replace(view, sheet=(totals,)), 0)


def test_points_given_to_the_leader_count_for_more():
    hurts_leader, hurts_last = stakes_with((100, 90, 150, 300), 5).cost(
        np.array([[0, 30, 0, 0], [0, 0, 0, 30]])
    )
    assert hurts_leader < hurts_last < 0


def test_in_the_last_round_a_seat_that_is_behind_prefers_a_gamble_and_the_leader_safety():
    steady, gamble = np.array([[20, 20, 20, 20]]), np.array([[0, 40, 40, 40], [40, 0, 0, 0]])
    behind, ahead = stakes_with((130, 100, 100, 100), 1), stakes_with((70, 100, 100, 100), 1)
    assert behind.cost(gamble).mean() < behind.cost(steady).mean() - 5
    assert ahead.cost(gamble).mean() > ahead.cost(steady).mean() + 5
