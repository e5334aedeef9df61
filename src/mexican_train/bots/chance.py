"""Seeded chance that is simple enough for the kernel to repeat exactly: SplitMix64."""

import operator
from typing import Any

_MASK = (1 << 64) - 1
_STEP = 0x9E3779B97F4A7C15


class Chance:
    """A random generator whose output depends on the seed alone, on any platform or Python version."""

    def __init__(self, seed: int) -> None:
        self._state = operator.index(seed) & _MASK

    def next(self) -> int:
        """The next 64 bits."""
        value: int = nth_output(self._state, 1)
        self._state = (self._state + _STEP) & _MASK
        return value

    def below(self, bound: int) -> int:
        """A number from 0 to `bound` - 1. For a bound of a few hundred, the bias is under 1 in 10^7."""
        return ((self.next() >> 32) * bound) >> 32

    def shuffle(self, items: list[Any], /) -> None:
        for index in range(len(items) - 1, 0, -1):
            other = self.below(index + 1)
            items[index], items[other] = items[other], items[index]


def nth_output(seed: Any, count: Any) -> Any:
    """What `Chance(seed).next()` gives at its call number `count`. Either may be an array of uint64."""
    value = (seed + count * _STEP) & _MASK
    value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
    value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK
    return value ^ (value >> 31)


def derive_seed(seed: int, *labels: int) -> int:
    """An independent 64-bit seed for each list of labels, such as a match and a round."""
    seed = Chance(seed).next()
    for label in labels:
        seed = Chance(seed ^ (operator.index(label) & _MASK)).next()
    return seed
