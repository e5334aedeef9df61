"""The state of a table. Its field names are stored, so renaming one takes a migration."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, GetPydanticSchema
from pydantic_core import core_schema

from ...game.round import Round
from ...game.rules import Rules
from ...game.tiles import Tile
from ...game.view import View
from ..errors import Conflict, Invalid, UnknownToken
from ..identity import Identity
from ..names import LONGEST_RULES_NAME
from ..services import PushAddress

Pace = Literal["instant", "fast", "normal", "slow"]
Level = Literal["random", "easy", "casual", "steady", "medium", "hard"]
NoticeKind = Literal[
    "seat_moved",
    "stand_in",
    "returned",
    "took_back",
    "ended",
    "took_over",
    "left",
    "let_in",
    "timed_out",
    "shortened",
    "lengthened",
    "reclaimed",
    "program_left_out",
]
PlayerKind = Literal["person", "program", "bot", "bot_for"]
"""A `bot_for` plays on for someone who left, and bears their name."""
Saying = Literal[
    "hello",
    "good-luck",
    "well-played",
    "thanks",
    "sorry",
    "thinking",
    "right-back",
    "good-game",
    "applause",
    "laugh",
    "wow",
    "ouch",
    "love",
    "toot",
]

MAX_NOTICES = 12
_SavedApart = GetPydanticSchema(lambda *_: core_schema.any_schema())


@dataclass(frozen=True)
class Spell:
    """One player's time in a seat. A round that is in two spells was shared."""

    name: str
    kind: PlayerKind
    since: int
    until: int
    ended_at: tuple[int, int]
    """The round, and how many of its actions had been made."""
    stood_in: tuple[int, ...] = ()
    known: bool = True
    """False if it is a guess: release 1.1 stored only when a seat last changed hands."""

    @property
    def rounds(self) -> range:
        return range(self.since, self.until)


@dataclass(frozen=True)
class Seat:
    id: int
    """Stays with the player while the lobby is reordered."""
    name: str
    bot: Level | None = None
    key: str | None = None
    stand_in: Level | None = None
    resting: bool = False
    """The player asked for the stand-in, so merely reconnecting does not dismiss it."""
    late_for: tuple[int, int] | None = None
    """The round and the turn whose time ran out, if the stand-in is for that turn alone."""
    since: int | None = None
    """The round in which a latecomer took the seat over, or a bot did from someone who left."""
    program: bool = False
    """A user's own bot, which holds a token as a person does, but cannot run a table."""
    earlier: tuple[Spell, ...] = ()
    """Who had the seat before, in order."""
    stood_in: tuple[int, ...] = ()
    """The rounds in which a stand-in moved for this player."""
    tied_to: tuple[int, ...] = ()
    """The seats that may be this same person: they shared a device, or one approved this one alone."""
    on_one_word: bool = False
    """Its token got the seat on the approval of just one other player."""
    seen: tuple[int, int] | None = None
    """At a slow table: the `position` after the player's own last move, or at which they came in."""
    missed_turn: bool = False
    """At a slow table: their time ran out, and they have not moved since."""

    @property
    def ties(self) -> set[int]:
        return {self.id, *self.tied_to}

    @property
    def played_by(self) -> Level | None:
        return self.bot or self.stand_in

    @property
    def can_host(self) -> bool:
        return not (self.bot or self.program)


@dataclass(frozen=True)
class Claim:
    """A request for a seat by someone who has lost its token, or for a bot's by a latecomer called `name`."""

    id: int
    seat_id: int
    key: str
    name: str | None = None
    program: bool = False
    agreed: tuple[int, ...] = ()
    """The ids of the seats that have approved. One approval cannot reveal a hand, so it waits for a deal."""
    agreed_in: int = 0
    """The round in which they did."""


@dataclass(frozen=True)
class LostSeat:
    """What a device is told whose seat went to another, and what it needs to take the seat back."""

    was: Seat
    seat_id: int
    """The seat's id now, which changes if it is left or taken over."""
    by: tuple[str, ...]
    """The names of those who agreed; none for the server's owner."""
    final: bool


@dataclass(frozen=True)
class LengthChange:
    after: int
    """How many rounds had been finished."""
    was: int
    rounds: int
    by: str


@dataclass(frozen=True)
class Visitor:
    """Someone with no seat, at a table where newcomers knock."""

    id: int
    name: str
    key: str


@dataclass(frozen=True)
class Notice:
    """Something that everyone is told, placed after `step` actions of round `round`."""

    id: int
    kind: NoticeKind
    name: str
    by: str | None
    round: int | None
    """None in the lobby."""
    step: int
    rounds: int | None = None
    """The match's new length."""
    seconded_by: str | None = None


@dataclass(frozen=True)
class Wait:
    """The turn for which a slow table is waiting. Another player or another clock starts it again."""

    turn: tuple[int, int]
    key: str | None
    seconds: int
    since: float = field(compare=False)
    """In seconds since 1970."""


@dataclass(frozen=True)
class SavedMessage:
    """Something said at a slow table."""

    id: int
    seat_id: int
    name: str
    saying: Saying | None
    text: str | None
    unread_by: tuple[int, ...]
    """The ids of seats."""


@dataclass(frozen=True)
class Subscription:
    """A browser that is notified of the turns of the seat with `key`."""

    key: str
    address: PushAddress
    language: str
    told: tuple[int, int] | None = None
    """The last turn for which a message was sent, or was not needed."""
    accepted: tuple[int, int] | None = None
    """The last turn whose message its push service took."""


@dataclass(frozen=True)
class Table:
    preset: str
    rules: Rules
    size: int
    pace: Pace
    coach: bool
    seats: tuple[Seat, ...] = ()
    host_id: int = 0
    next_id: int = 0
    version: int = 0
    moved_at: int = 0
    """The version at which the position last changed. A move made on an earlier one is stale."""
    sheet: tuple[tuple[int, ...], ...] = ()
    take_back_to: int | None = None
    """How many of the round's actions would remain if the last player took their move back."""
    last_turn_from: int | None = None
    """For someone alone with bots: how many actions came before the first tile of their last turn."""
    own_move_at: int = 0
    """For someone alone with bots: the version at which they last laid a tile."""
    take_backs: int = 0
    """How often someone alone with bots has taken a move back in this match."""
    skipping: tuple[int, ...] = ()
    """The seats that have asked to skip ahead to a person's next decision."""
    ended_early: bool = False
    guided: bool = False
    """A guided first round."""
    rematch: str | None = None
    rematch_of: str | None = None
    claims: tuple[Claim, ...] = ()
    notices: tuple[Notice, ...] = ()
    found_engines: tuple[int, ...] = ()
    """Under `engine=highest`, the engine of each round dealt so far, which the rules cannot tell."""
    turn_when_saved: int | Literal["unknown"] | None = field(default="unknown", compare=False)
    """Lets lists show the turn without reading the rounds. Tables of database schema 1 lack it."""
    rules_name: Annotated[str, Field(max_length=LONGEST_RULES_NAME)] | None = None
    """What its players call their mix of house rules."""
    turn_seconds: int = 0
    """0 for no turn clock."""
    knock: bool = False
    knocks: tuple[Visitor, ...] = ()
    guests: tuple[Visitor, ...] = ()
    """Those who knocked and were let in."""
    lost_seats: tuple[LostSeat, ...] = ()
    length_changes: tuple[LengthChange, ...] = ()
    first_rules: Rules | None = None
    """The rules that the match began with, once its length has changed."""
    slow: bool = False
    """It is played over days. That is not the `slow` pace, which only spaces the bots' moves."""
    ever_slow: bool = False
    """It stays set, so that turning `slow` off cannot expose the seats of players who are not watching."""
    wait: Wait | None = None
    wake_at: float | None = field(default=None, compare=False)
    """Set on saving, for the store: when to load the table even if nobody asks for it."""
    kept_talk: tuple[SavedMessage, ...] = ()
    subscriptions: tuple[Subscription, ...] = ()
    identity: Identity = field(default_factory=Identity)
    rounds: Annotated[tuple[Round, ...], _SavedApart, Field(exclude=True)] = ()
    """Only the latest rounds: earlier ones stay on disk, so a late move costs what an early one does."""

    @property
    def round(self) -> Round:
        if not self.rounds:
            raise Conflict("not_started")
        return self.rounds[-1]

    @cached_property
    def finished(self) -> bool:
        return self.ended_early or len(self.sheet) == self.rules.round_count

    @cached_property
    def turn(self) -> int | None:
        return self.round.turn if self.rounds and not self.finished else None

    @property
    def this_turn(self) -> tuple[int, int]:
        """The round, and how many of its turns have ended."""
        board = self.round.board
        return board.round_index, sum(event.ends_turn for event in board.history)

    @property
    def position(self) -> tuple[int, int]:
        """The round, and how many of its actions have been made."""
        return self.round.board.round_index, len(self.round.board.history)

    @property
    def deals_itself(self) -> bool:
        return self.slow or self.pace == "instant"

    @property
    def to_notify(self) -> list[Subscription]:
        """Those of the person who has a decision to make, if they have not been told of this turn."""
        if not self.subscriptions or self.turn is None or self.plays_itself:
            return []
        key, turn = self.seats[self.turn].key, self.this_turn
        return [it for it in self.subscriptions if it.key == key and (it.told is None or it.told < turn)]

    @property
    def hands_in_play(self) -> bool:
        return self.turn is not None

    @property
    def alone(self) -> bool:
        """One person against bots. A seat with a stand-in is still a person's."""
        return [seat.bot for seat in self.seats].count(None) == 1

    @property
    def plays_itself(self) -> bool:
        """The next action is a bot's, or a forced pass. A learner passes by a tap, after reading why."""
        if (turn := self.turn) is None:
            return False
        return bool(self.seats[turn].played_by) or (self.round.must_pass and not self.guided)

    @property
    def levels(self) -> set[Level]:
        """The levels of its bots and stand-ins."""
        return {seat.played_by for seat in self.seats if seat.played_by}

    @property
    def engines(self) -> list[Tile | None]:
        """The engine of each finished round."""
        found = {index: Tile(number, number) for index, number in enumerate(self.found_engines)}
        return [found.get(index) or self.rules.engine_of(index) for index in range(len(self.sheet))]

    def view(self, seat: int | None) -> View:
        return self.round.view(seat, self.sheet)

    def seat_of(self, key: str | None) -> int | None:
        return next((index for index, seat in enumerate(self.seats) if key and seat.key == key), None)

    def claim_of(self, key: str | None) -> Claim | None:
        return next((claim for claim in self.claims if claim.key == key), None)

    def seated(self, key: str | None) -> int:
        """The seat that `key` holds; anyone else is refused."""
        seat = self.seat_of(key)
        if seat is None:
            raise UnknownToken("wrong_token")
        return seat

    def index_of(self, seat_id: int) -> int:
        for index, seat in enumerate(self.seats):
            if seat.id == seat_id:
                return index
        raise Invalid("no_such_seat")

    def with_seat(self, index: int, **changes: Any) -> "Table":
        seat = replace(self.seats[index], **changes)
        return replace(self, seats=(*self.seats[:index], seat, *self.seats[index + 1 :]))

    def with_notice(
        self,
        kind: NoticeKind,
        name: str,
        by: str | None = None,
        seconded_by: str | None = None,
        *,
        rounds: int | None = None,
    ) -> "Table":
        board = self.round.board if self.rounds else None
        index, step = (board.round_index, len(board.history)) if board else (None, 0)
        notices = (*self.notices, Notice(self.next_id, kind, name, by, index, step, rounds, seconded_by))
        return replace(self, notices=notices[-MAX_NOTICES:], next_id=self.next_id + 1)
