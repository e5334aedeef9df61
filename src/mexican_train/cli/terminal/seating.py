"""The match that `play`'s options ask for: a new one, or a saved one to go on with."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from ...bots import built_in_name
from ...game.errors import InputError
from ...game.match import Match
from ...game.rules import PRESETS, Rules
from ..options import rules_from
from .language import Words

DEFAULT_PLAYERS = 4
DEFAULT_BOT = "planner"


@dataclass(frozen=True)
class Request:
    """The options as given: None where one was left out."""

    players: int | None
    humans: int | None
    names: str | None
    bots: str | None
    preset: str | None
    rules: list[str] | None


def new_match(request: Request, words: Words) -> Match:
    names, levels = _listed(request.names), _levels(request.bots)
    humans = max(1, len(names)) if request.humans is None else request.humans
    if request.humans is None and request.players is not None:
        humans = min(humans, max(1, request.players))
    players = request.players
    if players is None:
        players = humans + len(levels) if len(levels) > 1 else max(DEFAULT_PLAYERS, humans, len(names))
    rules = rules_from(request.preset, request.rules).for_players(players)
    bots = _seated(players, humans, levels)
    defaults = [words("name.bot" if bot else "name.person", number=seat + 1) for seat, bot in enumerate(bots)]
    return Match.new(_renamed(defaults, names), rules, bots)


def resumed_match(saved: Match, request: Request) -> Match:
    """The saved match. Who plays may change; the size of the table and its rules may not."""
    players = len(saved.players)
    if request.players not in (None, players):
        raise _differs("--players", players, request.players)
    kept = saved.rules.to_json()
    for option, value in _rules_asked(kept, request).to_json().items():
        if value != kept[option]:
            raise _differs(option, kept[option], value)

    bots, levels = saved.bots, _levels(request.bots)
    if request.humans not in (None, bots.count(None)):
        bots = _seated(players, request.humans or 0, levels)
        if not levels:
            bots = tuple(new and (old or new) for old, new in zip(saved.bots, bots, strict=True))
    elif levels:
        fresh = iter(filter(None, _seated(players, bots.count(None), levels)))
        bots = tuple(None if bot is None else next(fresh) for bot in bots)
    return replace(saved, bots=bots, players=_renamed([*saved.players], _listed(request.names)))


def _rules_asked(saved: dict[str, object], request: Request) -> Rules:
    """The saved rules, with whatever `--preset` and `--rule` say laid over them."""
    by_preset = {option for preset in PRESETS.values() for option in preset} if request.preset else ()
    unsaid = [f"{option}={value}" for option, value in saved.items() if option not in by_preset]
    return rules_from(request.preset, [*unsaid, *(request.rules or [])])


def _seated(players: int, humans: int, levels: list[str]) -> tuple[str | None, ...]:
    if not 0 <= humans <= players:
        message = f"--humans is from 0 to {players} at this table, not {humans}"
        raise InputError("bad_human_count", message, players=players, humans=humans)
    seats = players - humans
    if len(levels) > 1 and len(levels) != seats:
        message = f"--bots names {len(levels)} bots, but the seats left for bots number {seats}"
        raise InputError("bad_bot_count", message, bots=len(levels), seats=seats)
    return (*[None] * humans, *(levels if len(levels) > 1 else (levels or [DEFAULT_BOT]) * seats))


def _renamed(players: list[str], names: list[str]) -> tuple[str, ...]:
    if len(names) > len(players):
        message = f"--names has {len(names)} names, but the table has {len(players)} seats"
        raise InputError("too_many_names", message, names=len(names), players=len(players))
    return (*names, *players[len(names) :])


def _listed(text: str | None) -> list[str]:
    # Bytes that the locale cannot decode arrive as surrogates, which no record can hold.
    readable = (text or "").encode(errors="replace").decode()
    return [" ".join(part.split()) for part in re.split("[,;]", readable) if part.strip()]


def _levels(text: str | None) -> list[str]:
    return [built_in_name(name) for part in _listed(text) for name in part.split()]


def _differs(option: str, saved: object, asked: object) -> InputError:
    message = f"the saved match has {option}={saved}, not {asked}: leave that out, or use another file"
    return InputError("record_differs", message, option=option, saved=saved, asked=asked)
