"""The public encoder, which seats a trained policy."""

import subprocess
import sys

import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from mexican_train import Draw, IllegalAction, InputError, Match, Rules
from mexican_train.bots.chance import Chance
from mexican_train.bots.encoding import Encoder
from mexican_train.env import env
from mexican_train.game.rules import CHOICES


def test_a_bot_in_a_match_sees_what_it_saw_in_training():
    """In a second round, too: trained on single rounds it is shown no totals, and on matches it is."""
    rules = Rules.preset("traditional", rounds=3)
    table, by_round = env(3, rules=rules, episode="match"), Encoder(3, rules=rules)
    by_match, single = Encoder(3, rules=rules, episode="match"), env(3, rules=rules).unwrapped
    table.reset(seed=1)
    while len((match := table.to_match()).rounds) < 3:
        view, agent = match.view(match.turn), table.agent_selection
        single._rounds = [match.round]
        assert data_equivalence(by_round.encode(view), single.observe(agent), True)
        parts = by_match.parts(by_match.encode(view)["observation"])
        assert parts["totals"].tolist() == np.roll(match.totals, -match.turn).tolist()
        assert parts["rounds_left"] == 3 - len(match.rounds)
        number = np.flatnonzero(by_round.encode(view)["action_mask"])[-1]
        action = by_round.decode(number, view)
        assert (action, by_round.number_of(action, view)) == (table.legal_actions()[number], number)
        table.step(action)


def test_a_batch_is_split_like_each_of_its_rows():
    encoder = Encoder()
    batch = np.arange(6 * encoder.observation_size).reshape(2, 3, -1)
    assert data_equivalence(
        {k: part[1, 2] for k, part in encoder.parts(batch).items()}, encoder.parts(batch[1, 2])
    )


def test_what_cannot_be_encoded_is_refused():
    match = Match.new(4).deal(Chance(1))
    view = match.view(match.turn)
    with pytest.raises(IllegalAction, match="action 1 is masked"):
        Encoder().decode(1, view)
    with pytest.raises(IllegalAction):
        Encoder().number_of(Draw(match.turn), view)
    with pytest.raises(InputError, match="spectator"):
        Encoder().encode(match.view())
    with pytest.raises(InputError, match=r"is for 3 players .* has 4 players"):
        Encoder(3).encode(view)
    with pytest.raises(InputError, match=r"double-9 set, but .* double-12"):
        Encoder(rules={"set": 9}).decode(0, view)


def test_a_view_under_other_rules_is_refused():
    def view_under(**changes):
        return Match.new(4, Rules(**changes)).deal(Chance(1)).view(0)

    for option, values in {**CHOICES, "hand": (None, 7)}.items():
        if option not in ("set", "ties"):
            with pytest.raises(InputError, match=rf"is for {option}=.*view has {option}={values[1]}"):
                Encoder().encode(view_under(**{option: values[1]}))
    with pytest.raises(InputError, match="draw=one, engine=set-aside"):
        Encoder().decode(0, view_under(draw="one", engine="set-aside"))
    # These rules do not change how a round is played.
    for changes in {"rounds": 3}, {"ties": "zero-rounds"}, {"engines": [12, 3]}:
        assert data_equivalence(Encoder().encode(view_under(**changes)), Encoder().encode(view_under()))
        with pytest.raises(InputError, match=f"view has {next(iter(changes))}="):
            Encoder(episode="match").encode(view_under(**changes))


def test_parts_takes_what_encode_gives_or_its_array():
    encoder = Encoder()
    seen = encoder.encode(Match.new(4).deal(Chance(1)).view(0))
    for given in seen, seen["observation"].tolist():
        assert data_equivalence(encoder.parts(given), encoder.parts(seen["observation"]), True)
    for wrong in seen["action_mask"], seen["observation"][1:], {}, None, "hand", [seen], [[1], [2, 3]]:
        with pytest.raises(InputError, match=f"last axis has the length {encoder.observation_size}"):
            encoder.parts(wrong)


def test_an_argument_of_the_wrong_kind_is_named():
    match = Match.new(4).deal(Chance(1))
    view = match.view(match.turn)
    for call, complaint in [
        (lambda: Encoder().encode(match), "needs a seat's view.*Match"),
        (lambda: Encoder().decode(view, 2), "needs a seat's view.*int"),
        (lambda: Encoder("classic"), "2 to 10 players"),
        (lambda: Encoder(4, Rules()), "preset cannot be"),
        (lambda: Encoder(rules="classic"), "rules cannot be 'classic'"),
    ]:
        with pytest.raises(InputError, match=complaint):
            call()
    with pytest.raises(TypeError, match="one integer"):
        Encoder().decode(np.array([2, 3]), view)


def test_it_needs_neither_pettingzoo_nor_gymnasium_nor_numba():
    script = (
        "import random, sys; sys.modules.update(pettingzoo=None, gymnasium=None, numba=None)\n"
        "from mexican_train import Match\n"
        "from mexican_train.bots.encoding import Encoder\n"
        "print(Encoder().encode(Match.new(4).deal(random.Random(1)).view(0))['action_mask'].shape)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "(1692,)"
