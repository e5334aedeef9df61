"""Looking back over a record, which is the request's body."""

import asyncio
from typing import Annotated

from pydantic import Field

from ...bots import can_play
from ...bots.review import FIRST_LOOK, MEASURING, Decision, Mistake, beyond_doubt, gap, judge, other_choice
from ..api.caller import Caller
from ..api.operation import Operations
from ..services import WorkQueue
from ..table.advice import coaching
from ..table.advice.coaching import MistakeView, ReplayView
from ..table.projection import action_views

operations = Operations("coach", "/api/records")
Number = Annotated[int, Field(ge=0, le=100)]


class ReviewView(coaching.ReviewView):
    light: bool
    """The expert cannot run here, so only large mistakes are found."""


@operations.post("/replay", thinks=True)
async def replay(caller: Caller, body: bytes, round: Number | None = None) -> ReplayView:
    """One finished round of the record in the body, position by position; by default the last."""
    return await caller.services.bots.quick.run_aside(coaching.replay, body, round)


@operations.post("/review", thinks=True)
async def review(caller: Caller, body: bytes, round: Number, seat: Number) -> ReviewView:
    """A seat's opening beside the best possible one, and its mistakes, the costliest first."""
    bots = caller.services.bots
    decisions, opening = await bots.background.run_aside(coaching.decisions, body, round, seat)
    light = not can_play("hard")
    await asyncio.shield(bots.warm_expert())
    mistakes: list[MistakeView] = []
    # A little at a time, so that reviews take turns, and one that is abandoned stops soon.
    for decision in decisions:
        run = bots.background.run_aside
        if found := await (_judged_lightly(bots.background, decision) if light else run(judge, decision)):
            mistakes.append(_mistake_view(decision, found))
    mistakes.sort(key=lambda mistake: -mistake["loss"])
    return {"decisions": len(decisions), "opening": opening, "mistakes": mistakes, "light": light}


async def _judged_lightly(queue: WorkQueue, decision: Decision) -> Mistake | None:
    other = await queue.run_aside(other_choice, decision)
    if other is None:
        return None

    async def gaps(deals: range) -> list[float]:
        return [await queue.run_aside(gap, decision, other, deal) for deal in deals]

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
