"""Records: one JSON text that replays a match, finished or not."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .actions import action_from_json, action_phrase, tile_from_json
from .errors import InputError, MexicanTrainError, phrase, quoted
from .match import Match
from .round import Round
from .rules import HOUSE_RULES, Rules, beyond_format_1, unknown_rule
from .tiles import NAMES

FORMAT = "mexican-train"
VERSION = 2
MAX_BYTES = 5_000_000
MAX_DEPTH = 50


def dumps(match: Match) -> str:
    """The record of a match, as JSON text."""
    return json.dumps(to_json(match), ensure_ascii=False, separators=(",", ":"))


def loads(source: str | bytes) -> Match:
    """Read a record and check it by replay. Any fault raises `InputError`, which says where it is."""
    if len(source) > MAX_BYTES:
        raise InputError("record_too_large")
    text = (source if isinstance(source, str) else _decode(source)).lstrip("\ufeff")
    if not text.strip():
        raise _bad_record("error.record.empty")
    _check_depth(text)
    try:
        data = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise _json_fault(text, error) from None
    except ValueError:
        raise _bad_record("error.record.long_number") from None
    return from_json(data)


def to_json(match: Match) -> dict[str, Any]:
    rules = match.rules.to_json()
    data = {"format": FORMAT, "version": VERSION, "rules": rules, "players": [*match.players]}
    if any(bot is not None for bot in match.bots):
        data["bots"] = [*match.bots]
    return {**data, "rounds": [round_to_json(played) for played in match.rounds]}


def round_to_json(played: Round) -> dict[str, Any]:
    data = {
        "shuffle": [NAMES[tile] for tile in played.shuffle],
        "actions": [action.to_json() for action in played.actions],
    }
    return data if played.scores is None else {**data, "scores": [*played.scores]}


def from_json(data: object) -> Match:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("not_a_record")
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise _bad_record("error.record.version", value=quoted(version))
    if version > VERSION:
        raise InputError("newer_record", phrase("error.newer_record", version=quoted(version), known=VERSION))

    bots = _names(data, "bots", or_null=True) if data.get("bots") is not None else None
    match = Match.new(_names(data, "players"), _rules(data, version), bots)
    for number, entry in enumerate(_field(data, "rounds", list), 1):
        match = _replay_round(match, entry, number)
    return match


def _rules(data: dict[str, Any], version: int) -> Rules:
    options = _field(data, "rules", dict)
    for name in options:
        if name not in HOUSE_RULES:
            raise unknown_rule(name)
    rules = Rules(**options)
    if version == 1 and (name := beyond_format_1(options)):
        raise _bad_record("error.record.needs_format_2", option=name, value=quoted(options[name]))
    return rules


def _names(data: dict[str, Any], key: str, or_null: bool = False) -> list[Any]:
    names: list[Any] = _field(data, key, list)
    for name in names:
        # Half of a surrogate pair is valid JSON, but cannot be shown or saved.
        if not (name is None and or_null) and (
            not isinstance(name, str) or re.search("[\ud800-\udfff]", name)
        ):
            raise _bad_record("error.record.name", field=key, value=quoted(name))
    return names


def _replay_round(match: Match, entry: object, number: int) -> Match:
    with _located("error.record.at_round", number):
        if not isinstance(entry, dict):
            raise _bad_record("error.record.round", value=quoted(entry))
        if match.finished:
            raise _bad_record("error.record.after_end", round=match.rules.round_count)
        if match.turn is not None:
            raise _bad_record("error.record.too_soon", round=number - 1)
        shuffle, actions = _field(entry, "shuffle", list), _field(entry, "actions", list)
    with _located("error.record.at_shuffle", number):
        match = match.deal([tile_from_json(tile) for tile in shuffle])
    for step, written in enumerate(actions, 1):
        action = None
        try:
            action = action_from_json(_tidied(written))
            match = match.apply(action)
        except MexicanTrainError as error:
            key = "error.record.at_named_action" if action else "error.record.at_action"
            named = action_phrase(action) if action else ""
            why = phrase(key, round=number, step=step, action=named, cause=error.phrase)
            raise InputError("bad_record", why, round=number, action=step) from error
    with _located("error.record.at_round", number):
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
            raise _bad_record("error.record.early_scores", actions=len(played.actions))
    elif written is None:
        raise _bad_record("error.record.no_scores", scores=played.scores)
    elif not isinstance(written, list) or [*map(repr, written)] != [*map(repr, played.scores)]:
        raise _bad_record("error.record.wrong_scores", value=quoted(written, 80), scores=played.scores)


def _field(data: dict[str, Any], key: str, kind: type) -> Any:
    if key not in data:
        raise _bad_record("error.record.missing", field=key)
    if not isinstance(data[key], kind):
        fault = "error.record.not_list" if kind is list else "error.record.not_object"
        raise _bad_record(fault, field=key, value=quoted(data[key]))
    return data[key]


def _decode(source: bytes) -> str:
    try:
        return source.decode(json.detect_encoding(source))
    except UnicodeDecodeError as error:
        if error.end >= len(source) and error.start > 0:
            raise _bad_record("error.record.cut_character") from None
        raise _bad_record("error.record.encoding", byte=error.start) from None


_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|([\[{])|([\]}])', re.DOTALL)


def _check_depth(text: str) -> None:
    """The JSON parser recurses, so absurd nesting is refused before it runs."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token.lastindex == 1) - (token.lastindex == 2)
        if depth > MAX_DEPTH:
            raise InputError("record_too_deep", phrase("error.record_too_deep", most=MAX_DEPTH))


def _json_fault(text: str, error: json.JSONDecodeError) -> InputError:
    place = phrase("error.record.line", line=error.lineno, column=error.colno)
    if error.msg == "Extra data":
        return _bad_record("error.record.more_text", place=place)
    stops_short = error.msg.startswith("Unterminated") or re.fullmatch(r"[\w\\-]*\s*", text[error.pos :])
    if not (stops_short and text.lstrip().startswith("{")):
        return _bad_record("error.record.not_json", place=place, text=quoted(text[error.pos :], 20))
    rounds, actions = text.count('"shuffle"'), text.count('"do"', text.rfind('"shuffle"'))
    if rounds:
        key = "error.record.near_action" if actions else "error.record.in_round"
        place = phrase(key, place=place, round=rounds, step=actions)
    return _bad_record("error.record.cut_off", place=place)


@contextmanager
def _located(key: str, number: int) -> Iterator[None]:
    try:
        yield
    except MexicanTrainError as error:
        raise InputError("bad_record", phrase(key, round=number, cause=error.phrase), round=number) from error


def _bad_record(key: str, /, **values: Any) -> InputError:
    return InputError("bad_record", phrase(key, **values))
