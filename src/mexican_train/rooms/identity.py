"""Identifiers: tokens, their stored hashes ("keys"), game codes, and the ids that survive an export."""

import base64
import hashlib
import json
import random
import re
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

MAX_MARKS = 50


def new_token(entropy: random.Random) -> str:
    return base64.urlsafe_b64encode(entropy.randbytes(24)).decode()


def key_of(token: str) -> str:
    # 192 random bits cannot be searched, so a fast, unsalted hash is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def new_code(entropy: random.Random) -> str:
    """Six digits: the one alphabet that is said and typed alike in every language."""
    return str(entropy.randrange(100_000, 1_000_000))


def tidy_code(text: str) -> str:
    return re.sub(r"[\s.,-]", "", unicodedata.normalize("NFKC", text[:40]))


class Mark(NamedTuple):
    """Identifies one state of one copy of a game."""

    copy: str
    version: int
    digest: str
    """A hash of what people did. The version also counts other changes, such as a new token."""


@dataclass(frozen=True)
class Identity:
    id: str = ""
    """The same in every copy. Games saved by releases 1.0 and 1.1 have none: see `old_id`."""
    copy: str = ""
    """New at each import, since versions can be compared only within one copy."""
    trail: tuple[Mark, ...] = ()
    """The states in which it was imported, the latest last."""

    def marks(self, version: int, digest: str) -> tuple[Mark, ...]:
        """The trail, ending in the state that the game is in now."""
        if self.trail and self.trail[-1].digest == digest:
            return self.trail
        return (*self.trail, Mark(self.copy, version, digest))


def old_id(kind: str, code: str) -> str:
    """The id of a game saved without one, made from what its store, exports and seasons all know.

    Two servers may have used one code, so games with such an id are the same only if they are also alike.
    """
    return f"{kind}-{code}"


def is_old(game_id: str) -> bool:
    return "-" in game_id


def first_id(game_id: str) -> str:
    """The `old_id` in an id that may be a `second_id`."""
    return "-".join(game_id.split("-")[:2])


def second_id(game_id: str, names: Iterable[str]) -> str:
    """An id for a game whose `old_id` already belongs to another game."""
    return f"{first_id(game_id)}-{digest_of(sorted(names))}"


def share_players(names: Collection[str], others: Collection[str]) -> bool:
    """Two names in common are enough, since players may have joined or been renamed."""
    return len({*names} & {*others}) >= max(1, min(2, max(len(names), len(others))))


def leads_to(earlier: Sequence[Mark], later: Sequence[Mark]) -> bool:
    """Whether the game with the `later` marks has been in the state in which the `earlier` end."""
    last = earlier[-1]
    return any(
        it.digest == last.digest or (it.copy == last.copy and it.version >= last.version) for it in later
    )


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]
