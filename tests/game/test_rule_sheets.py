"""Every published sheet in docs/rules.md can be set and played."""

import re

import pytest

from mexican_train import Match, Rules
from tests.game.positions import random_play
from tests.test_docs import table

ROWS = [pytest.param(options, deals, id=sheet) for sheet, options, deals, *_ in table("rules.md", "Sheet")]


def test_at_least_seven_sheets_are_listed():
    assert len(ROWS) >= 7


@pytest.mark.parametrize(("options", "deals"), ROWS)
def test_a_row_deals_as_its_sheet_does_and_plays_a_round_to_its_end(options, deals):
    preset, changes = re.fullmatch(r"`--preset (\S+)((?: --rule \S+)*)`", options).groups()
    rules = Rules.preset(preset, **dict(re.findall(r"(\w+)=(\S+)", changes)), rounds=1)
    hands = dict(enumerate(map(int, re.findall(r"\d+", deals)), start=2))
    assert rules.hand_size(4) == hands[4]

    for players, hand in hands.items():
        *_, match = random_play(Match.new(players, rules.changed({"hand": hand})), seed=players)
        assert [len(scores) for scores in match.sheet] == [players]
