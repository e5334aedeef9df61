"""The part of a table's view that says who sits where. It holds no tiles."""

from collections.abc import Collection
from typing import NamedTuple, NotRequired

from typing_extensions import TypedDict

from . import consent, history
from .company import length
from .state import Level, NoticeKind, PlayerKind, Seat, Table, Visitor


class Presence(NamedTuple):
    present: tuple[bool, ...]
    claimed_in_use: frozenset[int]
    """The ids of the seats that are asked for while their players are connected."""


class PlayerView(TypedDict):
    name: str
    kind: PlayerKind


class SpellView(PlayerView):
    rounds: list[int]
    """The finished rounds that they played, or played a part of."""
    stood_in: tuple[int, ...]
    ended_at: tuple[int, ...] | None
    """The round, and how many of its actions had been made. None for the present player."""
    known: bool


class LengthChangeView(TypedDict):
    after: int
    was: int
    rounds: int
    by: str


class SeatView(TypedDict):
    id: int
    name: str
    bot: Level | None
    stand_in: Level | None
    played_by: Level | None
    program: bool
    present: bool
    timed_out: bool
    since: int | None
    spells: list[SpellView]
    title: list[PlayerView]
    """Whom the result names."""


class ClaimView(TypedDict):
    id: int
    seat: int
    in_use: bool
    newcomer: str | None
    agreed: list[int]
    """The seats that have agreed. If there are any, it is granted at the next deal."""


class VisitorView(TypedDict):
    id: int
    name: str


class LengthsView(TypedDict):
    least: int
    most: int


class NoticeView(TypedDict):
    id: int
    kind: NoticeKind
    name: str
    by: str | None
    seconded_by: str | None
    round: int | None
    step: int
    rounds: int | None


class SeatingView(TypedDict):
    size: int
    host: int
    first_host: int
    seats: list[SeatView]
    claims: list[ClaimView]
    notices: list[NoticeView]
    rematch: str | None
    turn_seconds: int
    knock: bool
    knocks: list[VisitorView]
    guests: list[VisitorView]
    lengths: LengthsView | None
    length_changes: list[LengthChangeView]
    is_rematch: bool


class OwnSeatView(TypedDict):
    seat: int | None
    claiming: bool
    claim: int | None
    seconds_left: NotRequired[float]


def seating(table: Table, presence: Presence, host: int) -> SeatingView:
    lengths = length.bounds(table)
    return {
        "size": table.size,
        "host": host,
        "first_host": table.index_of(table.host_id),
        "seats": [
            {
                "id": seat.id,
                "name": seat.name,
                "bot": seat.bot,
                "stand_in": seat.stand_in,
                "played_by": seat.played_by,
                "program": seat.program,
                "present": here,
                "timed_out": seat.late_for is not None,
                "since": seat.since,
                "spells": _spell_views(seat, len(table.sheet)),
                "title": title_view(seat, len(table.sheet)),
            }
            for seat, here in zip(table.seats, presence.present, strict=True)
        ],
        "claims": claim_views(table, presence.claimed_in_use),
        "notices": [
            {
                "id": it.id,
                "kind": it.kind,
                "name": it.name,
                "by": it.by,
                "seconded_by": it.seconded_by,
                "round": it.round,
                "step": it.step,
                "rounds": it.rounds,
            }
            for it in table.notices
        ],
        "rematch": table.rematch,
        "turn_seconds": table.turn_seconds,
        "knock": table.knock,
        "knocks": _visitor_views(table.knocks),
        "guests": _visitor_views(table.guests if table.knock else ()),
        "lengths": {"least": lengths[0], "most": lengths[1]} if lengths else None,
        "length_changes": [
            {"after": it.after, "was": it.was, "rounds": it.rounds, "by": it.by}
            for it in table.length_changes
        ],
        "is_rematch": table.rematch_of is not None,
    }


def title_view(seat: Seat, rounds: int) -> list[PlayerView]:
    return [{"name": name, "kind": kind} for name, kind in history.title(seat, rounds)]


def _spell_views(seat: Seat, rounds: int) -> list[SpellView]:
    spells = history.spells(seat, rounds)
    return [
        {
            "name": spell.name if spell.known else "",
            "kind": spell.kind,
            "rounds": [*spell.rounds],
            "stood_in": spell.stood_in,
            "ended_at": None if spell is spells[-1] else spell.ended_at,
            "known": spell.known,
        }
        for spell in spells
    ]


def _visitor_views(visitors: Collection[Visitor]) -> list[VisitorView]:
    return [{"id": visitor.id, "name": visitor.name} for visitor in visitors]


def claim_views(table: Table, in_use: Collection[int]) -> list[ClaimView]:
    return [
        {
            "id": claim.id,
            "seat": table.index_of(claim.seat_id),
            "in_use": claim.seat_id in in_use,
            "newcomer": claim.name,
            "agreed": [table.index_of(seat.id) for seat in consent.agreeing(table, claim)],
        }
        for claim in table.claims
    ]


def own_seat(table: Table, key: str | None) -> OwnSeatView:
    claim = table.claim_of(key)
    return {"seat": table.seat_of(key), "claiming": claim is not None, "claim": claim.id if claim else None}
