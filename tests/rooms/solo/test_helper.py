"""The hand helper's answers."""

import pytest

from mexican_train.rooms.solo.api import Hand, solution

HAND = "12-5 5-5 9-5 5-1 3-2 9-9 9-7 11-7 11-0 4-1 8-4 10-8 12-3 6-2 12-12"


def solved(tiles, start, **more):
    return solution(Hand(tiles=tiles, start=start, **more))


def test_the_engine_goes_in_the_middle_only_at_the_start_of_a_round():
    first, later = solved(HAND, 12, new_round=True), solved(HAND, 12)
    assert (first["tiles"], first["pips"], first["engine"]) == (11, 145, "12-12")
    assert "12-12" in first["hand"]
    assert "12-12" not in first["left"]
    assert (later["tiles"], later["pips"], "engine" in later) == (15, 197, False)
    assert "engine" not in solved("12-5", 12, new_round=True)


@pytest.mark.parametrize(
    ("doubles", "tiles"), [("fork", 4), ("spur", 4), ("cover", 3), ("cover-later", 3), ("plain", 3)]
)
def test_only_some_doubles_branch(doubles, tiles):
    assert solved("6-5 5-5 5-3 5-1", 6, set="double-6", doubles=doubles)["tiles"] == tiles


def test_a_whole_hand_is_laid_so_as_not_to_end_on_a_double():
    hand = "12-5 5-5 9-5 5-1 1-1"
    assert solved(hand, 12)["plays"][-1]["tile"] == "1-1"
    plays = solved(hand, 12, out_on_double="no")["plays"]
    assert [play["tile"] for play in plays] == ["12-5", "5-5", "5-1", "1-1", "9-5"]
