"""The state of a club night. It holds no scores: those are on its pads.

Its field names are stored, so renaming one takes a migration.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ..errors import Invalid
from ..identity import Identity, key_of
from ..pad.state import PadRules

MAX_PEOPLE = 200
MAX_TABLES = MAX_PEOPLE // 2
MAX_TABLE_SIZE = 10
MAX_SITTINGS = 20
MAX_ROUNDS = 40
MAX_MINUTES = 240

Movement = Literal["mix", "standing", "ladder"]
"""How people move between sittings. On the ladder, each table's lowest scores move up a table."""


@dataclass(frozen=True)
class Person:
    name: str
    present: bool = True
    """They get a seat at the next sitting."""
    table: int | None = None
    """The table at which they are kept."""
    partner: str | None = None
    """Whom they are kept with. The partner names them too."""


@dataclass(frozen=True)
class Plan:
    table_size: int = 4
    rounds: int = 3
    """In one sitting."""
    movement: Movement = "mix"
    minutes: int = 0
    """On the hall's timer, or 0 for no timer."""


@dataclass(frozen=True)
class Seating:
    """One table in one sitting."""

    number: int
    names: tuple[str, ...]
    """In the order of its pad's seats."""
    pad: str
    """The pad's `Identity.id`, which outlasts an export as its code does not."""


@dataclass(frozen=True)
class Sitting:
    id: str
    """That of the command which drew it, so that the same command draws no second one."""
    first_round: int
    """Its place in the night's order of engines."""
    rounds: int
    tables: tuple[Seating, ...]
    final: bool = False


@dataclass(frozen=True)
class Timer:
    seconds: int
    since: int | None
    """When it had `seconds` left, by the calendar, so that it outlasts a restart. None while it is paused."""

    def left(self, now: float) -> int:
        return self.seconds if self.since is None else max(0, self.seconds - max(0, int(now) - self.since))


@dataclass(frozen=True)
class Night:
    title: str
    rules: PadRules
    keys: tuple[str, ...]
    """The keys of the organiser's links. The night's other tokens are derived from the first."""
    people: tuple[Person, ...] = ()
    plan: Plan = Plan()
    out_bonus: int = 0
    sittings: tuple[Sitting, ...] = ()
    timer: Timer | None = None
    finished: bool = False
    version: int = 0
    identity: Identity = field(default_factory=Identity)
    date: str = ""
    """As 2026-03-31. If it is empty, the night was played on the day when it was made."""

    @property
    def current(self) -> Sitting | None:
        return self.sittings[-1] if self.sittings else None

    def seatings(self) -> Iterator[tuple[Sitting, Seating]]:
        return ((sitting, table) for sitting in self.sittings for table in sitting.tables)

    def person(self, name: str) -> Person:
        for person in self.people:
            if person.name == name:
                return person
        raise Invalid("not_at_night", name=name)

    def table_token(self, number: int) -> str:
        """In a table's QR code, which stays the same all night. It is exchanged for a `pad_token`."""
        return self._derived(f"table {number}")

    def pad_token(self, sitting_id: str, number: int) -> str:
        """Writes on one pad."""
        return self._derived(f"pad {number} {sitting_id}")

    def pad_key(self, sitting: Sitting, table: Seating) -> str:
        return key_of(self.pad_token(sitting.id, table.number))

    @property
    def reader_token(self) -> str:
        """Allows nothing more than the code does, but puts the night among a player's own games."""
        return self._derived("reader")

    def knows(self, key: str) -> bool:
        return key in self.keys or key == key_of(self.reader_token)

    def _derived(self, purpose: str) -> str:
        return key_of(f"{self.keys[0]} {purpose}")[:32]
