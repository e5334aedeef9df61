"""Many tables at once: Gymnasium's `VectorEnv` over the kernel."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from gymnasium.error import ClosedEnvironmentError, ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ..bots import built_in_name, fast
from ..bots.checks import check_setting, checked_count
from ..bots.encoding import Encoder, Observation, masked
from ..bots.fast.players import new_planners
from ..game.errors import InputError, phrase, quoted
from ..game.rules import Rules
from ..game.typed import plain
from ..kernel.bits import NONE
from ..words import in_english
from .aec import action_space, observation_space, round_number
from .observations import observe, starts_of
from .tables import SELF, Outcome, choose, new_tables, play

MAX_TABLES = 65_536

Flags = NDArray[np.bool_]
Infos = dict[str, Any]


class MexicanTrainVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """At each table, a step is one action of the agent and all that the others do until its next.

    `opponents` is one bot's name, or a name for each other seat, clockwise from the agent. With the name
    "self" the learner plays that seat too, and the infos say which `seat` is to act and give all seats'
    `rewards`. A `seat` of None is picked at random for each episode. `skip_forced` makes the moves that have
    no alternative. The other settings are those of `MexicanTrainEnv`. Every array handed out is new.
    """

    def __init__(
        self,
        num_envs: int,
        players: int = 4,
        preset: str = "railyard",
        opponents: str | Sequence[str] = "greedy",
        *,
        rules: Rules | Mapping[str, object] | None = None,
        episode: Literal["round", "match"] = "round",
        reward: Literal["points", "win"] = "points",
        seat: int | None = 0,
        skip_forced: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = checked_count("num_envs", num_envs, MAX_TABLES)
        self.encoder = Encoder(players, preset, rules=rules, episode=episode)
        self.rules = self.encoder.rules
        bots = _checked_opponents(opponents, self.encoder.players - 1)
        check_setting("reward", reward, "points", "win")
        check_setting("seat", seat, *range(self.encoder.players), None)
        check_setting("skip_forced", skip_forced, False, True)
        self._self_play = SELF in bots
        self.autoreset_mode = _checked_autoreset_mode(autoreset_mode)
        self.metadata = {"autoreset_mode": self.autoreset_mode, "render_modes": []}

        self.single_action_space = action_space(self.encoder)
        self.single_observation_space = observation_space(self.encoder)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

        self._tables = new_tables(self.num_envs, self.encoder, bots, seat, reward == "points", skip_forced)
        self._starts = starts_of(self.encoder.layout)
        self._planners = new_planners() if "planner" in bots else None
        # For each table, a generator for each seat and then the dealer's.
        shape = self.num_envs, self.encoder.players + 1
        self._chances = np.random.default_rng().integers(2**64, size=shape, dtype=np.uint64)
        self._nowhere = np.zeros(self.num_envs, np.bool_)
        self._was_reset = False

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[Observation, Infos]:
        """Deal. Table `i` takes `seed + i`, or its own from a list. Options: `round` and `reset_mask`."""
        options = options or {}
        self._check_usable(needs_reset="reset_mask" in options)
        seeds = _checked_seeds(seed, self.num_envs)
        dealing = _checked_reset_mask(options.get("reset_mask", ~self._nowhere), self.num_envs)
        number = round_number(options, self.encoder)
        super().reset(seed=seeds[0])
        for which, own in enumerate(seeds):
            if own is not None and dealing[which]:
                generators = self._chances.shape[1]
                self._chances[which] = np.random.SeedSequence(own).generate_state(generators, np.uint64)
        self._play(self._nowhere, dealing, NONE if number is None else number - 1)
        self._was_reset = True
        infos = self._for_every_table(seat=self._tables["agent"].copy()) if self._self_play else {}
        return self._observe(self._tables), infos

    def step(self, actions: ArrayLike) -> tuple[Observation, NDArray[np.float64], Flags, Flags, Infos]:
        """Take an action's number for each table. If any is masked, no table changes."""
        self._check_usable(needs_reset=True)
        over = self._tables["choices"] == 0
        if self.autoreset_mode is AutoresetMode.DISABLED and over.any():
            raise ResetNeeded(in_english(phrase("error.episode_over", table=int(over.argmax()))))
        self._choose(_checked_actions(actions, self.num_envs))
        rewards, ended, seat_rewards, points, won = self._play(~over, over)
        if not self._self_play:
            points, won = points[:, 0], won[:, 0]
        infos = {"points": points, "_points": ended.copy(), "won": won, "_won": ended.copy()}
        if self.autoreset_mode is AutoresetMode.SAME_STEP:
            infos = self._as_final(infos, ended) if ended.any() else {}
            self._play(self._nowhere, ended)
        if self._self_play:
            infos |= self._for_every_table(seat=self._tables["agent"].copy(), rewards=seat_rewards)
        return self._observe(self._tables), rewards, ended, self._nowhere.copy(), infos

    def _for_every_table(self, **infos: NDArray[Any]) -> Infos:
        """With the masks that Gymnasium expects."""
        return infos | {f"_{name}": ~self._nowhere for name in infos}

    def _check_usable(self, needs_reset: bool) -> None:
        if self.closed:
            raise ClosedEnvironmentError(in_english(phrase("error.environment_closed")))
        if needs_reset and not self._was_reset:
            raise ResetNeeded(in_english(phrase("error.reset_first")))

    def _choose(self, numbers: NDArray[np.int64]) -> None:
        which = choose(self._tables, numbers)
        if which != NONE:
            table = self._tables[which]
            legal = sorted(set(table["numbers"][: table["choices"]].tolist()))
            raise masked(int(numbers[which]), phrase("env.agent_at", table=which), legal, table=which)

    def _play(self, moving: Flags, dealing: Flags, round_index: int = NONE) -> Outcome:
        outcome = Outcome.of_nothing(self.num_envs, self.encoder.players if self._self_play else 1)
        play(self._tables, self._chances, self._planners, moving, dealing, round_index, *outcome)
        return outcome

    def _observe(self, tables: NDArray[Any]) -> Observation:
        observations = np.zeros((len(tables), self.encoder.observation_size), np.float32)
        masks = np.zeros((len(tables), self.encoder.action_count), np.int8)
        observe(tables, self._starts, observations, masks)
        return {"observation": observations, "action_mask": masks}

    def _as_final(self, infos: Infos, ended: Flags) -> Infos:
        """How Gymnasium reports episodes that the same step has replaced."""
        last, final = self._observe(self._tables[ended]), np.full(self.num_envs, None, object)
        for row, which in enumerate(np.flatnonzero(ended)):
            final[which] = {key: batch[row] for key, batch in last.items()}
        return {
            "final_obs": final,
            "_final_obs": ended.copy(),
            "final_info": infos,
            "_final_info": ended.copy(),
        }


def _checked_opponents(given: Any, count: int) -> list[str]:
    """A built-in name, or `SELF`, for each of `count` seats."""
    listed = given.split(",") if isinstance(given, str) else given if _is_list(given) else [given]
    if len(listed) not in (1, count):
        raise InputError("opponent_count", given=len(listed), count=count)
    return [_opponent(bot) for bot in listed] * (count // len(listed))


def _opponent(bot: object) -> str:
    if isinstance(bot, str) and bot.strip().lower() == SELF:
        return SELF
    try:
        name = built_in_name(bot) if isinstance(bot, str) else None
    except InputError:
        name = None
    if name is None or name not in fast.BOTS:
        raise InputError("slow_opponent", bot=quoted(bot), bots=[*fast.BOTS, SELF])
    return name


def _checked_autoreset_mode(given: AutoresetMode | str) -> AutoresetMode:
    name = given.value if isinstance(given, AutoresetMode) else given
    check_setting("autoreset_mode", name, *(mode.value for mode in AutoresetMode))
    return AutoresetMode(name)


def _checked_seeds(given: Any, count: int) -> Sequence[int | None]:
    """A seed or None for each table."""
    if given is None:
        return [None] * count
    if _is_seed(first := plain(given)):
        return range(first, first + count)
    if _is_list(given) and len(given) == count:
        listed = [plain(seed) for seed in given]
        if all(seed is None or _is_seed(seed) for seed in listed):
            return listed
    raise InputError("bad_table_seeds", value=quoted(given), count=count)


def _checked_actions(given: Any, count: int) -> NDArray[np.int64]:
    return _one_a_table(given, count, "iu", "error.bad_actions").astype(np.int64)


def _checked_reset_mask(given: Any, count: int) -> NDArray[np.bool_]:
    return _one_a_table(given, count, "b", "error.bad_reset_mask").copy()


def _one_a_table(given: Any, count: int, kinds: str, complaint: str) -> NDArray[Any]:
    try:
        array = np.asarray(given)
    except ValueError:
        array = np.asarray(given, object)
    if array.shape != (count,) or array.dtype.kind not in kinds:
        message = phrase(complaint, count=count, shape=str(array.shape), dtype=str(array.dtype))
        raise InputError("bad_array", message)
    return array


def _is_seed(value: object) -> bool:
    return isinstance(value, int) and value >= 0


def _is_list(value: object) -> bool:
    return isinstance(value, list | tuple | range) or getattr(value, "ndim", 0) == 1
