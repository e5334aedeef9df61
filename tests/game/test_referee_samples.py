"""Records written by an independent referee."""

import gzip
import json
from pathlib import Path

import pytest

from mexican_train import InputError, dumps, load, loads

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


def test_every_mix_of_rules_replays_and_is_written_back_alike():
    lines = gzip.decompress((SAMPLES / "mixes.jsonl.gz").read_bytes()).splitlines()
    assert len(lines) == 216
    for line in lines:
        assert json.loads(dumps(loads(line))) == json.loads(line)
