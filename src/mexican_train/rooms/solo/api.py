"""The routes for the guided round, the daily train and the hand helper."""

import datetime
from collections.abc import Sequence
from typing import Annotated, Literal, NotRequired, cast

from pydantic import Field
from typing_extensions import TypedDict

from ...bots.solver import Step, best_train, train_json
from ...game.errors import InputError, phrase, quoted
from ...game.rules import Rules
from ...game.tiles import MAX_TEXT, Tile, check_tiles, parse_tiles
from ..identity import key_of
from ..operation import Caller, Operations
from ..requests import Admitted, Body, Named, Text, whole_number
from ..table.view import LaidView, PlayView, TrainView, names, play_views, train_view
from . import daily
from .lesson import guided_table

operations = Operations("playing alone", "/api")


class NewLesson(Named):
    preset: Text = "railyard"


class Day(Body):
    date: Text


class LaidTile(Body):
    tile: Text
    on: Text


class TrainSoFar(Body):
    start: Annotated[int, *whole_number(0, daily.RULES.set)]
    hand: Annotated[list[Text], Field(min_length=1, max_length=daily.HAND)]
    tiles: Annotated[list[LaidTile], Field(max_length=daily.HAND + 1)] = []
    lift: Annotated[Text | None, Field(description="A tile to take off, with all that is built on it.")] = (
        None
    )


class DailyView(TypedDict):
    date: str
    start: int
    hand: list[str]
    par: int
    answer: list[LaidView]


class BuiltTrainView(TypedDict):
    train: TrainView
    pips: int
    follows: list[PlayView]


@operations.post("/lessons")
async def start_lesson(caller: Caller, body: NewLesson) -> Admitted:
    """Make a table for the guided round, already dealt."""
    token = caller.new_token()
    room = await caller.new_table(guided_table(body.preset, caller.name(body.name), key_of(token)))
    return {"code": room.code, "token": token}


@operations.post("/daily", thinks=True)
async def daily_train(caller: Caller, body: Day) -> DailyView:
    """The hand of a date such as 2027-01-31, with its par and a train that makes par."""
    try:
        day = datetime.date.fromisoformat(body.date.strip())
    except ValueError:
        raise InputError("unreadable_date", text=quoted(body.date)) from None
    engine, hand, best = await caller.services.bots.quick.run_low_priority(daily.puzzle_of, day)
    return {
        "date": day.isoformat(),
        "start": engine.high,
        "hand": names(hand),
        "par": best.pips,
        "answer": [{"tile": str(step.tile), "on": str(step.on)} for step in best.plays],
    }


@operations.post("/train")
async def build_train(caller: Caller, body: TrainSoFar) -> BuiltTrainView:
    """Judge a train being built from a hand, and say what may follow. Nothing is kept."""
    engine, hand = Tile(body.start, body.start), [Tile.parse(tile) for tile in body.hand]
    check_tiles([engine, *hand], daily.RULES.set)
    laid = [(Tile.parse(it.tile), Tile.parse(it.on)) for it in body.tiles]
    draft = daily.build(engine, hand, daily.without(laid, Tile.parse(body.lift)) if body.lift else laid)
    return {
        "train": train_view(draft.view.train(daily.BUILDER)),
        "pips": sum(play.tile.pips for play in draft.plays),
        "follows": play_views(draft.follows),
    }


class Hand(Body):
    tiles: Annotated[str, Field(max_length=MAX_TEXT, description="As people type them: 12-5, 5|3.")]
    more: Annotated[str, Field(max_length=MAX_TEXT, description="A second list, read on its own.")] = ""
    start: Annotated[int, *whole_number(0, 15)]
    set: int | Annotated[str, Field(max_length=40)] = 12
    doubles: Literal["fork", "spur", "cover", "cover-later", "plain"] = "fork"
    most: Literal["pips", "tiles"] = "pips"
    new_round: Annotated[
        bool,
        Field(description="The double of `start` is the engine, and no part of the train."),
    ] = False
    out_on_double: Literal["yes", "no"] = "yes"


class SolutionView(TypedDict):
    pips: int
    tiles: int
    plays: list[LaidView]
    left: list[str]
    exact: bool
    hand: list[str]
    pips_left: int
    engine: NotRequired[str]
    """The engine, if the round is new and the hand holds it."""


@operations.post("/solve", thinks=True)
async def solve(caller: Caller, body: Hand) -> SolutionView:
    """The best train from a hand."""
    return await caller.services.bots.quick.run_low_priority(solution, body)


def solution(asked: Hand) -> SolutionView:
    """The tiles are read here, since a long text would hold up every other game."""
    rules, start = Rules().changed(asked.model_dump(include={"set", "doubles", "out_on_double"})), asked.start
    if start > rules.set:
        raise InputError("bad_end", phrase("request.no_such_end", set=rules.set, end=start), end=start)
    hand = parse_tiles(asked.tiles, rules.set) + parse_tiles(asked.more, rules.set)
    check_tiles(hand, rules.set)
    engine = Tile(start, start) if asked.new_round else None
    for_the_train = [tile for tile in hand if tile != engine]
    best = best_train(for_the_train, [start], forks=rules.doubles_branch, most=asked.most)
    found = {**train_json(best), "hand": names(hand), "pips_left": sum(tile.pips for tile in best.left)}
    if rules.out_on_double == "no" and not best.left:
        found["plays"] = _ending_on_no_double(found["plays"], best.plays)
    return cast(SolutionView, found | {"engine": str(engine)} if engine in hand else found)


def _ending_on_no_double(plays: list[LaidView], steps: Sequence[Step]) -> list[LaidView]:
    """The same train, laid so that its last tile is no double, if any branch allows that."""
    built_on = {step.parent for step in steps}
    tips = [at for at, step in enumerate(steps) if at not in built_on and not step.tile.is_double]
    return [*plays[: tips[-1]], *plays[tips[-1] + 1 :], plays[tips[-1]]] if tips else plays
