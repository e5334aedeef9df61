"""The guided round, played through rooms/ under each preset."""

import random
from typing import get_args

import pytest

from mexican_train.bots.simple import GreedyBot
from mexican_train.game.actions import MEXICAN, Draw, End, Play, action_from_json
from mexican_train.game.errors import IllegalAction, InputError
from mexican_train.game.rules import PRESETS, Rules
from mexican_train.rooms.solo.lesson import Topic, guided_table, lesson_view
from mexican_train.rooms.table import play
from tests.support.rooms import Rooms, in_a_loop

every_preset = pytest.mark.parametrize("preset", PRESETS)


def check_true(played, lesson):
    """Each sentence is held against the true round, by playing the suggestion on it."""
    board, rules, hand = played.board, played.board.rules, played.hands[0]
    moves, after = [action_from_json(it["action"]) for it in lesson["suggested"]], played
    assert bool(moves) == (played.turn == 0)
    for move, suggestion in zip(moves, lesson["suggested"], strict=True):
        key, values = suggestion["how"].values()
        if isinstance(move, Play):
            where = {0: "own", MEXICAN: "mexican"}.get(move.train, "other")
            assert (key, values["tile"]) == (f"lesson.do.{where}", str(move.tile))
            assert (move.on, values["number"]) in [end[:2] for end in after.board.train(move.train).ends]
        else:
            assert key == {Draw: "lesson.do.draw", End: "lesson.do.end"}[type(move)]
        after = after.apply(move)

    move = moves[0] if moves else None
    plays = [action for action in played.legal if isinstance(action, Play)]
    last = board.history[-1].action if board.history else None
    marked, marked_after = board.trains[0].marked, after.board.trains[0].marked

    def after_own_double():
        return last.seat == 0 and last.tile.is_double and played.turn == 0

    def only_on(double):
        return str(board.to_cover[1]) == double and all(str(play.on) == double for play in plays)

    claims = {
        "goal": lambda number: board.engine == (number, number),
        "opening": lambda: not board.history and len(moves) > 1 and after.in_opening,
        "opening.more": lambda: played.in_opening and plays,
        "opening.done": lambda: played.in_opening and not plays,
        "single": lambda: not board.history and all(played.apply(play).turn != 0 for play in plays),
        "mexican": lambda: move.train == MEXICAN,
        "other_train": lambda: move.train in (1, 2) and board.trains[move.train].marked,
        "own_first": lambda: rules.choice == "own-first" and all(play.train == 0 for play in plays),
        "own_train": lambda: rules.choice == "free" and move.train == 0 and not board.to_cover,
        "marker.on": lambda: not marked and all(played.apply(it).board.trains[0].marked for it in plays),
        "marker.off": lambda: marked and move.train == 0 and not marked_after,
        "visited": lambda tile: (
            marked and any(str(it.tile) == tile and it.seat for it in board.trains[0].plays)
        ),
        "double": lambda tile: str(move.tile) == tile and move.tile.is_double and after.turn == 0,
        "again": after_own_double,
        "again.fork": lambda: (
            after_own_double()
            and [end.reserved_for for end in board.train(last.train).ends if end.on == last.tile] == [0, 0]
        ),
        "cover": only_on,
        "cover.later": lambda double: str(move.on) == double and (move.train, move.on) in board.waiting,
        "draw": lambda: played.legal == (Draw(0),) and rules.draw == "one",
        "pass": lambda: played.must_pass and marked and marked_after,
        "pass.marker": lambda: played.must_pass and not marked and marked_after,
        "last_tile": lambda tile: [*map(str, hand)] == [tile] and after.scores[0] == 0,
        "wait": lambda: played.turn in (1, 2),
        "wait.marked": lambda: marked and board.trains[0] in board.trains_open_to(played.turn),
        "sum.opening": lambda: rules.opening == "everyone",
        "sum.single": lambda: rules.opening == "single",
        "sum.own_first": lambda: rules.choice == "own-first",
        "sum.marker": lambda: rules.choice == "own-first",
        "sum.free": lambda: (rules.choice, rules.own_only) == ("free", "never"),
        "sum.free_later": lambda: (rules.choice, rules.own_only) == ("free", "first-turn"),
        "sum.draw": lambda: (rules.choice, rules.draw) == ("free", "one"),
        "sum.fork": lambda: rules.doubles == "fork",
        "sum.cover": lambda: rules.doubles == "cover",
        "sum.cover_later": lambda: (rules.doubles, rules.own_only) == ("cover-later", "first-turn"),
        "sum.score": lambda: played.over,
    }
    assert lesson["says"]
    for said in lesson["says"]:
        assert claims[said["key"].removeprefix("lesson.")](**said["values"]), (said, played.actions)


async def learn(rooms, preset, choose):
    """Plays to the end. Gives the last view, and the seconds spent waiting for bots."""
    made = await rooms.post("/api/lessons", name="Ana", preset=preset)
    table, token, waited = f"/api/tables/{made['code']}", made["token"], 0
    while True:
        view = await rooms.get(table, token)
        check_true(rooms.games.find(made["code"]).state.round, view["lesson"])
        if view["finished"]:
            return view, waited
        if view["legal"]:
            await rooms.pass_time(60)  # Nothing is done for a learner who is reading, not even a pass.
            move = {"id": view["version"], "version": view["version"], "actions": choose(view)}
            await rooms.post(f"{table}/actions", token, **move)
        else:
            await rooms.pass_time(1)
            waited += 1


def as_suggested(view):
    return [it["action"] for it in view["lesson"]["suggested"]]


@every_preset
@in_a_loop
async def test_the_suggestions_meet_every_topic_and_win(preset):
    async with Rooms() as rooms:
        view, waited = await learn(rooms, preset, as_suggested)
    assert view["lesson"]["topics"] == [{"name": topic, "met": True} for topic in get_args(Topic)]
    assert (view["guided"], view["preset"], view["winners"]) == (True, preset, [0])
    assert view["rules"] == Rules.preset(preset, rounds=1, hand=view["rules"]["hand"]).in_full()
    assert waited <= 60


@in_a_loop
async def test_the_guided_round_is_not_lengthened_into_a_match():
    async with Rooms() as rooms:
        view, _ = await learn(rooms, "railyard", as_suggested)
        assert view["lengths"] is None
        with pytest.raises(IllegalAction) as refused:
            play.change_length(rooms.games.find(view["code"]).state, 2, 1, "Ana")
    assert refused.value.code == "match_over"


@every_preset
@in_a_loop
async def test_a_learner_may_go_their_own_way_to_the_end(preset):
    def otherwise(view):
        return [next((it for it in view["legal"] if it not in as_suggested(view)), view["legal"][0])]

    async with Rooms() as rooms:
        view, _ = await learn(rooms, preset, otherwise)
    assert len(view["lesson"]["says"]) == 5


@every_preset
def test_nothing_untrue_is_said_whatever_the_learner_does(preset):
    chance, lines = random.Random(1), set()
    for _ in range(80):
        played = guided_table(preset, "Ana", "key").round
        while True:
            if played.actions not in lines:
                lines.add(played.actions)
                check_true(played, lesson_view(played.view(0), ["Ana", "Bia", "Caio"]))
            if played.over:
                break
            action = (
                GreedyBot().choose(played.view(played.turn)) if played.turn else chance.choice(played.legal)
            )
            played = played.apply(action)
    assert len(lines) > 100


@in_a_loop
async def test_the_lesson_outlasts_a_restart_and_is_for_the_learner_alone():
    async with Rooms() as rooms:
        made = await rooms.post("/api/lessons", name="Ana", preset=" Classic ")
        table = f"/api/tables/{made['code']}"
        before = await rooms.get(table, made["token"])
        rooms.restart()
        assert (await rooms.get(table, made["token"]))["lesson"] == before["lesson"]
        assert "lesson" not in await rooms.get(table)

        plain = await rooms.post("/api/tables", name="Ana", bots=["easy"], start=True)
        assert (await rooms.get(f"/api/tables/{plain['code']}", plain["token"]))["lesson"] is None
        with pytest.raises(InputError, match="boxed"):
            await rooms.post("/api/lessons", name="Ana", preset="boxed")
