"""The shapes of what a table's screens are sent."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from ..errors import ErrorView
from ..rule_views import RulesView
from ..solo.lesson_view import LessonView
from ..standings import Standings
from .advice.guide import Drawback, GuideView
from .seat_views import OwnSeatView, SeatingView
from .state import Pace

TrainName = int | Literal["mexican"]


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


class RoundStateView(ProgressView):
    index: int
    engine: str
    engine_rule: str
    starter: int
    searched: tuple[int, ...]
    hand_sizes: tuple[int, ...]
    yard: int
    over: bool


class RoundView(RoundStateView):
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
    went_out: int | None
    gone_out: tuple[int, ...]
    missed_first_turn: MissedTurnView | None
    scores: tuple[int, ...]
    leftovers: list[list[str]]


class SettingView(Standings, SeatingView):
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


class MomentView(TypedDict):
    version: int
    turn: int | None
    skipping: tuple[int, ...]


class SharedView(SettingView, MomentView):
    round: RoundView | None


class HandView(OwnSeatView):
    hand: NotRequired[list[str]]
    legal: NotRequired[list[ActionView]]
    duty: NotRequired[str | None]
    can_open: NotRequired[bool]
    lesson: NotRequired[LessonView | None]
    can_take_back: NotRequired[bool]
    can_skip: NotRequired[bool]


class PrivateView(HandView):
    guide: NotRequired[GuideView | None]


class TableView(SharedView, PrivateView):
    pass


class DraftView(TypedDict):
    plays: list[PlayView]
    refused: ErrorView | None
    train: TrainView | None
    follows: list[PlayView]
    batch: list[ActionView]
    brings: list[Drawback]
    guide: GuideView
