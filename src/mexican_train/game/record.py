"""Records in format 1: one JSON text that replays a match, finished or not."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .actions import action_from_json, tile_from_json
from .errors import InputError, MexicanTrainError, quoted
from .match import Match
from .round import Round
from .rules import OPTIONS, Rules, unknown_rule

FORMAT = "mexican-train"
VERSION = 1
MAX_BYTES = 5_000_000
MAX_DEPTH = 50


def dumps(match: Match) -> str:
    """The record of a match, as JSON text."""
    return json.dumps(to_json(match), ensure_ascii=False, separators=(",", ":"))


def loads(source: str | bytes) -> Match:
    """Read a record and check it by replay. Any fault raises `InputError`, which says where it is."""
    if len(source) > MAX_BYTES:
        raise InputError("record_too_large", "the record is over 5 MB, more than any match needs")
    text = (source if isinstance(source, str) else _decode(source)).lstrip("\ufeff")
    if not text.strip():
        raise _bad_record("the record is empty")
    _check_depth(text)
    try:
        data = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise _bad_record(_describe_json_fault(text, error)) from None
    except ValueError:
        raise _bad_record("the record holds a number too long to read") from None
    return from_json(data)


def to_json(match: Match) -> dict[str, Any]:
    data = {"format": FORMAT, "version": VERSION, "rules": match.rules.to_json(), "players": [*match.players]}
    if any(bot is not None for bot in match.bots):
        data["bots"] = [*match.bots]
    return {**data, "rounds": [round_to_json(played) for played in match.rounds]}


def round_to_json(played: Round) -> dict[str, Any]:
    data = {
        "shuffle": [str(tile) for tile in played.shuffle],
        "actions": [action.to_json() for action in played.actions],
    }
    return data if played.scores is None else {**data, "scores": [*played.scores]}


def from_json(data: object) -> Match:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("not_a_record", f'this is not a match record: it lacks "format": "{FORMAT}"')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise _bad_record(f'"version" is a whole number from 1, not {quoted(version)}')
    if version > VERSION:
        message = f"the record is in format version {quoted(version)}, newer than this program's {VERSION}"
        raise InputError("newer_record", f"{message}: upgrade mexican-train to open it")

    bots = _names(data, "bots", or_null=True) if data.get("bots") is not None else None
    match = Match.new(_names(data, "players"), _rules(data), bots)
    for number, entry in enumerate(_field(data, "rounds", list), 1):
        match = _replay_round(match, entry, number)
    return match


def _rules(data: dict[str, Any]) -> Rules:
    options = _field(data, "rules", dict)
    for name in options:
        if name not in OPTIONS:
            raise unknown_rule(name)
    return Rules(**options)


def _names(data: dict[str, Any], key: str, or_null: bool = False) -> list[Any]:
    names: list[Any] = _field(data, key, list)
    for name in names:
        # Half of a surrogate pair is valid JSON, but cannot be shown or saved.
        if not (name is None and or_null) and (
            not isinstance(name, str) or re.search("[\ud800-\udfff]", name)
        ):
            raise _bad_record(f'"{key}" holds {quoted(name)}, which is not a name')
    return names


def _replay_round(match: Match, entry: object, number: int) -> Match:
    with _located(f"round {number}", round=number):
        if not isinstance(entry, dict):
            raise _bad_record(f"a round is a JSON object, not {quoted(entry)}")
        if match.finished:
            raise _bad_record(f"the match ended with round {match.rules.round_count}")
        if match.turn is not None:
            raise _bad_record(f"it begins before round {number - 1} is over")
        shuffle, actions = _field(entry, "shuffle", list), _field(entry, "actions", list)
    with _located(f"round {number}, shuffle", round=number):
        match = match.deal([tile_from_json(tile) for tile in shuffle])
    for step, written in enumerate(actions, 1):
        action = None
        try:
            action = action_from_json(_tidied(written))
            match = match.apply(action)
        except MexicanTrainError as error:
            place = f"round {number}, action {step}" + (f" ({action})" if action else "")
            raise _at(place, error, round=number, action=step) from error
    with _located(f"round {number}", round=number):
        _check_scores(match.round, entry.get("scores"))
    return match


def _number(text: str) -> int | float:
    """JSON has one kind of number, and some tools write a whole one as 12.0."""
    whole, _, fraction = text.partition(".")
    return int(whole) if set(fraction) == {"0"} else float(text)


def _tidied(action: object) -> object:
    """An action with its words in lower case and without spaces round them, as editing may leave them."""
    if not isinstance(action, dict):
        return action
    words = {key: action[key].strip().lower() for key in ("do", "train") if isinstance(action.get(key), str)}
    return action | words


def _check_scores(played: Round, written: object) -> None:
    if played.scores is None:
        if written is not None:
            raise _bad_record(f"it has scores, but is not over after its {len(played.actions)} actions")
    elif written is None:
        raise _bad_record(f'it is over, but has no "scores": they should be {[*played.scores]}')
    elif not isinstance(written, list) or [*map(repr, written)] != [*map(repr, played.scores)]:
        raise _bad_record(f"its scores are {quoted(written, 80)}, but the play gives {[*played.scores]}")


def _field(data: dict[str, Any], key: str, kind: type) -> Any:
    if key not in data:
        raise _bad_record(f'"{key}" is missing')
    if not isinstance(data[key], kind):
        raise _bad_record(
            f'"{key}" is a JSON {"list" if kind is list else "object"}, not {quoted(data[key])}'
        )
    return data[key]


def _decode(source: bytes) -> str:
    try:
        return source.decode(json.detect_encoding(source))
    except UnicodeDecodeError as error:
        if error.end >= len(source) and error.start > 0:
            raise _bad_record("the record is cut off in the middle of a character") from None
        raise _bad_record(f"the record is not UTF-8 or UTF-16 text (at byte {error.start})") from None


_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)


def _check_depth(text: str) -> None:
    """The JSON parser recurses, so absurd nesting is refused before it runs."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token.lastindex == 1) - (token.lastindex == 2)
        if depth > MAX_DEPTH:
            raise InputError("record_too_deep", f"the record is nested more than {MAX_DEPTH} levels deep")


def _describe_json_fault(text: str, error: json.JSONDecodeError) -> str:
    place = f"line {error.lineno}, column {error.colno}"
    if error.msg == "Extra data":
        return f"more text follows the record at {place}: a file holds one match"
    stops_short = error.msg.startswith("Unterminated") or re.fullmatch(r"[\w\\-]*\s*", text[error.pos :])
    if stops_short and text.lstrip().startswith("{"):
        rounds = text.count('"shuffle"')
        actions = text.count('"do"', text.rfind('"shuffle"'))
        inside = f", in round {rounds}" + (f" near action {actions}" if actions else "") if rounds else ""
        return f"the record is cut off: its JSON stops at {place}{inside}"
    return f"the record is not valid JSON at {place}: {error.msg.lower()}"


@contextmanager
def _located(place: str, **where: int) -> Iterator[None]:
    try:
        yield
    except MexicanTrainError as error:
        raise _at(place, error, **where) from error


def _at(place: str, error: MexicanTrainError, **where: int) -> InputError:
    return InputError("bad_record", f"{place}: {error}", **where)


def _bad_record(message: str) -> InputError:
    return InputError("bad_record", message)
