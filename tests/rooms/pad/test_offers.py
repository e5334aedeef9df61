"""Counts that watchers send to the scorekeeper."""

import pytest

from mexican_train.rooms.pad.commands import Dismissal, OfferRequest
from tests.rooms.pad.scorekeeping import Scorekeeper, refused


def offer(keeper, seat, round=0, **writing):
    keeper.pad = OfferRequest(round=round, seat=seat, **writing)(keeper.pad)


def waiting(keeper):
    return [(it["seat"], it["entry"]["score"]) for it in keeper["offers"]]


def test_an_offer_changes_no_score_and_a_cell_keeps_only_its_latest():
    keeper = Scorekeeper(double_blank=50)
    offer(keeper, 1, score="12+7")
    offer(keeper, 2, tiles="0-0 5-3")
    offer(keeper, 1, score=20)
    assert waiting(keeper) == [(2, 58), (1, 20)]
    assert keeper.row() == [None] * 3


def test_writing_the_cell_settles_its_offer_alone():
    keeper = Scorekeeper()
    offer(keeper, 1, score=19)
    offer(keeper, 2, score=30)
    keeper.write(0, 1, 19)
    assert waiting(keeper) == [(2, 30)]
    offer(keeper, 1, score=19)
    assert waiting(keeper) == [(2, 30)]
    offer(keeper, 2, score=31)
    keeper.write(0, 2, 29)
    assert waiting(keeper) == []


def test_dismissing_spares_a_newer_offer():
    keeper = Scorekeeper()
    offer(keeper, 1, score=21)
    keeper.do(Dismissal, round=0, seat=1, score=19)
    assert waiting(keeper) == [(1, 21)]
    keeper.do(Dismissal, round=0, seat=1, score=21)
    assert waiting(keeper) == []


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("bad_request", {"seat": 0}),
        ("bad_request", {"seat": 0, "score": 3, "tiles": "2-1"}),
        ("no_such_seat", {"seat": 3, "score": 3}),
        ("no_such_round", {"seat": 0, "round": 13, "score": 3}),
        ("bad_sum", {"seat": 0, "score": "many"}),
        ("tile_not_in_set", {"seat": 0, "tiles": "13-1"}),
    ],
)
def test_a_bad_offer_is_refused(code, fields):
    refused(code, offer, Scorekeeper(), **fields)
