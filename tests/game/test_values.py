"""The game's values are frozen, and survive copying and pickling."""

import inspect
import pickle
import random
from dataclasses import FrozenInstanceError, fields, replace

import pytest

from mexican_train import Match, Play

MATCH = Match.new(2).deal(random.Random(1))


@pytest.mark.parametrize("value", [MATCH, MATCH.round, MATCH.view(0), MATCH.legal[0]])
def test_a_value_is_frozen_and_equal_to_its_copies(value):
    copies = {value, replace(value), pickle.loads(pickle.dumps(value))}
    assert copies == {value}
    with pytest.raises(FrozenInstanceError):
        setattr(value, fields(value)[0].name, None)


def test_a_value_keeps_its_signature():
    assert list(inspect.signature(Play).parameters) == ["seat", "tile", "train", "on"]
    with pytest.raises(TypeError, match=r"Play.*'on'"):
        Play(0, None, 0)
