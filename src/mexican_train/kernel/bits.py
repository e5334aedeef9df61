"""Bit tricks behind names. No other file knows which bits hold what.

- A *mask* has a bit for each number, seat or train. The Mexican train comes after the seats' trains.
- A *tile* is its two numbers, in either order.
- An *end* is the tile that it is on, with the number that it shows second, and may be reserved.
- A *move* is `DRAW`, `END`, or a train, an end's place in that train, and the number left showing.
- A *set of tiles* is a mask for each number: the tile a-b is bit `b` of row `a`, and bit `a` of row `b`.
"""

from collections.abc import Callable, Iterator
from typing import Any, cast

import numpy as np
from numba import types
from numba.core import cgutils
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model
from numpy.typing import NDArray

from ..game.tiles import HIGHEST_NUMBER
from .jit import Ints, accessor, inlined


def _instruction(emit: Callable[[Any, Any, Any], Any]) -> Callable[[int], int]:
    def typed(_context: Any, mask: Any) -> Any:
        def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
            return emit(builder, args[0], context.get_constant(types.boolean, False))

        return types.int64(types.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


def _highest(builder: Any, mask: Any, is_never_zero: Any) -> Any:
    return builder.sub(mask.type(63), builder.ctlz(mask, is_never_zero))


count = _instruction(lambda builder, mask, _: builder.ctpop(mask))
lowest = _instruction(lambda builder, mask, flag: builder.cttz(mask, flag))
highest = _instruction(_highest)


class _Members(types.SimpleIteratorType):  # type: ignore[misc]
    """A loop over a mask, which points to the bits still to come. A generator would have to allocate."""


register_model(_Members)(
    lambda manager, kind: models.StructModel(manager, kind, [("left", types.EphemeralPointer(types.int64))])
)


def _begin_members(_context: Any, mask: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        left = cgutils.alloca_once_value(builder, args[0])
        return cgutils.make_anonymous_struct(builder, [left])

    return _Members("members", types.int64)(types.int64), generate


def _next_member(context: Any, builder: Any, _signature: Any, args: Any, result: Any) -> None:
    left = builder.extract_value(args[0], 0)
    mask = builder.load(left)
    goes_on = cgutils.is_not_null(builder, mask)
    result.set_valid(goes_on)
    with builder.if_then(goes_on):
        index = _highest(builder, mask, cgutils.true_bit)
        builder.store(builder.xor(mask, builder.shl(mask.type(1), index)), left)
        result.yield_(index)


lower_builtin("iternext", _Members)(iternext_impl(RefType.UNTRACKED)(_next_member))
members = cast(Callable[[int], Iterator[int]], intrinsic(_begin_members))
"""`for index in members(mask)` goes through a mask's bits, highest first."""


@accessor
def bit(index: int) -> int:
    return 1 << index


@accessor
def bit_if(wanted: int, index: int) -> int:
    """`bit(index)` if `wanted` is 1 or True, and else no bit, with no branch to mispredict."""
    return wanted << index


@accessor
def bits_below(index: int) -> int:
    return (1 << index) - 1


@accessor
def has(mask: int, index: int) -> int:
    return mask >> index & 1


@accessor
def without_lowest(mask: int) -> int:
    return mask & mask - 1


NUMBERS = HIGHEST_NUMBER + 1
TILE_CODES = NUMBERS * NUMBERS

NONE = -1
DRAW, END = -2, -3
_STEP = 0x9E3779B97F4A7C15
_RESERVED = TILE_CODES


# Masking a number that will be an index also spares Numba its check for a negative one.


@accessor
def tile_of(first: int, second: int) -> int:
    return first << 4 | second


@accessor
def first_number(tile: int) -> int:
    return tile >> 4 & 15


@accessor
def second_number(tile: int) -> int:
    """Also the number that an end shows."""
    return tile & 15


@accessor
def reserved(end: int) -> int:
    return end | _RESERVED


@accessor
def is_reserved(end: int) -> bool:
    return end >= _RESERVED


@accessor
def tile_under(end: int) -> int:
    return end & ~_RESERVED


@accessor
def shown_by(end: int) -> int:
    """The number on an end, as a bit that also says whether it is reserved. Join several with `|`."""
    return 1 << (end & 15 | end >> 4 & 16)


@inlined
def free_and_reserved(shown: int) -> tuple[int, int]:
    """The numbers on the unreserved ends, and on the reserved ones, from what `shown_by` gave."""
    return shown & 0xFFFF, shown >> 16


@accessor
def move_of(train: int, place: int, number: int) -> int:
    return train << 9 | place << 4 | number


@inlined
def parts_of(move: int) -> tuple[int, int, int]:
    """The train, the place and the number of a move that lays a tile."""
    return move >> 9 & 15, move >> 4 & 31, move & 15


@inlined
def add_tile(tiles: Ints, one: int, other: int) -> None:
    tiles[one] |= 1 << other
    tiles[other] |= 1 << one


@inlined
def remove_tile(tiles: Ints, one: int, other: int) -> None:
    tiles[one] &= ~(1 << other)
    tiles[other] &= ~(1 << one)


Chances = NDArray[np.uint64]
"""The states of some random generators."""


@inlined
def below(chances: Chances, which: int, bound: int) -> int:
    """A number from 0 to `bound` - 1, from the generator `which`. It is SplitMix64, as in `bots.chance`."""
    chances[which] += np.uint64(_STEP)
    return _scaled(chances[which], bound)


@inlined
def shuffle(chances: Chances, which: int, items: Ints, size: int, swaps: Ints) -> None:
    """As `Chance.shuffle`, on the first `size` items. Drawing the numbers first lets that loop vectorise."""
    start = chances[which]
    for at in range(size):
        swaps[at] = _scaled(start + np.uint64(size - at) * np.uint64(_STEP), at + 1)
    chances[which] = start + np.uint64(size - 1) * np.uint64(_STEP)
    for at in range(size - 1, 0, -1):
        other = swaps[at]
        items[at], items[other] = items[other], items[at]


@inlined
def _scaled(value: Any, bound: int) -> int:
    """The number below `bound` that a state of the generator gives."""
    value = (value ^ (value >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ (value >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    value ^= value >> np.uint64(31)
    drawn: Any = np.int64(value >> np.uint64(32))
    scaled: int = drawn * bound >> 32
    return scaled


@accessor
def mixed(key: int, value: int) -> int:
    """A hash of `value` and of all that `key` is a hash of."""
    return (key ^ key >> 29 ^ value) * 0x2545F4914F6CDD1D


@accessor
def slot_of(key: int, slots: int) -> int:
    """A place for a hash among a power of two of `slots`, from its high bits, which are the best."""
    return key >> 40 & slots - 1
