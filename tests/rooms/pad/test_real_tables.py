"""What only a pad takes: 18 names, a double-18 set, bonuses, a title and a date."""

import csv
import io
from datetime import UTC, datetime

import pytest

from mexican_train import Rules
from mexican_train.rooms.pad import commands
from mexican_train.rooms.pad.room import PadRoom
from mexican_train.rooms.pad.state import PadRules, usual_hands
from mexican_train.rooms.pad.view import pad_csv
from tests.rooms.pad.scorekeeping import CROWD, Scorekeeper, refused
from tests.rooms.transfer.test_identity import carry, everything, new_season, outcomes, two_places, write
from tests.support.rooms import OWNER, Rooms, in_a_loop


def with_out_bonus(keeper, bonus):
    keeper.do(commands.NewDetails, out_bonus=bonus, replaces={})
    return keeper


def test_a_pad_takes_18_names_and_tiles_that_no_table_does():
    keeper = Scorekeeper(18, set=18, engines="18-0,0-18")
    keeper.write(0, 17, "18-17 16|0")
    keeper.write(0, 0, tiles="17-17")
    assert (keeper["points"][0][17], keeper["points"][0][0], len(keeper["engines"])) == (51, 34, 38)
    assert PadRoom.read(PadRoom.write(keeper.pad)) == keeper.pad
    refused("tile_not_in_set", keeper.write, 0, 1, tiles="19-0")
    refused("bad_player_count", Scorekeeper, 19)
    refused("bad_rule_value", Rules, set=18)
    refused("bad_player_count", Rules().for_players, 11)


def test_every_usual_deal_fits_its_set():
    for highest, hands in usual_hands().items():
        rules = PadRules(set=int(highest), engine="set-aside")
        assert all(1 <= hand <= rules.tiles_to_deal // int(players) for players, hand in hands.items())


def test_a_bonus_counts_in_the_result_and_stays_apart_from_the_pips():
    keeper = with_out_bonus(Scorekeeper(rounds=1), -10)
    keeper.fill((0, 3, 5))
    assert (keeper["totals"], keeper["winners"]) == ((-10, 3, 5), (0,))
    refused("winner_announced", keeper.write, 0, 0, bonus=25, winners=())
    keeper.write(0, 0, bonus=25)
    assert (keeper["totals"], keeper["ranks"], keeper["bonuses"]) == ((15, 3, 5), (3, 1, 2), [(15, 0, 0)])
    rows = [*csv.reader(io.StringIO(pad_csv(keeper.pad, "en").decode("utf-8-sig")))]
    assert [row[2:5] for row in rows[1:4]] == [["0", "3", "5"], ["15", "", ""], ["15", "3", "5"]]
    keeper.do(commands.Undo, correction=0)
    assert keeper["totals"] == (-10, 3, 5)


def test_a_bonus_outlives_a_correction_and_the_one_for_going_out_follows_the_flag():
    keeper = with_out_bonus(Scorekeeper(), -10)
    keeper.fill((7, 3, 5))
    keeper.write(0, 0, out=True)
    keeper.write(0, 0, bonus=2)
    keeper.write(0, 1, out=True, confirmed=True)
    assert keeper["totals"] == (9, -10, 5)
    keeper.write(0, 0, 8)
    assert keeper["totals"] == (10, -10, 5)
    keeper.do(commands.Ending)
    assert keeper["winners"] == (1,)


def test_a_bonus_needs_a_score_and_never_overwrites_one_unseen():
    keeper = Scorekeeper()
    refused("no_score", keeper.write, 0, 0, bonus=5)
    keeper.write(0, 0, 7, bonus=5)
    assert refused("pad_changed", keeper.write, 0, 0, bonus=20).details["bonus"] == 5
    keeper.write(0, 0, bonus=20, replaces_bonus=5)
    assert keeper["points"][0][0] == 27


def test_pips_alone_break_a_tie_and_price_a_missed_round():
    keeper = with_out_bonus(Scorekeeper(rounds=2, ties="zero-rounds"), -10)
    keeper.write(0, 2, absent=True)
    keeper.fill((0, 2), (20, 8, 30))
    assert (keeper["totals"], keeper["ranks"]) == ((10, 10, 31), (1, 2, 3))


def test_the_start_passes_over_skipped_rounds_and_players_who_are_away():
    assert Scorekeeper(rounds=2)["starters"] == [None, None]
    keeper = Scorekeeper(engine="set-aside", rounds=6)
    assert keeper["starters"] == [0, 1, 2, 0, 1, 2]
    keeper.write(1, 1, absent=True)
    keeper.do(commands.Skip, round=2)
    keeper.do(commands.Latecomer, name="Vó", round=4)
    assert keeper["starters"] == [0, 2, None, 0, 1, 2]


def test_two_phones_may_change_different_details_but_not_the_same_one():
    keeper = Scorekeeper()
    keeper.do(commands.NewDetails, title=" Friday  night", date="", replaces={})
    keeper.do(commands.NewDetails, title="", date="2026-03-31", replaces={})
    assert (keeper["title"], keeper["date"]) == ("Friday night", "2026-03-31")
    clash = refused("pad_changed", keeper.do, commands.NewDetails, title="Cup", replaces={})
    keeper.do(commands.NewDetails, title="Cup", replaces=clash.details["now"])
    assert (keeper["title"], keeper["date"]) == ("Cup", "2026-03-31")


@pytest.mark.parametrize("date", ["2026-02-30", "31/03/2026", "0026-03-31"])
def test_an_impossible_date_is_refused(date):
    refused("bad_request", Scorekeeper().do, commands.NewDetails, date=date, replaces={})


async def crowded_pad(rooms):
    details = {"title": "Cup", "date": "2026-03-31", "out_bonus": -10}
    made = await rooms.post("/api/pads", names=CROWD[:18], rules={"set": 18, "rounds": 1}, **details)
    pad = {"code": made["code"], "tokens": [made["token"]]}
    await write(rooms, pad, 0, *range(18))
    return pad


@in_a_loop
async def test_a_season_and_an_export_keep_all_of_it():
    async with two_places() as (here, there):
        await new_season(here, await crowded_pad(here))
        whole = await everything(here)
        await carry(whole, there)
        assert outcomes(await carry(whole, there)) == ["same", "same"]
        (pad_code,), (season_code,) = there.store.codes_of("pad"), there.store.codes_of("season")
        pad = await there.get(f"/api/pads/{pad_code}")
        assert (pad["title"], pad["totals"]) == ("Cup", [-10, *range(1, 18)])
        season = await there.get(f"/api/seasons/{season_code}", OWNER)
        assert f"{datetime.fromtimestamp(season['games'][0]['began'], UTC).date()}" == "2026-03-31"
        assert (len(season["people"]), season["people"][0]["points"]) == (18, -10)


@in_a_loop
async def test_playing_again_makes_one_pad_which_joins_the_season():
    async with Rooms() as rooms:
        pad = await crowded_pad(rooms)
        season = await new_season(rooms, pad)
        path, (token,) = f"/api/pads/{pad['code']}", pad["tokens"]
        first, second = [await rooms.post(f"{path}/rematch", token) for _ in range(2)]
        before, after = await rooms.get(path), await rooms.get(f"/api/pads/{first['code']}", token)
        assert first["code"] == second["code"] == before["rematch"]
        assert all(after[field] == before[field] for field in ("names", "rules", "title", "out_bonus"))
        assert (after["can_write"], after["sheet"], after["date"]) == (True, [], "")
        assert (await rooms.get(f"/api/seasons/{season['code']}"))["count"] == 2
