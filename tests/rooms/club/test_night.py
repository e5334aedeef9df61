import asyncio
import itertools
import json
from contextlib import contextmanager

import pytest

from mexican_train.game.errors import MexicanTrainError
from mexican_train.rooms.errors import Unavailable
from mexican_train.rooms.transfer import file
from mexican_train.words import languages
from tests.support.rooms import OWNER, Rooms, in_a_loop
from tests.support.seasons import a_season

IDS = itertools.count()


@contextmanager
def refused(code):
    with pytest.raises(MexicanTrainError) as caught:
        yield
    assert caught.value.code == code


class Organiser:
    def __init__(self, rooms, code, token):
        self.rooms, self.code, self.token, self.path = rooms, code, token, f"/api/nights/{code}"

    @classmethod
    async def of(cls, rooms, count, **more):
        """A night whose first sitting is drawn."""
        names = [f"Player {number}" for number in range(1, count + 1)]
        night = cls(rooms, **await rooms.post("/api/nights", names=names, **more))
        await night.move()
        return night

    async def view(self):
        return await self.rooms.get(self.path)

    async def send(self, command, **body):
        sittings = (await self.view())["sittings"]
        if command in ("sittings", "undo", "timer", "end") and sittings:
            body = {"sitting": sittings[-1]["id"], **body}
        return await self.rooms.post(f"{self.path}/{command}", self.token, **{"id": next(IDS), **body})

    async def move(self, finalists=None, **plan):
        await self.send("sittings", plan=(await self.view())["plan"] | plan, finalists=finalists)
        return await self.tables()

    async def tables(self, sitting=-1):
        return (await self.view())["sittings"][sitting]["tables"]

    async def on_pad(self, table, command, **body):
        token = (await self.rooms.get(f"{self.path}/tokens", self.token))["pads"][table["code"]]
        return await self.rooms.post(f"/api/pads/{table['code']}/{command}", token, id=next(IDS), **body)

    async def write(self, table, *rows):
        for index, row in enumerate(rows):
            for seat, score in enumerate(row):
                await self.on_pad(table, "scores", round=index, seat=seat, score=score, confirmed=True)

    async def play(self):
        """One round, in which everyone scores their own number."""
        for table in await self.tables():
            await self.write(table, [int(name.split()[1]) for name in table["names"]])

    async def points(self):
        return {it["name"]: it["points"] for it in (await self.view())["ranking"]["standings"] if it["place"]}

    async def export(self):
        body = json.dumps({"games": [{"code": self.code, "tokens": [self.token]}]}).encode()
        return await self.rooms.call("POST", "/api/export", None, body)


def numbers(table):
    return sorted(int(name.split()[1]) for name in table["names"])


@in_a_loop
async def test_at_equal_tables_the_ranking_is_by_plain_totals():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 8, out_bonus=-10)
        one, two = await night.tables()
        await night.write(one, [0, 85, 100, 9], [5, 5, 5, 5])
        await night.write(two, [50, 60, 70, 9], [5, 5, 5, 5])
        standings = (await night.view())["ranking"]["standings"]
        assert [it["points"] for it in standings] == [-5, 14, 14, 55, 65, 75, 90, 105]
        assert [it["place"] for it in standings] == [1, 2, 2, 4, 5, 6, 7, 8]
        assert (await rooms.get(f"{night.path}/ranking.csv")).count(b"\n") == 9


@in_a_loop
async def test_other_sizes_are_scaled_and_rounds_not_played_count_as_the_average():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 7)
        four, three = await night.tables()
        await night.write(four, [10, 20, 30, 20], [20, 20, 20, 20])
        await night.write(three, [20, 40, 60])
        points, ranking = await night.points(), (await night.view())["ranking"]
        assert [points[name] for name in (*four["names"], *three["names"])] == [30, 40, 50, 40, 30, 40, 50]
        assert (ranking["average"], ranking["scales"]) == (20, [{"players": 3, "factor": 0.5}])


@in_a_loop
async def test_the_engines_carry_on_from_the_last_round_begun_and_then_start_again():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 4, rules={"set": 6})
        await night.write((await night.tables())[0], [1, 2, 3, 4], [5])
        [table] = await night.move()
        assert (await rooms.get(f"/api/pads/{table['code']}"))["engines"] == ["4-4", "3-3", "2-2"]
        await night.write(table, [1, 2, 3, 4], [1, 2, 3, 4], [1, 2, 3, 4])
        await night.move()
        await night.move()
        assert [(await night.tables(it))[0]["lacks_scores"] for it in range(3)] == [True, False, True]
        engines = [sitting["engines"] for sitting in (await night.view())["sittings"]]
        assert engines == [[6, 5, 4], [4, 3, 2], [1, 0], [6, 5, 4]]


@pytest.mark.parametrize("order", [[6, 5, 4, 3], [1, 0, 0, 1], [6, 6, 6, 6]])
@in_a_loop
async def test_a_sitting_names_the_engine_that_it_would_leave_to_the_next(order):
    async with Rooms() as rooms:
        night, left = await Organiser.of(rooms, 4, rules={"set": 6, "engines": order}), []
        [table] = await night.tables()
        for index in range(4):
            left.append((await night.view())["sittings"][0]["engine_left"])
            if index < 3:
                await night.on_pad(table, "scores", round=index, seat=0, score=5)
        assert left == [None, order[1], order[2], None]


@in_a_loop
async def test_a_correction_changes_the_ranking_on_every_screen_and_nobodys_seat():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 12)
        with refused("no_scores_yet"):
            await night.move(movement="standing")
        await night.play()
        seated = await night.move(movement="standing")
        assert [*map(numbers, seated)] == [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]
        async with rooms.screen(night.code) as screen:
            table = next(it for it in await night.tables(0) if "Player 1" in it["names"])
            seat = table["names"].index("Player 1")
            await night.on_pad(table, "scores", round=0, seat=seat, score=99, replaces=1)
            await rooms.pass_time(1)
            assert screen.view["ranking"]["standings"][-1]["name"] == "Player 1"
            assert screen.view["sittings"][-1]["tables"] == seated


@in_a_loop
async def test_the_ladder_follows_each_tables_own_scores():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 8)
        await night.play()
        upper, lower = map(numbers, await night.tables())
        moved = await night.move(movement="ladder")
        assert [*map(numbers, moved)] == [sorted(upper[:2] + lower[:2]), sorted(upper[2:] + lower[2:])]


@in_a_loop
async def test_the_final_decides_the_first_places_and_ends_the_sittings():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 8)
        await night.play()
        await night.send("presence", name="Player 2", present=False)
        [final] = await night.move(finalists=3)
        assert numbers(final) == [1, 3, 4]
        await night.write(final, [30, 20, 10])
        assert [*(await night.points()).values()] == [4, 3, 1, 2, 5, 6, 7, 8]
        with refused("night_over"):
            await night.move()


@in_a_loop
async def test_people_arrive_leave_and_join_a_table_by_its_pad():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 6)
        one, two = await night.tables()
        await night.on_pad(one, "players", name="Zoe", round=0)
        await night.on_pad(two, "players", name=one["names"][0], round=0)
        await night.write(one, [10, 10, 10, 7])
        assert (await night.points())["Zoe"] == 7
        assert (await night.tables())[1]["uncounted"] == one["names"][:1]
        await night.on_pad(one, "away", seat=2, round=1)
        assert [it["away"] for it in await night.tables()] == [one["names"][2:], []]
        await night.send("name", name="Zoë", replaces="Zoe")
        await night.send("name", name="Ann", replaces=one["names"][1])
        assert (await rooms.get(f"/api/pads/{one['code']}"))["names"][1::2] == ["Ann", "Zoë"]
        await night.send("people", names=["Yan", "zoë"])
        await night.send("presence", name="Ann", present=False)
        await night.send("keep", name="Yan", table=2, partner="Zoë")
        with refused("night_changed"):
            await night.send("keep", name="Yan", table=1)
        tables = await night.move()
        seated = [name for table in tables for name in table["names"]]
        assert len(seated) == 7
        assert "Ann" not in seated
        assert {"Yan", "Zoë"} <= {*tables[1]["names"]}
        assert "Ann" in await night.points()
        with refused("cannot_undo"):
            await night.send("remove", name="Ann")


@pytest.mark.parametrize(
    ("names", "code", "said"),
    [
        (["Ann", "Bo", "ann"], "name_taken", "ann is in the list twice"),
        (["Ann", "x" * 25], "bad_name", "xxxx"),
        ([f"P{it}" for it in range(201)], "night_full", "200"),
    ],
)
@in_a_loop
async def test_a_bad_list_of_names_says_what_is_wrong(names, code, said):
    async with Rooms() as rooms:
        with pytest.raises(MexicanTrainError, match=said) as caught:
            await rooms.post("/api/nights", names=names)
        assert (caught.value.code, rooms.store.count()) == (code, 0)


@in_a_loop
async def test_a_tables_code_opens_its_pad_and_no_other():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 8)
        card = (await rooms.get(f"{night.path}/tokens", night.token))["tables"]["2"]
        opened, (one, two) = await rooms.post(f"{night.path}/table", card), await night.tables()
        score = {"id": 1, "round": 0, "seat": 0, "score": 5}
        await rooms.post(f"/api/pads/{two['code']}/scores", opened["token"], **score)
        _, later = await night.move()
        assert (await rooms.post(f"{night.path}/table", card))["code"] == later["code"]
        for token in (card, opened["token"], opened["reader_token"]):
            for path in (f"/api/pads/{one['code']}/scores", f"/api/pads/{later['code']}/scores"):
                with refused("wrong_token"):
                    await rooms.post(path, token, **score)
            with refused("wrong_token"):
                await rooms.get(f"{night.path}/tokens", token)
        with refused("part_of_night"):
            await rooms.post(f"/api/pads/{two['code']}/rematch", opened["token"])


@in_a_loop
async def test_a_sitting_is_made_whole_or_not_at_all_and_only_once():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 8, token="t" * 24)
        assert (await rooms.post("/api/nights", token="t" * 24))["code"] == night.code
        seen = (await night.view())["sittings"][0]["id"]
        rooms.store.failure = Unavailable("disk_full")
        with refused("disk_full"):
            await night.send("sittings", id="again", sitting=seen)
        assert (rooms.store.count(), len((await night.view())["sittings"])) == (3, 1)
        rooms.store.failure = None
        await asyncio.gather(*(night.send("sittings", id="again", sitting=seen) for _ in range(2)))
        rooms.restart()
        await night.send("sittings", id="again", sitting=seen)
        with refused("night_changed"):
            await night.send("sittings", sitting=seen)
        assert (rooms.store.count(), len((await night.view())["sittings"])) == (5, 2)


@in_a_loop
async def test_every_table_writes_at_once_while_the_organiser_renames_and_moves():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 24)
        tables = await night.tables()
        writing = [night.write(table, [5, 6, 7, 8], [10] * 4) for table in tables]
        await asyncio.gather(*writing, night.send("name", name="Ann", replaces="Player 1"), night.move())
        rooms.restart()
        points = await night.points()
        assert sorted(points.values()) == sorted([15, 16, 17, 18] * 6)
        assert "Ann" in points


@in_a_loop
async def test_a_sitting_can_be_taken_back_until_a_score_is_in():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 8)
        await night.send("undo")
        assert ((await night.view())["sittings"], rooms.store.count()) == ([], 1)
        await night.write((await night.move())[1], [7])
        with refused("cannot_undo"):
            await night.send("undo")


@in_a_loop
async def test_the_timer_outlasts_a_restart_and_pauses():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 4, plan={"minutes": 10})
        await rooms.pass_time(100)
        rooms.restart()
        await night.send("timer", action="pause")
        await rooms.pass_time(100)
        assert (await night.view())["timer"] == {"left": 500, "running": False}
        await night.send("timer", action="add")
        await rooms.pass_time(799)
        assert (await night.view())["timer"] == {"left": 1, "running": True}
        await night.send("timer", action="restart")
        assert (await night.view())["timer"] == {"left": 600, "running": True}


@in_a_loop
async def test_a_night_is_one_event_of_its_season_and_one_game_in_lists():
    async with Rooms() as rooms:
        night, season = await Organiser.of(rooms, 8), await rooms.post("/api/seasons", name="Club")
        path, [table, _] = f"/api/seasons/{season['code']}", await night.tables()
        await rooms.post(f"{path}/games", season["token"], code=night.code)
        with refused("part_of_night"):
            await rooms.post(f"{path}/games", season["token"], code=table["code"])
        await night.play()
        seen = await rooms.get(path)
        assert (seen["matches"], len(seen["roster"])) == (0, 8)
        await night.send("end")
        assert (await rooms.get(path))["people"][0]["name"] == "Player 1"
        before = int(table["names"][0].split()[1])
        await night.on_pad(table, "scores", round=0, seat=0, score=90, replaces=before)
        listed = await rooms.get("/api/owner/games", OWNER)
        assert (listed["count"], {it["kind"] for it in listed["games"]}) == (2, {"night", "season"})
        await rooms.call("DELETE", f"/api/owner/games/{night.code}", OWNER)
        seen = await rooms.get(path)
        assert (seen["matches"], seen["people"][-1]["points"], rooms.store.count()) == (1, 90, 1)


@in_a_loop
async def test_a_seasons_average_goes_by_the_nights_fair_points():
    async with Rooms() as rooms:
        night, season = await Organiser.of(rooms, 4), await rooms.post("/api/seasons", name="Club")
        path, [table] = f"/api/seasons/{season['code']}", await night.tables()
        await rooms.post(f"{path}/games", season["token"], code=night.code)
        await night.write(table, *[[10, 30, 40, 40]] * 3)
        await night.send("people", names=["Late"])
        await night.send("presence", name=table["names"][3], present=False)
        [second] = await night.move()
        scores = {"Late": 5, table["names"][0]: 10}
        await night.write(second, [scores.get(name, 52) for name in second["names"]])
        [final] = await night.move(finalists=2)
        await night.write(final, [1 if name == table["names"][0] else 90 for name in final["names"]])
        await night.send("end")
        people = (await rooms.get(path))["people"]
        assert [it["name"] for it in people[:2]] == [table["names"][0], "Late"]
        assert {it["name"]: 4 * it["figure"] for it in people} == await night.points()
        assert (people[1]["rounds"], people[1]["points"]) == (1, 5)


@pytest.mark.parametrize("lang", languages())
@in_a_loop
async def test_a_nights_averages_survive_its_csv_though_nobody_played_every_round(lang):
    async with a_season() as season, a_season(1) as copy:
        night = await Organiser.of(season.rooms, 2)
        await season.do("games", code=night.code)
        await night.write((await night.tables())[0], [10, 30])
        await night.send("people", names=["Late", "Later"])
        for name in ("Player 1", "Player 2"):
            await night.send("presence", name=name, present=False)
        await night.write((await night.move())[0], [20, 20])
        await night.send("end")
        sheet = await season.rooms.get(f"{season.path}/results.csv?lang={lang}")
        assert sorted((await season.column("figure")).values()) == [15, 20, 20, 25]
        await copy.bring(sheet)
        assert await copy.column("figure") == await season.column("figure")
        await copy.bring(sheet.replace(b"50", b"52", 1))
        assert sorted((await copy.column("figure")).values()) == [15, 20, 20, 26]


@in_a_loop
async def test_a_night_that_was_prepared_earlier_has_its_own_date_in_its_season_and_its_file():
    async with Rooms() as rooms, Rooms(seed=1) as hall:
        night, season = await Organiser.of(rooms, 4), await rooms.post("/api/seasons", name="Club")
        path = f"/api/seasons/{season['code']}"
        await rooms.post(f"{path}/games", season["token"], code=night.code)
        await night.play()
        await night.send("end")
        await night.send("details", title="Cup", date="2027-03-02", replaces={})
        with refused("night_changed"):
            await night.send("details", title="Plate", replaces={})
        assert (await rooms.get(f"{path}/results.csv")).count(b"2027-03-02") == 4
        made, _ = await bring(hall, await night.export())
        assert (await hall.get(f"/api/games/{made['code']}"))["date"] == "2027-03-02"


async def bring(rooms, exported, *tokens, choices=()):
    body = json.dumps({**exported, "importer": {"tokens": tokens, "choices": choices}}).encode()
    return (await rooms.call("POST", "/api/import", None, body))["games"]


@in_a_loop
async def test_a_night_travels_with_its_pads_and_carries_on():
    async with Rooms() as home, Rooms(seed=1) as hall:
        night = await Organiser.of(home, 8)
        await night.play()
        exported = await night.export()
        assert '"keys": []' in json.dumps(exported)
        assert '"keys": ["' not in json.dumps(exported)
        first, *pads = await bring(hall, exported)
        assert [(it["tokens"], it["night"]) for it in pads] == [([], first["id"])] * 2
        there = Organiser(hall, first["code"], *first["tokens"])
        assert await there.points() == await night.points()
        assert {it["outcome"] for it in await bring(hall, exported)} == {"same"}

        await there.on_pad((await there.tables())[0], "scores", round=1, seat=0, score=9)
        await there.move()
        await there.play()
        assert {it["outcome"] for it in await bring(home, await there.export())} == {
            "not_yours",
            "same",
            "kept",
        }
        assert home.store.count() == 3
        await bring(home, await there.export(), night.token)
        assert await night.points() == await there.points()
        table = (await night.tables())[0]
        await night.on_pad(table, "scores", round=1, seat=0, score=9)
        assert (await home.get(f"/api/pads/{table['code']}"))["night"] == night.code
        assert (await home.get("/api/owner/games", OWNER))["count"] == 1


@in_a_loop
async def test_two_copies_of_a_night_that_are_both_kept_share_no_pad():
    async with Rooms() as home, Rooms(seed=1) as hall:
        night = await Organiser.of(home, 8)
        await night.play()
        first, *_ = await bring(hall, await night.export())
        there = Organiser(hall, first["code"], *first["tokens"])
        for each in (night, there):
            await each.move()
            await each.play()
        exported = await there.export()
        asked, *_ = await bring(home, exported, night.token)
        both = {"id": asked["id"], "keep": "both", "replaces": asked["conflict"]["digest"]}
        made, *_ = await bring(home, exported, night.token, choices=[both])
        assert {it["outcome"] for it in await bring(home, exported, night.token)} == {"same"}

        await home.call("DELETE", f"/api/owner/games/{night.code}", OWNER)
        copy = Organiser(home, made["code"], *made["tokens"])
        assert await copy.points() == await there.points()
        await copy.on_pad((await copy.tables(0))[0], "scores", round=1, seat=0, score=9)


def rewritten(exported, change):
    """The file's night alone, changed, and with a good checksum."""
    [night, *_], _ = file.read(json.dumps(exported).encode())
    change(state := json.loads(night.saved.state))
    return json.loads(file.write([night._replace(saved=night.saved._replace(state=json.dumps(state)))]))


@pytest.mark.parametrize(
    "change",
    [
        lambda night: night["people"].pop(),
        lambda night: night["people"][0].update(partner="Player 2"),
        lambda night: night["plan"].update(table_size=0),
        lambda night: night["sittings"][0].update(rounds=10**9),
        lambda night: night["sittings"][0]["tables"][1].update(number=1),
    ],
)
@in_a_loop
async def test_an_impossible_night_is_not_imported(change):
    async with Rooms() as home, Rooms() as hall:
        with refused("bad_file"):
            await bring(hall, rewritten(await (await Organiser.of(home, 8)).export(), change))


@in_a_loop
async def test_a_night_that_names_anothers_pads_cannot_change_them():
    async with Rooms() as rooms:
        night = await Organiser.of(rooms, 8)
        [made] = await bring(
            rooms, rewritten(await night.export(), lambda it: it["identity"].update(id="a1"))
        )
        other, before = Organiser(rooms, made["code"], *made["tokens"]), await night.view()
        with refused("wrong_token"):
            await other.write((await other.tables())[0], [5])
        await other.send("name", name="Ann", replaces="Player 1")
        await other.send("undo")
        assert await night.view() == before
        assert "Ann" not in str([*rooms.store.games.values()][:3])
