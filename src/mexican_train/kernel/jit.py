"""How the kernel is compiled and cached, and the flat structures that it works on."""

import functools
import hashlib
import pickle
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast, get_type_hints

import numpy as np
from numba import njit, types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, register_jitable, type_callable
from numpy.typing import NDArray

P = ParamSpec("P")
R = TypeVar("R")

# Without Numba's runtime nothing counts references, and code that allocates does not compile.
_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CACHE_FAULTS = (OSError, EOFError, pickle.UnpicklingError)

_compiled: list[Callable[..., Any]] = []


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """A function for other compiled code to call."""
    _compiled.append(function)
    # Left unsaid, it would follow an inlined caller, and large functions would be copied into one another.
    return cast(Callable[P, R], register_jitable(forceinline=False, **_OPTIONS)(function))


def inlined(function: Callable[P, R]) -> Callable[P, R]:
    """The same, for a function that must cost no call. Python can call it too, if it uses no intrinsic."""
    _compiled.append(function)
    return cast(Callable[P, R], register_jitable(forceinline=True, **_OPTIONS)(function))


def accessor(function: Callable[P, R]) -> Callable[P, R]:
    """An inlined function of integers alone, compiled once and not for each width that callers pass."""
    result = types.boolean if function.__annotations__["return"] is bool else types.int64
    signature = result(*[types.int64] * function.__code__.co_argcount)
    # Numba names the arguments of a call after those of its typer.
    type_callable(function)(lambda _context: functools.wraps(function)(lambda *_args: signature))
    lower_builtin(function, *signature.args)(
        lambda context, builder, _signature, args: context.compile_internal(
            builder, function, signature, args
        )
    )
    _compiled.append(function)
    return function


def entry_point(function: Callable[P, R]) -> Callable[P, R]:
    """A function for Python to call: compiled on first use, cached on disk, run without the GIL.

    The cache is beside the source or else in the user's cache folder. A damaged one is replaced,
    and one that cannot be written costs only time.
    """
    # Numba watches just the function's own file, but names its cache after the function.
    function.__qualname__ += f"_{_source_digest(function)}"
    build = functools.partial(njit, function, nogil=True, **_OPTIONS)
    try:
        native: Any = build(cache=True)
    except RuntimeError:
        native = build()

    @functools.wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        nonlocal native
        try:
            return cast(R, native(*args, **kwargs))
        except _CACHE_FAULTS:
            try:
                if not native.signatures:
                    native.recompile()  # With nothing compiled yet, this only empties the cache.
                return cast(R, native(*args, **kwargs))
            except _CACHE_FAULTS:
                native = build()
                return cast(R, native(*args, **kwargs))

    return call


def _copy(_context: Any, target: Any, source: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cgutils.raw_memcpy(builder, args[0], args[1], context.get_constant(types.intp, target.size), 1)
        return context.get_dummy_value()

    return types.none(target, source), generate


def _clear(_context: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        cgutils.memset(builder, args[0], context.get_constant(types.intp, target.size), 0)
        return context.get_dummy_value()

    return types.none(target), generate


copy_struct = cast(Callable[[Any, Any], None], intrinsic(_copy))
"""`copy_struct(target, source)`. An assignment would compile to a load and a store for each byte."""
clear_struct = cast(Callable[[Any], None], intrinsic(_clear))


def _source_digest(function: Callable[..., Any]) -> str:
    """Of the kernel, and of all within any folder that the module of `function` takes compiled code from."""
    called = (value for value in function.__globals__.values() if any(value is one for one in _compiled))
    folders = {Path(__file__).parent, *(Path(value.__code__.co_filename).parent for value in called)}
    sources = sorted(path for folder in folders for path in folder.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


Ints = Any
"""An array of integers. Compiled code sees its items as plain integers."""
Floats = Any
Structs = NDArray[Any]


def structs(layout: type, count: int = 1) -> Structs:
    """Zeroed structures with the fields that the class `layout` declares, in that order.

    A field is an `int` (64 bits), a `float` (32), another such class, or `Annotated[Ints, dtype, *shape]`,
    where the `dtype` may be such a class too.
    """
    return np.zeros(count, _dtype(layout))


@cache
def _dtype(layout: Any) -> np.dtype[Any]:
    if layout in (int, float):
        return np.dtype(np.int64 if layout is int else np.float32)
    if hasattr(layout, "__metadata__"):
        item, *shape = layout.__metadata__
        return np.dtype((item if issubclass(item, np.generic) else _dtype(item), tuple(shape)))
    fields = get_type_hints(layout, include_extras=True)
    return np.dtype([(name, _dtype(hint)) for name, hint in fields.items()], align=True)
