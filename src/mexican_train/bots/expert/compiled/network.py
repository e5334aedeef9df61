"""A small network, fitted to self-play, that predicts a seat's points less the mean of its rivals'.

It is most exact on the differences between the positions that one decision leads to.
"""

from collections.abc import Callable
from typing import Annotated, Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from ....kernel.bits import NUMBERS, bit
from ....kernel.jit import Floats, Ints, compiled
from ....kernel.state import RoundState, score
from .inputs import INPUTS, Inputs, describe
from .plans import Plans

WIDE, NARROW = 64, 32


class Network:
    """Three layers of weights, each with its bias as the last row, and scratch space to run them."""

    first: Annotated[Floats, np.float32, INPUTS + 1, WIDE]
    second: Annotated[Floats, np.float32, WIDE + 1, NARROW]
    third: Annotated[Floats, np.float32, NARROW]

    inputs: Inputs
    wide: Annotated[Floats, np.float32, WIDE]
    narrow: Annotated[Floats, np.float32, NARROW]
    unseen: Annotated[Ints, np.int64, NUMBERS]
    misses: Annotated[Floats, np.float64, NUMBERS]


def _layer(_context: Any, inputs: Any, weights: Any, outputs: Any) -> Any:
    height, (width,) = (
        inputs.size // 4 if isinstance(inputs, types.Record) else inputs.shape[0],
        outputs.shape,
    )
    if weights.shape != (height + 1, width):
        return None
    row = ir.VectorType(ir.FloatType(), width)
    zeros, first_lane = row(None), ir.VectorType(ir.IntType(32), width)(None)

    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        source, matrix, target = (
            builder.bitcast(value, ir.FloatType().as_pointer())
            if isinstance(kind, types.Record)
            else context.make_array(kind)(context, builder, value).data
            for kind, value in zip(signature.args, args, strict=True)
        )
        rows, size = builder.bitcast(matrix, row.as_pointer()), context.get_constant(types.intp, height)
        total = cgutils.alloca_once_value(builder, builder.load(builder.gep(rows, [size]), align=4))
        with cgutils.for_range(builder, size) as loop:
            value = builder.load(builder.gep(source, [loop.index]))
            spread = builder.insert_element(zeros, value, ir.IntType(32)(0))
            spread = builder.shuffle_vector(spread, zeros, first_lane)
            term = builder.fmul(spread, builder.load(builder.gep(rows, [loop.index]), align=4))
            builder.store(builder.fadd(builder.load(total), term), total)
        sums = builder.load(total)
        positive = builder.select(builder.fcmp_ordered(">", sums, zeros), sums, zeros)
        builder.store(positive, builder.bitcast(target, row.as_pointer()), align=4)
        return context.get_dummy_value()

    return types.none(inputs, weights, outputs), generate


run_layer = cast(Callable[[Any, Floats, Floats], None], intrinsic(_layer))
"""`run_layer(inputs, weights, outputs)`, for float32 fields of structures, with a power of two of outputs.

`inputs` may be a whole structure of floats. The last row of `weights` is the bias,
and outputs below zero become zero. It is written as vector instructions because Numba unrolls loops
this short, and leaves them scalar.
"""


@compiled
def predict_cost(state: RoundState, seat: int, plans: Plans, network: Network) -> float:
    plans.work += 90
    if state.gone_out & ~bit(seat):
        # The lap's last turns: what is left in the hand now is what it scores.
        return float(score(state, seat))
    describe(state, seat, plans, network.inputs, network.unseen, network.misses)
    run_layer(network.inputs, network.first, network.wide)
    run_layer(network.wide, network.second, network.narrow)
    cost = 0.0
    for unit in range(NARROW):
        cost += network.narrow[unit] * network.third[unit]
    return cost
