import itertools
import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from mexican_train import End, IllegalAction, InputError, Match, Play, Rules, Tile
from mexican_train.arena import simulate
from mexican_train.bots import make_bot
from mexican_train.bots.chance import Chance
from mexican_train.bots.expert import ExpertBot, bot, search, warm_up
from mexican_train.bots.expert.compiled import playouts
from mexican_train.bots.expert.search import Position
from mexican_train.game.draft import preview
from mexican_train.game.tiles import in_hand_order
from mexican_train.kernel import jit
from tests.bots.deals import dealt
from tests.game.positions import Table
from tests.kernel.mixes import mix, positions, presets


def expert(seed=1, effort=0.005, **options):
    player = ExpertBot(effort=effort, **options)
    player.seed(seed)
    return player


def decisions(rules, players, seed):
    return [match for match in positions(rules, players, seed, "planner") if len(match.legal) > 1]


def test_it_plays_whole_rounds_under_any_house_rules():
    for seed in range(30):
        rules, players = mix(seed, rounds=1)
        match = Match.new(players, rules).deal(Chance(seed))
        bots = [expert(seed, 0.002) if seat % 3 == 0 else make_bot("random", seed) for seat in range(players)]
        while match.turn is not None:
            match = match.apply(bots[match.turn].choose(match.view(match.turn)))
        assert match.finished


def test_hidden_tiles_cannot_change_its_choice():
    chance = random.Random(1)
    for rules, players in presets():
        for match in decisions(rules, players, 2)[::6]:
            played, seat = match.round, match.turn
            hidden = list(match.view(seat).unseen)
            chance.shuffle(hidden)
            hands = tuple(
                hand if other == seat else in_hand_order([hidden.pop() for _ in hand])
                for other, hand in enumerate(played.hands)
            )
            swapped = replace(match, rounds=(replace(played, hands=hands, yard=tuple(hidden), shuffle=()),))
            assert hands != played.hands
            if swapped.turn is not None:
                assert expert().choose_turn(swapped.view(seat)) == expert().choose_turn(match.view(seat))


def test_a_choice_depends_on_the_seed_and_not_on_earlier_games():
    views = [
        match.view(match.turn) for seed in (1, 2) for match in decisions(Rules.preset("classic"), 4, seed)
    ]
    veteran = expert(1)
    turns = [veteran.choose_turn(view) for view in views + views[::-7]]
    assert turns == [expert(1).choose_turn(view) for view in views + views[::-7]]
    assert turns[: len(views)] != [expert(2).choose_turn(view) for view in views]


def test_an_opening_is_the_same_whole_or_a_tile_at_a_time():
    for seed in range(8):
        match = Match.new(4).deal(Chance(seed))
        whole, player = expert().choose_turn(match.view(match.turn)), expert()
        plays = [action for action in whole if isinstance(action, Play)]
        assert not plays or whole == preview(match.view(match.turn), plays).batch
        for action in whole:
            assert player.choose(match.view(match.turn)) == action
            match = match.apply(action)


def test_it_finishes_an_opening_that_someone_else_began():
    table = Table("12-5 9-5 9-1 3-2", "8-7 7-6").lay("12-5")
    match = complete(table)
    rest = expert(effort=0.1).choose_turn(match.view(0))
    assert [getattr(action, "tile", None) for action in rest] == [Tile(9, 5), Tile(9, 1), None]
    assert rest[-1] == End(0)


def complete(table):
    """The table's match with all other tiles in the yard, so that the unseen ones add up."""
    played = table.round
    used = {*played.board.laid(), *itertools.chain(*played.hands)}
    yard = tuple(tile for tile in played.board.rules.tiles if tile not in used)
    board = played.board._replace(yard_size=len(yard))
    return replace(table.match, rounds=(replace(played, board=board, yard=yard),))


def test_it_goes_out_when_it_can():
    match = complete(Table("12-1 12-11 11-11 11-2 11-3 2-1", "8-7 7-6"))
    assert match.apply(*expert().choose_turn(match.view(0))).round.went_out == 0


def test_before_a_lap_it_goes_out_where_nobody_can_follow_and_in_one_it_sheds_the_most():
    match = dealt("12-1 2-1 3-2 4-3 5-4", "12-6 7-6 12-11 11-10 9-8", finish="lap")
    match = match.apply(*expert().choose_turn(match.view(0)))
    assert len(match.view().train(0).plays) == 5
    assert match.apply(*expert().choose_turn(match.view(1))).sheet == ((0, 18 + 13 + 17),)


def test_where_a_double_cannot_go_out_it_ends_on_another_tile():
    match = dealt("12-5 5-5 12-3 5-3", "8-7 7-6 9-8 9-6", doubles="plain", out_on_double="no")
    assert match.apply(*expert().choose_turn(match.view(0))).round.went_out == 0


@pytest.mark.parametrize("size", [30, 45])
def test_it_finds_the_way_out_of_a_huge_hand(size):
    went_out = 0
    for seed in range(4):
        match = Match.new(2, Rules(hand=size, engine="set-aside")).deal(Chance(seed))
        view, planner, planned = match.view(0), make_bot("planner"), match
        while planned.turn == 0:
            planned = planned.apply(planner.choose(planned.view(0)))
        if planned.round.went_out == 0:
            went_out += 1
            assert match.apply(*expert().choose_turn(view)).round.went_out == 0
    assert went_out


def test_it_stops_on_the_clock_only_when_given_one(monkeypatch):
    ticks, batches, play_out = itertools.count(), [], Position.play_out
    clock = SimpleNamespace(monotonic=lambda: next(ticks))
    monkeypatch.setattr(bot, "time", clock)
    monkeypatch.setattr(search, "time", clock)
    monkeypatch.setattr(
        Position, "play_out", lambda *args, **named: batches.append(1) or play_out(*args, **named)
    )
    match = Match.new(4, Rules.preset("classic")).deal(Chance(1))

    expert(effort=0.05).choose_turn(match.view(0))
    assert next(ticks) == 0
    assert len(batches) > 2
    for seconds, allowed in [(2.5, 2), (0, 0)]:
        batches.clear()
        match.apply(*expert(effort=0.05, seconds=seconds).choose_turn(match.view(0)))
        assert len(batches) == allowed


@pytest.mark.parametrize("name", ["effort", "seconds"])
def test_a_budget_that_is_no_amount_is_refused(name):
    for value in "much", -1, float("nan"), True, [1]:
        with pytest.raises(InputError, match=name):
            ExpertBot(**{name: value})


def test_off_turn_it_refuses():
    *_, before, over = positions(Rules(), 4, 1)
    with pytest.raises(IllegalAction) as raised:
        expert().choose(before.view((before.turn + 1) % 4))
    assert raised.value.code == "not_your_turn"
    with pytest.raises(IllegalAction) as raised:
        expert().choose(over.view(0))
    assert raised.value.code == "round_over"


def test_warming_up_reaches_all_that_is_compiled(monkeypatch):
    entries = {
        name: entry
        for name, entry in vars(playouts).items()
        if getattr(getattr(entry, "__code__", None), "co_filename", None) == jit.__file__
        and entry.__module__ == playouts.__name__
    }
    called = set()
    for name, entry in entries.items():
        monkeypatch.setattr(playouts, name, lambda *args, n=name, e=entry: called.add(n) or e(*args))
    warm_up()
    assert called == set(entries) != set()


def test_even_in_a_hurry_it_beats_the_planner():
    bots = [lambda: ExpertBot(effort=0.005), "planner", "planner", "planner"]
    report = simulate(bots, 400, rules=Rules(rounds=1), seed=5)
    assert report.bots[0].points_ratio.interval[1] < 1
