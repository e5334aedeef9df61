"""People come and go, engines are skipped, and the result stays fair."""

import csv
import random
from contextlib import suppress

import pytest

from mexican_train.game.errors import MexicanTrainError
from mexican_train.rooms.pad import commands
from mexican_train.rooms.pad.commands import Away, Ending, Latecomer, MissedRounds, Removal, Skip
from mexican_train.rooms.pad.view import pad_csv
from mexican_train.words import in_english
from tests.rooms.pad.scorekeeping import Scorekeeper, refused


@pytest.mark.parametrize(
    ("missed", "points", "ranks", "said"),
    [
        ("average", 11, (3, 1, 2), "average, which adds 11"),
        ("worst", 21, (2, 1, 3), "worst score, which adds 21"),
        ("unranked", None, (2, 1, None), "gets no place"),
    ],
)
def test_a_latecomers_missed_round(missed, points, ranks, said):
    pad = Scorekeeper(2, rounds=2)
    pad.fill([21, 0])
    pad.do(Latecomer, name="Caio", round=1)
    pad.do(MissedRounds, missed=missed)
    assert pad["ranks"] == (2, 1, None)
    assert "has played no round" in in_english(pad["explanations"][0])
    pad.fill([0, 9, 2], first=1)
    assert (pad["points"][0], pad["ranks"], pad["winners"]) == ((21, 0, points), ranks, (1,))
    assert said in in_english(pad["explanations"][0])


def test_the_average_waits_for_the_others_and_follows_a_correction():
    pad = Scorekeeper(4)
    pad.write(0, 0, absent=True)
    pad.write(0, 1, absent=True)
    pad.write(0, 2, 10)
    assert pad["points"][0] == (None, None, 10, None)
    pad.write(0, 3, 20)
    assert pad["totals"] == (15, 15, 10, 20)
    pad.write(0, 1, 60, replaces="absent")
    assert pad["totals"] == (30, 60, 10, 20)


def test_leaving_keeps_what_was_played_and_coming_back_reopens_the_rest():
    pad = Scorekeeper(rounds=4)
    pad.fill([5, 6, 7])
    pad.do(Away, seat=0, round=0)
    assert [pad.row(index)[0] for index in range(4)] == [5, "absent", "absent", "absent"]
    assert "alone in round 2" in str(refused("too_few_players", pad.do, Away, seat=1, round=0))
    refused("too_few_players", pad.write, 3, 1, absent=True)
    pad.do(Away, seat=0, round=3, away=False)
    assert [pad.row(index)[0] for index in range(4)] == [5, "absent", "absent", None]


@pytest.mark.parametrize(
    ("rules", "deals"), [({}, [15, 12, 15]), ({"hand": 9}, [9] * 3), ({"hand": 22}, [22, 18, 22])]
)
def test_the_deal_follows_the_number_playing(rules, deals):
    pad = Scorekeeper(4, rounds=3, **rules)
    pad.do(Latecomer, name="Vó", round=1)
    pad.do(Away, seat=0, round=2)
    assert pad["deals"] == deals


def test_a_pad_holds_ten():
    refused("table_full", Scorekeeper(18).do, Latecomer, name="Vó", round=1)


def test_a_skipped_round_counts_for_nobody_and_hides_no_score():
    pad = Scorekeeper(rounds=2)
    pad.do(Skip, round=0)
    pad.fill([5, 6, 7], first=1)
    assert (pad["finished"], pad["counted"]) == (True, (1,))
    refused("round_has_scores", pad.do, Skip, round=1)
    assert refused("doubtful_score", pad.write, 0, 0, 9).details["doubt"] == "skipped"
    pad.write(0, 0, 9, confirmed=True)
    assert (pad["finished"], pad["skipped"]) == (False, ())


def test_when_everyone_is_unranked_nobody_wins():
    pad = Scorekeeper()
    for index in range(3):
        pad.write(index, index, absent=True)
        pad.fill([None if seat == index else 5 for seat in range(3)], first=index)
    pad.do(MissedRounds, missed="unranked")
    pad.do(Ending)
    assert (pad["ranks"], pad["winners"]) == ((None,) * 3, ())


@pytest.mark.parametrize("seed", range(10))
def test_after_any_evening_each_column_adds_up_to_its_total(seed):
    rng, pad = random.Random(seed), Scorekeeper(rounds=3)
    for step in range(120):
        place = {"round": rng.randrange(3), "seat": rng.randrange(len(pad.pad.names))}
        kind = rng.choice(
            [{"score": rng.randrange(60)}] * 9
            + [{kind: True} for kind in ("out", "not_out", "absent", "clear")]
        )
        request, fields = rng.choice(
            [(commands.Score, {**place, **kind, "confirmed": True})] * 20
            + [
                (commands.Undo, {"correction": rng.randrange(1 + len(pad.pad.corrections))}),
                (Latecomer, {"name": f"P{step}", "round": place["round"]}),
                (Away, {**place, "away": rng.random() < 0.5}),
                (Skip, {"round": place["round"]}),
                (MissedRounds, {"missed": rng.choice(["average", "worst", "unranked"])}),
            ]
        )
        with suppress(MexicanTrainError):
            pad.do(request, **fields)
        _, *rows, total, _ = csv.reader(pad_csv(pad.pad, "en").decode().splitlines())
        for column, shown in enumerate(pad["totals"], 2):
            assert sum(int(row[column] or 0) for row in rows) == int(total[column]) == shown
        assert all(pad.row(index).count("out") <= 1 for index in range(3))


def test_neither_a_latecomer_nor_a_return_stops_a_round_from_counting():
    pad = Scorekeeper(3, rounds=6)
    pad.fill([0, 5, 9])
    pad.do(Away, seat=2, round=1)
    pad.fill(*[[0, 5]] * 4, first=1)
    totals = pad["totals"]
    pad.do(Latecomer, name="Duda", round=1)
    pad.do(Away, seat=2, round=1, away=False)
    assert (pad["counted"], pad["totals"][:3]) == ((0, 1, 2, 3, 4), totals)
    assert (pad.row(4), pad.row(5)) == (["out", 5, "absent", "absent"], [None] * 4)


def test_adding_a_player_can_be_undone_until_they_have_a_score():
    pad = Scorekeeper(2, rounds=3)
    pad.fill([0, 5])
    before = pad.pad
    refused("cannot_undo", pad.do, Removal, name="Bia")
    for name in ("Caio", "Duda"):
        pad.do(Latecomer, name=name, round=1)
    refused("cannot_undo", pad.do, Removal, name="Caio")
    for name in ("Duda", "Caio"):
        assert pad["can_remove_last"]
        pad.do(Removal, name=name)
    assert pad.pad == before
    pad.do(Latecomer, name="Caio", round=1)
    for writing in ({"score": 7}, {"clear": True}):
        pad.write(1, 2, **writing)
        refused("cannot_undo", pad.do, Removal, name="Caio")
