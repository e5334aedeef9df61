"""Hints, the arranged rack, the hand helper, and a review that claims only what it can show."""

from types import SimpleNamespace

import numpy as np
import pytest

from mexican_train import End, Play, Rules, Tile, dumps
from mexican_train.bots import choose_turn, expert, review
from mexican_train.rooms.table import coach
from tests.server.serving import three_hands, watcher
from tests.support.client import refusal
from tests.support.positions import dealt, positions, seat_at


def test_a_hint_is_the_experts_legal_move_and_the_same_each_time(expert_server):
    ana, bia, _ = seat_at(expert_server, three_hands())
    hint = ana.do("hint")
    assert (hint["by"], hint["reason"]["code"]) == ("hard", "opening")
    assert ana.do("hint") == hint
    assert refusal(bia.post("hint")) == (422, "not_your_turn")
    assert ana.act(*hint["actions"], version=1).status_code == 200


def test_while_the_expert_loads_a_hint_comes_from_the_medium_bot(server):
    hint = seat_at(server, three_hands())[0].do("hint")
    assert (hint["by"], hint["reason"]) == (
        "medium",
        {"code": "opening", "tiles": 3, "points": 29, "left": 17},
    )


def test_the_rack_is_arranged_into_the_best_train_and_the_spares(server):
    _, bia, caio = seat_at(server, three_hands())
    arranged = bia.do("arrange")
    assert [laid["tile"] for laid in arranged["train"]] == ["12-4", "4-2", "2-0"]
    assert arranged["spares"] == ["11-7", "7-6"]
    assert bia.do("draft", plays=arranged["opening"])["refused"] is None
    assert caio.do("arrange") == {"train": [], "spares": caio.view()["hand"], "opening": []}


def test_a_table_can_turn_the_coach_off(server):
    ana, *_ = seat_at(server, three_hands())
    for path in ("hint", "arrange"):
        assert refusal(watcher(ana).post(path)) == (401, "wrong_token")
    ana.do("settings", coach=False)
    for path in ("hint", "arrange"):
        assert refusal(ana.post(path)) == (403, "coach_off")


def test_the_hand_helper(server):
    def solve(**asked):
        return server.http.post("/api/solve", json={"start": 12, **asked})

    forked = {"tiles": "[12 5], 5|5 5/1", "more": "5:9"}
    assert [solve(**forked, doubles=doubles).json()["left"] for doubles in ("fork", "cover")] == [[], ["5-1"]]
    hand = "12-11 11-10 12-0 0-1 1-2"
    assert [solve(tiles=hand, most=most).json()["pips_left"] for most in ("pips", "tiles")] == [16, 44]
    twice = solve(tiles="12-5", more="5-12")
    assert (refusal(twice), twice.json()["error"]["details"]) == ((422, "duplicate_tile"), {"tile": "12-5"})
    assert refusal(solve(tiles="13-1")) == (422, "tile_not_in_set")
    assert refusal(solve(tiles="9-1", set=9)) == (422, "bad_end")


def test_a_saved_record_is_stepped_through_with_all_hands_open(server):
    *_, match = positions(3, 1, Rules(rounds=2), "greedy")
    saved = dumps(match).encode("utf-16")
    for query, played in (("", match.rounds[1]), ("?round=0", match.rounds[0])):
        frames = server.http.post(f"/api/records/replay{query}", content=saved).json()["frames"]
        assert len(frames) == len(played.actions) + 1
        for step in (0, 7, len(played.actions)):
            assert frames[step]["hands"] == [[*map(str, hand)] for hand in played.rewound(step).hands]
    assert refusal(server.http.post("/api/records/replay?round=2", content=saved)) == (422, "no_such_round")
    assert refusal(server.http.post("/api/records/replay", content=saved[:500])) == (422, "bad_record")
    assert refusal(server.http.post("/api/records/review?round=0&seat=3", content=saved)) == (
        422,
        "no_such_seat",
    )


def test_the_review_finds_a_wasted_opening_and_shows_the_best_one(expert_server):
    match = dealt("12-11 11-10 10-9 9-8 8-7", "12-1 1-2 2-3 3-4 4-5 5-6", rounds=1)
    match = match.apply(Play(0, Tile(12, 11), 0, Tile(12, 12)), End(0))
    match = match.apply(*choose_turn("medium", match.view(1)))
    answers = [
        expert_server.http.post(f"/api/records/review?round=0&seat={seat}", content=dumps(match)).json()
        for seat in (0, 1)
    ]
    opening, (mistake,) = answers[0]["opening"], answers[0]["mistakes"]
    assert (len(opening["laid"]), len(opening["best"])) == (2, 5)
    assert (mistake["step"], mistake["made"]) == (0, opening["laid"])
    assert [play["tile"] for play in mistake["better"]] == [play["tile"] for play in opening["best"]]
    assert mistake["loss"] > mistake["margin"] > 0
    assert answers[1]["mistakes"] == []


def test_a_decision_is_judged_on_what_its_player_could_know():
    *_, match = positions(4, 5, Rules.preset("classic", rounds=2), "random")
    played = match.rounds[1]
    found = list(review.decisions(match, 1, 2))
    assert sum(decision.is_opening for decision in found) <= 1 < len(found)
    for decision in found:
        assert decision.view == played.rewound(decision.step).view(2, match.sheet[:1])
        assert decision.view.leftovers is None
        assert decision.actions == played.actions[decision.step :][: len(decision.actions)]


@pytest.mark.parametrize(("true_loss", "least", "most"), [(0, 0, 2), (0.2, 0, 4), (6, 195, 200)])
def test_the_review_claims_no_mistake_within_its_noise(monkeypatch, true_loss, least, most):
    """Twelve choices are equally good, and the one made costs `true_loss` more, in noise of 15 a deal."""
    noise = np.random.default_rng(0)

    def evaluate(view, include, seed):
        costs = {(choice,): noise.normal(true_loss * (choice == 0), 15, 400) for choice in range(13)}
        found = [SimpleNamespace(actions=actions, samples=samples) for actions, samples in costs.items()]
        return sorted(found, key=lambda estimate: estimate.samples.mean())

    monkeypatch.setattr(expert, "evaluate", evaluate)
    claimed = [found for _ in range(200) if (found := review.judge(review.Decision(0, None, (0,), False)))]
    assert least <= len(claimed) <= most
    assert all(mistake.loss > mistake.margin for mistake in claimed)


def test_claimed_mistakes_hold_on_fresh_deals(expert_server):
    *_, match = positions(4, 2, Rules(rounds=1), "random")
    decisions = [decision for seat in range(2) for decision in review.decisions(match, 0, seat)][:8]
    claimed = [(decision, found) for decision in decisions if (found := review.judge(decision))]
    assert claimed
    for decision, found in claimed:
        again = expert.evaluate(decision.view, include=[decision.actions, found.better], seed=99)
        points = {estimate.actions: estimate.points for estimate in again}
        assert points[decision.actions] > points[found.better]


def test_an_opening_with_more_pips_is_not_called_best_when_it_keeps_a_costly_double_blank():
    match = dealt("12-9 12-0 0-0", "12-7 7-6 6-5 5-4", rounds=1, double_blank=50)
    match = match.apply(Play(0, Tile(12, 9), 0, Tile(12, 12)), End(0))
    while not match.finished:
        match = match.apply(match.legal[0])
    openings = [coach.decisions_to_judge(dumps(match).encode(), 0, seat)[1] for seat in (0, 1)]
    assert [play["tile"] for play in openings[0]["best"]] == ["12-0", "0-0"]
    assert [opening["was_best"] for opening in openings] == [False, True]
    assert (openings[0]["laid_points"], openings[0]["best_points"]) == (21, 62)
