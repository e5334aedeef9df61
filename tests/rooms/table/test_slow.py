"""A table played over days: its clock, its absent players, its kept talk and its notifications."""

import asyncio
import json

import pytest

from mexican_train.rooms.errors import Unavailable
from mexican_train.rooms.table import talk
from mexican_train.rooms.table.notifications import MAX_DEVICES, RETRY_SECONDS
from mexican_train.rooms.table.slow import DAY, HOUR, OVERDUE_SECONDS
from tests.rooms.table.evening import MINE, Evening, refused
from tests.support.rooms import OWNER, Rooms, in_a_loop


class FakePush:
    """Answers with its `outcomes` in order, and then accepts. It hangs while `open` is cleared."""

    public_key = "key"

    def __init__(self, *outcomes):
        self.sent, self.outcomes, self.open = [], [*outcomes], asyncio.Event()
        self.open.set()

    def check(self, address):
        pass

    async def send(self, address, message):
        self.sent.append((address.endpoint, message))
        await self.open.wait()
        return self.outcomes.pop(0) if self.outcomes else "accepted"


async def slow_table(rooms, bots=(), **settings):
    """With a choice to make on the first turn. `mover` has that turn, and `waiter` is the other person."""
    settings = {"preset": "railyard", "rules": {"set": 12}, "slow": True, **settings}
    table = await Evening.begun(rooms, bots, **settings)
    table.seat = (await table.play_until(lambda view: not state(table).plays_itself))["turn"]
    table.mover, table.waiter = table.people[:: 1 if table.seat == 0 else -1]
    return table


def state(table):
    return table.rooms.games.find(table.code).state


def subscribe(table, token, endpoint="phone", lang="en", site="example.org"):
    return table.post("subscribe", token, endpoint=endpoint, p256dh="p", auth="a", site=site, lang=lang)


async def next_decision(table, seat):
    before = state(table).this_turn
    await table.play_until(
        lambda view: (
            view["turn"] == seat and not state(table).plays_itself and state(table).this_turn != before
        )
    )
    await table.rooms.pass_time(1)


async def sleep(rooms, seconds):
    """Long enough for a table to be unloaded, and woken if it is due."""
    for part in (seconds - 40, 10, 10, 10, 10):
        await rooms.pass_time(part)


@in_a_loop
async def test_the_clock_is_in_hours_or_days_and_goes_with_the_kind_of_table():
    async with Rooms() as rooms:
        table = await slow_table(rooms, turn_seconds=3 * DAY)
        assert (await table.view(table.ana))["seconds_left"] == 3 * DAY
        for seconds in (60, 15 * DAY):
            assert await refused(table.post("settings", table.ana, turn_seconds=seconds)) == "bad_turn_clock"
        await table.post("settings", table.ana, slow=False)
        assert (await table.view())["turn_seconds"] == 0
        assert await refused(table.post("settings", table.ana, turn_seconds=DAY)) == "bad_turn_clock"


@pytest.mark.parametrize("restart", [False, True])
@in_a_loop
async def test_the_clock_runs_out_with_nobody_there(restart):
    async with Rooms() as rooms:
        table = await slow_table(rooms, turn_seconds=DAY)
        await sleep(rooms, DAY - HOUR)
        assert rooms.games.rooms == {}
        if restart:
            rooms.restart()
        assert (await table.view())["seconds_left"] == HOUR
        await sleep(rooms, HOUR - 1)
        assert "timed_out" not in rooms.store.games[table.code].state
        if restart:
            rooms.restart()
        await sleep(rooms, 60)
        saved = json.loads(rooms.store.games[table.code].state)
        assert [it["kind"] for it in saved["notices"]] == ["timed_out"]
        assert saved["turn_when_saved"] == 1 - table.seat
        assert [it["stand_in"] for it in saved["seats"]] == [None, None]
        assert (await table.view())["seconds_left"] > DAY - 60


@in_a_loop
async def test_the_clock_starts_again_for_a_player_who_is_cut_off():
    async with Rooms() as rooms:
        table = await slow_table(rooms, turn_seconds=DAY)
        rooms.cut_off = {table.mover}
        await sleep(rooms, DAY + 30)
        view = await table.view()
        assert (view["turn"], view["notices"], view["overdue"]) == (table.seat, [], None)
        assert view["seconds_left"] > DAY - 60
        rooms.cut_off = set()
        await sleep(rooms, DAY + 30)
        assert (await table.last_notice())[0] == "timed_out"


@in_a_loop
async def test_bots_and_deals_go_on_after_a_restart_with_nobody_there():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"], slow=True, rules={"rounds": 2})
        for seat, token in ((0, table.ana), (2, table.bia)):
            await table.post("stand-in", token, seat_id=seat)
        rooms.restart()
        for _ in range(3):
            await rooms.pass_time(200)
        assert len(json.loads(rooms.store.games[table.code].state)["sheet"]) == 2
        assert rooms.store.codes_to_wake(10**12) == []


@in_a_loop
async def test_a_damaged_table_that_is_due_is_tried_once(caplog):
    async with Rooms() as rooms:
        table = await slow_table(rooms, turn_seconds=HOUR)
        rooms.store.rounds[table.code][0] = "{"
        rooms.restart()
        await sleep(rooms, DAY)
        assert caplog.text.count("is damaged") == 1


@in_a_loop
async def test_nobody_is_away_or_given_to_a_bot_until_they_hold_the_table_up():
    async with Rooms() as rooms:
        table = await slow_table(rooms)
        await next_decision(table, 0)
        await sleep(rooms, DAY)
        view = await table.view(table.bia)
        assert ([it["present"] for it in view["seats"]], view["overdue"]) == ([True, True], None)
        assert await refused(table.post("stand-in", table.bia, seat_id=0)) == "player_not_late"
        await sleep(rooms, OVERDUE_SECONDS - DAY)
        assert (await table.view(table.bia))["overdue"] == 0
        await table.post("stand-in", table.bia, seat_id=0)


@pytest.mark.parametrize("start", [False, True])
@in_a_loop
async def test_the_powers_of_a_host_who_is_not_looking_stay_theirs(start):
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"], start=start, slow=True)
        await sleep(rooms, 2 * OVERDUE_SECONDS)
        assert (await table.view(table.bia))["host"] == 0
        for path, body in (
            ("settings", {"slow": False}),
            ("settings", {"turn_seconds": HOUR}),
            ("remove", {"seat_id": 1}),
            ("length", {"rounds": 1, "was": 7}),
            ("start", {}),
            ("end", {}),
        ):
            assert await refused(table.post(path, table.bia, **body)) == "host_only"


@in_a_loop
async def test_a_rematch_does_not_wait_for_the_host():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, slow=True)
        await table.post("end", table.ana)
        table.code = (await table.post("rematch", table.bia))["code"]
        await rooms.pass_time(30)
        assert (await table.view(table.bia))["host"] == 1
        assert await refused(table.post("settings", table.bia, slow=False)) == "host_only"
        await table.post("start", table.bia)
        view = await table.view(table.bia)
        assert (view["slow"], view["host"]) == (True, 0)


@in_a_loop
async def test_borrowed_powers_do_not_make_a_table_slow():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms)
        await rooms.pass_time(30)
        await table.post("settings", table.bia, pace="normal", slow=False)
        assert await refused(table.post("settings", table.bia, slow=True)) == "host_only"
        await table.post("settings", table.ana, slow=True)


@pytest.mark.parametrize("turned_off", [False, True])
@in_a_loop
async def test_one_word_never_moves_the_seat_of_a_closed_phone(turned_off):
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, slow=True, rules={"rounds": 2})
        await sleep(rooms, DAY)
        if turned_off:
            await table.post("settings", table.ana, slow=False)
        await table.post("claims", seat_id=0, token=MINE)
        (claim,) = (await table.view())["claims"]
        assert claim["needs_two"]
        for rounds in (1, 2):
            await table.post(f"claims/{claim['id']}", table.bia, agree=True)
            await table.play_rounds(rounds)
            await table.post(f"claims/{claim['id']}", table.bia, agree=True)
            assert (await table.view(MINE))["seat"] is None
        await table.post(f"claims/{claim['id']}", OWNER, agree=True)
        assert (await table.view(MINE))["seat"] == 0


@in_a_loop
async def test_missed_rounds_are_given_as_a_watcher_saw_them():
    async with Rooms() as rooms:
        table, seen = await Evening.begun(rooms, slow=True), {}

        def note(view):
            seen[view["round"]["index"], len(view["round"]["history"])] = view
            return len(view["sheet"]) == 3

        last = await table.play_until(note)
        assert (last["round"]["index"], last["round"]["over"], last["seen"][0]) == (3, False, 2)
        rounds = [await table.get(f"/rounds/{index}") for index in range(4)]
        for (index, step), view in seen.items():
            frame, board = rounds[index]["frames"][step], view["round"]
            assert (frame["turn"], frame["yard"]) == (view["turn"], board["yard"])
            assert frame["hand_sizes"] == board["hand_sizes"]
            assert [it["ends"] for it in frame["trains"]] == [it["ends"] for it in board["trains"]]
        assert [it["end"] and it["end"]["scores"] for it in rounds] == [*last["sheet"], None]
        assert rounds[0]["totals"] == last["sheet"][0]
        assert not any(f'"{tile}"' in json.dumps(rounds[3]) for tile in last["hand"])
        assert len((await table.get("/rounds/0?since=999"))["frames"]) == 1
        assert await refused(table.get("/rounds/4")) == "no_such_round"


@in_a_loop
async def test_talk_is_kept_for_each_person_until_they_have_read_it():
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, ["easy"], start=False, slow=True)
        caio = (await table.post("join", name="Caio"))["token"]
        rooms.store.failure = Unavailable("disk_full")
        assert await refused(table.post("talk", table.ana, id="1", text="secret")) == "disk_full"
        rooms.store.failure = None
        for _ in range(2):
            await table.post("talk", table.ana, id="1", text="secret")
            rooms.restart()
        assert await table.get("/talk", table.ana) == {"lines": []}
        assert await refused(table.get("/talk")) == "wrong_token"
        for token in (table.bia, caio):
            assert "secret" in rooms.store.games[table.code].state
            view = await table.view(token)
            assert "secret" not in json.dumps(view)
            (line,) = (await table.get("/talk", token))["lines"]
            assert (line["name"], line["text"], [line["kept"]]) == ("Ana", "secret", view["unread_talk"])
            await table.post("talk/read", token, kept=[line["kept"]])
            assert (await table.view(token))["unread_talk"] == []
        assert "secret" not in rooms.store.games[table.code].state


@in_a_loop
async def test_a_talker_pushes_out_only_their_own_oldest_lines(monkeypatch):
    monkeypatch.setattr(talk, "MAX_SAVED", 2)
    async with Rooms() as rooms:
        table = await Evening.begun(rooms, start=False, slow=True)
        caio = (await table.post("join", name="Caio"))["token"]
        for token, text in ((table.bia, "b"), (table.ana, "1"), (table.ana, "2"), (table.ana, "3")):
            await table.post("talk", token, text=text)
        assert [it["text"] for it in (await table.get("/talk", caio))["lines"]] == ["b", "2", "3"]


@in_a_loop
async def test_a_turn_is_pushed_once_in_the_players_language_and_not_while_they_look():
    async with Rooms(push=(push := FakePush())) as rooms:
        table = await slow_table(rooms)
        await subscribe(table, table.waiter, lang="pt-BR")
        async with rooms.screen(table.code, token=table.waiter):
            await next_decision(table, 1 - table.seat)
            assert push.sent == []
        rooms.restart()
        await sleep(rooms, HOUR)
        names = ["Ana", "Bia"][:: 1 if table.seat else -1]
        said = {"title": f"Sua vez, {names[0]}", "body": f"Trem Mexicano com {names[1]}, rodada 1."}
        assert push.sent == [("phone", {**said, "lang": "pt-BR", "code": table.code})]
        rooms.restart()
        await subscribe(table, table.waiter, lang="pt-BR")
        nudged = await table.post("nudge", table.mover, seat_id=1 - table.seat)
        await sleep(rooms, DAY)
        assert (len(push.sent), nudged["reached"], nudged["notified"]) == (1, False, True)
        await next_decision(table, 1 - table.seat)
        assert len(push.sent) == 2


@pytest.mark.parametrize(
    ("outcomes", "tries", "kept", "notified"),
    [
        (["gone"], 1, 0, False),
        (["failed"], 2, 1, True),
        (["failed"] * 3, 3, 1, False),
        (["unknown"], 1, 1, False),
    ],
)
@in_a_loop
async def test_what_follows_a_push_services_answer(outcomes, tries, kept, notified):
    async with Rooms(push=(push := FakePush(*outcomes))) as rooms:
        table = await slow_table(rooms)
        await subscribe(table, table.waiter)
        await next_decision(table, 1 - table.seat)
        await sleep(rooms, 2 * sum(RETRY_SECONDS))
        nudged = await table.post("nudge", table.mover, seat_id=1 - table.seat)
        assert (len(push.sent), len(state(table).subscriptions), nudged["notified"]) == (
            tries,
            kept,
            notified,
        )


@in_a_loop
async def test_a_hung_push_service_delays_no_move():
    async with Rooms(push=(push := FakePush())) as rooms:
        push.open.clear()
        table = await slow_table(rooms)
        await subscribe(table, table.waiter)
        for _ in range(2):
            await next_decision(table, 1 - table.seat)
        assert len(push.sent) == 2


@in_a_loop
async def test_a_nudge_reaches_only_a_page_in_sight():
    async with Rooms() as rooms:
        table = await slow_table(rooms)
        for hidden in (True, False):
            await rooms.pass_time(talk.NUDGE_SECONDS)
            async with rooms.screen(table.code, token=table.mover, hidden=hidden):
                assert (await table.post("nudge", table.waiter, seat_id=table.seat))["reached"] != hidden


@in_a_loop
async def test_subscriptions_follow_the_token_into_a_rematch_and_die_with_it():
    async with Rooms(push=FakePush()) as rooms:
        table = await slow_table(rooms, turn_seconds=DAY)
        assert await refused(subscribe(table, None)) == "wrong_token"
        await subscribe(table, table.ana, "old", site="yesterday.example.org")
        await subscribe(table, table.ana, "new")
        await table.post("unsubscribe", table.bia, endpoint="new")
        for number in range(MAX_DEVICES + 1):
            await subscribe(table, table.bia, str(number))
        assert len(state(table).subscriptions) == 1 + MAX_DEVICES
        await rooms.post(f"/api/owner/tables/{table.code}/token", OWNER, seat_id=1)
        await table.post("end", table.ana)
        again = rooms.games.find((await table.post("rematch", table.ana))["code"]).state
        assert [it.address.endpoint for it in again.subscriptions] == ["new"]
        assert (again.slow, again.turn_seconds) == (True, DAY)


@in_a_loop
async def test_a_file_holds_no_talk_or_subscription_and_an_import_keeps_the_clock_running():
    async with Rooms(push=FakePush()) as rooms, Rooms(seed=1) as away:
        table = await slow_table(rooms, turn_seconds=DAY)
        await subscribe(table, table.ana, "secret")
        await table.post("talk", table.ana, text="secret")
        assert "secret" not in json.dumps(await table.view(table.ana))
        exported = await rooms.post("/api/export", games=[{"code": table.code, "tokens": table.people}])
        assert "secret" not in json.dumps(exported)

        (game,) = (await away.post("/api/import", **exported))["games"]
        moved = Evening(away, game["code"], game["tokens"][0])
        moved.people = game["tokens"]
        assert (await moved.view())["slow"]
        await next_decision(moved, 1 - table.seat)
        await rooms.post("/api/import", OWNER, **await away.post("/api/export", games=[game]))
        rooms.restart()
        assert rooms.store.codes_to_wake(rooms.clock.time() + DAY) == [table.code]
        assert (len(state(table).subscriptions), len(state(table).kept_talk)) == (1, 1)
        assert (await table.view())["turn"] == 1 - table.seat
