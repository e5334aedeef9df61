"""What release 1.0 left behind. tests/fixtures/README.md says how each file was made."""

import json
from pathlib import Path

from tests.support.client import Player

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASE = FIXTURES / "release-1.0"
EXPECTED = json.loads((RELEASE / "expected.json").read_bytes())


VIEW = "finished seat hand legal turn rules round last_round sheet totals ranks winners".split()  # noqa: SIM905
PAD = "names entries sheet totals ranks winners finished corrections".split()  # noqa: SIM905


def holds(now, then):
    """Later versions may add fields."""
    if isinstance(then, dict):
        return isinstance(now, dict) and all(key in now and holds(now[key], then[key]) for key in then)
    if isinstance(then, list):
        return isinstance(now, list) and len(now) == len(then) and all(map(holds, now, then))
    return now == then


def players_of(server, name):
    table = EXPECTED["tables"][name]
    return [Player(server, table["code"], token) for token in table["views"]]
