"""Reading a night's pads. Pads never notify their night, so a kill cannot leave the two out of step."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from ..errors import Damaged
from ..names import look_alike
from ..pad.room import PadRoom
from ..pad.state import Pad
from ..services import Saved, Store
from .state import MAX_PEOPLE, Night, Person


class StoredPad(NamedTuple):
    saved: Saved
    pad: Pad


Pads = Mapping[str, StoredPad]
"""By id. A pad that is deleted or damaged is left out."""


def saved_pads(night: Night, store: Store) -> dict[str, Saved]:
    found = {}
    for pad_id, code in store.codes_by_id([table.pad for _, table in night.seatings()]).items():
        if saved := _saved_pad(code, store):
            found[pad_id] = saved
    return found


def read_pads(night: Night, store: Store, known: Pads | None = None) -> Pads:
    """Those that are `known` are not searched for, and are parsed only if they have changed."""
    known, pads = known or {}, {}
    ids = [table.pad for _, table in night.seatings()]
    codes = {pad_id: it.saved.code for pad_id, it in known.items()}
    if unknown := [pad_id for pad_id in ids if pad_id not in codes]:
        codes |= store.codes_by_id(unknown)
    for pad_id in ids:
        if not (pad_id in codes and (saved := _saved_pad(codes[pad_id], store))):
            continue
        with suppress(ValueError):
            unchanged = pad_id in known and known[pad_id].saved == saved
            pad = known[pad_id].pad if unchanged else PadRoom.read(saved.state)
            if pad.identity.id == pad_id:
                pads[pad_id] = StoredPad(saved, pad)
    return pads


def own_pads(night: Night, pads: Pads) -> Pads:
    """Those that the night may change. Anyone can write a file in which a night names another's pad."""
    return {
        table.pad: pads[table.pad]
        for sitting, table in night.seatings()
        if table.pad in pads and night.pad_key(sitting, table) in pads[table.pad].pad.keys
    }


def with_latecomers(night: Night, pads: Pads) -> Night:
    """The night with everyone whom a table has added to its own pad. It is for reading, not for saving."""
    people, sittings = list(night.people), []
    for sitting in night.sittings:
        seated, tables = {name for table in sitting.tables for name in table.names}, []
        for table in sitting.tables:
            names = list(table.names)
            for typed in pads[table.pad].pad.names[len(names) :] if table.pad in pads else ():
                name = next((it.name for it in people if look_alike(it.name, typed)), None)
                if name is None and len(people) < MAX_PEOPLE:
                    people.append(Person(name := typed))
                # An empty name keeps the seat's place, and counts for nobody.
                names.append(name if name and name not in seated else "")
                seated.add(names[-1])
            tables.append(replace(table, names=tuple(names)))
        sittings.append(replace(sitting, tables=tuple(tables)))
    return replace(night, people=tuple(people), sittings=tuple(sittings))


def _saved_pad(code: str, store: Store) -> Saved | None:
    with suppress(Damaged):
        if (saved := store.game(code)) and saved.kind == PadRoom.kind:
            return saved
    return None
