"""The score pad, and the CSV of pads and tables."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from mexican_train import Rules
from tests.server.serving import Scorekeeper, Screen
from tests.support.client import Player, refusal
from tests.support.positions import NAMES, positions, seat_at


def scores(pad, round=0):
    return [entry and entry["score"] for entry in pad.view()["entries"][round]]


def doubt(answer):
    assert refusal(answer) == (409, "doubtful_score")
    return answer.json()["error"]["details"]


def table_in(answer, delimiter=","):
    assert answer.content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(answer.content.decode("utf-8-sig"), newline=""), delimiter=delimiter))


def test_a_pad_says_what_to_deal_and_each_rounds_engine(server):
    view = Scorekeeper.new(server, NAMES[:7], set=9, rounds=3).view()
    assert (view["rules"]["hand"], view["engines"]) == (6, ["9-9", "8-8", "7-7"])


@pytest.mark.parametrize(
    ("names", "code"),
    [
        (["Ana"], "bad_player_count"),
        ([*NAMES, *"KLMNOPQRS"], "bad_player_count"),
        (["Ana", "ANA"], "name_taken"),
    ],
)
def test_an_impossible_pad_is_refused(server, names, code):
    assert refusal(server.http.post("/api/pads", json={"names": names}))[1] == code


@pytest.mark.parametrize(
    "typed", [39, "39", "12+7+20", " =12 + 7 + 20 +\r\n", "12, 7; 20", "12 7 20", "３９"]
)
def test_a_score_is_a_number_or_a_sum(server, typed):
    pad = Scorekeeper.new(server)
    pad.write(0, 1, typed).raise_for_status()
    assert scores(pad) == [None, 39, None]


@pytest.mark.parametrize(
    ("body", "code"),
    [
        *(({"score": text}, "bad_sum") for text in ("", "-5", "12-5", "3.5", "2*8", "ten", "99999")),
        *(({"score": value}, "bad_request") for value in (-5, True, 1.5)),
        ({"score": 5, "out": True}, "bad_request"),
        ({}, "bad_request"),
        ({"tiles": "5-3 3|5"}, "duplicate_tile"),
        ({"tiles": "13-2"}, "tile_not_in_set"),
        ({"score": 5, "round": 13}, "no_such_round"),
        ({"out": True, "seat": 3}, "no_such_seat"),
    ],
)
def test_what_is_not_a_score_is_refused(server, body, code):
    pad = Scorekeeper.new(server)
    assert refusal(pad.post("scores", **{"round": 0, "seat": 0, **body})) == (422, code)
    assert pad.view()["version"] == 0


def test_tiles_are_counted_as_the_online_game_counts_them(server):
    *_, match = positions(3, 4, Rules(rounds=4, double_blank=50, ties="zero-rounds"), "greedy")
    pad = Scorekeeper.new(server, rounds=4, double_blank=50, ties="zero-rounds")
    for index, played in enumerate(match.rounds):
        for seat, hand in enumerate(played.hands):
            pad.write(index, seat, tiles=" ".join(map(str, hand))).raise_for_status()
    view = pad.view()
    assert any("0-0" in entry["tiles"] for row in view["entries"] for entry in row)
    assert (view["sheet"], view["winners"]) == ([[*row] for row in match.sheet], [*match.winners])
    assert view["finished"]


def test_nine_beats_eighty_five_beats_a_hundred(server):
    pad = Scorekeeper.new(server, NAMES[:4], rounds=1)
    pad.fill([100, 9, 85, 85])
    assert (pad.view()["ranks"], pad.view()["winners"]) == ([4, 1, 2, 2], [1])


@pytest.mark.parametrize(("ties", "winners"), [("shared", [0, 1]), ("zero-rounds", [1])])
def test_ties(server, ties, winners):
    pad = Scorekeeper.new(server, NAMES[:2], rounds=2, ties=ties)
    pad.fill([10, 0], [10, 20])
    assert pad.view()["winners"] == winners


def test_a_round_counts_once_everyone_has_a_score_and_may_have_nobody_out(server):
    pad = Scorekeeper.new(server)
    pad.fill([5, 6, 7], [0, 9])
    view = pad.view()
    assert (view["totals"], view["winners"]) == ([5, 6, 7], [])
    assert [[entry and entry["out"] for entry in row] for row in view["entries"][:2]] == [
        [False, False, False],
        [True, False, None],
    ]


def test_doubtful_scores_are_questioned_and_kept_if_confirmed(server):
    pad = Scorekeeper.new(server, NAMES[:4], double_blank=25)
    pad.write(0, 0, out=True).raise_for_status()
    pad.write(0, 1, tiles="1-0 5-3").raise_for_status()
    assert doubt(pad.write(0, 2, tiles="3-5")) == {"doubt": "tile_twice", "tile": "5-3", "other": 1}
    assert doubt(pad.write(0, 2, tiles="12-12")) == {"doubt": "engine_tile", "tile": "12-12"}
    assert doubt(pad.write(0, 2, out=True)) == {"doubt": "two_out", "other": 0}
    # Only 1-0 makes one, only going out makes nothing, and the whole set is under 1,200.
    assert [doubt(pad.write(0, 2, score))["doubt"] for score in (1, 0, 1200)] == ["no_hand"] * 3
    assert doubt(pad.write(0, 2, 600)) == {"doubt": "above_deal", "score": 600, "dealt": 15}
    assert scores(pad) == [0, 9, None, None]

    pad.write(0, 2, 1000, confirmed=True).raise_for_status()
    assert doubt(pad.write(0, 3, 200))["doubt"] == "round_too_high"
    pad.write(0, 3, out=True, confirmed=True).raise_for_status()
    assert [entry and entry["out"] for entry in pad.view()["entries"][0]] == [None, False, False, True]


def test_corrections_are_listed_and_undone_newest_first(server):
    pad = Scorekeeper.new(server)
    pad.fill([0, 20, 30], [5, 0, 5])
    pad.write(0, 1, 20).raise_for_status()
    pad.write(0, 1, 12).raise_for_status()
    pad.write(0, 1, clear=True).raise_for_status()
    listed = [(it["before"]["score"], it["after"], it["can_undo"]) for it in pad.view()["corrections"]]
    assert listed == [(20, {"score": 12, "out": False, "tiles": []}, False), (12, None, True)]
    assert refusal(pad.post("undo", correction=0)) == (409, "pad_changed")
    for correction, totals in ((1, [5, 12, 35]), (0, [5, 20, 35])):
        pad.post("undo", correction=correction).raise_for_status()
        assert pad.view()["totals"] == totals
    for correction in (0, 2):
        assert refusal(pad.post("undo", correction=correction)) == (409, "cannot_undo")


def test_corrections_have_a_limit(server, monkeypatch):
    monkeypatch.setattr("mexican_train.rooms.pad.scores.MAX_CORRECTIONS", 2)
    pad = Scorekeeper.new(server)
    assert [pad.write(0, 0, score).status_code for score in (1, 2, 3)] == [200] * 3
    assert refusal(pad.write(0, 0, 4)) == (409, "pad_full")


def test_phones_writing_at_once_lose_nothing(server):
    pad = Scorekeeper.new(server, NAMES)
    cells = [(index, seat, 1 + 3 * index + seat) for index in range(13) for seat in range(10)]
    with ThreadPoolExecutor(6) as threads:
        answers = list(threads.map(lambda cell: pad.write(*cell, id=str(cell)).json(), cells))
        assert sorted(answer["version"] for answer in answers) == [*range(1, 131)]
        assert [score for row in pad.view()["sheet"] for score in row] == [score for *_, score in cells]

        # Over the same score: each insists until it is saved, and each of the others can be had back.
        def insist(score):
            while (answer := pad.write(0, 0, score, id=score)).is_error:
                assert refusal(answer) == (409, "pad_changed")

        list(threads.map(insist, range(50, 56)))
    kept = [correction["before"]["score"] for correction in pad.view()["corrections"]]
    assert sorted([*kept, scores(pad)[0]]) == [1, *range(50, 56)]


def test_a_score_sent_again_after_a_restart_does_not_undo_a_later_one(start_server):
    server = start_server()
    pad = Scorekeeper.new(server)
    answer = pad.write(0, 0, 10, id="unsent").json()
    pad.write(0, 0, 11).raise_for_status()
    before = pad.get().content
    server.restart()
    assert pad.write(0, 0, 10, id="unsent").json() == answer
    assert pad.get().content == before


def test_everyone_sees_it_live_and_only_the_scorekeepers_link_writes(server):
    pad = Scorekeeper.new(server)
    guest = Scorekeeper(server, pad.code)
    commands = {
        "scores": {"round": 0, "seat": 0, "score": 5},
        "undo": {"correction": 0},
        "name": {"seat": 0, "name": "Eve"},
        "end": {},
        "players": {"name": "Eve", "round": 0},
        "away": {"seat": 0, "round": 0},
        "skip": {"round": 0},
        "missed": {"missed": "worst"},
    }
    for stranger in (guest, Scorekeeper(server, pad.code, Scorekeeper.new(server).token)):
        assert {refusal(stranger.post(path, **body)) for path, body in commands.items()} == {
            (401, "wrong_token")
        }
    with Screen(guest, kind="pads") as screen:
        pad.write(0, 0, 5).raise_for_status()
        assert screen.view(lambda view: view["version"] == 1) == pad.view() | {"can_write": False}
    assert refusal(Player(server, pad.code).get()) == (404, "no_such_game")


def test_names_are_mended_and_a_match_ends_early(server):
    pad = Scorekeeper.new(server)
    pad.fill([9, 0, 4])
    assert refusal(pad.post("name", seat=0, name="bia")) == (409, "name_taken")
    pad.post("name", seat=0, name=" Inês ").raise_for_status()
    pad.post("end").raise_for_status()
    view = pad.view()
    assert (view["names"][0], view["finished"], view["winners"]) == ("Inês", True, [1])
    pad.post("end", ended=False).raise_for_status()
    assert not pad.view()["finished"]


@pytest.mark.parametrize(
    ("lang", "delimiter", "words"),
    [
        ("en-US", ",", ["Round", "Engine", "Total", "Place"]),
        ("pt-BR", ";", ["Rodada", "Locomotiva", "Total", "Posição"]),
        ("es", ";", ["Ronda", "Locomotora", "Total", "Puesto"]),
        ("es-MX", ",", ["Ronda", "Locomotora", "Total", "Puesto"]),
        ("xx", ",", ["Round", "Engine", "Total", "Place"]),
    ],
)
def test_csv_follows_the_locale(server, lang, delimiter, words):
    names = ["João", 'Lu "Vó", a; b']
    pad = Scorekeeper.new(server, names)
    pad.fill([100, 9], [7, 0])
    assert table_in(pad.get(f"/scores.csv?lang={lang}"), delimiter) == [
        [*words[:2], *names],
        ["1", "12", "100", "9"],
        ["2", "11", "7", "0"],
        [words[2], "", "107", "9"],
        [words[3], "", "2", "1"],
    ]


def test_an_evening_of_comings_and_goings_outlives_a_restart(start_server):
    server = start_server()
    pad = Scorekeeper.new(server, rounds=4)
    pad.fill([0, 10, 21])
    assert refusal(pad.post("players", name=" BIA", round=1)) == (409, "name_taken")
    pad.post("players", name=" Duda ", round=1).raise_for_status()
    pad.post("skip", round=1).raise_for_status()
    pad.post("away", seat=0, round=2).raise_for_status()
    for seat, score in ((1, 0), (2, 8), (3, 30)):
        pad.write(2, seat, score, replaces=None).raise_for_status()
    assert refusal(pad.write(2, 3, 31, replaces=None)) == (409, "pad_changed")
    pad.write(3, 1, 7).raise_for_status()
    pad.post("missed", missed="Worst", replaces="average").raise_for_status()
    pad.post("end", replaces=[30, 10, 29, 51]).raise_for_status()
    before = pad.view()
    server.restart()
    assert pad.view() == before
    assert (before["winners"], before["counted"]) == ([1], [0, 2])

    *rows, total, place = table_in(pad.get("/scores.csv"))
    assert rows == [
        ["Round", "Engine", "Ana", "Bia", "Caio", "Duda", "Notes"],
        ["1", "12", "0", "10", "21", "21", "Did not play, and given the round's worst score: Duda."],
        ["2", "11", "", "", "", "", "Skipped."],
        ["3", "10", "30", "0", "8", "30", "Did not play, and given the round's worst score: Ana."],
        ["4", "9", "", "", "", "", "Not counted, as some scores are missing. So far: Bia 7."],
    ]
    assert (total[2:6], place[2:6]) == (["30", "10", "29", "51"], ["3", "1", "2", "4"])
    assert "Rounds missed by Duda: 1. Each counts as that round's worst score, which adds 21" in total[6]


def test_in_csv_a_name_stays_text(server):
    names = ["=1+1", "+55 11", "-x", "@SUM(A1)", "007", "1/2", "TRUE", "May 5", "＝2", "Maya"]
    heading = table_in(Scorekeeper.new(server, names).get("/scores.csv"))[0]
    assert heading[2:] == [*(f"'{name}" for name in names[:-1]), "Maya"]


def test_an_online_match_has_a_csv_too(server):
    *_, match = positions(3, 1, Rules(rounds=2), "greedy")
    answer = seat_at(server, match)[0].get("/scores.csv")
    assert answer.headers["content-type"] == "text/csv; charset=utf-8"
    numbers = [tuple(map(int, row[2:])) for row in table_in(answer)[1:]]
    assert numbers == [*match.sheet, match.totals, match.ranks]
