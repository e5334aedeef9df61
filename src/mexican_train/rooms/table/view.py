"""Everything that a table's screens are sent: `public_view` for anyone, and `private_view` for one token.

Tiles are read only through the engine's `View`, which holds no secret, so nothing here can leak a hand.
"""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple, NotRequired, cast

from typing_extensions import TypedDict

from ...game import scoring
from ...game.actions import Action, Play
from ...game.board import Board, Event
from ...game.draft import Draft, has_opening, opening_view
from ...game.reasons import outlook, why_stuck
from ...game.refusals import obstacles
from ...game.rules import MIN_PLAYERS, Rules
from ...game.tiles import NAMES, Tile
from ...game.trains import Train
from ...game.turns import COVER, NOTHING_FITS
from ...game.view import View
from ..errors import ErrorView, error_json
from ..solo.lesson import LessonView, lesson_view
from ..views import RulesView, Standings, standings
from . import history, seating, talk, timing
from .play import can_take_back, length_bounds
from .state import Level, NoticeKind, Pace, PlayerKind, Seat, Table, Visitor

TrainName = int | Literal["mexican"]

Drawback = Literal["marker", "bare_double", "spends_opening"]
"""The marker goes on; no tile in hand can be built on this double; the long opening is used up."""

# A round, as anyone may see it.


class EndView(TypedDict):
    on: str
    number: int
    reserved_for: int | None


class LaidView(TypedDict):
    tile: str
    on: str


class PlayView(LaidView):
    do: Literal["play"]
    seat: int
    train: TrainName


class DrawOrEndView(TypedDict):
    do: Literal["draw", "end"]
    seat: int


ActionView = PlayView | DrawOrEndView


class Consequences(TypedDict, total=False):
    passed: Literal[True]
    marker: bool
    ends_turn: Literal[True]


class PlayEventView(PlayView, Consequences):
    pass


class DrawOrEndEventView(DrawOrEndView, Consequences):
    pass


EventView = PlayEventView | DrawOrEndEventView


class TrainView(TypedDict):
    owner: TrainName
    marked: bool
    tiles: list[LaidView]
    ends: list[EndView]


class CoverView(TypedDict):
    train: TrainName
    double: str


class ProgressView(TypedDict):
    to_cover: CoverView | None
    waiting: list[CoverView]
    gone_out: tuple[int, ...]


class RoundView(ProgressView):
    index: int
    engine: str
    engine_rule: str
    starter: int
    searched: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    yard: int
    over: bool
    trains: list[TrainView]
    history: list[EventView]


class MissedTurnView(TypedDict):
    """The seats whose first turn never came."""

    seats: tuple[int, ...]
    had_to_cover: bool
    lap_avoids_it: bool


class RoundEndView(TypedDict):
    index: int
    engine: str
    gone_out: tuple[int, ...]
    missed_first_turn: MissedTurnView | None
    scores: tuple[int, ...]
    leftovers: list[list[str]]


def round_view(view: View) -> RoundView:
    board = view.board
    return {
        "index": board.round_index,
        "engine": NAMES[board.engine],
        "engine_rule": board.rules.engine,
        "starter": board.starter,
        "searched": board.searched,
        "hand_sizes": board.hand_sizes,
        "yard": board.yard_size,
        "over": view.turn is None,
        "trains": [*map(train_view, view.trains)],
        "history": [*map(event_view, view.history)],
        **progress(board),
    }


def progress(board: Board) -> ProgressView:
    cover = board.to_cover
    return {
        "to_cover": {"train": cover[0], "double": NAMES[cover[1]]} if cover else None,
        "waiting": [{"train": train, "double": NAMES[double]} for train, double in board.waiting],
        "gone_out": board.gone_out,
    }


def train_view(train: Train) -> TrainView:
    return {
        "owner": train.owner,
        "marked": train.marked,
        "tiles": [{"tile": NAMES[laid.tile], "on": NAMES[laid.on]} for laid in train.plays],
        "ends": [
            {"on": NAMES[end.on], "number": end.number, "reserved_for": end.reserved_for}
            for end in train.ends
        ],
    }


def event_view(event: Event) -> EventView:
    view = event.action.to_json()
    if event.passed:
        view["passed"] = True
    if event.marker is not None:
        view["marker"] = event.marker
    if event.ends_turn:
        view["ends_turn"] = True
    return cast(EventView, view)


def round_end(view: View) -> RoundEndView:
    hands, gone_out = view.leftovers or (), view.board.gone_out
    return {
        "index": view.board.round_index,
        "engine": str(view.engine),
        "gone_out": gone_out,
        "missed_first_turn": _missed_turn(view),
        "scores": tuple(scoring.hand_score(hand, view.rules) for hand in hands),
        "leftovers": [names(hand) for hand in hands],
    }


def _missed_turn(view: View) -> MissedTurnView | None:
    if not (seats := view.missed_first_turn):
        return None
    return {
        "seats": seats,
        "had_to_cover": any(event.action.seat in seats for event in view.history),
        # A blocked round ends at once under any rules.
        "lap_avoids_it": bool(view.board.gone_out),
    }


def action_views(actions: Iterable[Action]) -> list[ActionView]:
    return [cast(ActionView, action.to_json()) for action in actions]


def play_views(plays: Iterable[Play]) -> list[PlayView]:
    return [cast(PlayView, laid.to_json()) for laid in plays]


def names(tiles: Iterable[Tile]) -> list[str]:
    return [NAMES[tile] for tile in tiles]


# The guide: what a seat's screen may say about its position. The client works none of it out.


class Reason(TypedDict):
    code: str
    details: dict[str, Any]


class ClosedEndView(TypedDict):
    train: int | Literal["mexican"]
    on: str
    reserved_for: int | None
    reason: Reason


class WarningView(TypedDict):
    tile: str
    train: int | Literal["mexican"]
    on: str
    brings: list[Drawback]


class GuideView(TypedDict):
    stuck: Reason | None
    warnings: list[WarningView]
    opening_waits: bool
    closed: list[ClosedEndView]


class DraftView(TypedDict):
    plays: list[PlayView]
    refused: ErrorView | None
    train: TrainView | None
    follows: list[PlayView]
    batch: list[ActionView]
    brings: list[Drawback]
    guide: GuideView


def guide(view: View, offered: Sequence[Action]) -> GuideView:
    """`offered` are the legal actions, or the plays that may follow a draft."""
    closed: list[ClosedEndView] = [
        {"train": train.owner, "on": NAMES[end.on], "reserved_for": end.reserved_for, "reason": why}
        for train in view.trains
        if view.seat is not None
        for end, why in obstacles(view.board, view.seat, train).items()
    ]
    if view.seat != view.board.turn.seat:
        return {"stuck": None, "warnings": [], "opening_waits": False, "closed": closed}
    stuck = why_stuck(view)
    return {
        "stuck": {"code": stuck.code, "details": stuck.details} if stuck else None,
        "warnings": [
            {"tile": NAMES[play.tile], "train": play.train, "on": NAMES[play.on], "brings": brings}
            for play in offered
            if isinstance(play, Play) and (brings := drawbacks(view, play))
        ],
        "opening_waits": view.seat in view.board.unopened and has_opening(view),
        "closed": closed,
    }


def can_draft(view: View) -> bool:
    """Not while the seat must first cover a double, draw or pass."""
    return has_opening(view) and view.options.duty not in (COVER, NOTHING_FITS)


def drawbacks(view: View, play: Play) -> list[Drawback]:
    ahead = outlook(view, play)
    found: dict[Drawback, bool] = {
        "marker": ahead.marker,
        "bare_double": ahead.bare_double,
        "spends_opening": len(view.hand) > 1 and not view.is_opening_play(play) and view.may_open,
    }
    return [drawback for drawback, applies in found.items() if applies]


def drawbacks_of_opening(view: View, plays: Sequence[Play]) -> list[Drawback]:
    """What a drafted opening would bring, laid as it stands."""
    found: list[Drawback] = []
    state = opening_view(view) or view
    for play in plays:
        found += drawbacks(state, play)
        state = state.after(play)
    return [] if view.seat in state.board.gone_out else list(dict.fromkeys(found))


def draft_view(view: View, draft: Draft) -> DraftView:
    return {
        "plays": play_views(draft.plays),
        "refused": error_json(draft.refused) if draft.refused else None,
        "train": train_view(draft.view.train(draft.plays[0].train)) if draft.plays else None,
        "follows": play_views(draft.follows),
        "batch": action_views(draft.batch),
        "brings": drawbacks_of_opening(view, draft.plays),
        "guide": guide(draft.view, draft.follows),
    }


# The seats.


class Presence(NamedTuple):
    present: tuple[bool, ...]
    claimed_in_use: frozenset[int]
    """The ids of the seats that are asked for while their players are connected."""
    host: int
    """The seat that has the host's powers now."""
    overdue: int | None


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
    """The seats that have agreed. If there are any, it is granted at the next deal, unless it `needs_two`."""
    needs_two: bool


class VisitorView(TypedDict):
    id: int
    name: str


# A seat's history is the slowest part of a view to work out, and a move does not change it.
@lru_cache(maxsize=4096)
def _seat_view(seat: Seat, present: bool, rounds: int) -> SeatView:
    return {
        "id": seat.id,
        "name": seat.name,
        "bot": seat.bot,
        "stand_in": seat.stand_in,
        "played_by": seat.played_by,
        "program": seat.program,
        "present": present,
        "timed_out": seat.late_for is not None,
        "since": seat.since,
        "spells": _spell_views(seat, rounds),
        "title": title_view(seat, rounds),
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


def claim_views(table: Table, in_use: Collection[int]) -> list[ClaimView]:
    return [
        {
            "id": claim.id,
            "seat": table.index_of(claim.seat_id),
            "in_use": claim.seat_id in in_use,
            "newcomer": claim.name,
            "agreed": [table.index_of(seat.id) for seat in seating.agreeing(table, claim)],
            "needs_two": seating.needs_two(table, claim),
        }
        for claim in table.claims
    ]


def _visitor_views(visitors: Collection[Visitor]) -> list[VisitorView]:
    return [{"id": visitor.id, "name": visitor.name} for visitor in visitors]


# The whole table.


class LengthsView(TypedDict):
    least: int
    most: int


class LengthChangeView(TypedDict):
    after: int
    was: int
    rounds: int
    by: str


class NoticeView(TypedDict):
    id: int
    kind: NoticeKind
    name: str
    by: str | None
    seconded_by: str | None
    round: int | None
    step: int
    rounds: int | None


class PublicView(Standings):
    version: int
    turn: int | None
    skipping: tuple[int, ...]
    round: RoundView | None
    code: str
    finished: bool
    preset: str
    rules_name: str | None
    rules: RulesView
    usual_hand: bool
    pace: Pace
    coach: bool
    guided: bool
    alone: bool
    take_backs: int
    last_round: RoundEndView | None
    engines: list[str | None]
    size: int
    host: int
    first_host: int
    seats: list[SeatView]
    claims: list[ClaimView]
    notices: list[NoticeView]
    rematch: str | None
    turn_seconds: int
    slow: bool
    overdue: int | None
    """At a slow table, the seat for which any player may seat a bot."""
    knock: bool
    knocks: list[VisitorView]
    guests: list[VisitorView]
    lengths: LengthsView | None
    length_changes: list[LengthChangeView]
    is_rematch: bool


class PrivateView(TypedDict):
    seat: int | None
    claim: int | None
    seconds_left: NotRequired[float]
    """On the turn clock. The room adds it, since it changes without a move."""
    hand: NotRequired[list[str]]
    legal: NotRequired[list[ActionView]]
    duty: NotRequired[str | None]
    can_open: NotRequired[bool]
    lesson: NotRequired[LessonView | None]
    can_take_back: NotRequired[bool]
    can_skip: NotRequired[bool]
    guide: NotRequired[GuideView | None]
    seen: NotRequired[tuple[int, ...] | None]
    """At a slow table: the round and the number of its actions, after the seat's own last move."""
    unread_talk: NotRequired[list[int]]
    """The `kept` numbers of the lines that wait for the seat."""


class TableView(PublicView, PrivateView):
    pass


def public_view(code: str, table: Table, presence: Presence) -> PublicView:
    """What anyone with the code may see."""
    ended = [played for played in table.rounds if played.over]
    players, lengths = len(table.seats), length_bounds(table)
    return {
        "version": table.version,
        "turn": table.turn,
        "skipping": table.skipping,
        "round": round_view(table.round.view(None)) if table.rounds else None,
        "code": code,
        "finished": table.finished,
        "preset": table.preset,
        "rules_name": table.rules_name,
        "rules": _rules_view(table.rules, max(players, MIN_PLAYERS)),
        "usual_hand": table.rules.hand is None,
        "pace": table.pace,
        "coach": table.coach,
        "guided": table.guided,
        "alone": table.alone,
        "take_backs": table.take_backs,
        "last_round": round_end(ended[-1].view(None)) if ended else None,
        "engines": [engine and NAMES[engine] for engine in table.engines],
        "size": table.size,
        "host": presence.host,
        "first_host": table.index_of(table.host_id),
        "seats": [
            _seat_view(seat, here, len(table.sheet))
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
        "slow": table.slow,
        "overdue": presence.overdue,
        "knock": table.knock,
        "knocks": _visitor_views(table.knocks),
        "guests": _visitor_views(table.guests if table.knock else ()),
        "lengths": {"least": lengths[0], "most": lengths[1]} if lengths else None,
        "length_changes": [
            {"after": it.after, "was": it.was, "rounds": it.rounds, "by": it.by}
            for it in table.length_changes
        ],
        "is_rematch": table.rematch_of is not None,
        **standings(table.sheet, players, table.rules, table.finished),
    }


@lru_cache(maxsize=256)
def _rules_view(rules: Rules, players: int) -> RulesView:
    return rules.for_players(players).in_full()


def private_view(table: Table, key: str | None) -> PrivateView:
    """What only the holder of `key` may see. In the lobby, and after an early end, a seat has no hand."""
    seat, claim = table.seat_of(key), table.claim_of(key)
    place: PrivateView = {"seat": seat, "claim": claim.id if claim else None}
    if seat is None:
        return place
    view = table.view(seat) if table.rounds and not table.ended_early else None
    legal = view.legal if view else ()
    return {
        **place,
        "hand": names(view.hand) if view else [],
        "legal": action_views(legal),
        "duty": view.options.duty.value if view and legal else None,
        "guide": guide(view, legal) if view else None,
        "lesson": lesson_view(view, [it.name for it in table.seats]) if view and table.guided else None,
        "can_open": view is not None and can_draft(view),
        "can_take_back": can_take_back(table, seat),
        "can_skip": timing.can_skip(table, seat),
        "seen": table.seats[seat].seen,
        "unread_talk": [line.id for line in talk.unread(table, seat)],
    }
