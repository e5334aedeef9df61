"""Writing on a pad: what is typed, what it replaces, and the way back."""

import pytest

from mexican_train.rooms.pad.commands import Ending, MissedRounds, Rename, Score, Undo
from mexican_train.rooms.pad.view import pad_csv
from tests.rooms.pad.scorekeeping import Scorekeeper, refused


@pytest.mark.parametrize(
    "typed",
    [
        *("25", "25.", "025", "٢٥", "\u200e25\u00a0", "25 points", "25pts", "25 Pontos", "25 puntos"),
        *("12+13=25", "12 + + 13", "12,7,6", "12, 13", "12 13", "12\t7\r\n6"),
        *("12-5 5-3", "12|5, 5|3", "[12|5][5|3]", "12-5 and 5-3", "12-blank 8-5"),
    ],
)
def test_what_people_type_is_read(typed):
    pad = Scorekeeper()
    pad.write(0, 0, typed)
    assert pad.row() == [25, None, None]


@pytest.mark.parametrize(
    ("typed", "code", "meanings"),
    [
        ("1,5", "doubtful_score", [15, 6]),
        ("1，5", "doubtful_score", [15, 6]),
        ("1 5", "doubtful_score", [15, 6]),
        ("12,50", "doubtful_score", [1250, 62]),
        ("1,000", "doubtful_score", [1000, 1]),
        ("1 000", "doubtful_score", [1000, 1]),
        ("1,000,000", "doubtful_score", [1]),
        ("20+1,5", "doubtful_score", [35, 26]),
        ("12+7=20", "doubtful_score", [19, 20]),
        ("1.000", "bad_sum", [1000]),
        ("12-5", "bad_sum", [17]),
        ("10-2+5-1", "bad_sum", [18]),
        ("1.5", "bad_sum", []),
        ("20-5", "bad_sum", []),
        ("12-5 5-12", "duplicate_tile", []),
    ],
)
def test_what_could_mean_two_things_is_asked_about(typed, code, meanings):
    pad = Scorekeeper()
    readings = refused(code, pad.write, 0, 0, typed).details.get("readings", [])
    assert [reading["score"] for reading in readings] == meanings
    for reading in readings:
        pad.write(0, 0, reading.get("sum"), tiles=reading.get("tiles"), confirmed=True)
        assert pad.row()[0] == reading["score"]


@pytest.mark.parametrize(
    "writing", [{"score": 30}, {"tiles": "5-3"}, *({kind: True} for kind in ("out", "clear", "absent"))]
)
@pytest.mark.parametrize("seen", [None, 17, "absent"])
def test_no_write_replaces_a_score_that_its_writer_did_not_see(writing, seen):
    pad = Scorekeeper()
    pad.write(0, 0, 45)
    clash = refused("pad_changed", pad.write, 0, 0, **writing, replaces=seen, confirmed=True)
    assert "The pad has: 45." in str(clash)
    pad.write(0, 0, **writing, replaces=clash.details["now"])
    assert pad["corrections"][0]["before"]["score"] == 45


def test_two_phones_that_agree_do_not_clash_and_a_phone_may_replace_its_own_unanswered_score():
    pad = Scorekeeper()
    pad.write(0, 0, 30, replaces=None, id="mine")
    pad.write(0, 0, "20+10", replaces=None)
    refused("pad_changed", pad.write, 0, 0, 35, replaces=None, supersedes=["another"])
    pad.write(0, 0, 35, replaces=None, supersedes=["mine"])
    assert pad.row()[0] == 35


@pytest.mark.parametrize("theirs", [45, 0])
@pytest.mark.parametrize("taking_back", ["not_out", "clear"])
def test_a_change_taken_back_while_offline_leaves_another_phones_score(theirs, taking_back):
    pad = Scorekeeper()
    pad.write(0, 0, theirs)
    pad.write(0, 0, **{taking_back: True}, replaces=None, supersedes=["never arrived"])
    assert pad.row()[0] == (theirs or "out")


def test_undo_rename_end_and_the_rule_for_missed_rounds_name_what_they_replace():
    pad = Scorekeeper()
    pad.fill([5, 6, 7], [1, 2, 3])
    pad.write(0, 0, 8)
    pad.write(0, 0, 9)
    pad.do(Rename, seat=1, name="Bea", replaces="Bia")
    pad.do(MissedRounds, missed="worst", replaces="average")
    for request, fields, said in (
        (Undo, {"correction": 0, "replaces": 8}, "The pad has: 9. You have: 5."),
        (Rename, {"seat": 1, "name": "Bibi", "replaces": "Bia"}, "The pad has: Bea. You have: Bibi."),
        (MissedRounds, {"missed": "unranked", "replaces": "average"}, "The pad has: The round's worst"),
        (Ending, {"replaces": [5, 6, 7]}, "You saw Ana 5, Bibi 6, Caio 7. Now they are Ana 6, Bibi 8"),
    ):
        clash = refused("pad_changed", pad.do, request, **fields)
        assert said in str(clash)
        pad.do(request, **fields | {"replaces": clash.details["now"]})
    assert (pad.row(), pad["names"][1], pad["missed"], pad["winners"]) == (
        [5, 6, 7],
        "Bibi",
        "unranked",
        (0,),
    )


@pytest.mark.parametrize(
    ("round", "seat", "writing"), [(1, 2, {"score": 1}), (0, 0, {"score": 90}), (0, 0, {"clear": True})]
)
def test_a_late_score_changes_an_announced_winner_only_when_a_person_says_so(round, seat, writing):
    pad = Scorekeeper()
    pad.fill([5, 6, 7], [50, 10])
    pad.do(Ending)
    pad.write(0, 2, 8, winners=[])
    asked = refused("winner_announced", pad.write, round, seat, **writing, winners=[])
    assert (pad["winners"], pad["former_winners"]) == ((0,), ())
    assert "announced: Ana." in str(asked)
    pad.write(round, seat, **writing, **asked.details)
    assert 0 not in pad["winners"]
    assert pad["former_winners"] == ((0,) if pad["winners"] else ())


def test_a_command_that_names_no_score_and_no_winners_has_seen_none():
    pad = Scorekeeper()
    pad.fill([5, 6, 7])
    pad.do(Ending)
    refused("pad_changed", Score(id="a", round=0, seat=0, score=9), pad.pad)
    refused("winner_announced", Score(id="b", round=0, seat=0, score=9, replaces=5), pad.pad)


def test_carrying_on_withdraws_the_announcement():
    pad = Scorekeeper(rounds=2)
    pad.fill([5, 6, 7])
    pad.do(Ending)
    pad.do(Ending, ended=False, winners=[0])
    pad.fill([50, 0, 7], first=1)
    assert (pad["winners"], pad["former_winners"]) == ((1,), ())


@pytest.mark.parametrize("undone", [1, 2], ids=["the loss of the flag", "its taking"])
def test_undo_puts_a_moved_flag_back(undone):
    pad = Scorekeeper()
    pad.fill([33, 12])
    pad.write(0, 0, out=True)
    pad.write(0, 1, out=True, confirmed=True)
    assert pad.row() == [33, "out", None]
    pad.do(Undo, correction=undone)
    assert pad.row() == ["out", 12, None]


def test_taking_the_flag_off_gives_back_what_it_covered():
    pad = Scorekeeper()
    pad.write(0, 0, tiles="5-3")
    for seat in (0, 1):
        pad.write(0, seat, out=True)
        pad.write(0, seat, not_out=True, replaces=0)
    assert (pad.row(), pad["entries"][0][0]["tiles"]) == ([8, None, None], ("5-3",))


def test_with_a_last_lap_several_go_out():
    pad = Scorekeeper(4, finish="lap")
    pad.write(0, 0, out=True)
    pad.write(0, 1, out=True)
    pad.fill([None, None, 0, 9])
    pad.write(0, 0, 4)
    pad.do(Undo, correction=0)
    assert pad.row() == ["out", "out", "out", 9]


def test_each_round_is_doubted_by_its_own_engine():
    pad = Scorekeeper(set=6, engines="0-6,6-0,0-6,6-0,3,3,1,5")
    assert (len(pad["engines"]), pad["engines"][-5:], pad["deals"][0]) == (
        32,
        ["0-0", "3-3", "3-3", "1-1", "5-5"],
        5,
    )
    assert "3-3 is this round's engine" in str(refused("doubtful_score", pad.write, 29, 0, tiles="3-3"))
    refused("tile_not_in_set", pad.write, 0, 0, tiles="7-0")
    # The heaviest five make 52, or 49 while 6-6 is in the middle.
    pad.write(0, 0, 52)
    assert refused("doubtful_score", pad.write, 6, 0, 50).details["doubt"] == "above_deal"
    assert pad_csv(pad.pad, "en").splitlines()[1].startswith(b"1,0,")


def test_an_engine_that_the_pad_cannot_know_is_some_double():
    pad = Scorekeeper(set=6, engine="highest")
    assert set(pad["engines"]) == {None}
    pad.write(0, 0, tiles="6-6 5-5 4-4")
    assert refused("doubtful_score", pad.write, 0, 1, tiles="3-3 2-2 1-1 0-0").details["doubt"] == "no_engine"
    pad.fill([None, 5, 0])
    assert pad_csv(pad.pad, "en").splitlines()[1] == b'1,"",30,5,0'


@pytest.mark.parametrize("supersedes", [[], ["never arrived"]])
def test_typing_the_score_that_was_shown_keeps_its_tiles_or_asks_if_it_has_changed(supersedes):
    pad = Scorekeeper()
    pad.write(0, 0, tiles="5-4")
    before = pad.pad
    pad.write(0, 0, "9", replaces=9, supersedes=supersedes)
    assert pad.pad == before
    pad.write(0, 0, 30)
    clash = refused("pad_changed", pad.write, 0, 0, "9", replaces=9, supersedes=supersedes)
    assert "The pad has: 30. You have: 9." in str(clash)
