"""Records written by an independent referee."""

import gzip
import json
from itertools import takewhile
from pathlib import Path

import pytest

from mexican_train import MEXICAN, Draw, InputError, Play, Tile, dumps, load, loads
from mexican_train.game.actions import action_from_json
from tests.support.records import upgraded

SAMPLES = Path(__file__).parents[1] / "fixtures" / "records" / "referee"
EXPECTED = json.loads((SAMPLES / "expected.json").read_bytes())


@pytest.mark.parametrize("name", [name for name in EXPECTED if "totals" in EXPECTED[name]])
def test_a_legal_sample_gives_the_referees_result(name):
    match = load(SAMPLES / name)
    assert {"totals": [*match.totals], "winners": [*match.winners]} == EXPECTED[name]


@pytest.mark.parametrize("name", [name for name in EXPECTED if "error" in EXPECTED[name]])
def test_an_illegal_sample_is_refused_at_its_last_action(name):
    rounds = json.loads((SAMPLES / name).read_bytes())["rounds"]
    with pytest.raises(InputError) as raised:
        load(SAMPLES / name)
    assert raised.value.details == {"round": len(rounds), "action": len(rounds[-1]["actions"])}


def records_in(name):
    return gzip.decompress((SAMPLES / name).read_bytes()).splitlines()


@pytest.mark.parametrize(("name", "count"), [("mixes.jsonl.gz", 216), ("mixes-2.jsonl.gz", 310)])
def test_every_mix_of_rules_replays_and_is_written_back_alike(name, count):
    lines = records_in(name)
    assert len(lines) == count
    for line in lines:
        assert json.loads(dumps(loads(line))) == upgraded(line)


def is_true(why, action, view):
    """Each reason, judged from the position without the code that gave it."""
    seat, rules, history = view.seat, view.rules, view.history
    own = view.train(seat)
    this_turn = [event.action for event in takewhile(lambda event: not event.ends_turn, reversed(history))]
    end = isinstance(action, Play) and view.train(action.train).end_on(action.on)
    fits = why.details.get("fits") and Tile.parse(why.details["fits"])
    trains_that_take_it = {play.train for play in view.legal if fits and play.tile == fits}
    return {
        "train_closed": lambda: action.train not in (seat, MEXICAN) and not view.train(action.train).marked,
        "end_reserved": lambda: end.reserved_for == why.details["reserved_for"] != seat,
        "own_train_first": lambda: rules.choice == "own-first" and seat in trains_that_take_it,
        "own_train_not_started": lambda: rules.own_only == "until-started" and not own.plays,
        "own_train_in_first_turn": lambda: (
            rules.own_only == "first-turn"
            and not any(it.ends_turn and it.action.seat == seat for it in history)
        ),
        "must_cover": lambda: (
            "cover" in rules.doubles
            and view.train(why.details["train"]).end_on(Tile.parse(why.details["double"])).on != action.on
        ),
        "must_play": lambda: why.details["train"] in trains_that_take_it,
        "must_draw": lambda: view.legal == (Draw(seat),),
        "no_drawing": lambda: (rules.draw, rules.out_on_double) == ("none", "yes"),
        "draws_only_after_double": lambda: (rules.draw, rules.out_on_double) == ("none", "no") and view.hand,
        "yard_empty": lambda: view.yard_size == 0,
        "already_drew": lambda: rules.draw == "one" and this_turn[0] == Draw(seat),
        "no_draw_in_opening": lambda: rules.opening != "single" and isinstance(this_turn[0], Play),
    }[why.code]()


def test_every_near_miss_is_refused_at_its_last_action_with_a_true_reason():
    lines = records_in("near-misses-2.jsonl.gz")
    assert len(lines) == 269
    for line in lines:
        record = json.loads(line)
        actions = record["rounds"][-1]["actions"]
        with pytest.raises(InputError) as raised:
            loads(line)
        assert raised.value.details == {"round": len(record["rounds"]), "action": len(actions)}
        action = action_from_json(actions.pop())
        assert is_true(raised.value.__cause__, action, loads(json.dumps(record)).view(action.seat))
