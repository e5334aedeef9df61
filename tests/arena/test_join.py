"""`mexican-train join`, against a real server on loopback."""

import json
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import pytest

from mexican_train import InputError, Match, Rules, loads
from mexican_train.arena import connection, view_from_json
from mexican_train.arena import join as joining
from mexican_train.arena.connection import Invitation
from mexican_train.arena.entrants import entrant_for
from mexican_train.arena.errors import BotFault, too_late
from mexican_train.arena.join import Seat
from mexican_train.bots import make_bot
from mexican_train.bots.chance import Chance
from mexican_train.cli import main
from mexican_train.rooms.table import timing
from mexican_train.rooms.table.room import TableRoom
from tests.arena.test_programs import PYTHON, program_that
from tests.server.serving import TIMEOUT, ServerThread
from tests.support.client import NO_EARLY_END, Player, refusal

SHORT = {"rounds": 1, "set": 9, **NO_EARLY_END}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = ServerThread(tmp_path_factory.mktemp("join") / "data").start()
    yield running
    running.stop()


@pytest.fixture
def join(folder, capfd):
    """Starts the command in a thread. Calling what it gives waits for its status and its two outputs."""

    def command(*arguments):
        with pytest.raises(SystemExit) as stopped:
            main(["join", *arguments, "--lang", "en"])
        return stopped.value.code

    def start(*arguments):
        running = background.submit(command, *arguments)
        return lambda: (running.result(TIMEOUT), *capfd.readouterr())

    background = ThreadPoolExecutor(2)
    yield start
    background.shutdown(wait=False)


def table(server, **settings):
    return Player.host(server, **{"pace": "instant", "rules": SHORT, "coach": False, **settings})


def link(host):
    return f"{host.server.url}/t/{host.code}"


def start(host, seats=2):
    """Once the seats are taken. A stand-in then plays for the host."""
    view = host.wait_until(lambda view: len(view["seats"]) == seats)
    host.do("start")
    host.do("stand-in", seat_id=view["seats"][0]["id"], level="easy")


class Watched:
    """A bot at the second seat, played in this thread, which calls `watch` with each view."""

    def __init__(self, host, watch=lambda view: None, tell=lambda news: None):
        self._watch, self._tell, self._bot, self.chosen = watch, tell, make_bot("random", 1), []
        self.seat = Seat(connection.Connection(Invitation.read(link(host)), None, tell), tell)
        self.seat.take("Bot", entrant_for("random"))

    def choose(self, view):
        self._watch(view)
        self.chosen.append(self._bot.choose(view))
        return self.chosen[-1]

    def play(self):
        joining.Player(self.seat, "random", self, self._tell).play()


def decisions(host, seat=1):
    rounds = loads(host.get("/record").text).rounds
    events = [event for played in rounds for event in played.board.history]
    return [event.action for event in events if event.action.seat == seat and not event.passed]


def test_two_bots_take_seats_and_play_the_match_out(server, join, write):
    write("first.py", program_that("print(0)"))
    host = table(server, rules={**SHORT, "rounds": 2})
    outcomes = [join(f" <{link(host)}/>\r\n", "--bot", f"{PYTHON} first.py", "--name", "Zoë")]
    host.wait_until(lambda view: len(view["seats"]) == 2)
    host.do("name", name="greedy")
    outcomes.append(join(link(host).removeprefix("http://"), "--bot", "Easy"))
    start(host, seats=3)
    statuses, outputs, errors = zip(*(outcome() for outcome in outcomes), strict=True)

    view = host.view()
    assert (statuses, errors, view["finished"]) == ((0, 0), ("", ""), True)
    assert [seat["name"] for seat in view["seats"]] == ["greedy", "Zoë", "greedy 2"]
    assert "After round 2: greedy ({}), Zoë ({}), greedy 2 ({})".format(*view["totals"]) in "".join(outputs)


@pytest.mark.parametrize(
    ("preset", "rules"),
    [
        ("railyard", {}),
        ("classic", {"doubles": "cover-later", "own_only": "first-turn", "out_on_double": "no"}),
        ("club", {"engine": "highest", "finish": "lap", "draw": "until", "doubles": "spur"}),
    ],
)
def test_the_bot_gets_the_servers_own_view(server, preset, rules):
    async def true_view():
        return server.games.find(host.code).state.view(1)

    def compare(view):
        true = server.wait(true_view())
        assert view == replace(true, board=true.board._replace(rules=true.rules.for_players(3)))

    host = table(server, preset=preset, rules={"rounds": 2, "set": 9, **rules})
    bot = Watched(host, compare)
    host.do("bots", level="easy")
    start(host, seats=3)
    bot.play()
    assert bot.chosen == decisions(host)


def test_the_hosts_powers_pass_over_it_to_the_next_person(server):
    host = table(server)
    bot = Watched(host)
    host.joined_by("Bia")
    host.do("remove", seat_id=0)
    view = bot.seat.view()
    assert [(seat["name"], seat["program"]) for seat in view["seats"]] == [("Bot", True), ("Bia", False)]
    assert view["host"] == 1


def test_it_survives_a_restart_and_never_acts_twice_when_answers_are_lost(server, monkeypatch):
    send, answered, told = connection.Connection._send, set(), []

    def lossy(self, route, body):
        answer = send(self, route, body)
        if route.endswith(("/join", "/actions")) and json.dumps(body) not in answered:
            answered.add(json.dumps(body))
            raise connection._Unanswered("lost")
        return answer

    def tell(news):
        told.append(news["values"].get("cause", "lost"))
        if told[-1] != "lost":
            server.start()

    monkeypatch.setattr(connection.Connection, "_send", lossy)
    monkeypatch.setattr(connection, "_FIRST_PAUSE", 0)
    host = table(server)
    bot = Watched(host, lambda view: len(bot.chosen) == 1 and server.stop(), tell)
    start(host)
    bot.play()
    assert len(set(map(str, told))) == 2
    assert (len(host.view()["seats"]), bot.chosen) == (2, decisions(host))


def test_it_is_heard_from_while_the_bot_thinks(server, monkeypatch):
    monkeypatch.setattr("mexican_train.arena.join._PRESENCE_SECONDS", 0.01)
    host, heard = table(server), threading.Event()
    saw, thoughts = TableRoom.saw, []

    def noted(room, key):
        saw(room, key)
        if room.seat_of(key) == 1:
            heard.set()

    monkeypatch.setattr(TableRoom, "saw", noted)

    def think(view):
        heard.clear()
        thoughts.append(heard.wait(TIMEOUT))

    bot = Watched(host, think)
    start(host)
    bot.play()
    assert set(thoughts) == {True}


def test_it_deals_the_next_round_when_nobody_else_does(server, monkeypatch):
    monkeypatch.setitem(timing.PAUSES, "fast", timing.PAUSES["instant"])
    host = table(server, pace="fast", rules={"rounds": 3, "set": 6})
    bot = Watched(host)
    start(host)
    bot.play()
    assert len(host.view()["sheet"]) == 3


def test_it_agrees_when_a_person_asks_to_skip_ahead(server, join, monkeypatch):
    monkeypatch.setitem(timing.PAUSES, "slow", timing.PAUSES["instant"]._replace(move=600))
    monkeypatch.setattr(joining, "_pause_before_move", lambda table: 0)
    host = table(server, pace="slow", bots=["easy"])
    outcome = join(link(host), "--bot", "greedy")
    host.wait_until(lambda view: len(view["seats"]) == 3)
    host.do("start")
    # The server's bot waits ten minutes for each move, unless both players ask it not to.
    bots_actions = []
    while len(bots_actions) < 2:
        view = host.wait_until(lambda view: view["legal"] or view["can_skip"])
        bots_actions = [event for event in view["round"]["history"] if event["seat"] == 1]
        if view["can_skip"]:
            host.do("skip")
        else:
            host.act(view["legal"][0], version=view["version"])
    host.do("end")
    assert outcome()[0] == 0


def test_a_bot_that_fails_leaves_its_view_a_stand_in_and_a_way_back(server, join, write):
    write("shaky.py", "class Bot:\n    def choose(self, view): 1 / 0")
    host = table(server)
    outcome = join(link(host), "--bot", "shaky:Bot")
    host.wait_until(lambda view: len(view["seats"]) == 2)
    host.do("start")
    view = host.wait_until(lambda view: view["legal"] or view["seats"][1]["stand_in"])
    while not view["seats"][1]["stand_in"]:
        host.act(view["legal"][0], version=view["version"])
        view = host.wait_until(lambda view: view["legal"] or view["seats"][1]["stand_in"])
    status, output, errors = outcome()

    assert status == 2
    assert "the bot shaky:Bot in seat 1 raised ZeroDivisionError" in errors
    assert view_from_json(json.loads(Path(errors.split()[-1]).read_text())).turn == 1
    outcome = join(output.split()[-3].strip("'"), "--bot", "greedy")
    host.wait_until(lambda view: not view["seats"][1]["stand_in"])
    host.do("end")
    assert outcome()[0] == 0


def test_a_class_that_hangs_is_stopped_though_no_limit_was_given(write, monkeypatch):
    monkeypatch.setattr(joining, "DEFAULT_SECONDS", 0.2)
    write("stuck.py", "class Bot:\n    def choose(self, view):\n        while True: pass")
    match = Match.new(2, Rules()).deal(Chance(1))
    with joining.ready_bot(entrant_for("stuck:Bot"), None) as bot, pytest.raises(BotFault) as fault:
        bot.choose(match.view(match.turn))
    assert fault.value.what == too_late(0.2).what


def test_leaving_a_lobby_empties_the_seat(server):
    host = table(server)
    assert not Watched(host).seat.leave()
    assert len(host.view()["seats"]) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no SIGHUP")
@pytest.mark.parametrize("nohup", [False, True])
def test_closing_its_terminal_gives_up_the_seat_except_under_nohup(server, nohup):
    host = table(server)
    with subprocess.Popen(
        [sys.executable, "-m", "mexican_train", "join", link(host), "--bot", "greedy"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN if nohup else signal.SIG_DFL),
    ) as command:
        try:
            command.stdout.readline()
            command.send_signal(signal.SIGHUP)
            if nohup:
                start(host)
            assert command.wait(TIMEOUT) == (0 if nohup else 130)
        finally:
            command.kill()
    assert len(host.view()["seats"]) == (2 if nohup else 1)


def test_a_program_that_ends_at_once_leaves_the_lobby(server, join, monkeypatch):
    view = Seat.view
    monkeypatch.setattr(Seat, "view", lambda seat, wait_for_news=False: view(seat))
    host = table(server)
    status, _, errors = join(link(host), "--bot", f"{PYTHON} mistyped.py")()
    assert (status, "mistyped.py ended with status 2" in errors) == (2, True)
    assert len(host.view()["seats"]) == 1


@pytest.mark.parametrize("agree", [True, False])
def test_it_knocks_where_newcomers_must(server, join, agree):
    host = table(server, knock=True)
    outcome = join(link(host), "--bot", "greedy")
    (knock,) = host.wait_until(lambda view: view["knocks"])["knocks"]
    host.do(f"knocks/{knock['id']}", agree=agree)
    if agree:
        start(host)
    status, output, errors = outcome()
    assert f"greedy has knocked (request {knock['id']})" in output
    assert (status, "was not let in" in errors) == ((0, False) if agree else (2, True))


def test_a_private_server_needs_its_passphrase(folder, join):
    private = ServerThread(folder / "data", passphrase="open the door").start()
    try:
        private.http.post("/api/passphrase", json={"passphrase": "open the door"})
        host = table(private)
        assert "give its passphrase with --passphrase" in join(link(host), "--bot", "easy")()[2]
        assert "not the passphrase" in join(link(host), "--bot", "easy", "--passphrase", "let me in")()[2]
        outcome = join(link(host), "--bot", "easy", "--passphrase", "open the door")
        host.wait_until(lambda view: len(view["seats"]) == 2)
        private.as_owner("DELETE", f"games/{host.code}").raise_for_status()
        assert outcome()[::2] == (2, "mexican-train: the table has been deleted from its server\n")
    finally:
        private.stop()


def test_it_says_when_its_seat_is_taken_away(server, join):
    host = table(server)
    outcome = join(link(host), "--bot", "greedy")
    host.do("remove", seat_id=host.wait_until(lambda view: len(view["seats"]) == 2)["seats"][1]["id"])
    status, _, errors = outcome()
    assert (status, "seat was taken away" in errors) == (2, True)


def test_it_says_why_it_gets_no_seat(server, join):
    lobby = table(server)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for arguments, complaint in [
            ([link(table(server, seats=2, bots=["easy"]))], "that table is full"),
            ([link(table(server, bots=["easy"], start=True))], "has already started"),
            ([link(table(server, bots=["easy"], start=True))], "give its own link, with #token="),
            ([link(lobby), "--name", "ana"], "already a ana at that table"),
            ([link(lobby), "--bot", "absent:Bot"], "there is no absent.py"),
            ([link(lobby) + "#token=" + "x" * 40], "no longer holds a seat"),
            ([f"{server.url}/t/000000"], "no game with that code"),
            ([f"{server.url}/pad/123456"], "is not a table's link"),
            ([f"http://127.0.0.1:{closed.getsockname()[1]}/t/123456"], "cannot reach a table at"),
        ]:
            status, output, errors = join("--bot", "greedy", *arguments)()
            assert (status, output) == (2, "")
            assert complaint in errors
    assert len(lobby.view()["seats"]) == 1


@pytest.mark.parametrize(("listens", "cause"), [(False, "a conexão foi recusada"), (True, "a conexão caiu")])
def test_a_lost_connection_is_told_in_the_chosen_language(folder, capfd, listens, cause):
    with socket.socket() as down, ThreadPoolExecutor(1) as background:
        down.bind(("127.0.0.1", 0))
        if listens:
            down.listen()
            down.settimeout(TIMEOUT)
            background.submit(lambda: down.accept()[0].close())
        with pytest.raises(SystemExit):
            main(["join", f"127.0.0.1:{down.getsockname()[1]}/t/123456", "--bot", "greedy", "--lang", "pt"])
    assert cause in capfd.readouterr().err


def test_an_invitation_keeps_its_sub_path_and_a_bad_one_hides_its_token():
    read = Invitation.read("HTTPS://train.test/games/t/123456/tv?lang=pt#token=a-b_c&invite=xyz")
    assert read == ("https://train.test/games", "123456", "a-b_c", "xyz")
    with pytest.raises(InputError) as raised:
        Invitation.read("file:///t/123456#token=secret")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    "pasted",
    [
        "Come and play! http://train.test:9112/t/123456. Bring your bot",
        "[our table](http://train.test:9112/t/123456)",
        "“train.test:9112/t/123 456”\u200b",
    ],
)
def test_an_invitation_is_found_in_what_people_paste(pasted):
    assert Invitation.read(pasted) == ("http://train.test:9112", "123456", None, None)


def test_the_server_runs_no_users_code(server, write, folder, monkeypatch):
    write("intruder.py", "open('ran', 'w')")
    monkeypatch.syspath_prepend(folder)
    lobby, playing = table(server), table(server, bots=["easy"], start=True)
    for level in ("intruder:Bot", "intruder.py:Bot", "cmd:python intruder.py"):
        answers = [
            server.http.post("/api/tables", json={"name": "Ana", "bots": [level]}),
            lobby.post("bots", level=level),
            lobby.post("start", fill=level),
            playing.post("stand-in", seat_id=playing.view()["seats"][0]["id"], level=level),
            playing.post("leave", level=level),
        ]
        assert {*map(refusal, answers)} == {(422, "unknown_bot")}
    assert not (folder / "ran").exists()
