"""What every kind of game shares, as it is checked and compared."""

import re
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from ..identity import MARKS_KEPT, Identity

State = TypeVar("State")

LAST_DATE = 2**33
MOST = 10**9
"""Of any count or score, so that a browser and a database can hold it exactly."""


class Copy(NamedTuple, Generic[State]):
    """A game as a file holds it: its state, and a table's rounds as JSON."""

    state: State
    rounds: Sequence[str]


def require(holds: bool) -> None:
    if not holds:
        raise ValueError("no game could have come to this")


def check_id(text: str) -> None:
    require(bool(re.fullmatch(r"[a-z0-9-]{0,100}", text)))


def check_identity(identity: Identity) -> None:
    require(len(identity.trail) <= MARKS_KEPT and all(0 <= mark.version < MOST for mark in identity.trail))
    for text in (
        identity.id,
        identity.copy,
        *(it for mark in identity.trail for it in (mark.copy, mark.digest)),
    ):
        check_id(text)
