"""Nothing hidden leaves the server: not a tile, and not a token."""

import logging
import random
import secrets
import sqlite3
from contextlib import closing

import pytest

from mexican_train import IllegalAction, Match, Rules
from mexican_train.rooms.identity import key_of
from mexican_train.server.store.schema import DATABASE_FILE
from tests.server.serving import DRAW, END, Scorekeeper, Screen, lay, three_hands, watcher
from tests.support.client import Player, bearer, refusal
from tests.support.positions import dealt, insert, positions, seat_at, table_of
from tests.support.process import ServerProcess

CODE = "777777"


def swapped(match, seat, chance):
    """The same match as `seat` knows it, with every other hand and the yard as mixed as the play allows."""
    played = match.round
    before = Match(match.rules, match.players, match.bots, match.rounds[:-1])
    hidden = played.view(seat).unseen
    for _ in range(25):
        one, other = chance.sample(hidden, 2)
        shuffle = [{one: other, other: one}.get(tile, tile) for tile in match.round.shuffle]
        try:
            twin = before.deal(shuffle).apply(*played.actions)
        except IllegalAction:
            continue
        if twin.view(seat) == match.view(seat):
            match = twin
    assert match.round.hands != played.hands
    return match


def all_that_is_sent(server, match, seat, tokens):
    """Every answer and push that a seat, a spectator and the owner can get, up to and after one move."""
    with closing(sqlite3.connect(server.data / DATABASE_FILE)) as database, database:
        insert(database, CODE, table_of(match, tokens))
    me, view = Player(server, CODE, tokens[seat]), match.view(seat)
    hand, on = [str(tile) for tile in view.hand], str(view.engine)
    legal = [action.to_json() for action in view.legal]
    with Screen(me) as mine, Screen(watcher(me)) as public:
        pushes = [mine.text(), public.text()]
        answers = [
            player.get(path)
            for player in (me, watcher(me), Player(server, CODE, server.owner))
            for path in ("", "/record", "/scores.csv")
        ]
        answers += [me.post("hint"), me.post("arrange"), me.post("draft"), me.post("draft", tiles=hand)]
        answers += [
            me.post("draft", plays=legal[:1]),
            me.post("take-back", version=0),
            me.post("deal", round=9),
        ]
        # Refusals too: of tiles that others may hold, and of whatever might follow a legal move.
        answers += [me.act(lay(str(tile), on, seat), version=1) for tile in view.unseen[::9]]
        answers += [me.act(action, lay("15-15", on, seat), version=1) for action in legal[:2]]
        summary = server.http.get(f"/api/games/{CODE}").json() | {"updated": None}
        if legal and legal[0] != {"seat": seat, **DRAW}:
            answers.append(me.act(legal[0], version=1).raise_for_status())
            pushes += [mine.text(), public.text()]
    server.as_owner("DELETE", f"games/{CODE}").raise_for_status()
    return [*pushes, summary, *((it.status_code, it.headers["content-length"], it.content) for it in answers)]


@pytest.mark.parametrize("preset", ["railyard", "classic", "club"])
def test_swapping_hidden_tiles_changes_no_byte(expert_server, preset):
    chance, tokens = random.Random(1), [secrets.token_urlsafe() for _ in range(4)]
    played = [match for match in positions(4, 3, Rules.preset(preset, rounds=2)) if len(match.rounds) == 2]
    choices = [match for match in played[10:-10] if len(match.legal) > 1]
    cases = [
        (played[0], played[0].turn),
        (played[0], (played[0].turn + 1) % 4),
        (choices[-1], choices[-1].turn),
    ]
    for match, seat in cases:
        sent = all_that_is_sent(expert_server, match, seat, tokens)
        assert sent == all_that_is_sent(expert_server, swapped(match, seat, chance), seat, tokens)
        assert (b'"by":"hard"' in b"".join(answer[2] for answer in sent if type(answer) is tuple)) == (
            seat == match.turn
        )


def test_a_batch_cannot_peek_at_the_yard(server):
    answers = []
    for top in ("12-1", "2-1"):
        ana, _ = seat_at(server, dealt("9-8", "7-6", yard=top, draw="one", engine="set-aside"))
        answers.append([ana.act(DRAW, then).content for then in (END, lay("12-1", "12-12", 0))])
        assert ana.view()["version"] == 1
    assert answers[0] == answers[1]


def test_a_batch_cannot_ask_whether_a_move_would_block_the_round(server):
    answers, blocked = [], []
    for bias_hand in ("7-6 7-2 6-2", "7-6 7-2 5-2"):
        # Both are marked in the end, so the round is blocked unless Bia can follow the five.
        match = dealt("12-5 9-8", bias_hand, opening="single")
        match = match.apply(match.legal[0])
        match = match.apply(match.legal[0])
        ana, _ = seat_at(server, match)
        answers.append(ana.act(END, END).content)
        ana.act(END).raise_for_status()
        blocked.append(ana.view()["round"]["over"])
    assert blocked == [True, False]
    assert answers[0] == answers[1]


def test_a_match_ended_early_does_not_open_the_hands_in_play(server):
    ana, *_ = seat_at(server, three_hands())
    ana.do("end")
    for path in ("", "/record"):
        assert "11-10" not in ana.get(path).text


def test_shuffles_ignore_the_seed_of_pythons_generator(server):
    hands, state = set(), random.getstate()
    for _ in range(3):
        random.seed(1)
        hands.add(tuple(Player.host(server, bots=["easy"], pace="slow", start=True).view()["hand"]))
    random.setstate(state)
    assert len(hands) == 3


def test_tokens_are_long_stored_hashed_and_never_logged(start_server, caplog):
    caplog.set_level(logging.INFO)
    server = start_server()
    ana = Player.host(server)
    bia = ana.joined_by("Bia")
    claim = Player(server, **watcher(ana).do("claims", seat_id=1))
    pad = Scorekeeper.new(server)
    with Screen(ana, tokens=[ana.token, bia.token]) as screen:
        sent = screen.text() + server.as_owner("GET", "games").text + pad.get().text
        screen.socket.send(f'{{"token": ["{ana.token}"]}}')
        sent += screen.text()
    assert refusal(server.http.get("/api/owner/games", headers=bearer(bia.token))) == (401, "wrong_token")
    server.sql("UPDATE games SET state = replace(state, 'seats', 'stools')")
    server.restart()
    assert refusal(ana.get()) == (410, "damaged_game")

    stored = b"".join(path.read_bytes() for path in server.data.rglob("*") if path.is_file()).decode(
        "latin-1"
    )
    assert "damaged" in caplog.text
    for token in (ana.token, bia.token, claim.token, pad.token, server.owner):
        assert len(token) >= 32
        assert key_of(token) in stored
        assert token not in stored + caplog.text + sent
        assert key_of(token) not in caplog.text + sent
    assert refusal(Scorekeeper(server, pad.code, key_of(pad.token)).write(0, 0, 5)) == (401, "wrong_token")


def test_the_command_prints_no_token_but_the_owners_link(tmp_path):
    with ServerProcess(tmp_path / "data") as server:
        ana = Player.host(server)
        assert ana.act(END).status_code == 409
        server.process.terminate()
        printed = server.process.stdout.read()
    assert (printed, server.log.read_text()) == ("", "")
    assert server.welcome.count(server.owner) == 1
