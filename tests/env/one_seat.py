"""What one table of `vector_env` must do, done by `env` and the Python bots on the same shuffles."""

import copy

import numpy as np

from mexican_train.bots import make_bot
from mexican_train.bots.chance import Chance
from mexican_train.env import MexicanTrainEnv


class Dealer(Chance):
    """The kernel's generator, under the names that `env` calls on NumPy's."""

    integers = Chance.below


class OneSeat:
    """The agent's seat, and any whose opponent is "self"."""

    def __init__(self, seed, players=4, opponents="greedy", seat=0, skip_forced=False, **settings):
        *self.bot_seeds, dealers = np.random.SeedSequence(seed).generate_state(players + 1, np.uint64)
        self.table = MexicanTrainEnv(players, **settings)
        self.table._chance = self.dealer = Dealer(dealers)
        self.seated = ["self", *([opponents] * (players - 1) if isinstance(opponents, str) else opponents)]
        names = set(self.seated) - {"self"}
        self.bots = [{name: make_bot(name, own) for name in names} for own in self.bot_seeds]
        self.players, self.wanted_seat, self.skip_forced = players, seat, skip_forced

    def reset(self):
        self.first_seat = self.dealer.below(self.players) if self.wanted_seat is None else self.wanted_seat
        self.over = True
        while self.over:
            self.table.reset()
            self.unpaid = np.zeros(self.players)
            self._play_others(skip_forced=False)
        if self.skip_forced:
            ahead = copy.deepcopy(self)
            ahead._play_others(skip_forced=True)
            if not ahead.over:
                self._play_others(skip_forced=True)
        return self.table.observe(f"player_{self.seat}")

    def step(self, action):
        """The observation, the reward of the seat that acted, whether it is over, and the info."""
        acted, self.rewards = self.seat, np.zeros(self.players)
        if self.over:
            return self.reset(), 0.0, False, {}
        self._step(action)
        self._play_others(self.skip_forced)
        self.rewards, self.unpaid = self.unpaid, self.rewards
        info = self.table.infos[f"player_{acted}"]
        if "self" in self.seated[1:]:
            info = {key: [each[key] for each in self.table.infos.values()] for key in info}
        return self.table.observe(f"player_{self.seat}"), self.rewards[acted], self.over, info

    def _play_others(self, skip_forced):
        table = self.table
        while not any(table.terminations.values()):
            view = table.view(table.agent_selection)
            name = self.seated[view.seat - self.first_seat]
            if name != "self":
                self._step(self.bots[view.seat][name].choose(view))
            elif skip_forced and len(table.legal_actions()) == 1:
                self._step(view.legal[0])
            else:
                self.seat = view.seat
                break
        self.over = any(table.terminations.values())

    def _step(self, action):
        self.table.step(action)
        self.unpaid += [*self.table.rewards.values()]
