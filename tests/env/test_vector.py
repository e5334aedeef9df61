"""The vector environment: equal to `env` step by step, and true to Gymnasium's contract."""

import copy
import pickle
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from gymnasium import wrappers
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, VectorEnv

from mexican_train import IllegalAction, InputError, Rules
from mexican_train.bots.fast import BOTS
from mexican_train.env import env, vector_env
from mexican_train.game.rules import CHOICES, PRESETS
from tests.env.one_seat import OneSeat
from tests.kernel.mixes import mix

MIXES = range(60)


def at_random(seen, chance):
    mask = seen["action_mask"]
    return (mask * (1 + chance.random(mask.shape))).argmax(axis=1)


def row(batch, which):
    return {key: array[which] for key, array in batch.items()}


def played(envs, steps, seed=1):
    """What `reset` and each step give."""
    chance, results = np.random.default_rng(0), [envs.reset(seed=seed)]
    for _ in range(steps):
        results.append(envs.step(at_random(results[-1][0], chance)))
    return results


def compare_with_env(seed, episodes, tables=1, **settings):
    """Play both ways until so many episodes are over, and give their last rewards."""
    envs, chance, endings = vector_env(tables, **settings), np.random.default_rng(seed), []
    twins = [OneSeat(seed + which, **settings) for which in range(tables)]
    seen, _ = envs.reset(seed=seed)
    assert data_equivalence([row(seen, which) for which in range(tables)], [*map(OneSeat.reset, twins)], True)
    while len(endings) < episodes:
        actions = at_random(seen, chance)
        seen, rewards, ended, cut_short, infos = envs.step(actions)
        for which, twin in enumerate(twins):
            observation, reward, over, info = twin.step(actions[which])
            parts = envs.encoder.parts(seen["observation"][which])
            wanted = envs.encoder.parts(observation["observation"])
            assert [name for name in wanted if (parts[name] != wanted[name]).any()] == []
            assert np.array_equal(seen["action_mask"][which], observation["action_mask"])
            assert (rewards[which], ended[which], cut_short[which]) == (reward, over, False)
            final = [key for key in ("points", "won") if infos[f"_{key}"][which]]
            assert {key: infos[key][which].tolist() for key in final} == info
            if "self" in twin.seated[1:]:
                assert (infos["seat"][which], *infos["rewards"][which]) == (twin.seat, *twin.rewards)
            endings += [reward] * over
    return endings


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("opponents", BOTS)
def test_each_preset_plays_as_env_does(preset, opponents):
    compare_with_env(1, episodes=3, tables=3, preset=preset, opponents=opponents)


@pytest.mark.parametrize("seed", MIXES)
def test_each_mix_of_house_rules_plays_as_env_does(seed):
    rules, players = mix(seed)
    episode = "match" if seed % 2 else "round"
    compare_with_env(
        seed,
        episodes=1 if episode == "match" else 2,
        players=players,
        rules=rules,
        episode=episode,
        reward="win" if seed % 3 == 0 else "points",
        seat=None if seed % 5 else players - 1,
        opponents=[BOTS[(seed + place) % len(BOTS)] for place in range(players - 1)],
    )


@pytest.mark.parametrize("seed", MIXES[:36])
def test_self_play_and_skipping_play_as_env_does(seed):
    rules, players = mix(seed)
    some_seats = [(*BOTS, "self")[-1 - place % 4] for place in range(players - 1)]
    compare_with_env(
        seed,
        episodes=2,
        players=players,
        rules=rules,
        episode="match" if seed % 4 == 0 else "round",
        reward="win" if seed % 5 == 0 else "points",
        seat=None,
        opponents=["self", some_seats, "random"][seed % 3],
        skip_forced=seed % 6 > 1,
    )


def test_with_forced_moves_skipped_the_episodes_are_the_same_in_fewer_steps():
    """Even under rules that seldom or never leave a choice."""
    for rules in Rules(), Rules(set=6, hand=1, opening="single", engine="set-aside", draw="one"):
        runs = []
        for skip_forced in False, True:
            envs, points, steps = vector_env(1, rules=rules, seat=1, skip_forced=skip_forced), [], 0
            seen, _ = envs.reset(seed=1)
            while len(points) < 200:
                seen, _, ended, _, infos = envs.step(seen["action_mask"].argmax(axis=1))
                points, steps = points + infos["points"][ended].tolist(), steps + 1
            runs.append((points, steps))
        (points, steps), (points_skipping, steps_skipping) = runs
        assert (points_skipping, steps_skipping < steps) == (points, True)


@pytest.mark.filterwarnings("error")
def test_in_self_play_the_infos_say_who_is_to_act_in_every_mode():
    for mode in "NextStep", "SameStep":
        envs = vector_env(3, opponents="self", skip_forced=True, autoreset_mode=mode)
        results = played(wrappers.vector.DictInfoToList(envs), 150)
        assert {info["seat"] for *_, infos in results for info in infos} == {0, 1, 2, 3}
        ends = [info for _, _, ended, _, infos in results[1:] for info in np.array(infos)[ended]]
        assert len(ends) > 3
        for info in ends:
            assert np.array_equal(info["rewards"], -info.get("final_info", info)["points"])


def test_the_mixes_have_every_house_rule_and_number_of_players():
    tables = [mix(seed) for seed in MIXES]
    assert {players for _, players in tables} == set(range(2, 11))
    for option, values in CHOICES.items():
        assert {getattr(rules, option) for rules, _ in tables} == set(values)


@pytest.mark.parametrize("ties", CHOICES["ties"])
def test_level_totals_are_settled_as_env_settles_them(ties):
    rules = Rules(set=6, hand=1, engine="set-aside", rounds=3, ties=ties)
    endings = compare_with_env(1, episodes=250, players=4, rules=rules, episode="match", reward="win")
    assert {0, 0.5, 1} <= set(endings)


def test_rounds_that_end_before_the_agent_acts_are_paid_too():
    compare_with_env(1, episodes=30, players=9, rules=Rules(set=9, hand=1, rounds=4), episode="match")


def test_the_spaces_are_those_of_env_batched_and_hold_what_is_given():
    envs, table = vector_env(5, 3, "traditional"), env(3, "traditional")
    assert isinstance(envs, VectorEnv)
    assert envs.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert envs.single_observation_space == table.observation_space("player_0")
    assert envs.single_action_space == table.action_space("player_0")
    assert envs.action_space.shape == (envs.num_envs,) == (5,)
    for seen, *results, _ in played(envs, 40)[1:]:
        assert seen in envs.observation_space
        assert [(each.shape, each.dtype) for each in results] == [((5,), float), ((5,), bool), ((5,), bool)]
    seen, _ = envs.reset()
    envs.step(envs.action_space.sample(tuple(seen["action_mask"])))


def test_a_seed_repeats_and_each_table_has_its_own():
    envs = vector_env(3, opponents="random", seat=None)
    first = played(envs, 60, seed=7)
    assert envs.np_random_seed == 7
    assert data_equivalence(first, played(envs, 60, seed=np.int64(7)), True)
    assert data_equivalence(first, played(envs, 60, seed=[7, 8, 9]), True)
    seen, _ = envs.reset(seed=[8, None, 1])
    assert data_equivalence(row(seen, 0), row(first[0][0], 1), True)
    assert not data_equivalence(row(seen, 1), row(first[0][0], 1))


def test_a_reset_without_a_seed_goes_on_from_the_last_seed():
    one, other = vector_env(2), vector_env(2)
    assert not data_equivalence(one.reset(), other.reset())
    first = one.reset(seed=1)
    other.reset(seed=1)
    second = one.reset()
    assert data_equivalence(second, other.reset(), True)
    assert not data_equivalence(first, second)


def test_a_round_can_be_asked_for():
    envs = vector_env(100)
    for options, wanted in (({"round": 3}, {10}), (None, set(range(13)))):
        seen, _ = envs.reset(seed=1, options=options)
        assert set(envs.encoder.parts(seen["observation"])["engine"].argmax(axis=1)) == wanted


def episodes_of(mode, count=4):
    """Every observation and reward of a table's first episodes, in any mode of autoreset."""
    envs, record, ends = vector_env(3, autoreset_mode=mode), [], 0
    seen, _ = envs.reset(seed=1)
    while ends < count:
        acts = seen["action_mask"][1].any()
        record += [row(seen, 1)] * int(acts)
        seen, rewards, ended, _, infos = envs.step(seen["action_mask"].argmax(axis=1))
        if ended[1]:
            last, infos = (
                (infos["final_obs"][1], infos["final_info"]) if mode == "SameStep" else (row(seen, 1), infos)
            )
            record.append((last, rewards[1], infos["points"][1], infos["won"][1]))
            ends += 1
        if mode == "Disabled" and ended.any():
            with pytest.raises(ResetNeeded, match=f"table {ended.argmax()} is over"):
                envs.step([0, 0, 0])
            seen, _ = envs.reset(options={"reset_mask": ended})
    return record


@pytest.mark.parametrize("mode", ["SameStep", "Disabled"])
def test_every_mode_of_autoreset_plays_the_same_episodes(mode):
    assert data_equivalence(episodes_of(mode), episodes_of(AutoresetMode.NEXT_STEP), True)


@pytest.mark.filterwarnings("error")
def test_gymnasiums_wrappers_work_on_it():
    counted = wrappers.vector.RecordEpisodeStatistics(vector_env(4))
    envs, totals = wrappers.vector.DictInfoToList(wrappers.vector.ClipReward(counted, -1, 0)), Counter()
    for _, rewards, ended, _, infos in played(envs, 60)[1:]:
        assert rewards.min() >= -1
        assert [bool(info) for info in infos] == ended.tolist()
        for info in filter(None, infos):
            assert info["episode"]["r"] == -info["points"]
            totals[info["won"]] += 1
    assert totals.total() == counted.episode_count > 4

    flat = wrappers.vector.NormalizeObservation(wrappers.vector.FlattenObservation(vector_env(4)))
    assert flat.reset(seed=1)[0].shape == (4, 1692 + flat.unwrapped.encoder.observation_size)


def arrays_in(value):
    if isinstance(value, np.ndarray) and value.dtype != object:
        yield value
    else:
        for item in value.values() if isinstance(value, dict) else () if value is None else value:
            yield from arrays_in(item)


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_what_is_handed_out_is_the_callers_to_keep_or_to_change(mode):
    kept = played(vector_env(2, autoreset_mode=mode), 50)
    envs, chance = vector_env(2, autoreset_mode=mode), np.random.default_rng(0)
    result = envs.reset(seed=1)
    for wanted in kept:
        assert data_equivalence(result, wanted, True)
        actions = at_random(result[0], chance)
        for array in arrays_in(result):
            array.fill(1)
        result = envs.step(actions)


def test_a_copy_plays_on_alike():
    envs = vector_env(2, opponents="random")
    played(envs, 5)
    runs = [
        played(each, 30, seed=None) for each in (pickle.loads(pickle.dumps(envs)), copy.deepcopy(envs), envs)
    ]
    assert data_equivalence(runs[0], runs[2], True)
    assert data_equivalence(runs[1], runs[2], True)


def test_bad_calls_are_refused_and_change_no_table():
    envs, untouched = vector_env(3, opponents="random"), vector_env(3, opponents="random")
    legal = envs.reset(seed=1)[0]["action_mask"].argmax(axis=1)
    untouched.reset(seed=1)
    for number in (1, -1, 2**16 + legal[2], 10**12):
        with pytest.raises(
            IllegalAction, match=f"action {number} is masked: the agent at table 2"
        ) as refusal:
            envs.step([*legal[:2], number])
        assert (refusal.value.code, refusal.value.details) == (
            "masked_action",
            {"action": number, "table": 2},
        )
    for wrong in (
        None,
        3,
        legal[:2],
        legal[:, None],
        legal * 1.0,
        legal > 0,
        "abc",
        [1, [2], 3],
        [10**30] * 3,
    ):
        with pytest.raises(InputError, match=r"one integer for each table, in the shape \(3,\)"):
            envs.step(wrong)
    for arguments, complaint in (
        ({"seed": -1}, "seed cannot be -1"),
        ({"seed": 1.5}, "seed cannot be 1.5"),
        ({"seed": [1, 2]}, "one for each table"),
        ({"seed": [1, 2, "3"]}, "seed cannot be"),
        ({"seed": 2, "options": {"round": 14}}, "round cannot be 14"),
        ({"seed": 2, "options": {"reset_mask": [0, 1, 2]}}, "one boolean for each table"),
    ):
        with pytest.raises(InputError, match=complaint):
            envs.reset(**arguments)
    assert data_equivalence(envs.step(legal.astype(np.uint16)), untouched.step(legal.tolist()), True)
    assert data_equivalence(envs.reset(), untouched.reset(), True)


def test_it_must_be_reset_first_and_is_of_no_use_once_closed():
    envs = vector_env(1)
    with pytest.raises(ResetNeeded, match="first call reset"):
        envs.step([0])
    with pytest.raises(ResetNeeded, match="first call reset"):
        envs.reset(options={"reset_mask": np.array([True])})
    envs.close()
    envs.close()
    with pytest.raises(ClosedEnvironmentError):
        envs.reset()


def test_opponents_are_named_as_people_type_them():
    wanted = played(vector_env(2, opponents=["random", "greedy", "greedy"]), 20)
    assert data_equivalence(played(vector_env(2, opponents="Random, easy,GREEDY "), 20), wanted, True)


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"num_envs": 0}, "num_envs cannot be 0"),
        ({"num_envs": 2.5}, "num_envs cannot be 2.5"),
        ({"num_envs": 10**9}, "from 1 to 65,?536"),
        ({"players": 11}, "2 to 10 players"),
        ({"preset": "boxed"}, "no preset"),
        ({"opponents": "expert"}, "not 'expert': env can seat any bot"),
        ({"opponents": "gready"}, "greedy.*not 'gready'"),
        ({"opponents": dict}, "env can seat any bot"),
        ({"opponents": ["greedy"] * 4}, r"each other seat \(3\), not 4"),
        ({"episode": "game"}, "episode cannot be 'game'"),
        ({"reward": "pips"}, "reward cannot be 'pips'"),
        ({"skip_forced": "yes"}, "skip_forced cannot be 'yes'"),
        ({"seat": 4}, "seat cannot be 4"),
        ({"autoreset_mode": "never"}, "autoreset_mode cannot be 'never'"),
    ],
)
def test_a_bad_setting_is_named(settings, complaint):
    with pytest.raises(InputError, match=complaint):
        vector_env(**{"num_envs": 2, **settings})


def test_without_numba_it_says_so_and_env_still_works():
    script = (
        "import sys; sys.modules['numba'] = None\n"
        "from mexican_train.env import env, vector_env\n"
        "env().reset()\n"
        "vector_env(1)"
    )
    errors = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "vector_env need Numba" in errors.splitlines()[-1]
