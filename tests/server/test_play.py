"""Openings, taking back, the pace, bots, and the end of a round."""

import asyncio
import os
import time
from dataclasses import replace

import pytest

from mexican_train import End, loads
from mexican_train.rooms.errors import RequestError
from mexican_train.rooms.table import play, timing
from mexican_train.server.workers import WorkerPool
from tests.server.serving import ANA_OPENS, BIA_OPENS, DRAW, END, Screen, lay, three_hands, watcher
from tests.support.client import Player, play_until, refusal
from tests.support.positions import dealt, positions, seat_at, table_of
from tests.support.process import wait_for


def take_back(player, **more):
    return player.post("take-back", version=player.view()["version"], **more)


def position(player):
    return {key: value for key, value in player.view().items() if key not in ("version", "notices")}


def history(player):
    return [(event["seat"], event["do"]) for event in player.view()["round"]["history"]]


def test_an_opening_is_drafted_in_private_while_waiting_and_laid_in_one_batch(server):
    ana, bia, _ = seat_at(server, three_hands())
    with Screen(ana) as screen:
        screen.view()
        draft = bia.do("draft", tiles=["4-12", "4-2", "7-6", "2-0"])
        assert screen.ping() == []
    assert [laid["tile"] for laid in draft["plays"]] == ["12-4", "4-2"]
    assert [laid["tile"] for laid in draft["follows"]] == ["2-0"]
    assert bia.do("draft", plays=[*draft["plays"], lay("7-6", "4-2", 1)])["refused"]["code"] == "does_not_fit"
    ana.act(*ANA_OPENS).raise_for_status()
    bia.act(*draft["batch"]).raise_for_status()
    assert bia.view()["round"]["trains"][1] == draft["train"]
    assert refusal(bia.post("draft")) == (422, "no_opening")


def test_an_opening_that_blocks_the_round_needs_no_end(server):
    ana, bia = seat_at(server, dealt("12-5 5-5 9-8", "5-3 7-6 7-2 6-2", doubles="spur"))
    ana.act(lay("12-5", "12-12", 0), lay("5-5", "12-5", 0), END).raise_for_status()
    bia.act(lay("5-3", "5-5", 0), END).raise_for_status()
    assert loads(ana.get("/record").content).round.blocked
    assert history(bia)[-1] == (1, "play")


@pytest.mark.parametrize(
    "batches", [[ANA_OPENS], [[action] for action in ANA_OPENS]], ids=["whole", "singly"]
)
def test_a_whole_opening_is_taken_back(server, batches):
    ana, bia, _ = seat_at(server, three_hands())
    before = position(ana)
    for batch in batches:
        ana.act(*batch).raise_for_status()
    assert (ana.view()["can_take_back"], bia.view()["can_take_back"]) == (True, False)
    assert refusal(take_back(bia)) == (409, "cannot_take_back")
    seen_by_bia = bia.view()["version"]
    answer = take_back(ana, id="oops").json()
    assert position(ana) == before
    assert bia.view()["notices"][-1]["kind"] == "took_back"
    assert refusal(bia.act(*BIA_OPENS, version=seen_by_bia)) == (409, "stale")
    assert take_back(ana, id="oops").json() == answer


def test_only_the_last_tile_is_taken_back(server):
    ana, bia = seat_at(server, dealt("12-5 5-5 5-3 9-8", "12-4 4-2 2-0 7-6 11-7", opening="single"))
    ana.act(lay("12-5", "12-12", 0)).raise_for_status()
    bia.act(lay("12-4", "12-12", 1)).raise_for_status()
    ana.act(lay("5-5", "12-5", 0)).raise_for_status()
    before = position(ana)
    ana.act(lay("5-3", "5-5", 0)).raise_for_status()
    take_back(ana).raise_for_status()
    assert position(ana) == before | {"can_take_back": False}
    assert refusal(take_back(ana)) == (409, "cannot_take_back")


def test_another_persons_move_closes_the_window(server):
    ana, bia, _ = seat_at(server, three_hands())
    ana.act(*ANA_OPENS).raise_for_status()
    bia.act(*BIA_OPENS).raise_for_status()
    assert refusal(take_back(ana)) == (409, "cannot_take_back")
    take_back(bia).raise_for_status()
    assert refusal(take_back(ana)) == (409, "cannot_take_back")


def test_a_draw_closes_the_window(server):
    ana, _ = seat_at(server, dealt("12-5 5-5 9-8", "12-4 4-2 2-0 7-6", yard="2-1", draw="one"))
    ana.act(lay("12-5", "12-12", 0), lay("5-5", "12-5", 0)).raise_for_status()
    assert ana.view()["can_take_back"]
    ana.act(DRAW).raise_for_status()
    assert refusal(take_back(ana)) == (409, "cannot_take_back")


def test_a_rounds_end_shows_the_leftovers_and_anyone_seated_deals_the_next(server):
    ana, bia = seat_at(server, dealt("12-5", "12-4 0-0", double_blank=50))
    assert refusal(bia.post("deal", round=1)) == (422, "round_not_over")
    ana.act(lay("12-5", "12-12", 0)).raise_for_status()
    assert refusal(take_back(ana)) == (409, "cannot_take_back")
    end = watcher(ana).view()["last_round"]
    assert (end["gone_out"], end["scores"], end["leftovers"]) == ([0], [0, 66], [[], ["12-4", "0-0"]])
    assert refusal(watcher(ana).post("deal", round=1)) == (401, "wrong_token")
    assert bia.do("deal", round=1) == ana.do("deal", round=1)
    assert ana.view()["round"]["engine"] == "11-11"


def test_at_instant_pace_the_next_round_is_dealt_at_once(server):
    ana, _ = seat_at(server, dealt("12-5 5-4 4-3", "12-4 0-0 1-0 2-0"), pace="instant")
    ana.act(lay("12-5", "12-12", 0), lay("5-4", "12-5", 0), lay("4-3", "5-4", 0)).raise_for_status()
    view = ana.view()
    assert (view["sheet"][0], view["round"]["over"]) == ([0, 19], False)


def test_the_host_ends_a_match_early_and_the_round_in_play_does_not_count(server):
    match = next(match for match in positions(3, 1) if len(match.rounds) == 3)
    ana, *_ = seat_at(server, match)
    ana.do("end")
    view = ana.view()
    assert (view["finished"], view["turn"], view["legal"], view["totals"]) == (
        True,
        None,
        [],
        [*match.totals],
    )
    assert view["winners"] == [match.totals.index(min(match.totals))]
    assert loads(ana.get("/record").content).rounds == match.rounds[:2]


def test_a_bot_waits_for_a_take_back_and_its_move_closes_the_window(server, monkeypatch):
    monkeypatch.setitem(timing.PAUSES, "normal", timing.Pauses(0, 3600, 0, 0, 0, 0))
    monkeypatch.setitem(timing.PAUSES, "fast", timing.Pauses(0, 0.3, 0, 3600, 0, 0))
    ana, *_ = seat_at(server, three_hands(), bots={1: "easy"}, pace="normal")
    ana.act(*ANA_OPENS).raise_for_status()
    time.sleep(0.2)
    take_back(ana).raise_for_status()
    assert history(ana) == []

    ana.do("settings", pace="fast")
    began = time.monotonic()
    ana.act(*ANA_OPENS).raise_for_status()
    ana.wait_until(lambda view: view["turn"] == 2)
    assert time.monotonic() - began >= 0.3
    assert refusal(take_back(ana)) == (409, "cannot_take_back")


def test_a_forced_pass_waits_too_then_needs_no_tap(server):
    ana, bia, caio = seat_at(server, three_hands())
    ana.act(*ANA_OPENS).raise_for_status()
    bia.act(*BIA_OPENS).raise_for_status()
    time.sleep(0.1)
    assert (caio.view()["duty"], bia.view()["can_take_back"]) == ("nothing_fits", True)
    ana.do("settings", pace="instant")
    passed = ana.view()["round"]["history"][-1]
    assert passed == {"seat": 2, "do": "end", "passed": True, "marker": True, "ends_turn": True}


def test_a_forced_pass_is_made_at_the_tables_pace(server, monkeypatch):
    monkeypatch.setitem(timing.PAUSES, "fast", timing.Pauses(*[0.01] * 5, 0))
    ana, _ = seat_at(server, dealt("9-8", "12-4 4-2"), pace="fast")
    ana.wait_until(lambda view: view["turn"] == 1)
    assert history(ana) == [(0, "end")]


def test_an_opening_is_never_closed_for_the_player(server):
    ana, _ = seat_at(server, dealt("12-5 9-8", "12-4 4-2 2-1"), pace="instant")
    ana.act(lay("12-5", "12-12", 0)).raise_for_status()
    assert ana.view()["legal"] == [{"seat": 0, "do": "end"}]


def test_every_pace_but_instant_leaves_time_to_follow_and_to_take_back(monkeypatch):
    monkeypatch.undo()
    match = three_hands()
    table = table_of(match, "abc", bots={1: "easy"})
    by_person = play.move(table, 0, 1, (match.legal[0], End(0)))
    by_bot = replace(by_person, take_back_to=None)
    for state, least in ((table, 2), (by_person, 2), (by_bot, 0.5)):
        waits = [timing.pause_before_next(replace(state, pace=pace)) for pace in timing.PAUSES]
        assert waits[0] == 0
        assert least <= waits[1] < waits[2] < waits[3]


def raises(view):
    raise ZeroDivisionError


@pytest.mark.parametrize("fault", [raises, lambda view: (End(1),), lambda view: ()])
def test_a_failing_bot_is_replaced_for_that_move_and_logged(server, monkeypatch, caplog, fault):
    sound = timing.choose_turn
    monkeypatch.setattr(
        timing,
        "choose_turn",
        lambda level, view, seed: fault(view) if level == "random" else sound(level, view),
    )
    ana, *_ = seat_at(server, three_hands(), bots={1: "random"}, pace="instant")
    ana.act(*ANA_OPENS).raise_for_status()
    view = ana.wait_until(lambda view: view["legal"])
    assert [laid["tile"] for laid in view["round"]["trains"][1]["tiles"]] == ["12-4", "4-2", "2-0"]
    assert view["seats"][1]["bot"] == "random"
    assert f"The random bot failed at table {ana.code}" in caplog.text


def test_a_thinking_bot_holds_up_nobody(start_server, monkeypatch):
    server, thoughts = start_server(), []

    async def ponder(work, level, view, seed):
        thoughts.append(view)
        await asyncio.to_thread(wait_for, lambda: len(thoughts) > 1)
        return work("easy", view)

    monkeypatch.setattr(server.workers.quick, "run", ponder)
    ana, *_ = seat_at(server, three_hands(), bots={1: "medium"}, pace="instant")
    ana.act(*ANA_OPENS).raise_for_status()
    wait_for(lambda: thoughts)
    # Its own table too: the move that it is thinking about is taken back under it.
    take_back(ana).raise_for_status()
    ana.act(lay("12-5", "12-12", "mexican"), END).raise_for_status()
    thoughts.append("go on")
    ana.wait_until(lambda view: len(view["round"]["trains"][1]["tiles"]) == 3)
    assert thoughts[-1].train("mexican").plays


def test_a_worker_that_dies_or_hangs_is_replaced(server):
    async def try_it():
        pool = WorkerPool(1)
        first = await pool.run(os.getpid, seconds=60)
        with pytest.raises(RequestError, match="failed"):
            await pool.run(time.sleep, 600, seconds=0.05)
        with pytest.raises(RequestError, match="failed"):
            await pool.run(os._exit, 1, seconds=60)
        assert await pool.run(os.getpid, seconds=60) != first
        pool.stop()

    server.wait(try_it(), 200)


def test_the_medium_bot_plays_while_the_hard_one_loads(server, caplog):
    ana, *_ = seat_at(server, three_hands(), bots={1: "hard"}, pace="instant")
    ana.act(*ANA_OPENS).raise_for_status()
    assert ana.wait_until(lambda view: view["legal"])["round"]["hand_sizes"][1] == 2
    assert "failed" not in caplog.text


def test_hard_bots_play_a_round(expert_server, caplog):
    rules = {"rounds": 1, "hand": 7}
    ana = Player.host(expert_server, bots=["hard"] * 2, rules=rules, pace="instant", start=True)
    play_until([ana], lambda view: view["finished"])
    assert loads(ana.get("/record").content).finished
    assert "failed" not in caplog.text
