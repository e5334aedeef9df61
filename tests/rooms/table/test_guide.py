"""What a table's screens are told is true of the position, under any house rules."""

import json
import random
from dataclasses import replace

import pytest

from mexican_train import MEXICAN, Match, Play, Rules, Tile
from mexican_train.game.actions import action_from_json
from mexican_train.game.draft import preview
from mexican_train.game.rules import CHOICES
from mexican_train.rooms.table import coach, play, timing
from mexican_train.rooms.table.view import draft_view, private_view, round_end
from tests.support.plays import played
from tests.support.positions import NAMES, dealt, table_of
from tests.support.rooms import Rooms, in_a_loop

TOKENS = [f"token {seat}" for seat in range(4)]


def seen_by(table, seat):
    return json.loads(json.dumps(private_view(table, table.seats[seat].key)))


def guide_of(match, seat):
    return seen_by(table_of(match, TOKENS), seat)["guide"]


def end_of(match):
    return round_end(match.round.view(None))


def test_a_waiting_double_is_the_reason_and_closes_an_end_that_the_hand_fits():
    match = dealt("12-5 5-3 9-8", "12-7 7-7 1-0", engine="set-aside", doubles="cover", choice="free")
    match = played(match, "12-5 0 12-12", "END", "12-7 1 12-12", "7-7 1 12-7", "END")
    guide = guide_of(match, 0)
    assert guide["stuck"] == {"code": "must_cover", "details": {"train": 1, "double": "7-7"}}
    assert [(end["train"], end["reason"]["code"]) for end in guide["closed"]] == [
        (0, "must_cover"),
        (MEXICAN, "must_cover"),
    ]


def test_of_a_spurs_two_ends_only_the_reserved_one_is_closed():
    match = played(
        dealt("12-5 5-5 9-8", "4-0 6-1 2-1 3-1", doubles="spur"), "12-5 0 12-12", "5-5 0 12-5", "END"
    )
    assert [(end["on"], end["reserved_for"]) for end in guide_of(match, 1)["closed"]] == [("5-5", 0)]


@pytest.mark.parametrize(
    ("rules", "tiles", "brings"),
    [
        ({}, ["12-5 0 12-12", "5-3 0 12-5"], []),
        ({}, ["12-5 0 12-12", "5-3 0 12-5", "3-3 0 5-3"], ["bare_double"]),
        ({}, ["12-5 mexican 12-12"], []),
        ({"choice": "free"}, ["12-5 mexican 12-12"], ["spends_opening"]),
    ],
)
def test_a_draft_says_what_it_would_bring(rules, tiles, brings):
    match = dealt("12-5 5-3 3-3 9-8", "4-0 6-1 2-1 2-0 1-0", **rules)
    view, plays = match.view(0), played(match, *tiles).round.actions
    assert draft_view(view, preview(view, plays))["brings"] == brings


def test_a_round_that_ends_before_a_first_turn_says_whose_and_a_last_lap_avoids_it():
    hands = "12-5", "12-7 7-2", "9-8 4-0"
    missed = end_of(played(dealt(*hands), "12-5 0 12-12"))["missed_first_turn"]
    assert missed == {"seats": (1, 2), "had_to_cover": False, "lap_avoids_it": True}

    end = end_of(played(dealt(*hands, finish="lap"), "12-5 0 12-12", "12-7 1 12-12", "7-2 1 12-7", "END"))
    assert (end["gone_out"], end["missed_first_turn"]) == ((0, 1), None)


def test_a_turn_spent_on_a_double_is_told_from_no_turn_at_all():
    match = dealt("12-5 5-5 12-3", "5-1 9-8 4-0 2-0", doubles="cover", choice="free")
    match = played(match, "12-5 0 12-12", "5-5 0 12-5", "END")
    assert guide_of(match, 1)["opening_waits"]
    match = played(match, "5-1 0 5-5", "12-3 mexican 12-12")
    assert end_of(match)["missed_first_turn"] == {
        "seats": (1,),
        "had_to_cover": True,
        "lap_avoids_it": True,
    }


def test_a_bot_that_draws_until_a_tile_fits_does_not_keep_the_table_waiting():
    match = dealt("4-3", "9-8 4-0", yard="1-0 2-0 3-0 12-1", draw="until")
    pauses = [
        timing.pause_before_next(table_of(played(match, *["DRAW"] * draws), TOKENS, {0: "easy"}, "normal"))
        for draws in (1, 3, 4)
    ]
    assert pauses == [0.25, 0.25, 0.25]


@in_a_loop
async def test_the_engines_that_the_deal_decided_are_on_the_sheet_after_a_restart():
    async with Rooms() as rooms:
        rules = {"set": 6, "engine": "highest", "rounds": 5}
        made = await rooms.post(
            "/api/tables", name="Ana", bots=["easy"], start=True, pace="instant", rules=rules
        )
        table, token = f"/api/tables/{made['code']}", made["token"]
        while not (view := await rooms.get(table, token))["finished"]:
            if view["legal"]:
                move = {"id": view["version"], "version": view["version"], "actions": view["legal"][:1]}
                await rooms.post(f"{table}/actions", token, **move)
            await rooms.pass_time(1)
        rooms.restart()
        record = await rooms.get(f"{table}/record")
        match = Match.new(record["players"], Rules(**rules))
        dealt_engines = [
            str(match.deal([*map(Tile.parse, it["shuffle"])]).round.board.engine) for it in record["rounds"]
        ]
        assert (await rooms.get(table))["engines"] == dealt_engines


def check_guide(table, seat):
    seen, before = seen_by(table, seat), table.round
    guide, plays = seen["guide"], [action for action in before.legal if isinstance(action, Play)]
    closed = {(end["train"], end["on"], end["reserved_for"]) for end in guide["closed"]}
    fitting = {
        (train.owner, end.on)
        for train in before.board.trains
        for end in train.ends
        if (train.owner, str(end.on), end.reserved_for) not in closed
        and any(end.number in tile for tile in before.hands[seat])
    }
    assert fitting >= {(laid.train, laid.on) for laid in plays}
    if guide["stuck"]:
        assert not fitting
    warned = {(it["tile"], it["train"], it["on"]) for it in guide["warnings"] if "marker" in it["brings"]}
    for laid in plays:
        after = before.apply(laid).board
        brings_marker = bool(after.history[-1].marker) and seat not in after.gone_out
        assert ((str(laid.tile), laid.train, str(laid.on)) in warned) == brings_marker


def drafted(view, chance):
    """An opening built as the page builds it: from what may follow, until it may stop and does."""
    draft = preview(view, [])
    while draft.follows and (not draft.batch or chance.random() < 0.8):
        draft = preview(view, [*draft.plays, chance.choice(draft.follows)])
    return [action_from_json(action) for action in draft_view(view, draft)["batch"]]


@pytest.mark.parametrize("seed", range(4))
def test_any_mix_of_rules_is_played_by_what_the_screen_is_told(seed):
    chance = random.Random(seed)
    for _ in range(40):
        rules = Rules(**{**{name: chance.choice(values) for name, values in CHOICES.items()}, "set": 6})
        table = table_of(Match.new(NAMES[: chance.randint(2, 4)], rules).deal(chance), TOKENS)
        while (seat := table.turn) is not None:
            check_guide(table, seat)
            opens = seen_by(table, seat)["can_open"]
            actions = drafted(table.view(seat), chance) if opens else [chance.choice(table.round.legal)]
            assert actions
            before, table = table.round, replace(play.move(table, seat, table.version, actions), moved_at=0)
            if opens and before.board.turn.first and play.can_take_back(table, seat):
                assert play.take_back(table, seat, table.version).round == before


@pytest.mark.parametrize(("hand", "brings"), [("12-5 5-3 9-8", []), ("12-5 5-5 9-8", ["bare_double"])])
def test_a_hint_carries_the_drawbacks_of_its_own_move(hand, brings):
    hint = coach.hint_view("medium", dealt(hand, "4-0 6-1 2-1 3-1").view(0))
    assert [it["tile"] for it in hint["actions"] if "tile" in it] == hand.split()[:2]
    assert [it for it in hint["brings"] if it != "marker"] == brings


@in_a_loop
async def test_a_name_for_the_rules_lasts_until_they_change_and_reaches_the_rematch():
    async with Rooms() as rooms:
        made = await rooms.post(
            "/api/tables", name="Ana", bots=["easy"], rules={"set": 9}, rules_name=" Vovó's "
        )
        path, token = f"/api/tables/{made['code']}", made["token"]

        async def name_after(command, **body):
            await rooms.post(f"{path}/{command}", token, **body)
            return (await rooms.get(path))["rules_name"]

        assert await name_after("settings", seats=3) == "Vovó's"
        assert await name_after("settings", rules={"set": 12}) is None
        assert await name_after("settings", rules={"set": 6}, rules_name="Quick") == "Quick"
        assert [await name_after("start"), await name_after("end")] == ["Quick"] * 2
        again = await rooms.post(f"{path}/rematch", token)
        assert (await rooms.get(f"/api/tables/{again['code']}"))["rules_name"] == "Quick"
