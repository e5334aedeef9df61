"""The guided round: a learner, two easy bots, a prepared deal for each preset, and the tutor's advice.

Easy bots never vary, so the deal decides how they answer. Each deal was chosen so that a learner who takes
the suggestions meets every topic and goes out. The tutor has no script: it describes the position as it is.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple, NotRequired, get_args

from typing_extensions import TypedDict

from ...bots.planner import PlannerBot, best_opening
from ...game.actions import MEXICAN, Action, Draw, Play
from ...game.errors import Phrase, phrase
from ...game.reasons import outlook
from ...game.rules import Rules
from ...game.tiles import parse_tiles
from ...game.turns import Duty
from ...game.view import View
from ..errors import PhraseView
from ..table import lobby
from ..table.play import deal_tiles
from ..table.state import Table

Topic = Literal["opening", "mexican", "marker", "doubles"]


class Deal(NamedTuple):
    learner: str
    first_bot: str
    second_bot: str
    top_of_yard: str


DEALS = {
    "railyard": Deal(
        "12-12 12-5 5-3 8-3 12-1 6-6 6-4 9-2",
        "12-9 12-4 11-6 11-2 8-6 6-2 6-1 4-2",
        "12-10 12-0 11-7 11-3 10-5 10-4 8-7 3-0",
        "",
    ),
    "classic": Deal(
        "12-5 5-3 8-3 12-1 6-6 6-4 9-2",
        "12-11 12-9 10-4 9-1 8-6 8-5 6-1",
        "11-2 10-9 10-5 10-1 9-5 5-5 1-0",
        "6-3 12-2 6-5 4-0 3-2 7-3 2-1 8-7 11-11 7-0 10-2 0-0",
    ),
    "club": Deal(
        "12-12 12-5 8-5 12-1 6-6 6-4",
        "12-8 11-6 11-5 10-2 5-5 2-1",
        "12-9 10-6 8-3 7-0 2-2 1-1",
        "3-2 11-1 12-6 5-4 8-4 11-2 6-5 12-7 9-8 12-3 3-3 8-2",
    ),
    "traditional": Deal(
        "12-5 5-3 8-3 12-1 6-6 6-4 9-2",
        "12-6 11-6 11-3 8-5 7-0 5-1 4-3",
        "11-11 10-8 10-7 10-4 9-5 9-3 5-2",
        "12-9 10-10 10-6 0-0 12-0 9-4 10-0 10-1 6-1 6-0 10-2 2-2",
    ),
}


def guided_table(preset: str, name: str, key: str) -> Table:
    rules, preset = Rules.preset(preset, rounds=1), preset.strip().lower()
    deal = DEALS[preset]
    table = Table(
        preset, replace(rules, hand=len(deal.learner.split())), 3, "normal", coach=False, guided=True
    )
    table = lobby.add_bot(lobby.add_bot(lobby.join(table, name, key), "easy"), "easy")
    prepared = parse_tiles(" ".join(deal))
    rest = [tile for tile in rules.tiles if tile not in prepared]
    return replace(deal_tiles(table, [*prepared, *rest]), version=1)


# The tutor.


class Step(NamedTuple):
    says: list[Phrase]
    suggested: tuple[Action, ...] = ()
    """One action, or a whole opening."""


def step(view: View) -> Step:
    """For a seat's view, under one of the presets."""
    if view.turn is None:
        return Step(summing_up(view.rules))
    if not view.legal:
        return Step([_while_waiting(view)])
    if view.may_open or (view.in_opening and best_opening(view)):
        return Step(_about_opening(view), best_opening(view))
    action = _suggestion(view)
    return Step([*_news(view), *_about(view, action)], (action,))


def topics_met(view: View) -> list[Topic]:
    """What the learner has done for themselves."""
    own = [event for event in view.history if event.action.seat == view.seat]
    plays = [event.action for event in own if isinstance(event.action, Play)]
    met: dict[Topic, bool] = {
        "opening": bool(plays),
        "mexican": any(play.train == MEXICAN for play in plays),
        "marker": any(event.marker for event in own),
        "doubles": any(play.tile.is_double for play in plays),
    }
    return [topic for topic, done in met.items() if done]


def instruction(view: View, action: Action, names: Sequence[str]) -> Phrase:
    """Which taps make an action. `view` is the position just before it."""
    if not isinstance(action, Play):
        return phrase("lesson.do.draw" if isinstance(action, Draw) else "lesson.do.end")
    taps = {"tile": str(action.tile), "number": view.train(action.train).end_on(action.on).number}
    if action.train == MEXICAN:
        return phrase("lesson.do.mexican", **taps)
    if action.train == action.seat:
        return phrase("lesson.do.own", **taps)
    return phrase("lesson.do.other", name=names[action.train], **taps)


def summing_up(rules: Rules) -> list[Phrase]:
    """Every topic, so that a learner who went their own way misses none."""
    if rules.doubles_branch:
        doubles = "lesson.sum.fork"
    else:
        doubles = "lesson.sum.cover" if rules.doubles == "cover" else "lesson.sum.cover_later"
    if rules.choice == "own-first":
        where, marker = "lesson.sum.own_first", "lesson.sum.marker"
    else:
        where = "lesson.sum.free" if rules.own_only == "never" else "lesson.sum.free_later"
        marker = "lesson.sum.draw"
    keys = (
        "lesson.sum.single" if rules.opening == "single" else "lesson.sum.opening",
        where,
        marker,
        doubles,
        "lesson.sum.score",
    )
    return [phrase(key) for key in keys]


def _suggestion(view: View) -> Action:
    """A play that shows something new, or else a sound one."""
    met = topics_met(view)
    plays = [action for action in view.legal if isinstance(action, Play)]
    if view.board.turn.first:
        new = [play for play in plays if play.train == view.seat]
        return PlannerBot().choose(view) if not new else max(new, key=lambda play: _leads_on(view, play))
    for play in plays:
        if "doubles" not in met and play.tile.is_double and not outlook(view, play).bare_double:
            return play
    for play in plays:
        if "mexican" not in met and play.train == MEXICAN and not view.board.turn.extra:
            return play
    return PlannerBot().choose(view)


def _leads_on(view: View, play: Play) -> int:
    return sum(play.tile.other(view.engine.high) in tile for tile in view.hand)


def _about_opening(view: View) -> list[Phrase]:
    if view.in_opening:
        return [phrase("lesson.opening.more")]
    return [phrase("lesson.goal", number=view.engine.high), phrase("lesson.opening")]


def _while_waiting(view: View) -> Phrase:
    marked = view.seat is not None and view.train(view.seat).marked
    return phrase("lesson.wait.marked" if marked else "lesson.wait")


def _news(view: View) -> list[Phrase]:
    """Why the position is as it is: the learner's own double, or another's tile on their marked train."""
    turn = view.board.turn
    if turn.first and not turn.drew and view.rules.opening == "single":
        return [phrase("lesson.goal", number=view.engine.high), phrase("lesson.single")]
    if turn.extra and not turn.drew:
        return [phrase("lesson.again.fork" if view.rules.doubles_branch else "lesson.again")]
    for event in reversed(view.history):
        action = event.action
        if action.seat == view.seat:
            break
        if isinstance(action, Play) and action.train == view.seat and view.train(action.train).marked:
            return [phrase("lesson.visited", tile=str(action.tile))]
    return []


def _about(view: View, action: Action) -> list[Phrase]:
    """The rule behind an action, then what it will bring."""
    if isinstance(action, Draw):
        return [*_cover(view), phrase("lesson.draw")]
    after = view.after(action)
    marker = after.history[-1].marker
    if not isinstance(action, Play):
        if view.in_opening:
            return [phrase("lesson.opening.done")]
        return [*_cover(view), phrase("lesson.pass.marker" if marker else "lesson.pass")]
    tile, place = str(action.tile), _cover(view) or _place(view, action)
    if action.seat in after.board.gone_out:
        return [*place, phrase("lesson.last_tile", tile=tile)]
    brings = [phrase("lesson.double", tile=tile)] if action.tile.is_double else []
    if marker:
        return [phrase("lesson.marker.on"), *place, *brings]
    if marker is False:
        brings.append(phrase("lesson.marker.off"))
    # A play on one's own train needs no reason when there is something newer to tell.
    if action.train == action.seat and (brings or view.board.turn.first):
        return [*_cover(view), *brings]
    return [*place, *brings]


def _cover(view: View) -> list[Phrase]:
    to_cover = view.board.to_cover
    return [phrase("lesson.cover", double=str(to_cover[1]))] if to_cover else []


def _place(view: View, play: Play) -> list[Phrase]:
    if play.train == MEXICAN:
        return [phrase("lesson.mexican")]
    if play.train != play.seat:
        return [phrase("lesson.other_train")]
    if view.board.turn.extra and play.on in dict(view.board.waiting).values():
        return [phrase("lesson.cover.later", double=str(play.on))]
    return [phrase("lesson.own_first" if view.options.duty is Duty.OWN_TRAIN else "lesson.own_train")]


# The lesson's part of the learner's view.


class LessonActionView(TypedDict):
    do: Literal["play", "draw", "end"]
    seat: int
    tile: NotRequired[str]
    train: NotRequired[int | Literal["mexican"]]
    on: NotRequired[str]


class SuggestionView(TypedDict):
    action: LessonActionView
    how: PhraseView


class TopicView(TypedDict):
    name: Topic
    met: bool


class LessonView(TypedDict):
    says: list[PhraseView]
    suggested: list[SuggestionView]
    topics: list[TopicView]


def lesson_view(view: View, names: Sequence[str]) -> LessonView:
    now, met = step(view), topics_met(view)
    suggested: list[Any] = []
    for action in now.suggested:
        suggested.append({"action": action.to_json(), "how": instruction(view, action, names)})
        view = view.after(action)
    return {
        "says": now.says,
        "suggested": suggested,
        "topics": [{"name": topic, "met": topic in met} for topic in get_args(Topic)],
    }
