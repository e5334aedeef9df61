"""The rules again, for Numba, behind named accessors. It holds no strategy.

Its modules load Numba. This one does so only when it is asked whether Numba is there.
"""

from functools import cache
from importlib import import_module
from importlib.util import find_spec

from ..game.errors import InputError


def has_numba() -> bool:
    """One that is installed but will not load, as on Windows with no Visual C++ runtime, counts as absent."""
    return find_spec("numba") is not None and _numba_loads()


@cache
def _numba_loads() -> bool:
    try:
        import_module("numba")
    except Exception:  # A missing DLL is an ImportError or an OSError, and a wrong NumPy may be anything.
        return False
    return True


def require_numba() -> None:
    if not has_numba():
        raise InputError("missing_numba")
