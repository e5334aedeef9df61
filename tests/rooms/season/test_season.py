"""Seasons, through rooms/ alone."""

import csv
import io
import json
from dataclasses import replace
from datetime import datetime

import pytest

from mexican_train.rooms.directory import check_saved
from mexican_train.rooms.errors import Unavailable
from mexican_train.rooms.identity import key_of
from mexican_train.rooms.season import state, sync
from mexican_train.rooms.spreadsheet import csv_file
from tests.support.pads import as_seen
from tests.support.rooms import OWNER, in_a_loop
from tests.support.seasons import PAD_TOKEN, Keeper, a_season, filled_pad, random_pads, refused, stored


def figures(view):
    return {key: view[key] for key in ("people", "records", "matches")}


BIA_WINS = ((10, 0, 20),) * 4


@in_a_loop
async def test_standings_head_to_head_and_records():
    async with a_season() as season:
        await season.pad(["Ana", "Bia", "Caio"], *[(0, 2, 25)] * 3, (9, 79, 25))
        await season.pad(["Bia", "Ana"], (30, 0))
        await season.pad(["Bia", "Caio"], (5, 0), (0, 5))
        view = await season.rooms.get(season.path)
        assert (view["name"], view["keeper"], view["reader_token"]) == ("Família 2027", False, None)
        columns = "name", "place", "played", "wins", "rounds", "points", "wins_so_far"
        assert [[person[it] for it in columns] for person in view["people"]] == [
            ["Ana", 1, 2, 2, 5, 9, [1, 2, 2]],
            ["Bia", 2, 3, 1, 7, 120, [0, 0, 1]],
            ["Caio", 3, 2, 1, 6, 105, [0, 0, 1]],
        ]
        assert view["people"][1]["against"] == [
            {"name": "Ana", "ahead": 0, "behind": 2, "level": 0},
            {"name": "Caio", "ahead": 1, "behind": 0, "level": 1},
        ]
        assert {it["kind"]: (it["value"], it["holders"][0]["name"]) for it in view["records"]} == {
            "streak": (2, "Ana"),
            "best_match": (2.25, "Ana"),
            "widest_win": (76, "Ana"),
            "most_zeros": (3, "Ana"),
            "worst_round": (79, "Bia"),
        }


@pytest.mark.parametrize("meanwhile", ["nothing", "a restart", "a full disk"])
@in_a_loop
async def test_a_corrected_score_gives_the_season_that_would_have_been(meanwhile):
    async def played(season, first):
        code = await season.pad(["Ana", "Bia", "Caio"], (first, 20, 0))
        for pad in random_pads(30, ["Ana", "Bia", "Caio", "Duda"], 3):
            await season.do("games", code=await stored(season.rooms.games, pad))
        return code

    async with a_season() as wrong, a_season() as right:
        code, _ = await played(wrong, 99), await played(right, 9)
        before, expected = figures(await wrong.view()), figures(await right.view())
        await wrong.rooms.post(
            f"/api/pads/{code}/scores", PAD_TOKEN, id=1, round=0, seat=0, score=9, replaces=99, winners=[2]
        )
        if meanwhile == "a restart":
            wrong.rooms.restart()
        wrong.rooms.store.failure = Unavailable("disk_full") if meanwhile == "a full disk" else None
        assert before != figures(await wrong.view()) == expected


@in_a_loop
async def test_after_a_restart_no_unchanged_game_is_read_or_woken(monkeypatch):
    async with a_season() as season:
        await season.pad(["Ana", "Bia"], (1, 0))
        before = await season.view()
        season.rooms.restart()
        monkeypatch.setattr(sync, "read_game", None)
        assert await season.view() == before
        assert [*season.rooms.games.rooms] == [season.code]
        check_saved("season", season.rooms.store.game(season.code).state, {})


@in_a_loop
async def test_case_accents_and_spaces_make_no_new_person_unless_they_sat_together():
    async with a_season() as season:
        await season.pad(["joao  pedro", "Vovó", "Vovô", "किरण"], (0, 1, 2, 3))
        await season.pad(["João Pedro", "VOVÓ", "करण"], (0, 1, 2))
        await season.pad(["JoãoPedro", "Vovo"], (0, 1))
        played = {"João Pedro": 3, "Vovó": 2, "Vovô": 1, "Vovo": 1, "किरण": 1, "करण": 1}
        assert await season.column("played") == played
        await refused("played_together", season.do("merge", name="Vovó", into="Vovô"))
        await refused("no_such_person", season.do("merge", name="Vóvo", into="Vovô"))
        await season.do("merge", name="vovo", into="vovô")
        assert (await season.column("spellings"))["Vovô"] == ["Vovo"]
        await season.do("unmerge", name="JoãoPedro", person="João Pedro")
        assert (await season.column("played"))["JoãoPedro"] == 1


@in_a_loop
async def test_a_merge_takes_later_spellings_along_and_can_be_undone():
    async with a_season() as season:
        for name in ("Zé", "Zé", "José"):
            await season.pad([name, "Ana"], (0, 1))
        before = figures(await season.view())
        for _ in range(2):
            await season.do("merge", name="Zé", into="José")
            assert await season.column("wins") == {"José": 3, "Ana": 0}
        for _ in range(2):
            await season.do("unmerge", name="Zé", person="José")
            assert figures(await season.view()) == before
        await season.do("merge", name="Zé", into="José")
        await season.pad(["ze", "Ana"], (0, 1))
        assert await season.column("wins") == {"José": 4, "Ana": 0}


@in_a_loop
async def test_a_merge_stands_when_a_game_holds_both_names_and_the_keeper_decides():
    async with a_season() as season:
        for name in ("Zé", "Zé", "José"):
            await season.pad([name, "Ana"], (0, 1))
        await season.do("merge", name="Zé", into="José")
        assert (await season.view())["doubled"] == []
        await season.pad(["Zé", "José", "Ana"], (0, 1, 2))
        assert await season.column("played") == {"José": 4, "Ana": 4}
        assert await season.column("wins") == {"José": 3, "Ana": 0}
        assert [(it["name"], it["person"]) for it in (await season.view())["doubled"]] == [("Zé", "José")]
        await season.do("unmerge", name="Zé", person="José")
        assert await season.column("wins") == {"Zé": 3, "José": 1, "Ana": 0}
        assert (await season.view())["doubled"] == []


@in_a_loop
async def test_a_pad_counts_once_it_is_over_and_as_it_ranks_its_players():
    async with a_season() as season:
        pad = filled_pad(["Ana", "Bia", "Caio"], (20, 30, None), (20, 30, 0), (0, 0, 0))
        pad = replace(pad, entries=(*pad.entries[:2], (None,) * 3), missed="unranked")
        code = await stored(season.rooms.games, pad)
        for _ in range(2):
            await season.do("games", code=f"{code[:3]} {code[3:]}")
        assert [(await season.view())[it] for it in ("count", "matches", "people")] == [1, 0, []]
        await season.change(code, ended_early=True)
        assert await season.column("wins") == {"Ana": 1, "Bia": 0}
        await season.change(code, missed="average")
        assert await season.column("wins") == {"Caio": 1, "Ana": 0, "Bia": 0}
        assert await season.column("rounds") == {"Caio": 1, "Ana": 2, "Bia": 2}
        await season.change(code, ended_early=False)
        assert await season.column("wins") == {}


@in_a_loop
async def test_bots_take_places_but_are_nobody_and_give_no_rating():
    async with a_season() as season:
        code, _ = await season.table(sheet=((5, 9, 0),) * 4)
        await season.do("games", code=code)
        assert await season.column("wins") == {"Ana": 0, "Bia": 0}
        ratings = await season.column("rating")
        assert ratings["Ana"] - 1000 == 1000 - ratings["Bia"] > 0
        solo = await season.rooms.post("/api/tables", name="Tito", bots=["easy"], rules={"rounds": 1})
        await season.change(solo["code"], sheet=((0, 9),))
        await season.do("games", code=solo["code"])
        assert await season.column("rating") == ratings | {"Tito": None}
        assert await season.column("played") == {"Ana": 1, "Bia": 1, "Tito": 1}


@pytest.mark.parametrize(
    ("bot", "since", "rounds"),
    [(None, 1, 3), (None, 2, 2), (None, 3, None), ("easy", 3, 3), ("easy", 0, None)],
)
@in_a_loop
async def test_a_seat_that_changed_hands_counts_for_whoever_played_half_of_it(bot, since, rounds):
    async with a_season() as season:
        code, _ = await season.table(sheet=BIA_WINS)
        await season.rooms.games.find(code).change(lambda table: table.with_seat(1, bot=bot, since=since))
        await season.do("games", code=code)
        assert (await season.column("rounds")).get("Bia") == rounds
        assert (await season.column("wins"))["Ana"] == 0


@in_a_loop
async def test_rematches_follow_and_outlast_their_deletion_but_stay_out_once_removed():
    async with a_season() as season:
        rooms, (code, token) = season.rooms, await season.table(sheet=BIA_WINS)
        await season.do("games", code=code)
        codes = [code]
        for _ in range(3):
            codes.append((await rooms.post(f"/api/tables/{codes[-1]}/rematch", token))["code"])
            await season.change(codes[-1], sheet=BIA_WINS)
        await rooms.call("DELETE", f"/api/owner/games/{codes[2]}", OWNER)
        rooms.restart()
        games = (await season.view())["games"]
        assert [game["code"] for game in games] == [codes[3], None, codes[1], codes[0]]
        assert await season.column("wins") == {"Bia": 4, "Ana": 0}
        for _ in range(2):
            await season.do("remove", id=games[2]["id"])
        rooms.restart()
        assert await season.column("wins") == {"Bia": 3, "Ana": 0}


@in_a_loop
async def test_a_damaged_game_keeps_its_result_and_a_stranger_s_game_with_its_code_is_not_taken():
    async with a_season() as season:
        code, store = await season.pad(["Ana", "Bia"], (0, 1)), season.rooms.store
        other = store.game(await stored(season.rooms.games, filled_pad(["Xis", "Ypsilon"], (0, 1))))
        for saved in (store.game(code)._replace(state="{"), other._replace(code=code)):
            store.games[code] = saved
            assert await season.column("wins") == {"Ana": 1, "Bia": 0}
        assert (await season.view())["games"][0]["deleted"]


@in_a_loop
async def test_a_table_where_newcomers_knock_shows_only_to_those_given_a_link():
    async with a_season() as season:
        rooms, (code, token) = season.rooms, await season.table(sheet=BIA_WINS, knock=True)
        await refused("private_table", season.do("games", code=code, tokens=[season.token]))
        await season.do("games", code=code, tokens=[token])
        rematch = (await rooms.post(f"/api/tables/{code}/rematch", token))["code"]
        reader = (await season.view())["reader_token"]
        for link in (None, reader, season.token):
            said = str(
                [await rooms.get(season.path + it, link) for it in ("", "/results.csv", "/standings.csv")]
            )
            assert [it in said for it in ("Bia", code, rematch)] == [bool(link), False, False]
            view = await rooms.get(season.path, link)
            assert (view["left_out"], view["count"]) == ((False, 2) if link else (True, 0))
        await refused("wrong_token", rooms.post(f"{season.path}/name", reader, name="Mine"))


@in_a_loop
async def test_a_table_that_a_stranger_added_leaves_when_it_shuts_its_door():
    async with a_season() as season:
        code, token = await season.table()
        await season.do("games", code=code)
        await season.change(code, knock=True, sheet=BIA_WINS)
        view = await season.view()
        assert [it in str(view) for it in ("Bia", code)] == [False, False]
        await season.do("games", code=code, tokens=[token])
        assert await season.column("wins") == {"Bia": 1, "Ana": 0}


@in_a_loop
async def test_only_a_keeper_changes_a_season(monkeypatch):
    async with a_season() as season:
        rooms, code = season.rooms, await season.pad(["Ana", "Bia"], (0, 1))
        body = {"code": code, "id": 0, "name": "Ana", "into": "Bia", "person": "Bia"}
        for token in (None, PAD_TOKEN):
            for command in ("games", "remove", "merge", "unmerge", "name"):
                await refused("wrong_token", rooms.post(f"{season.path}/{command}", token, **body))
            await refused("wrong_token", rooms.call("DELETE", season.path, token))
            await refused("wrong_token", rooms.post(f"/api/owner/seasons/{season.code}/token", token))
        await refused("not_a_game", season.do("games", code=season.code))
        await refused("no_such_game", season.do("games", code="000000"))
        await refused("no_such_game", rooms.get(f"/api/seasons/{code}"))
        await refused("bad_name", season.do("name", name="x" * 41))
        await refused("season_renamed", season.do("name", name="2028", replaces="2026"))
        monkeypatch.setattr(state, "MAX_PEOPLE", 3)
        await refused("season_full", season.pad(["Caio", "Duda"], (0, 1)))

        season.token = (await rooms.post(f"/api/owner/seasons/{season.code}/token", OWNER))["token"]
        await season.do("name", name="2028", replaces="Família 2027")
        held = [{"code": season.code, "tokens": [season.token, (await season.view())["reader_token"], "no"]}]
        assert (await rooms.post("/api/device/seasons", games=held, wanted=[code, "1"]))["seasons"] == [
            {"code": season.code, "name": "2028", "token": season.token, "keeper": True, "has": [code]}
        ]
        held[0]["tokens"] = ["no"]
        assert (await rooms.post("/api/device/seasons", games=held))["seasons"] == []
        await rooms.call("DELETE", season.path, season.token)
        assert [*rooms.store.games].count(code) == 1 > [*rooms.store.games].count(season.code)


@in_a_loop
async def test_in_a_spreadsheet_names_stay_text_and_dates_are_the_reader_s():
    async with a_season() as season:
        await season.pad(["=1+1", 'Zé; "o bom"'], (0, 7), (3, 9))

        async def rows(name):
            sheet = await season.rooms.get(f"{season.path}/{name}")
            return [*csv.reader(io.StringIO(sheet.decode("utf-8-sig")), delimiter=";")]

        first, second = map(str, (await season.column("rating")).values())
        assert (await rows("standings.csv?lang=pt-BR"))[1:] == [
            ["1", "'=1+1", first, "1", "1", "2", "3"],
            ["2", 'Zé; "o bom"', second, "1", "0", "2", "16"],
        ]
        assert (await rows("results.csv?lang=pt-BR&utc_offset=-180"))[:2] == [
            ["Partida", "Data", "Jogador", "Posição", "Total", "Rodadas jogadas", "Índice", "Observações"],
            ["1", "1969-12-31", "'=1+1", "1", "3", "2", first, ""],
        ]


@in_a_loop
async def test_an_imported_season_is_whole_follows_the_games_that_came_along_and_counts_none_twice():
    async with a_season() as home, a_season(1) as away:
        first, second = [await home.pad([name, "Ana"], (0, 30)) for name in ("Zé", "José")]
        await home.do("merge", name="Zé", into="José")

        async def carried(*codes):
            games = [{"code": code, "tokens": [home.token, PAD_TOKEN]} for code in codes]
            file = json.dumps(await home.rooms.post("/api/export", games=games))
            assert key_of(home.token) not in file
            return (await away.rooms.call("POST", "/api/import", body=file.encode()))["games"]

        pad, made = await carried(home.code, first)
        season = Keeper(away.rooms, {"code": made["code"], "token": made["tokens"][0]})
        assert figures(await season.view()) == figures(await home.view())
        await season.do("games", code=(await carried(second))[0]["code"])
        path, score = f"/api/pads/{pad['code']}", {"id": 1, "round": 0, "seat": 0, "score": 40}
        await away.rooms.post(
            f"{path}/scores", pad["tokens"][0], **as_seen(await away.rooms.get(path), "scores", score)
        )
        assert await season.column("wins") == {"José": 1, "Ana": 1}
        assert [game["deleted"] for game in (await season.view())["games"]] == [False, False]


@in_a_loop
async def test_a_match_is_dated_by_the_offset_that_its_time_zone_had_that_night():
    async with a_season() as season:
        code = await stored(season.rooms.games, filled_pad(["Ana", "Bia"], (0, 7)))
        half_past_midnight = int(datetime.fromisoformat("2026-07-05T00:30-04:00").timestamp())
        season.rooms.store.games[code] = season.rooms.store.games[code]._replace(created=half_past_midnight)
        await season.do("games", code=code)
        path = f"{season.path}/results.csv?time_zone="
        assert b"2026-07-05" in await season.rooms.get(f"{path}America/New_York&utc_offset=-300")
        assert b"2026-07-04" in await season.rooms.get(f"{path}America/Chicago")
        for name in ("Mars/Olympus", "America", "../etc", "zone.tab"):
            await refused("no_such_time_zone", season.rooms.get(path + name))


@pytest.mark.parametrize(
    ("separator", "locales"),
    [
        (";", "de-DE de pt_BR.UTF-8 es fr-CA it-IT ru sr-Latn-RS en-ZA en-BR de-DE-u-co-phonebk en-x-comma"),
        (",", "en en-GB de-CH es-MX es-419 es-PE pt-US ja zh-Hant-TW pt-x-point xx - 123"),
    ],
)
def test_the_separator_follows_the_locale_s_decimal_mark(separator, locales):
    assert [it for it in locales.split() if csv_file([[1, 2]], it).decode()[2] != separator] == []
