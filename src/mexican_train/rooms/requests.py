"""Reading a request's JSON: the field types that routes share, and validation errors in plain words."""

import difflib
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, ValidationInfo, field_validator
from typing_extensions import TypedDict

from ..game import typed
from ..game.errors import InputError, Phrase, phrase
from .errors import Invalid, bad_request

Text = Annotated[str, Field(max_length=500)]
CommandId = Annotated[str, Field(min_length=1, max_length=100)] | Annotated[int, Field(ge=-(2**63), le=2**63)]
RuleChanges = Annotated[dict[Text, Any], Field(max_length=20)]
Locale = Annotated[str, Field(max_length=35, description="A language, with a region if known: es-MX.")]
Model = TypeVar("Model", bound=BaseModel)
# By the start of Pydantic's name for the fault.
_FAULTS = {
    "missing": "request.missing",
    "literal": "request.not_one_of",
    "greater_than_equal": "request.too_small",
    "less_than_equal": "request.too_large",
    "string_too_short": "request.empty",
    "too_short": "request.empty",
    "string_too_long": "request.too_long",
    "too_long": "request.too_long",
    "string_unicode": "request.not_unicode",
    "string_pattern": "request.wrong_form",
    "string": "request.not_text",
    "int": "request.not_a_number",
    "bool": "request.not_true_or_false",
    "list": "request.not_a_list",
    "tuple": "request.not_a_list",
    "dict": "request.not_an_object",
    "model": "request.not_an_object",
    "json": "request.not_json",
}


def _number_from(value: Any) -> Any:
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,18}", digits := typed.folded(value[:40])):
        return int(digits)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def whole_number(least: int | None = None, most: int | None = None) -> tuple[Any, ...]:
    """For `Annotated[int, *...]`: 3, 3.0 and "3" are read alike, but `true` is no number."""
    return Field(ge=least, le=most, strict=True), BeforeValidator(_number_from)


Index = Annotated[int, *whole_number(0, 10**9)]


class Body(BaseModel):
    """A request's JSON. A field that takes one of a few words takes it in any case, with spaces around it."""

    @field_validator("*", mode="before")
    @classmethod
    def _as_listed(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, str) and (words := _words_of(cls, info.field_name or "")) and value not in words:
            return plain if (plain := typed.word(value[:40])) in words else value
        return value


class Named(Body):
    name: Text


class Done(TypedDict):
    version: int


class Admitted(TypedDict):
    code: str
    token: str


@cache
def _words_of(model: type[BaseModel], field: str) -> frozenset[object]:
    def literals(annotation: Any) -> Iterator[object]:
        for inner in get_args(annotation):
            yield from [inner] if get_origin(annotation) is Literal else literals(inner)

    return frozenset(literals(model.model_fields[field].annotation))


def read_body(annotation: Any, body: bytes) -> tuple[Any, Iterator[InputError]]:
    """The body and its unknown fields. `annotation` is `bytes`, a model, or `Model | None` if optional."""
    if annotation is bytes:
        return body, iter(())
    model, *optional = get_args(annotation) or (annotation,)
    try:
        data = json.loads(body) if body.strip() else None
    except (ValueError, RecursionError):
        raise bad_request(phrase("request.not_json")) from None
    if data is None and optional:
        return None, iter(())
    return read_fields(model, {} if data is None else data)


def read_fields(model: type[Model], data: Any) -> tuple[Model, Iterator[InputError]]:
    """The model, and a warning for each field that it does not have."""
    try:
        read = model.model_validate(data)
    except ValidationError as error:
        raise first_fault(error.errors(include_url=False)) from None
    return read, unknown_fields(read, data)


def first_fault(faults: Sequence[Mapping[str, Any]]) -> Invalid:
    fault = faults[0]
    key = next(
        (key for start, key in _FAULTS.items() if fault["type"].startswith(start)), "request.unreadable"
    )
    bound = str(next(iter(fault.get("ctx", {}).values()), ""))
    if "max_length" in fault.get("ctx", {}):
        bound = str(fault["ctx"]["max_length"])
    return bad_request(phrase(key, field=_place(fault["loc"]), bound=bound.replace("' or '", "', '")))


def _place(steps: Sequence[int | str]) -> Phrase | str:
    # Pydantic adds a step for each choice of a union, such as `constrained-int`.
    named = [str(step)[:40] for step in steps if str(step).replace("_", "").isalnum() and step != "int"]
    return ".".join(named) or phrase("request.body")


def unknown_fields(read: Any, data: Any, place: str = "") -> Iterator[InputError]:
    if isinstance(read, list) and isinstance(data, list):
        for index, (item, given) in enumerate(zip(read, data, strict=False)):
            yield from unknown_fields(item, given, f"{place}{index}.")
    elif isinstance(data, dict) and isinstance(read, BaseModel):
        known = vars(read)
        for name, given in data.items():
            if name in known:
                yield from unknown_fields(known[name], given, f"{place}{name}.")
                continue
            field = place + name[:40]
            if like := difflib.get_close_matches(name[:40].lower(), known, 1):
                said = phrase("request.misspelt_field", field=field, meant=like[0])
                yield InputError("unknown_field", said, field=field)
            else:
                yield InputError("unknown_field", field=field)
