"""A pad with no room around it."""

import itertools

import pytest

from mexican_train.game.errors import MexicanTrainError
from mexican_train.rooms.pad import commands
from mexican_train.rooms.pad.state import Pad, PadRules, value_of
from mexican_train.rooms.pad.view import pad_view
from tests.support.pads import as_seen
from tests.support.positions import NAMES

CROWD = [*NAMES, *(f"Guest {number}" for number in range(11, 20))]
PATHS = {
    commands.Score: "scores",
    commands.Undo: "undo",
    commands.Rename: "name",
    commands.Ending: "end",
    commands.MissedRounds: "missed",
}


class Scorekeeper:
    def __init__(self, players=3, **rules):
        self.pad = Pad.new(CROWD[:players], PadRules().changed(rules), "key")
        self._ids = itertools.count()

    def __getitem__(self, key):
        return pad_view(self.pad, "123456", "key")[key]

    def do(self, request, **fields):
        fields = as_seen(pad_view(self.pad, "123456", "key"), PATHS.get(request), fields)
        self.pad = request(**{"id": next(self._ids), **fields})(self.pad)

    def write(self, round, seat, score=None, **more):
        self.do(commands.Score, round=round, seat=seat, score=score, **more)

    def fill(self, *rows, first=0):
        """None passes over a cell."""
        for index, row in enumerate(rows, first):
            for seat, score in enumerate(row):
                if score is not None:
                    self.write(index, seat, score)

    def row(self, round=0):
        return ["out" if entry and entry.out else value_of(entry) for entry in self.pad.entries[round]]


def refused(code, action, *values, **named):
    with pytest.raises(MexicanTrainError) as caught:
        action(*values, **named)
    assert caught.value.code == code
    return caught.value
