"""A night as its screens see it."""

from dataclasses import asdict
from typing import cast

from typing_extensions import TypedDict

from ..pad.state import ABSENT, Pad, scores_in
from ..views import PresetView
from . import commands
from .pads import Pads, with_latecomers
from .ranking import Ranking, Standing
from .state import Movement, Night, Seating, Sitting


class PlanView(TypedDict):
    table_size: int
    rounds: int
    movement: Movement
    minutes: int


class NightPerson(TypedDict):
    name: str
    present: bool
    table: int | None
    """The table at which they are kept."""
    partner: str | None


class SeatingView(TypedDict):
    number: int
    names: list[str]
    uncounted: list[str]
    """Latecomers on its pad who sit at another table too, or for whom the night has no room."""
    away: list[str]
    """Those who miss its last round, and so may have gone home."""
    code: str | None
    """Its pad's. None if that was deleted, or is damaged."""
    rounds_played: int
    finished: bool
    lacks_scores: bool
    """It has no round that counts, or one that is half written."""


class SittingView(TypedDict):
    id: str
    final: bool
    rounds: int
    engines: list[int]
    begun: bool
    engine_left: int | None
    """The engine of the first round that no table has begun, if the next sitting would take it over."""
    tables: list[SeatingView]


class TimerView(TypedDict):
    left: int
    """Seconds, as this view was sent."""
    running: bool


class StandingView(TypedDict):
    name: str
    place: int | None
    points: int
    """By the ranking's rule. `written` is the plain sum of their scores on the pads."""
    written: int
    rounds: int
    final: int | None


class Scale(TypedDict):
    players: int
    factor: float


class RankingView(TypedDict):
    standings: list[StandingView]
    rounds: int
    usual_size: int
    average: float
    """What a round that someone did not play counts as."""
    scales: list[Scale]


class NightView(TypedDict):
    code: str
    version: int
    title: str
    date: str
    """As 2026-03-31. If it is empty, the date is that of `created`."""
    created: int
    finished: bool
    rules: PresetView
    plan: PlanView
    people: list[NightPerson]
    sittings: list[SittingView]
    rounds_left: int
    """After this sitting, until the engines start again."""
    timer: TimerView | None
    ranking: RankingView


def night_view(stored: Night, pads: Pads, code: str, created: int) -> NightView:
    """Without the timer, which changes while the rest stays the same."""
    night = with_latecomers(stored, pads)
    ranking = Ranking(night, pads)
    return {
        "code": code,
        "version": night.version,
        "title": night.title,
        "date": night.date,
        "created": created,
        "finished": night.finished,
        "rules": night.rules.in_full(),
        "plan": cast(PlanView, asdict(night.plan)),
        "people": [cast(NightPerson, asdict(it)) for it in night.people],
        "sittings": [_sitting(night, sitting, pads) for sitting in night.sittings],
        "rounds_left": max(0, night.rules.round_count - commands.next_round(night, pads)),
        "timer": None,
        "ranking": {
            "standings": [*map(_standing, ranking.standings)],
            "rounds": ranking.rounds,
            "usual_size": ranking.usual_size,
            "average": round(float(ranking.average), 1),
            "scales": [
                {"players": size, "factor": round(float(factor), 2)}
                for size, factor in ranking.scales.items()
                if size != ranking.usual_size
            ],
        },
    }


def _sitting(night: Night, sitting: Sitting, pads: Pads) -> SittingView:
    engines, begun = commands.engines(night.rules, sitting), commands.rounds_begun(sitting, pads)
    return {
        "id": sitting.id,
        "final": sitting.final,
        "rounds": sitting.rounds,
        "engines": engines,
        "begun": begun > 0,
        "engine_left": engines[begun] if 0 < begun < len(engines) else None,
        "tables": [_seating(table, pads) for table in sitting.tables],
    }


def _seating(table: Seating, pads: Pads) -> SeatingView:
    saved, pad = pads.get(table.pad, (None, None))
    typed = zip(pad.names if pad else (), table.names, strict=False)
    last_round = zip(table.names, pad.entries[-1] if pad else (), strict=False)
    return {
        "number": table.number,
        "names": [*filter(None, table.names)],
        "uncounted": [name for name, counted in typed if not counted],
        "away": [name for name, entry in last_round if name and entry == ABSENT],
        "code": saved.code if saved else None,
        "rounds_played": len(pad.counted) + len(pad.skipped) if pad else 0,
        "finished": pad.finished if pad else True,
        "lacks_scores": pad is not None and _lacks_scores(pad),
    }


def _lacks_scores(pad: Pad) -> bool:
    begun = sum(bool(scores_in(row)) for row in pad.entries)
    return begun > len(pad.counted) or not (begun or pad.finished)


def _standing(it: Standing) -> StandingView:
    return {
        "name": it.name,
        "place": it.place,
        "points": it.points,
        "written": it.written,
        "rounds": len(it.played),
        "final": it.final_points,
    }
