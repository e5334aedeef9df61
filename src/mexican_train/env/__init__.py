"""Mexican Train for PettingZoo and Gymnasium. The names in `__all__` are public."""

from collections.abc import Sequence
from typing import Any

from ..game.errors import phrase
from ..kernel import require_numba
from ..words import in_english

try:
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ImportError as error:
    raise ImportError(in_english(phrase("error.needs_pettingzoo"))) from error

from .aec import MexicanTrainEnv

__all__ = ["MexicanTrainEnv", "env", "vector_env"]


def env(players: int = 4, preset: str = "railyard", **settings: Any) -> Any:
    """A `MexicanTrainEnv`, which takes the same arguments, in PettingZoo's check of call order."""
    return OrderEnforcingWrapper(MexicanTrainEnv(players, preset, **settings))


def vector_env(
    num_envs: int,
    players: int = 4,
    preset: str = "railyard",
    opponents: str | Sequence[str] = "greedy",
    **settings: Any,
) -> Any:
    """A Gymnasium `VectorEnv` of `num_envs` tables, played by the kernel.

    The settings are `rules`, `episode` and `reward`, as for `env`, and `seat`, `skip_forced` and
    `autoreset_mode`.
    """
    require_numba()
    from .vector import MexicanTrainVectorEnv

    return MexicanTrainVectorEnv(num_envs, players, preset, opponents, **settings)
