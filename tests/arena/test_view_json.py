"""A message that is no position is refused, and the error says where."""

import json
import random

import pytest

from mexican_train import InputError, Match, Play, Rules
from mexican_train.arena import view_from_json
from mexican_train.arena.view_json import view_to_json
from mexican_train.bots import make_bot


@pytest.fixture
def view():
    match, bot = Match.new(3, Rules.preset("classic")).deal(random.Random(3)), make_bot("greedy")
    while len(match.round.actions) < 20 or not isinstance(match.view(match.turn).legal[0], Play):
        match = match.apply(bot.choose(match.view(match.turn)))
    return match.view(match.turn)


@pytest.fixture
def message(view):
    return json.loads(json.dumps(view_to_json(view)))


def refusal(message):
    with pytest.raises(InputError) as raised:
        view_from_json(message)
    assert raised.value.code == "unreadable_view"
    return raised.value


def test_a_line_of_text_is_read_as_its_object_is(view, message):
    assert view_from_json(json.dumps(message) + "\n") == view_from_json(json.dumps(message).encode()) == view


def test_no_change_to_the_history_gives_a_wrong_view_or_a_raw_error(view, message):
    history = message["round"]["history"]
    for index, event in enumerate(history):
        for changed in (
            [],
            [event, event],
            [event | {"seat": (event["seat"] + 1) % 3}],
            [event | {"seat": 7}],
        ):
            message["round"]["history"] = [*history[:index], *changed, *history[index + 1 :]]
            error = refusal(message)
            if len(changed) == 1:
                assert error.details["action"] == index + 1
                assert f"action {index + 1} of the history" in str(error)


def test_trains_legal_actions_and_the_hand_must_agree_with_the_history(message):
    train = next(train for train in message["round"]["trains"] if train["tiles"])
    laid = train["tiles"].pop()
    assert laid["tile"] in str(refusal(message))
    train["tiles"].append(laid)
    assert "still in the hand" in str(refusal(message | {"hand": [laid["tile"], *message["hand"][1:]]}))
    assert "the hand must be" in str(refusal(message | {"hand": message["hand"][1:]}))
    assert "is not listed" in str(refusal(message | {"legal": message["legal"][1:]}))
    extra = {"seat": message["seat"], "do": "draw"}
    assert "draws” is listed as legal" in str(refusal(message | {"legal": [*message["legal"], extra]}))
    train["marked"] = not train["marked"]
    assert "marker" in str(refusal(message))


def test_the_sheet_has_a_number_for_each_seat_in_each_earlier_round(message):
    message["round"]["index"] = 1
    assert view_from_json(message | {"sheet": [[0, 7, 9]]}).totals == (0, 7, 9)
    for sheet in [], [[0, 7]], [[0, 7, "9"]], [[0, 7, None]], [[0, 7, 9]] * 2:
        assert "sheet" in str(refusal(message | {"sheet": sheet}))


def test_the_hand_may_come_in_any_order(view, message):
    assert view_from_json(message | {"hand": message["hand"][::-1]}) == view


@pytest.mark.parametrize("junk", [None, "text", 7, [], {}, [[]], -1])
def test_any_field_that_cannot_be_read_is_named(view, message, junk):
    refusal(junk)
    for part in (message, message["round"]):
        for field, value in [*part.items()]:
            part[field] = junk
            try:
                read = view_from_json(message)
            except InputError as error:
                assert error.code == "unreadable_view"  # noqa: PT017 - some fields are not needed
            else:
                assert read == view
            part[field] = value
