"""A small table on the fake clock, with people who make their first legal move."""

import itertools

import pytest

from mexican_train.game.errors import MexicanTrainError

MINE, OTHER = "m" * 32, "o" * 32
_ids = itertools.count()


async def refused(request):
    with pytest.raises(MexicanTrainError) as error:
        await request
    return error.value.code


class Evening:
    """Ana, who is the host, then the bots, then Bia."""

    def __init__(self, rooms, code, ana):
        self.rooms, self.code, self.ana = rooms, code, ana

    @classmethod
    async def begun(cls, rooms, bots=(), start=True, rules=None, **settings):
        settings = {"pace": "fast", "preset": "classic", "rules": {"set": 6, **(rules or {})}, **settings}
        made = await rooms.post("/api/tables", name="Ana", bots=list(bots), **settings)
        table = cls(rooms, made["code"], made["token"])
        table.bia = (await table.post("join", table.ana, name="Bia"))["token"]
        table.people = [table.ana, table.bia]
        if start:
            await table.post("start", table.ana)
        return table

    async def post(self, path, token=None, /, **body):
        return await self.rooms.post(f"/api/tables/{self.code}/{path}", token, **body)

    async def get(self, path, token=None):
        return await self.rooms.get(f"/api/tables/{self.code}{path}", token)

    async def view(self, token=None):
        return await self.get("", token)

    async def last_notice(self):
        notice = (await self.view(self.people[0]))["notices"][-1]
        return notice["kind"], notice["name"], notice["by"]

    async def play_until(self, done):
        for _ in range(5000):
            views = {token: await self.view(token) for token in self.people}
            if done(view := views[self.people[0]]):
                return view
            mover = next((token for token in views if views[token]["legal"]), None)
            if mover:
                actions = views[mover]["legal"][:1]
                await self.post("actions", mover, id=next(_ids), version=view["version"], actions=actions)
            elif view["turn"] is None:
                await self.post("deal", self.people[0], round=len(view["sheet"]))
            else:
                await self.rooms.pass_time(3)
        raise AssertionError("it never came to that")

    async def play_rounds(self, count):
        return await self.play_until(lambda view: len(view["sheet"]) >= count)
