"""Every seat at one table: PettingZoo's agent cycle over `game/`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, ClassVar, Literal

import numpy as np
from gymnasium import Space, spaces
from pettingzoo import AECEnv

from ..bots.checks import check_setting
from ..bots.encoding import Array, Encoder, Observation, agent_name, legal_by_number
from ..game import scoring
from ..game.actions import MEXICAN, Action, Draw, End, Play
from ..game.errors import InputError, phrase
from ..game.match import Match
from ..game.round import Round
from ..game.rules import Rules
from ..game.trains import OpenEnd, Train
from ..game.view import View
from ..words import Words, in_english, languages


class MexicanTrainEnv(AECEnv):  # type: ignore[misc]
    """Agents are `player_0`, `player_1`... by seat. One agent often acts several times in a row.

    `rules` holds changes to the preset, or is a whole `Rules`. An episode is one round, with an
    engine picked at random, or a match. The reward is minus the agent's points at the end of each
    round, or its share of the win at the end of the episode.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "mexican_train_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
        "render_fps": 1,
    }

    def __init__(
        self,
        players: int = 4,
        preset: str = "railyard",
        *,
        rules: Rules | Mapping[str, object] | None = None,
        episode: Literal["round", "match"] = "round",
        reward: Literal["points", "win"] = "points",
        render_mode: Literal["ansi", "human"] | None = None,
        language: str = "en",
    ) -> None:
        super().__init__()
        check_setting("language", language, *languages())
        check_setting("reward", reward, "points", "win")
        check_setting("render_mode", render_mode, "ansi", "human", None)
        self.encoder = Encoder(players, preset, rules=rules, episode=episode)
        self.rules = self.encoder.rules
        self.render_mode = render_mode
        self._players = self.encoder.players
        self.possible_agents = [agent_name(seat) for seat in range(self._players)]
        self._words = Words(language)
        self._whole_match = self.encoder.whole_match
        self._pays_points = reward == "points"
        self._chance = np.random.default_rng()
        self._rounds: list[Round] = []
        self._rounds_paid = 0
        self.action_spaces = {agent: action_space(self.encoder) for agent in self.possible_agents}
        self.observation_spaces = {agent: observation_space(self.encoder) for agent in self.possible_agents}

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal. For an episode of one round, `options={"round": 1}` picks which, from 1."""
        wanted = round_number(options or {}, self.encoder)
        if seed is not None:
            self._chance = np.random.default_rng(seed)
        self._rounds = []
        # With hands of one tile, an episode can be over before anyone has acted.
        while not self._rounds or self._rounds[-1].over:
            number = 1 if self._whole_match else wanted or self._chance.integers(self.rules.round_count) + 1
            self._rounds = [self._dealt(int(number) - 1)]
            self._deal_on()
        self._rounds_paid = 0
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._hand_over()

    def step(self, action: int | Action | None) -> None:
        """Take an action's number, or one of `view(agent).legal`. An illegal one changes nothing."""
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        self._rounds[-1] = self._rounds[-1].apply(self._as_action(action))
        self._deal_on()
        self._cumulative_rewards[agent] = 0.0
        self.rewards = dict(zip(self.agents, self._new_rewards(), strict=True))
        self._accumulate_rewards()
        if self._rounds[-1].over:
            self.terminations = dict.fromkeys(self.agents, True)
            totals = scoring.totals(self._sheet, self._players)
            for seat, name in enumerate(self.agents):
                self.infos[name] = {"points": totals[seat], "won": seat in self._winners}
        self._hand_over()

    def observe(self, agent: str) -> dict[str, Any]:
        return self.encoder.encode(self.view(agent))

    def render(self) -> str | None:
        """The table and the hand of the agent to act: printed in mode "human", else returned."""
        text = as_text(self.view(self.agent_selection), self._words)
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def view(self, agent: str) -> View:
        """What the agent may know, as a bot's `choose` takes it."""
        return self._rounds[-1].view(self.possible_agents.index(agent), self._sheet)

    def legal_actions(self) -> dict[int, Action]:
        """What each unmasked number means for the agent to act."""
        return legal_by_number(self.view(self.agent_selection))

    def parts(self, observation: Observation | Array) -> dict[str, Array]:
        """An observation, or its array, split into its named parts."""
        return self.encoder.parts(observation)

    def to_match(self) -> Match:
        """The episode so far, hidden tiles included, for `save` and `replay`."""
        if self._rounds[0].board.round_index:
            raise InputError("not_a_match")
        return replace(Match.new(self.possible_agents, self.rules), rounds=tuple(self._rounds))

    @property
    def _sheet(self) -> tuple[tuple[int, ...], ...]:
        return tuple(played.scores for played in self._rounds if played.scores is not None)

    @property
    def _winners(self) -> tuple[int, ...]:
        return scoring.leaders(self._sheet, self._players, self.rules) if self._rounds[-1].over else ()

    @property
    def _rounds_left(self) -> int:
        return self.rules.round_count - len(self._rounds) if self._whole_match else 0

    def _dealt(self, index: int) -> Round:
        tiles = list(self.rules.tiles)
        self._chance.shuffle(tiles)
        return Round.deal(self.rules, self._players, index, tiles)

    def _deal_on(self) -> None:
        while self._rounds[-1].over and self._rounds_left:
            self._rounds.append(self._dealt(len(self._rounds)))

    def _as_action(self, action: int | Action | None) -> Action:
        if isinstance(action, Play | Draw | End):
            return action
        if action is None:
            raise TypeError(in_english(phrase("error.action_is_none", agent=self.agent_selection)))
        return self.encoder.decode(action, self.view(self.agent_selection))

    def _new_rewards(self) -> list[float]:
        if not self._pays_points:
            winners = self._winners
            return [1 / len(winners) if seat in winners else 0.0 for seat in range(self._players)]
        unpaid = self._sheet[self._rounds_paid :]
        self._rounds_paid += len(unpaid)
        return [float(-points) for points in scoring.totals(unpaid, self._players)]

    def _hand_over(self) -> None:
        self.agent_selection: str = agent_name(self._rounds[-1].board.turn.seat)
        if self.render_mode == "human":
            self.render()


def round_number(options: Mapping[str, Any], encoder: Encoder) -> int | None:
    """The round that `options` ask for, from 1."""
    wanted = options.get("round")
    if wanted is None:
        return None
    check_setting("round", wanted, *range(1, 2 if encoder.whole_match else encoder.rules.round_count + 1))
    return int(wanted)


def action_space(encoder: Encoder) -> spaces.Space[Any]:
    return spaces.Discrete(encoder.action_count)


def observation_space(encoder: Encoder) -> spaces.Space[Any]:
    limits = encoder.layout.limits
    return spaces.Dict(
        observation=spaces.Box(np.zeros_like(limits), limits),
        action_mask=spaces.Box(0, 1, (encoder.action_count,), np.int8),
    )


def as_text(view: View, words: Words) -> str:
    lines = [words("env.round", round=view.board.round_index + 1, engine=view.engine, yard=view.yard_size)]
    lines += [_train(train, view, words) for train in view.trains]
    if view.turn is None:
        lines.append(words("env.over", totals=" ".join(map(str, view.totals))))
        return "\n".join(lines)
    if view.board.to_cover:
        lines.append(words("env.to_cover", double=view.board.to_cover[1]))
    lines.append(words("env.turn", agent=agent_name(view.turn), hand=" ".join(map(str, view.hand))))
    return "\n".join(lines)


def _train(train: Train, view: View, words: Words) -> str:
    if train.owner == MEXICAN:
        title = words("env.mexican")
    else:
        key = "env.train.marked" if train.marked else "env.train"
        title = words(key, agent=agent_name(train.owner), held=view.hand_sizes[train.owner])
    tiles = " ".join(str(play.tile) for play in train.plays) or words("env.empty")
    return f"{title:28} {tiles} | {words('env.ends', ends=[_end(end, words) for end in train.ends])}"


def _end(end: OpenEnd, words: Words) -> str:
    if end.reserved_for is None:
        return str(end.number)
    return words("env.reserved", number=end.number, agent=agent_name(end.reserved_for))
