"""pocket/ in this Python, on a stand-in for browser/database.js. The browser tests run the real one."""

import asyncio
import json
from itertools import count

import pytest

from mexican_train.pocket.host import PocketServer
from mexican_train.pocket.store import MAX_RECEIPTS, PocketStore
from mexican_train.server.routes.general import ServerInfo
from tests.support.rooms import in_a_loop, settle

NUMBERS = count(1)
TABLE = {"name": "Ana", "bots": ["medium"], "start": True, "pace": "instant", "rules": {"rounds": 2}}


class Tab:
    """It sees what other tabs wrote on `disk` only when it catches up, as one that was frozen does."""

    def __init__(self, disk):
        self.disk, self.known, self.fault, self.writable = disk, dict(disk), None, asyncio.Event()
        self.writable.set()
        self.host = PocketServer(self, "build")

    def listing(self):
        return json.dumps([[code, kind] for code, (kind, head, _) in reversed(self.known.items()) if head])

    def head(self, code):
        return self.known[code][1] if code in self.known else ""

    def tail(self, code):
        return self.known[code][2] if code in self.known else ""

    async def write(self, code, kind, head, tail):
        await self.writable.wait()
        if self.disk.get(code) is not self.known.get(code):
            self.catch_up()
            return "stale"
        if not self.fault:
            self.disk[code] = self.known[code] = kind, head, tail
        return self.fault or "saved"

    async def writeAll(self, entries):
        for code, *entry in () if self.fault else json.loads(entries):
            self.disk[code] = self.known[code] = tuple(entry)
        return self.fault or "saved"

    def catch_up(self):
        for code, entry in self.disk.items():
            if self.known.get(code) is not entry:
                self.known[code] = entry
                self.host.changed_elsewhere(code)

    def send(self, path, token="", method=None, number=0, **body):
        answer = asyncio.Future()

        def reply(status, text, *_):
            answer.set_result((status, json.loads(text or "null")))

        method = method or ("POST" if body else "GET")
        self.host.request(number, method, f"/api{path}", token, json.dumps(body).encode(), reply)
        return answer

    async def ask(self, *values, **named):
        status, answer = await self.send(*values, **named)
        await settle()
        assert status < 300, answer
        return answer

    async def watch(self, path, token):
        heard, number = [], next(NUMBERS)
        self.host.open_connection(number, f"{path}/live", lambda text: heard.append(json.loads(text)))
        self.host.say(number, json.dumps({"token": token}))
        await settle()
        return heard


async def new_pad(tab):
    made = await tab.ask("/pads", names=["Ana", "Bia", "Caio"])
    return f"/pads/{made['code']}", made["token"]


def score(seat, points):
    return {"id": f"{seat}-{points}", "round": 0, "seat": seat, "score": points}


def first_row(view):
    return [entry and entry["score"] for entry in view["entries"][0]]


@in_a_loop
async def test_a_match_is_played_to_its_end_with_the_tab_killed_after_every_move():
    disk = {}
    made = await Tab(disk).ask("/tables", **TABLE)
    table, token = f"/tables/{made['code']}", made["token"]
    for number in range(1000):
        tab = Tab(disk)
        view = (await tab.watch(table, token))[-1]["view"]
        if view["finished"]:
            break
        hint = await tab.ask(f"{table}/hint", token, "POST")
        assert hint["by"] == "medium"
        await tab.ask(f"{table}/actions", token, id=number, version=view["version"], actions=hint["actions"])
    assert [played["scores"] for played in (await tab.ask(f"{table}/record"))["rounds"]] == view["sheet"]
    assert len(view["sheet"]) == 2


@in_a_loop
async def test_nothing_is_shown_or_answered_until_it_is_stored():
    tab = Tab({})
    pad, token = await new_pad(tab)
    heard = await tab.watch(pad, token)
    tab.writable.clear()
    number = next(NUMBERS)
    answer = tab.send(f"{pad}/scores", token, number=number, **score(0, 5))
    await settle()
    tab.host.stop(number)
    await settle()
    assert (answer.done(), first_row(heard[-1]["view"])) == (False, [None] * 3)
    tab.writable.set()
    await settle()
    assert (answer.result()[0], first_row(heard[-1]["view"])) == (200, [5, None, None])


@pytest.mark.parametrize(("fault", "code"), [("full", "browser_full"), ("failed", "browser_cannot_save")])
@in_a_loop
async def test_a_write_that_fails_says_why_and_changes_nothing(fault, code):
    tab = Tab({})
    pad, token = await new_pad(tab)
    tab.fault = fault
    status, answer = await tab.send(f"{pad}/scores", token, **score(0, 5))
    assert (status, answer["error"]["code"], first_row(await tab.ask(pad))) == (503, code, [None] * 3)
    tab.fault = None
    await tab.ask(f"{pad}/scores", token, **score(0, 5))
    assert first_row(await Tab(tab.disk).ask(pad)) == [5, None, None]


@in_a_loop
async def test_a_tab_that_missed_a_change_builds_on_it_and_its_screen_follows():
    one = Tab({})
    pad, token = await new_pad(one)
    other = Tab(one.disk)
    heard = await other.watch(pad, token)
    await one.ask(f"{pad}/scores", token, **score(0, 5))
    await asyncio.gather(*(other.send(f"{pad}/scores", token, **score(seat, 9)) for seat in (1, 2)))
    await settle()
    assert first_row(heard[-1]["view"]) == first_row(await Tab(one.disk).ask(pad)) == [5, 9, 9]
    assert {message["type"] for message in heard} == {"view"}

    await one.ask(f"{pad}/scores", token, **score(1, 9))
    assert (await one.ask(pad))["version"] == heard[-1]["view"]["version"]
    assert await one.send(f"/owner/games/{pad[-6:]}", method="DELETE") == (204, None)
    other.catch_up()
    await settle()
    assert heard[-1]["error"]["code"] == "no_such_game"


@in_a_loop
async def test_of_two_tabs_moves_on_one_position_only_the_first_counts():
    one = Tab({})
    # Ana starts, and can always lay or draw.
    made = await one.ask("/tables", **TABLE, preset="classic")
    table, token, other = f"/tables/{made['code']}", made["token"], Tab(one.disk)
    view = await other.ask(table, token)
    move = {"version": view["version"], "actions": view["legal"][:1]}
    await one.ask(f"{table}/actions", token, id="one", **move)
    status, answer = await other.send(f"{table}/actions", token, id="other", **move)
    assert (status, answer["error"]["code"]) == (409, "stale")
    assert (await other.ask(table, token))["round"] == (await one.ask(table, token))["round"]


@in_a_loop
async def test_thinking_can_be_called_off_and_what_needs_a_server_is_not_found():
    tab = Tab({})
    answer = tab.send("/solve", number=3, tiles="12-5 5-3", start=12)
    await asyncio.sleep(0)
    tab.host.stop(3)
    assert (await answer)[1]["error"]["code"] == "took_too_long"
    assert (await tab.send("/passphrase", passphrase="open sesame"))[0] == 404
    assert set(await tab.ask("/server")) == ServerInfo.__required_keys__
    pad, token = await new_pad(tab)
    assert (await tab.watch(pad.replace("pads", "tables"), token))[0]["error"]["code"] == "no_such_game"


@in_a_loop
async def test_tokens_have_a_spare_copy_that_is_no_game():
    tab = Tab({})
    pad, token = await new_pad(tab)
    held = [{"code": pad[-6:], "tokens": [token]}]
    await tab.ask("/device/tokens", games=[*held, {"code": "1", "tokens": ["of another site"]}])
    again = Tab(tab.disk)
    assert (await again.ask("/device/tokens", games=[]))["games"] == held
    assert (await again.ask("/owner/games"))["count"] == 1
    assert (await again.ask("/device/tokens", dropped=[token]))["games"] == []


@in_a_loop
async def test_a_game_keeps_every_round_but_only_its_latest_receipts():
    store = PocketStore(Tab({}))
    for number in range(MAX_RECEIPTS + 1):
        await store.save("1", "table", "{}", {min(number, 11): f"r{number}"}, (f"c{number}", number))
    assert store.latest_rounds("1", 3) == {9: "r9", 10: "r10", 11: f"r{MAX_RECEIPTS}"}
    assert len(store.latest_rounds("1", 20)) == 12
    assert [store.receipt("1", command) for command in ("c0", "c1")] == [None, 1]


@in_a_loop
async def test_a_club_night_finds_its_pads_after_a_reload_and_is_listed_without_them():
    disk = {}
    night = await Tab(disk).ask("/nights", names=[*"ABCDEFGH"])
    await Tab(disk).ask(f"/nights/{night['code']}/sittings", night["token"], id=1)
    tab = Tab(disk)
    [sitting] = (await tab.ask(f"/nights/{night['code']}"))["sittings"]
    assert [(await tab.ask(f"/pads/{it['code']}"))["night"] for it in sitting["tables"]] == [
        night["code"]
    ] * 2
    listed = await tab.ask("/owner/games", night["token"])
    assert (listed["count"], [game["kind"] for game in listed["games"]]) == (1, ["night"])
