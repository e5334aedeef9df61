"""The PettingZoo environment."""

import copy
import pickle
import random
import subprocess
import sys
from collections import Counter
from functools import partial

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils.wrappers import TerminateIllegalWrapper

from mexican_train import MEXICAN, IllegalAction, InputError, Rules, Tile, dumps, loads
from mexican_train.bots import make_bot
from mexican_train.bots.encoding import Layout, legal_by_number, number_of
from mexican_train.env import env
from mexican_train.env.aec import as_text
from mexican_train.words import Words
from tests.game.positions import Table, mixed_match, random_play, with_hidden_tiles_swapped
from tests.kernel.mixes import mix

TABLES = [
    {},
    {"players": 2, "preset": "classic", "episode": "match", "rules": {"rounds": 2}},
    {"players": 10, "preset": "club", "rules": {"set": 15}, "reward": "win"},
    {"players": 9, "rules": Rules(set=9, hand=1, doubles="spur"), "episode": "match", "render_mode": "ansi"},
    {"preset": "traditional", "rules": {"engines": "3,3,9", "out_on_double": "no"}, "episode": "match"},
    {"rules": Rules(set=6, engine="highest", draw="until", doubles="plain", own_only="until-started")},
]


def play_out(table, seed):
    """Plays an episode at random, and gives each agent's return and its last info."""
    chance, returns, infos = random.Random(seed), Counter(), {}
    table.reset(seed=seed)
    for agent in table.agent_iter():
        observation, reward, done, _, infos[agent] = table.last()
        assert observation in table.observation_space(agent)
        returns[agent] += reward
        table.step(None if done else chance.choice(np.flatnonzero(observation["action_mask"])))
    return [returns[agent] for agent in table.possible_agents], [
        infos[name] for name in table.possible_agents
    ]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", TABLES)
def test_pettingzoos_own_tests(settings):
    api_test(env(**settings), num_cycles=200)
    seed_test(partial(env, **settings), num_cycles=200)


@pytest.mark.parametrize("seed", range(12))
def test_a_matchs_rewards_are_minus_its_totals_and_it_replays(seed):
    new = mixed_match(seed, rounds=2)
    table = env(len(new.players), rules=new.rules, episode="match")
    returns, infos = play_out(table, seed)
    match = loads(dumps(table.to_match()))
    assert match.finished
    assert returns == [-total for total in match.totals]
    assert infos == [
        {"points": total, "won": seat in match.winners} for seat, total in enumerate(match.totals)
    ]


def test_rounds_that_end_at_the_deal_are_paid_too():
    table, at_the_deal = env(10, rules=Rules(set=9, hand=1, rounds=2), episode="match"), 0
    for seed in range(15):
        returns, _ = play_out(table, seed)
        assert returns == [-total for total in table.to_match().totals]
        at_the_deal += not table.to_match().rounds[0].actions
    assert at_the_deal


def test_the_win_reward_is_shared_among_the_winners():
    table, shared = env(6, rules={"hand": 1, "engine": "set-aside", "set": 9}, reward="win"), 0
    for seed in range(60):
        returns, infos = play_out(table, seed)
        winners = sum(info["won"] for info in infos)
        assert returns == [info["won"] / winners for info in infos]
        shared += winners > 1
    assert shared


def test_a_round_episode_meets_every_engine_unless_one_is_asked_for():
    table, engines = env(), set()
    table.reset(seed=1)
    for _ in range(100):
        table.reset()
        engines.add(table.view("player_0").engine.high)
    assert engines == set(range(13))
    table.reset(options={"round": 3})
    assert table.view("player_0").engine == Tile(10, 10)
    with pytest.raises(InputError, match="begins with round 1"):
        table.to_match()
    with pytest.raises(InputError, match="round cannot be 14"):
        table.reset(options={"round": 14})


def test_the_numbers_lose_no_choice():
    """Legal actions share a number only if they leave the same hands and the same kinds of ends."""

    def outcome(view, action):
        after = view.after(action)
        ends = [
            Counter((end.number, end.reserved_for, end.on.is_double) for end in t.ends) for t in after.trains
        ]
        return after.hand, ends, after.board.turn

    merged = 0
    for seed in range(40):
        for match in random_play(mixed_match(seed), seed):
            view = match.view(match.turn)
            numbered = legal_by_number(view)
            for action in set(view.legal) - set(numbered.values()):
                assert outcome(view, action) == outcome(view, numbered[number_of(action, view)])
                merged += 1
    assert merged


def test_an_observation_does_not_change_when_hidden_tiles_are_swapped():
    chance, table = random.Random(1), env(preset="classic", episode="match", rules={"rounds": 1})
    table.reset(seed=1)
    for _ in range(40):
        twin = copy.deepcopy(table.unwrapped)
        seat = chance.randrange(4)
        twin._rounds = list(with_hidden_tiles_swapped(table.to_match(), seat, chance).rounds)
        assert twin.to_match() != table.to_match()
        for key, array in table.observe(f"player_{seat}").items():
            assert np.array_equal(twin.observe(f"player_{seat}")[key], array)
        table.step(chance.choice(list(table.legal_actions())))


def position():
    return (
        Table("12-5 5-5 5-3 9-9", "1-0", "3-2 2-1 8-8", yard="7-7").lay("12-5 5-5 5-3", MEXICAN).end().end()
    )


def test_an_observation_counts_seats_from_its_own():
    view = position().lay("3-2", MEXICAN).match.view(2)
    layout = Layout(view.rules, 3)
    parts = layout.parts(layout.encode(view, rounds_left=12))
    found = {
        name: {tuple(at.tolist()): part[tuple(at)] for at in np.argwhere(part)}
        for name, part in parts.items()
    }

    def tiles(*names):
        return {(view.rules.tiles.index(Tile.parse(name)),): 1 for name in names}

    assert found == {
        "hand": tiles("2-1", "8-8"),
        "laid": tiles("12-12", "12-5", "5-5", "5-3", "3-2"),
        "ends": {(3, 2): 1},
        "double_ends": {(0, 12): 1, (1, 12): 1, (2, 12): 1},
        "reserved_ends": {(3, 5): 1},
        "reserved_for": {(1, 5): 1},
        "lacks": {(0, 12): 1, (2, 12): 1, (2, 3): 1},
        "markers": {(0,): 1, (2,): 1},
        "hand_sizes": {(0,): 2, (1,): 1, (2,): 1},
        "unopened": {},
        "starter": {(1,): 1},
        "turn": {(0,): 1},
        "turn_state": {},
        "opening": {(3,): 1},
        "to_cover": {},
        "engine": {(12,): 1},
        "yard_size": {(0,): 1},
        "rounds_left": {(0,): 12},
        "totals": {},
    }
    assert sorted(legal_by_number(view)) == [0, 2 + 2 * ((3 * 13 + 2) * 13 + 1)]


def test_a_draw_clears_what_a_seat_was_known_to_lack():
    table = Table("12-5 5-5 9-9", "1-0", yard="2-0 3-0 4-0 6-0", draw="one", doubles="cover")
    layout = Layout(table.match.rules, 2)
    table.lay("12-5 5-5").draw().end().draw().end()
    assert layout.parts(layout.encode(table.match.view(0), 0))["lacks"][:, 5].tolist() == [1, 1]
    parts = layout.parts(layout.encode(table.draw().match.view(0), 0))
    assert parts["lacks"][:, 5].tolist() == [0, 1]
    assert (parts["to_cover"][5], parts["turn_state"].tolist()) == (1, [0, 0, 1])


def test_the_text_shows_markers_reserved_ends_and_one_hand():
    assert [
        " ".join(line.split()) for line in as_text(position().match.view(2), Words("en")).splitlines()
    ] == [
        "Round 1, engine 12-12, 1 in the yard",
        "player_0 (holds 1) empty | ends: 12",
        "player_1 (holds 1, marker) empty | ends: 12",
        "player_2 (holds 3) empty | ends: 12",
        "mexican 12-5 5-5 5-3 | ends: 5 for player_0, 3",
        "player_2 to act, holding 8-8 3-2 2-1",
    ]


def test_human_mode_prints_what_ansi_mode_returns(capsys):
    shown, returned = env(render_mode="human"), env(render_mode="ansi")
    returned.reset(seed=1)
    play_out(shown, seed=1)
    output = capsys.readouterr().out
    assert output.startswith(returned.render())
    assert "Round over" in output


def test_an_illegal_action_is_refused_and_changes_nothing():
    table = env()
    table.reset(seed=1)
    before = table.view(table.agent_selection)
    for number in (1, -1, 10**6):
        with pytest.raises(IllegalAction, match=f"action {number} is masked"):
            table.step(number)
    for wrong in (None, 1.5):
        with pytest.raises(TypeError):
            table.step(wrong)
    assert table.view(table.agent_selection) == before


def test_pettingzoos_wrapper_can_end_the_episode_instead():
    table = TerminateIllegalWrapper(env(), illegal_reward=-100)
    table.reset(seed=1)
    culprit = table.agent_selection
    table.step(1)
    assert table.rewards[culprit] == -100
    for _ in table.agent_iter():
        table.step(None)
    assert table.agents == []


def test_a_bot_can_take_a_seat_and_a_pickled_table_plays_on_alike():
    table, bot = env(episode="match", rules={"rounds": 2}).unwrapped, make_bot("greedy")
    table.reset(seed=1)
    twin = pickle.loads(pickle.dumps(table))
    for each in (table, twin):
        while not each.terminations[each.agent_selection]:
            each.step(bot.choose(each.view(each.agent_selection)))
    assert table.to_match().finished
    assert table.to_match() == twin.to_match()


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"players": 11}, "2 to 10 players"),
        ({"preset": "boxed"}, "no preset"),
        ({"rules": {"draw": 2}}, "draw cannot be 2"),
        ({"episode": "game"}, "episode cannot be 'game'"),
        ({"reward": "pips"}, "reward cannot be 'pips'"),
        ({"render_mode": "rgb_array"}, "render_mode cannot be"),
    ],
)
def test_a_bad_setting_is_named(settings, complaint):
    with pytest.raises(InputError, match=complaint):
        env(**settings)


def test_without_pettingzoo_the_extra_is_named():
    script = "import sys; sys.modules['pettingzoo'] = None; import mexican_train.env"
    assert ".[rl]" in subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr


def test_under_any_house_rules_episodes_end_and_observations_keep_within_their_space():
    most_waiting = 0
    for seed in range(40):
        rules, players = mix(seed)
        table, chance = env(players, rules=rules), random.Random(seed)
        table.reset(seed=seed)
        for agent in table.agent_iter():
            seen, _, over, *_ = table.last()
            assert table.observation_space(agent).contains(seen)
            parts, board = table.parts(seen["observation"]), table.view(agent).board
            if len(board.waiting) > 1:
                ages = [parts["waiting"][double.high] for _, double in board.waiting]
                assert ages == [*range(1, len(ages) + 1)]
                most_waiting = max(most_waiting, len(ages))
            table.step(None if over else chance.choice(seen["action_mask"].nonzero()[0]))
    assert most_waiting > 1


def test_the_text_comes_in_the_language_asked_for():
    table = env(render_mode="ansi", language="pt")
    table.reset(seed=1, options={"round": 1})
    assert table.render().startswith("Rodada 1, locomotiva 12-12")
