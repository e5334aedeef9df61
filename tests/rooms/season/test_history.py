"""Past results in a season, and the orders of its standings."""

import json

import pytest

from mexican_train.rooms.season.room import SeasonRoom
from mexican_train.words import languages
from tests.support.rooms import in_a_loop
from tests.support.seasons import Keeper, a_season, refused

CLUB = """Name,2025-01-05,2025-01-12,2025-01-19
Rounds,10,10,5
Ana,100,100,50
Bia,90,110,
Caio,,,20
Duda,200,99,60
"""


def counts(answer):
    return answer["added"], answer["corrected"], answer["known"]


async def another(season):
    return Keeper(season.rooms, await season.rooms.post("/api/seasons", name="Another"))


@pytest.mark.parametrize(
    ("order", "attendance", "expected"),
    [
        ("average", 0, [("Caio", 1, 4), ("Ana", 2, 10), ("Bia", 2, 10), ("Duda", 4, 14.36)]),
        ("average", 2, [("Ana", 1, 10), ("Bia", 1, 10), ("Duda", 3, 14.36), ("Caio", None, 4)]),
        ("total", 3, [("Ana", 1, 250), ("Duda", 2, 359), ("Caio", None, 20), ("Bia", None, 200)]),
        ("wins", 0, [("Duda", 1, 1), ("Bia", 1, 1), ("Caio", 1, 1), ("Ana", 4, 0)]),
    ],
)
@in_a_loop
async def test_standings_go_by_the_keeper_s_choice_and_equal_figures_share_a_place(
    order, attendance, expected
):
    async with a_season() as season:
        await season.bring(CLUB)
        await season.do("ranking", order=order, attendance=attendance, replaces={"order": "average"})
        assert [(it["name"], it["place"], it["figure"]) for it in (await season.view())["people"]] == expected
        await refused("ranking_changed", season.do("ranking", order="rating", replaces={"order": "total"}))


def test_a_season_saved_with_no_order_goes_by_rating():
    assert SeasonRoom.read('{"name": "Old", "keys": []}').order == "rating"


@in_a_loop
async def test_a_spreadsheet_is_previewed_added_whole_or_not_at_all_and_never_twice():
    async with a_season() as season:
        saved = dict(season.rooms.store.games)
        preview = await season.bring(CLUB, "preview=1")
        assert (counts(preview), preview["newcomers"]) == ((3, 0, 0), ["Ana", "Bia", "Caio", "Duda"])
        await refused("bad_row", season.bring(f"{CLUB}Eva,1,many,3"))
        await refused("wrong_token", season.rooms.call("POST", f"{season.path}/results", None, CLUB.encode()))
        assert season.rooms.store.games == saved

        added = await season.bring(CLUB)
        assert added["games"] == preview["games"]
        season.rooms.restart()
        again = await season.bring(CLUB.upper())
        assert (counts(again), again["version"]) == ((0, 0, 3), added["version"])


@in_a_loop
async def test_a_mended_spreadsheet_corrects_its_night_and_can_be_taken_out_again():
    async with a_season() as season:
        await season.bring(CLUB)
        mended = "Name,2025-01-05,2025-02-02\nAna,100,1\nBia,90,2\nDuda,20,3\nEva,7,"
        preview = await season.bring(mended, "preview=1&rounds=4")
        assert (counts(preview), preview["rounds_assumed"]) == ((1, 1, 0), True)
        assert [(it["total"], it["was"]) for it in preview["games"][0]["scores"]][2:] == [
            (20, 200),
            (7, None),
        ]
        await refused("season_changed", season.bring(mended, "replaces=0"))
        await season.bring(mended, f"rounds=4&replaces={preview['version']}")
        assert await season.column("rounds") == {"Ana": 29, "Bia": 24, "Caio": 5, "Duda": 29, "Eva": 10}
        assert counts(await season.bring(mended)) == (0, 0, 2)

        await season.do("remove", id=2)
        assert [game["id"] for game in (await season.view())["games"]] == [3, 1, 0]
        await season.do("remove", id=1, whole_batch=True)
        assert [game["id"] for game in (await season.view())["games"]] == [3]


@pytest.mark.parametrize("lang", [*languages(), "en-x-comma"])
@in_a_loop
async def test_our_own_csv_comes_back_whole_and_adds_nothing_where_it_came_from(lang):
    async with a_season() as season:
        await season.bring(CLUB)
        code, _ = await season.table()
        await season.change(code, sheet=((5, 9, 0),), ended_early=True)
        await season.do("games", code=code)
        await season.pad(["=1+1", "Total", 'Zé; "o bom"'], (0, 7, None), (3, 9, 1), (3, 0, 1))
        await season.pad(["Aninha", "Vovó", "Vovô"], (0, 7, 7))
        await season.pad(["Aninha", "Vovó", "Vovô"], (0, 7, 7))
        await season.do("merge", name="Aninha", into="Ana")
        path = f"results.csv?lang={lang}"
        sheet = await season.rooms.get(f"{season.path}/{path}")
        assert counts(await season.bring(sheet)) == (0, 0, 7)
        elsewhere = await season.rooms.get(f"{season.path}/{path}&utc_offset=840")
        assert counts(await season.bring(elsewhere)) == (0, 0, 7)

        copy = await another(season)
        assert counts(await copy.bring(sheet)) == (7, 0, 0)
        assert await copy.rooms.get(f"{copy.path}/{path}") == sheet
        for figure in ("place", "figure", "points", "wins", "against"):
            assert await copy.column(figure) == await season.column(figure)


@in_a_loop
async def test_a_paper_game_is_entered_once_and_travels_in_an_export():
    async with a_season() as season, a_season(1) as far:
        game = {
            "date": "2025-03-01",
            "rounds": 4,
            "scores": [{"name": "Ana", "total": -8}, {"name": "Eva", "total": 9}],
        }
        assert [counts(await season.do("paper", **game)) for _ in range(2)] == [(1, 0, 0), (0, 0, 1)]
        await refused("no_such_day", season.do("paper", **game | {"date": "2025-02-30"}))
        await refused("name_taken", season.do("paper", **game | {"scores": game["scores"] * 2}))
        await season.bring(CLUB)
        await season.do("ranking", order="total", attendance=2)

        async def carried():
            file = await season.rooms.post(
                "/api/export", games=[{"code": season.code, "tokens": [season.token]}]
            )
            body = json.dumps(file | {"importer": {"tokens": [far.token]}}).encode()
            return (await far.rooms.call("POST", "/api/import", None, body))["games"][0]

        arrived = await carried()
        far = Keeper(far.rooms, {"code": arrived["code"], "token": arrived["tokens"][0]})
        await season.bring(CLUB.replace("200", "20"))
        assert (await carried())["outcome"] == "updated"
        here, there = await season.view(), await far.view()
        assert all(here[key] == there[key] for key in ("people", "games", "order", "attendance"))
        assert counts(await far.bring(CLUB.replace("200", "20"))) == (0, 0, 3)


@in_a_loop
async def test_a_night_of_200_is_one_game_and_head_to_head_is_for_one_person():
    async with a_season() as season:
        await season.bring("Name,2025-01-05\n" + "\n".join(f"P{number},{number}" for number in range(200)))
        view = await season.rooms.get(f"{season.path}?against=P150")
        assert (view["matches"], len(view["roster"])) == (1, 200)
        (compared,) = [it for it in view["people"] if it["against"]]
        assert (compared["name"], sum(it["ahead"] for it in compared["against"])) == ("P150", 49)


@in_a_loop
async def test_an_average_is_rounded_as_a_spreadsheet_rounds_it():
    async with a_season() as keeper:
        await keeper.bring("Date,Name,Total,Rounds\n2025-03-31,Ana,85,8\n2025-03-31,Bia,-85,8")
        assert await keeper.column("figure") == {"Bia": -10.63, "Ana": 10.63}


@in_a_loop
async def test_a_latecomers_average_has_the_rounds_that_the_pad_gave_them():
    async with a_season() as keeper, a_season(1) as copy:
        await keeper.pad(["Ana", "Bia", "Late"], [10, 50, None], [10, 50, None], [10, 50, 3])
        assert await keeper.column("figure") == {"Ana": 10, "Late": 21, "Bia": 50}
        assert b",1,3,63,3\r" in await keeper.rooms.get(f"{keeper.path}/standings.csv")
        await copy.bring(await keeper.rooms.get(f"{keeper.path}/results.csv"))
        assert await copy.column("figure") == await keeper.column("figure")
