"""Requests as people write them: what is read alike, what is warned of, and how a fault is named."""

import json
from typing import Literal, get_args, get_origin

import pytest
from pydantic import BaseModel

from mexican_train.rooms.api import OPERATIONS
from mexican_train.rooms.errors import Invalid
from mexican_train.rooms.requests import Body
from mexican_train.words import Words, languages
from tests.support.rooms import Rooms, in_a_loop


def within(annotation):
    yield annotation
    is_model = isinstance(annotation, type) and issubclass(annotation, BaseModel)
    inner = (
        [field.annotation for field in annotation.model_fields.values()] if is_model else get_args(annotation)
    )
    for each in inner:
        yield from within(each)


MODELS = {
    found
    for operation in OPERATIONS
    if "body" in operation.parameters
    for found in within(operation.parameters["body"].annotation)
    if isinstance(found, type) and issubclass(found, BaseModel)
}


def read_field(model, name, value):
    return getattr(
        model.__pydantic_validator__.validate_assignment(model.model_construct(), name, value), name
    )


def test_every_field_that_takes_a_word_takes_it_as_typed():
    assert all(issubclass(model, Body) for model in MODELS)
    words = [
        (model, name, word)
        for model in MODELS
        for name, field in model.model_fields.items()
        for kind in (field.annotation, *get_args(field.annotation))
        if get_origin(kind) is Literal
        for word in get_args(kind)
        if isinstance(word, str)
    ]
    assert {"pace", "do", "train", "doubles", "most"} <= {name for _, name, _ in words}
    for model, name, word in words:
        assert read_field(model, name, f" {word.title().replace('-', ' ')} ") == word


def test_every_field_that_takes_a_number_takes_it_as_text():
    numbers = [
        (model, name)
        for model in MODELS
        for name, field in model.model_fields.items()
        if int in within(field.annotation)
        # A model inside a field is in MODELS itself.
        and not {str, list, tuple, *MODELS} & {get_origin(it) or it for it in within(field.annotation)}
    ]
    assert {"version", "seat_id", "seats", "start", "train"} <= {name for _, name in numbers}
    for model, name in numbers:
        for written in ("9", " 9 ", 9.0):
            assert read_field(model, name, written) == 9, (model, name)


@in_a_loop
async def test_a_table_and_a_move_written_loosely_work_like_the_clean_form():
    async with Rooms() as rooms:
        made = await rooms.post(
            "/api/tables",
            name="Ana",
            bots=[" Easy"],
            preset="Classic",
            pace="INSTANT",
            seats="2",
            start="true",
        )
        table, token = f"/api/tables/{made['code']}", made["token"]
        view = await rooms.get(table, token)
        assert (view["pace"], view["preset"], view["size"]) == ("instant", "classic", 2)
        loose = {name: str(value).upper() for name, value in view["legal"][0].items()}
        done = await rooms.post(
            f"{table}/actions", token, id=1, version=str(view["version"]), actions=[loose]
        )
        assert done == {"version": view["version"] + 1}


@in_a_loop
async def test_an_unknown_field_is_ignored_with_a_warning_in_the_answer_and_the_log(caplog):
    async with Rooms() as rooms:
        made = await rooms.post("/api/tables", name="Ana", bots=["easy"], start=True, pase="slow", colour=1)
        assert [
            (it["code"], it["details"], it["phrase"]["values"].get("meant")) for it in made["warnings"]
        ] == [
            ("unknown_field", {"field": "pase"}, "pace"),
            ("unknown_field", {"field": "colour"}, None),
        ]
        assert '"pase"' in caplog.text
        table, token = f"/api/tables/{made['code']}", made["token"]
        assert (await rooms.get(table))["pace"] == "normal"
        nested = await rooms.post(f"{table}/draft", token, plays=[{"do": "end", "tyle": "1-1"}])
        assert nested["warnings"][0]["details"] == {"field": "plays.0.tyle"}
        assert (await rooms.get(f"{table}?seat=1"))["warnings"][0]["details"] == {"field": "seat"}
        assert "warnings" not in await rooms.get(f"{table}/record?lnag=pt")
        assert '"lnag"' in caplog.text
        many = await rooms.post("/api/tables", name="Bia", **{f"\ud800\n{n}": n for n in range(100)})
        assert len(many["warnings"]) == 5
        assert "warnings" not in await rooms.post("/api/tables", name="Caio")


@pytest.mark.parametrize(
    ("path", "body", "problem"),
    [
        ("tables", b"{", "the body is not valid JSON"),
        ("tables", b"[" * 20_000, "the body is not valid JSON"),
        ("tables", b"\xff", "the body is not valid JSON"),
        ("tables", b"[]", "the body must be a JSON object"),
        ("tables", b"", "name is missing"),
        ("tables", {"name": 3}, "name must be text"),
        ("tables", {"name": "a" * 501}, "name is longer than the 500 allowed"),
        ("tables", {"name": "A", "pace": "quick"}, "pace must be one of 'instant', 'fast', 'normal', 'slow'"),
        ("tables", {"name": "A", "seats": 1}, "seats must be at least 2"),
        ("tables", {"name": "A", "seats": "11"}, "seats must be at most 10"),
        ("tables", {"name": "A", "seats": 2.5}, "seats must be a whole number"),
        ("tables", {"name": "A", "start": "soon"}, "start must be true or false"),
        ("tables", {"name": "A", "bots": 3}, "bots must be a list"),
        ("tables", {"name": "A", "bots": ["easy"] * 101}, "bots is longer than the 100 allowed"),
        ("tables", {"name": "A", "bots": ["easy", None]}, "bots.1 must be text"),
        ("tables/1/actions", {"id": 1, "version": True, "actions": []}, "version must be a whole number"),
        ("tables/1/actions", {"id": 1, "version": 1, "actions": []}, "actions must not be empty"),
        ("tables/1/actions", {"id": None}, "id must be text"),
        ("tables/1/join", {"name": "A", "token": "x"}, "token must have the form ^[A-Za-z0-9_-]{32,64}$"),
        ("records/review?round=0&seat=x", {}, "seat must be a whole number"),
    ],
    ids=lambda value: str(value)[:30],
)
@in_a_loop
async def test_a_fault_is_named_in_every_language(path, body, problem):
    async with Rooms() as rooms:
        with pytest.raises(Invalid) as refused:
            await rooms.call(
                "POST", f"/api/{path}", None, body if type(body) is bytes else json.dumps(body).encode()
            )
    assert (refused.value.code, refused.value.details) == ("bad_request", {})
    assert Words("en").say(refused.value.phrase["values"]["problem"]) == problem
    said = {Words(language).say(refused.value.phrase["values"]["problem"]) for language in languages()}
    assert len(said) > 1
