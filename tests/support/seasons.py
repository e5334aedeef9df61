"""Finished pads and long seasons, made without playing."""

import random
from dataclasses import replace

from mexican_train import Rules
from mexican_train.rooms.identity import key_of
from mexican_train.rooms.pad import roster
from mexican_train.rooms.pad.room import PadRoom
from mexican_train.rooms.pad.state import ABSENT, Entry

PAD_TOKEN = "the-scorekeeper-s-token"


def filled_pad(names, *rows):
    """As many rounds as there are rows. None is a round missed."""
    pad = roster.new_pad(names, Rules(rounds=len(rows)), key_of(PAD_TOKEN))
    entries = tuple(tuple(ABSENT if score is None else Entry(score) for score in row) for row in rows)
    return replace(pad, entries=entries)


def random_pads(count, people, players, seed=0):
    """Of thirteen rounds. Those who come first among `people` score a little less."""
    chance = random.Random(seed)
    for _ in range(count):
        seated = chance.sample(range(len(people)), players)
        rows = [[chance.randrange(1, 70 + 2 * person) for person in seated] for _ in range(13)]
        for row in rows:
            row[chance.randrange(players)] = 0
        yield filled_pad([people[person] for person in seated], *rows)


async def stored(games, pad):
    """Its code."""
    return (await games.make(PadRoom, pad, lambda: None)).code
