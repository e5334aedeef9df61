"""Exporting and importing games."""

import hashlib
import json

import pytest

from mexican_train.game.errors import MexicanTrainError
from mexican_train.rooms.identity import key_of
from mexican_train.rooms.transfer import file
from tests.support.rooms import OWNER, Rooms, in_a_loop


async def table_in_play(rooms, **rules):
    """Ana, Bia and a bot, a few moves into the second round."""
    made = await rooms.post("/api/tables", name="Ana", bots=["easy"], pace="instant", rules=rules)
    path = f"/api/tables/{made['code']}"
    tokens = [made["token"], (await rooms.post(f"{path}/join", name="Bia"))["token"]]
    await rooms.post(f"{path}/start", tokens[0])
    moves = 0
    while moves < 4:
        token = tokens[(await rooms.get(path))["turn"] // 2]
        view = await rooms.get(path, token)
        move = {"id": view["version"], "version": view["version"], "actions": view["legal"][:1]}
        await rooms.post(f"{path}/actions", token, **move)
        moves += len(view["sheet"])
    return {"code": made["code"], "tokens": tokens}


async def pad_in_use(rooms):
    made = await rooms.post("/api/pads", names=["Ana", "Vovó 👵"])
    path, token = f"/api/pads/{made['code']}", made["token"]
    await rooms.post(f"{path}/scores", token, id=1, round=0, seat=0, score=17)
    await rooms.post(f"{path}/scores", token, id=2, round=0, seat=0, tiles="9-3 5-5", replaces=17)
    await rooms.post(f"{path}/scores", token, id=3, round=0, seat=1, score=0)
    await rooms.post(f"{path}/players", token, id=4, round=1, name="Caio")
    return {"code": made["code"], "tokens": [token]}


async def export(rooms, *games, token=None):
    return await rooms.post("/api/export", token, games=games)


async def bring_in(rooms, whole, token=None):
    body = whole if isinstance(whole, bytes) else json.dumps(whole).encode()
    return (await rooms.call("POST", "/api/import", token, body))["games"]


def signed(games):
    """A file with the checksum that the release gave one."""
    checksum = hashlib.sha256(json.dumps(games, sort_keys=True).encode()).hexdigest()
    return {"format": file.FORMAT, "version": 1, "checksum": checksum, "games": games}


async def refusal(work):
    with pytest.raises(MexicanTrainError) as caught:
        await work
    return caught.value


@pytest.fixture(scope="module")
@in_a_loop
async def written():
    async with Rooms() as rooms:
        return json.dumps(await export(rooms, await table_in_play(rooms, set=9), await pad_in_use(rooms)))


@pytest.mark.parametrize("rules", [{}, {"engine": "highest", "set": 9, "draw": "one"}])
@in_a_loop
async def test_a_table_and_a_pad_arrive_whole_with_new_tokens(rules):
    async with Rooms(1) as here, Rooms(2) as there:
        old = [await table_in_play(here, **rules), await pad_in_use(here)]
        whole = await export(here, *old, old[0])
        tokens = [token for game in old for token in game["tokens"]]
        assert not any(secret in json.dumps(whole) for secret in [*tokens, *map(key_of, tokens)])
        new = await bring_in(there, whole)
        there.restart()
        assert [game["kind"] for game in new] == ["table", "pad"]
        for before, after in zip(old, new, strict=True):
            was, now = (f"/api/{after['kind']}s/{game['code']}" for game in (before, after))
            for dead, token in zip(before["tokens"], after["tokens"], strict=True):
                anew = {"code": "", "can_take_back": False}
                assert await there.get(now, token) | anew == await here.get(was, dead) | anew
                assert (await refusal(there.get(now, dead))).code == "wrong_token"
        again = await export(there, *new)
        for game in (*again["games"], *whole["games"]):
            game["code"], game["state"]["identity"] = "", game["state"]["identity"]["id"]
        assert again["games"] == whole["games"]


@in_a_loop
async def test_a_table_in_play_is_exported_only_by_the_owner_or_with_every_seat():
    async with Rooms() as rooms:
        table, pad = await table_in_play(rooms, set=9), await pad_in_use(rooms)
        own_seat = table | {"tokens": table["tokens"][:1]}
        assert (await refusal(export(rooms, pad, own_seat))).code == "export_shows_hands"
        for game in (table, pad, {"code": "000000"}, {"code": "é"}):
            assert (await refusal(export(rooms, game | {"tokens": ["a guess"]}))).code == "no_such_game"
        assert await export(rooms, {"code": table["code"]}, token=OWNER) == await export(rooms, table)
        await rooms.post(f"/api/tables/{table['code']}/end", table["tokens"][0])
        (game,) = (await export(rooms, own_seat))["games"]
        assert game["state"]["ended_early"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@in_a_loop
async def test_a_file_that_an_editor_laid_out_and_saved_again_is_the_same(written, encoding):
    text = json.dumps(json.loads(written), indent=2, sort_keys=True, ensure_ascii=False)
    async with Rooms() as rooms:
        assert len(await bring_in(rooms, text.replace("\n", "\r\n").encode(encoding))) == 2


@pytest.mark.parametrize(
    ("spoil", "key"),
    [
        (lambda text: "", "transfer.not_ours"),
        (lambda text: "[" * 100_000, "transfer.not_ours"),
        (lambda text: '{"format": "mexican-train", "version": 1}', "transfer.a_record"),
        (lambda text: text[:-200], "transfer.damaged"),
        (lambda text: text.replace('"score": 17', '"score": 71'), "transfer.damaged"),
        (lambda text: text.replace('"version": 1,', '"version": 2,', 1), "transfer.newer"),
        (lambda text: text + " " * file.MAX_BYTES, "error.file_too_large"),
    ],
)
@in_a_loop
async def test_a_damaged_file_is_refused_with_the_cause(written, spoil, key):
    async with Rooms() as rooms:
        error = await refusal(bring_in(rooms, spoil(written).encode()))
        assert (error.phrase["key"], rooms.store.count()) == (key, 0)


@pytest.mark.parametrize(
    ("place", "value"),
    [
        ((0, "state", "sheet", 0, 0), 999),
        ((0, "state", "seats", 0, "name"), "A" * 25),
        ((0, "state", "seats", 0, "name"), "Bia"),
        ((0, "state", "seats", 2, "id"), 0),
        ((0, "state", "host_id"), 1),
        ((0, "state", "version"), 2**64),
        ((0, "state", "rules", "set"), 1000),
        ((0, "rounds", 0, "actions"), []),
        ((0, "rounds", 1, "shuffle", 0), "99-1"),
        ((0, "rounds"), []),
        ((1, "state", "names"), ["Ana"]),
        ((1, "state", "names", 0), "\u202eAna"),
        ((1, "state", "entries", 12), []),
        ((1, "state", "entries", 0, 0, "score"), -1),
        ((1, "state", "entries", 0, 0, "tiles"), ["<b>"]),
        ((1, "state", "corrections", 0, "round"), 13),
        ((1, "state", "corrections", 0, "took_flag"), 0),
        ((1, "state", "skipped"), [40]),
        ((1, "state", "offers"), [{"round": 99, "seat": 0, "entry": {"score": 1}}]),
        ((1, "state", "offers"), [{"round": 1, "seat": 0, "entry": {"score": -1}}]),
        ((1, "state", "offers"), [{"round": 1, "seat": 0, "entry": {"score": 1}}] * 2),
        ((1, "state", "entries", 0, 0, "score"), 23),
        ((1, "state", "skipped"), [0]),
        ((1, "state", "announced"), [0, 0]),
        ((1, "state", "identity", "id"), "<b>"),
        ((0, "state", "identity", "trail"), [["", -1, ""]]),
        ((0, "rounds", 1), {}),
        ((0, "state", "seats", 0, "stood_in"), [7]),
        ((0, "state", "seats", 0, "tied_to"), [99]),
        (
            (0, "state", "seats", 0, "earlier"),
            [{"name": "Zé", "kind": "person", "since": 0, "until": 10**9, "ended_at": [0, 0]}],
        ),
        ((0, "state", "length_changes"), [{"after": 1, "was": 10, "rounds": -2, "by": "Ana"}]),
        ((0, "state", "rules_name"), "\u202eOurs"),
        ((1, "kind"), "chess"),
    ],
)
@in_a_loop
async def test_a_game_that_cannot_be_is_refused_whatever_its_checksum(written, place, value):
    inner = games = json.loads(written)["games"]
    for step in place[:-1]:
        inner = inner[step]
    inner[place[-1]] = value
    async with Rooms() as rooms:
        error = await refusal(bring_in(rooms, signed(games)))
        bad_game = {"key": "transfer.bad_game", "values": {"number": place[0] + 1}}
        assert error.phrase == ({"key": "transfer.newer", "values": {}} if value == "chess" else bad_game)
        assert rooms.store.count() == 0


@in_a_loop
async def test_with_room_for_only_some_none_is_imported(written):
    async with Rooms(saved_games=1) as rooms:
        assert (await refusal(bring_in(rooms, written.encode()))).code == "server_full"
        assert rooms.store.count() == 0


@pytest.mark.parametrize(
    ("index", "name", "spoil"),
    [
        (0, "shuffle", lambda tiles: [tiles[1], *tiles[1:]]),
        (0, "scores", lambda scores: [scores[0] + 1, *scores[1:]]),
        (0, "actions", lambda actions: actions[:-1]),
        (0, "actions", lambda actions: None),
        (1, "actions", lambda actions: actions[1:]),
    ],
)
@in_a_loop
async def test_a_table_with_a_damaged_round_is_not_exported(index, name, spoil):
    async with Rooms() as rooms:
        game = await table_in_play(rooms, set=9)
        rounds = rooms.store.rounds[game["code"]]
        played = json.loads(rounds[index])
        rounds[index] = json.dumps({**played, name: spoil(played[name])})
        assert (await refusal(export(rooms, game))).code == "damaged_game"
