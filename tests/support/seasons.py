"""Finished pads and long seasons, made without playing, and a season's keeper."""

import io
import random
from contextlib import asynccontextmanager
from dataclasses import replace

import openpyxl
import pytest

from mexican_train import Rules
from mexican_train.rooms.errors import RequestError
from mexican_train.rooms.identity import key_of
from mexican_train.rooms.pad.room import PadRoom
from mexican_train.rooms.pad.state import ABSENT, Entry, Pad
from tests.support.rooms import Rooms

PAD_TOKEN = "the-scorekeeper-s-token"


def filled_pad(names, *rows):
    """As many rounds as there are rows. None is a round missed."""
    pad = Pad.new(names, Rules(rounds=len(rows)), key_of(PAD_TOKEN))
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


class Keeper:
    def __init__(self, rooms, made):
        self.rooms, self.code, self.token = rooms, made["code"], made["token"]
        self.path = f"/api/seasons/{self.code}"

    async def do(self, command, **body):
        return await self.rooms.post(f"{self.path}/{command}", self.token, **body)

    async def bring(self, sheet, query=""):
        body = sheet.encode() if isinstance(sheet, str) else sheet
        return await self.rooms.call("POST", f"{self.path}/results?{query}", self.token, body)

    async def view(self):
        return await self.rooms.get(self.path, self.token)

    async def column(self, field):
        return {person["name"]: person[field] for person in (await self.view())["people"]}

    async def pad(self, names, *rows):
        code = await stored(self.rooms.games, filled_pad(names, *rows))
        await self.do("games", code=code)
        return code

    async def table(self, **changes):
        """Ana, Bia and a bot, in a lobby."""
        ana = await self.rooms.post("/api/tables", name="Ana", rules={"rounds": 4})
        await self.rooms.post(f"/api/tables/{ana['code']}/join", name="Bia")
        await self.rooms.post(f"/api/tables/{ana['code']}/bots", ana["token"])
        await self.change(ana["code"], **changes)
        return ana["code"], ana["token"]

    async def change(self, code, **changes):
        await self.rooms.games.find(code).change(lambda table: replace(table, **changes))


@asynccontextmanager
async def a_season(seed=0):
    async with Rooms(seed) as rooms:
        yield Keeper(rooms, await rooms.post("/api/seasons", name=" Família  2027 "))


async def refused(code, request):
    with pytest.raises(RequestError) as caught:
        await request
    assert caught.value.code == code
    return caught.value


def xlsx(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()
