"""The coach: hints, replays, reviews and the story of a match.

The routes hand their thinking to the bot runner, so the functions that do it take only picklable values.
"""

import asyncio
from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, Any, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from ...bots import can_play, choose_turn
from ...bots.coach import reason_for
from ...bots.planner import best_opening, plan_own_train
from ...bots.review import (
    FIRST_LOOK,
    MEASURING,
    Decision,
    Mistake,
    beyond_doubt,
    decisions,
    gap,
    judge,
    other_choice,
    positions,
    review_opening,
)
from ...bots.story import Merit, MomentKind, merits_in, moments, summed
from ...game.actions import MEXICAN, Play
from ...game.board import Board
from ...game.match import Match
from ...game.record import loads
from ...game.refusals import refusal
from ...game.round import Round
from ...game.rules import MAX_ENGINES
from ...game.turns import Duty
from ...game.view import View
from ..errors import Conflict, Damaged, Forbidden, Invalid
from ..operation import Caller, Operations
from ..services import WorkQueue
from ..views import RulesView, Standings, standings
from . import saving
from .api import record
from .room import TableRoom
from .view import (
    ActionView,
    Drawback,
    EndView,
    LaidView,
    PlayView,
    ProgressView,
    RoundEndView,
    RoundView,
    action_views,
    drawbacks,
    drawbacks_of_opening,
    names,
    play_views,
    progress,
    round_end,
    round_view,
    train_view,
)

Number = Annotated[int, Field(ge=0, le=100)]
Step = Annotated[int, Field(ge=0, le=10**6)]

operations = Operations("coach", "/api")

# Hints, at a table.


class ReasonView(TypedDict):
    code: str
    tiles: NotRequired[int]
    points: NotRequired[int]
    left: NotRequired[int]


class HintView(TypedDict):
    actions: list[ActionView]
    reason: ReasonView
    brings: list[Drawback]
    as_starter: bool
    by: str


class ArrangementView(TypedDict):
    train: list[LaidView]
    spares: list[str]
    opening: list[PlayView]


@operations.post("/tables/{code}/hint", thinks=True)
async def hint(caller: Caller, code: str) -> HintView:
    """The hard bot's move, with a reason. While that bot is loading, the medium one answers."""
    view, bots = _coached_view(caller, code), caller.services.bots
    if not view.legal:
        raise refusal("not_your_turn", turn=view.turn)
    bots.warm_expert()
    if bots.deep.ready:
        return await bots.deep.run_low_priority(hint_view, "hard", view)
    return await bots.quick.run_low_priority(hint_view, "medium", view)


@operations.post("/tables/{code}/arrange", thinks=True)
async def arrange(caller: Caller, code: str) -> ArrangementView:
    """Your hand sorted into its best train and the spares."""
    return await caller.services.bots.quick.run_low_priority(arrangement, _coached_view(caller, code))


def _coached_view(caller: Caller, code: str) -> View:
    table = caller.table(code).state
    seat = table.seated(caller.key)
    if not table.coach:
        raise Forbidden("coach_off")
    view = table.view(seat)
    if table.turn is None:
        raise refusal("round_over")
    return view


def hint_view(level: str, view: View) -> HintView:
    # Seeded, so that asking twice gives the same advice.
    actions = choose_turn(level, view, seed=0)
    plays = [action for action in actions if isinstance(action, Play)]
    return {
        "actions": action_views(actions),
        "reason": cast(ReasonView, reason_for(view, actions)),
        "brings": drawbacks(view, plays[0]) if len(plays) == 1 else drawbacks_of_opening(view, plays),
        # The one case in which a tile may go on the Mexican train though its player's own comes first.
        "as_starter": view.options.duty is Duty.OWN_TRAIN and getattr(actions[0], "train", None) == MEXICAN,
        "by": level,
    }


def arrangement(view: View) -> ArrangementView:
    opening = best_opening(view)
    train: Sequence[Any] = opening or plan_own_train(view).plays
    laid = {step.tile for step in train}
    return {
        "train": [{"tile": str(step.tile), "on": str(step.on)} for step in train],
        "spares": names(tile for tile in view.hand if tile not in laid),
        "opening": play_views(opening),
    }


# Replays and reviews of a record, which is the request's body.


class FrameTrainView(TypedDict):
    length: int
    ends: list[EndView]
    marked: bool


class FrameView(ProgressView):
    turn: int | None
    hands: list[list[str]]
    trains: list[FrameTrainView]


class ReplayView(Standings):
    players: tuple[str, ...]
    bots: tuple[str | None, ...]
    rules: RulesView
    round: RoundView
    frames: list[FrameView]


class OpeningReviewView(TypedDict):
    step: int
    laid: list[ActionView]
    best: list[ActionView]
    laid_points: int
    best_points: int
    was_best: bool


class MistakeView(TypedDict):
    step: int
    made: list[ActionView]
    better: list[ActionView]
    loss: float
    margin: float


class ReviewView(TypedDict):
    decisions: int
    opening: OpeningReviewView | None
    mistakes: list[MistakeView]
    light: bool
    """The expert cannot run here, so only large mistakes are found."""


@operations.post("/records/replay", thinks=True)
async def replay(caller: Caller, body: bytes, round: Number | None = None) -> ReplayView:
    """One finished round of the record in the body, position by position; by default the last."""
    return await caller.services.bots.quick.run_low_priority(replay_view, body, round)


def replay_view(source: bytes, round_index: int | None) -> ReplayView:
    """A round of a record with all hands open, and the position after each action."""
    match = loads(source)
    index = len(match.sheet) - 1 if round_index is None else round_index
    played = _finished_round(match, index)
    return {
        "players": match.players,
        "bots": match.bots,
        "rules": match.rules.in_full(),
        "round": round_view(played.view(None)),
        "frames": [_frame(state) for state in positions(played)],
        **standings(match.sheet, len(match.players), match.rules, match.finished),
    }


def _frame(state: Round) -> FrameView:
    hands = [names(hand) for hand in state.hands]
    return {"turn": state.turn, "hands": hands, "trains": _train_frames(state.board), **progress(state.board)}


def _train_frames(board: Board) -> list[FrameTrainView]:
    """Trains only grow, so a frame gives each one's length, not its tiles again."""
    trains = map(train_view, board.trains)
    return [{"length": len(it["tiles"]), "ends": it["ends"], "marked": it["marked"]} for it in trains]


def _finished_round(match: Match, index: int) -> Round:
    if index not in range(len(match.sheet)):
        raise Invalid("no_such_round")
    return match.rounds[index]


@operations.post("/records/review", thinks=True)
async def review(caller: Caller, body: bytes, round: Number, seat: Number) -> ReviewView:
    """A seat's opening beside the best possible one, and its mistakes, the costliest first."""
    bots = caller.services.bots
    to_judge, opening = await bots.background.run_low_priority(decisions_to_judge, body, round, seat)
    light = not can_play("hard")
    await asyncio.shield(bots.warm_expert())
    mistakes: list[MistakeView] = []
    # One decision at a time, so that reviews take turns and an abandoned one stops soon.
    for decision in to_judge:
        run = bots.background.run_low_priority
        if found := await (_judged_lightly(bots.background, decision) if light else run(judge, decision)):
            mistakes.append(_mistake_view(decision, found))
    mistakes.sort(key=lambda mistake: -mistake["loss"])
    return {"decisions": len(to_judge), "opening": opening, "mistakes": mistakes, "light": light}


def decisions_to_judge(
    source: bytes, round_index: int, seat: int
) -> tuple[list[Decision], OpeningReviewView | None]:
    """What there is to judge in a seat's round, and its opening beside the best possible one."""
    match = loads(source)
    _finished_round(match, round_index)
    if seat >= len(match.players):
        raise Invalid("no_such_seat")
    found = list(decisions(match, round_index, seat))
    opening = next((decision for decision in found if decision.is_opening), None)
    if opening is None:
        return found, None
    judged = review_opening(opening)
    return found, {
        "step": opening.step,
        "laid": action_views(opening.actions),
        "best": action_views(judged.best),
        "laid_points": judged.laid_points,
        "best_points": judged.best_points,
        "was_best": judged.was_best,
    }


async def _judged_lightly(queue: WorkQueue, decision: Decision) -> Mistake | None:
    other = await queue.run_low_priority(other_choice, decision)
    if other is None:
        return None

    async def gaps(deals: range) -> list[float]:
        return [await queue.run_low_priority(gap, decision, other, deal) for deal in deals]

    if sum(await gaps(FIRST_LOOK)) <= 0:
        return None
    return beyond_doubt(other, await gaps(MEASURING))


def _mistake_view(decision: Decision, found: Mistake) -> MistakeView:
    return {
        "step": decision.step,
        "made": action_views(decision.actions),
        "better": action_views(found.better),
        "loss": round(found.loss, 2),
        "margin": round(found.margin, 2),
    }


# Replays of a table's rounds, for a player who has been away. They show no hand.


class PublicFrame(ProgressView):
    """The board after `step` actions."""

    step: int
    turn: int | None
    hand_sizes: tuple[int, ...]
    yard: int
    trains: list[FrameTrainView]


class PlayedRound(Standings):
    round: RoundView
    frames: list[PublicFrame]
    end: RoundEndView | None


@operations.get("/tables/{code}/rounds/{index}", thinks=True)
async def played_round(caller: Caller, code: str, index: Step, since: Step = 0) -> PlayedRound:
    """A round as a watcher saw it, from `since` actions on, with the standings after it."""
    room = caller.table(code)
    table, played = room.state, _round_at(room, index)
    whole, sheet = played.view(None), table.sheet[: index + 1]
    return {
        "round": round_view(whole),
        "frames": [
            _public_frame(it.view(None)) for it in positions(played)[min(since, len(whole.history)) :]
        ],
        "end": round_end(whole) if played.over else None,
        **standings(sheet, len(table.seats), table.rules, table.finished and sheet == table.sheet),
    }


def _round_at(room: TableRoom, index: int) -> Round:
    table = room.state
    behind = table.round.board.round_index - index
    if behind < 0:
        raise Invalid("no_such_round")
    if behind < len(table.rounds):
        return table.rounds[-1 - behind]
    text = room.services.store.latest_rounds(room.code, table.rules.round_count).get(index)
    if (played := saving.finished_round(table, index, text)) is None:
        raise Damaged("damaged_game")
    return played


def _public_frame(view: View) -> PublicFrame:
    return {
        "step": len(view.history),
        "turn": view.turn,
        "hand_sizes": view.board.hand_sizes,
        "yard": view.board.yard_size,
        "trains": _train_frames(view.board),
        **progress(view.board),
    }


# The story of a finished match.


class MeritView(TypedDict):
    luck: int
    play: int


class MomentView(TypedDict):
    kind: MomentKind
    seat: int
    number: int
    round: int | None


class StoryView(TypedDict):
    merits: list[MeritView]
    moments: list[MomentView]


@operations.post("/tables/{code}/story", thinks=True)
async def story(caller: Caller, code: str) -> StoryView:
    """A finished match's best moments, and the points that each seat saved by luck and by play."""
    if not caller.table(code).state.finished:
        raise Conflict("not_finished")
    queue, file = caller.services.bots.quick, await record(caller, code)
    rounds, highlights = await queue.run_low_priority(read_story, file.body)
    # A round at a time, so that hints take turns with it, and a story that is abandoned stops soon.
    merits = [await queue.run_low_priority(weigh, played) for played in rounds]
    return {
        "merits": [{"luck": round(luck), "play": round(play)} for luck, play in summed(merits)],
        "moments": highlights,
    }


def read_story(source: bytes) -> tuple[tuple[Round, ...], list[MomentView]]:
    """The rounds of a record that has only finished ones, and its moments."""
    match = loads(source)
    return match.rounds, [
        {"kind": kind, "seat": seat, "number": number, "round": index}
        for kind, seat, number, index in moments(match)
    ]


# Every screen at the table asks for the same rounds at the same moment.
@lru_cache(maxsize=MAX_ENGINES)
def weigh(played: Round) -> list[Merit]:
    return merits_in(played)
