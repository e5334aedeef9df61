"""A private server shows nothing until it is given its passphrase, which cannot be guessed at speed."""

import webbrowser

import pytest
from websockets.exceptions import InvalidStatus

from mexican_train import InputError
from mexican_train.arena.connection import Connection, Invitation, Refused
from mexican_train.cli import main
from mexican_train.server import admission
from mexican_train.server.settings import PASSPHRASE_VARIABLE
from tests.server.serving import Scorekeeper, Screen, watcher
from tests.support.client import Player, bearer, refusal

PHRASE = "Vovó ganha sempre!"
PUBLIC = "https://train.example.org"


def give(server, text, address="192.0.2.1", **headers):
    return server.http.post(
        "/api/passphrase", json={"passphrase": text}, headers={"x-forwarded-for": address, **headers}
    )


def secret_of(server):
    return server.http.get("/api/server", headers=bearer(server.owner)).json()["invitation"]


def show_seat(server, code, token):
    server.http.cookies.clear()
    return server.http.post("/api/passphrase", json={"games": [{"code": code, "tokens": [token]}]})


def test_nothing_is_shown_or_done_before_the_passphrase(start_server):
    server = start_server(passphrase=PHRASE)
    assert give(server, " vovo GANHA  sempre").status_code == 204
    ana, cookies = Player.host(server), dict(server.http.cookies)
    paths = server.http.get("/openapi.json").json()["paths"]
    server.http.cookies.clear()

    for path in paths.keys() - {"/healthz", "/api/passphrase"}:
        for method in paths[path]:
            # Not even with a seat's token, which may have been sent to the wrong person.
            answer = server.http.request(method, path.replace("{code}", ana.code), headers=bearer(ana.token))
            assert refusal(answer) == (403, "passphrase_needed")
    with pytest.raises(InvalidStatus, match="403"), Screen(watcher(ana)):
        pass
    known, unknown = (server.http.get(f"/t/{code}") for code in (ana.code, "000000"))
    assert (known.status_code, known.text) == (unknown.status_code, unknown.text)
    assert (known.status_code, '/home/passphrase.js"></script>' in known.text) == (403, True)
    assert server.http.get("/healthz").status_code == 200
    ((name, value),) = cookies.items()
    for forged in ("", value[:-1], "é"):
        answer = server.http.get("/api/server", headers={"cookie": f"{name}={forged}".encode()})
        assert refusal(answer) == (403, "passphrase_needed")
    with Screen(ana, additional_headers={"cookie": f"{name}={value}"}) as screen:
        assert screen.view()["seats"][0]["name"] == "Ana"


def test_a_device_stays_in_until_the_passphrase_changes(start_server):
    server = start_server(passphrase=PHRASE)
    cookie = {"cookie": give(server, PHRASE).headers["set-cookie"].partition(";")[0]}
    server.restart()
    assert server.http.get("/api/server", headers=cookie).status_code == 200
    server.stop()
    for other in (start_server(passphrase="Vovô ganha às vezes"), start_server("other", passphrase=PHRASE)):
        assert refusal(other.http.get("/api/server", headers=cookie)) == (403, "passphrase_needed")


def test_guessing_is_throttled_by_address_and_in_all(clock, start_server, monkeypatch):
    monkeypatch.setattr(admission, "GUESSERS_AT_ONCE", 2)
    server = start_server(passphrase=PHRASE, limits={"wrong_passphrases_per_hour": 2})
    for _ in range(2):
        assert refusal(give(server, "guess")) == (403, "wrong_passphrase")
    assert refusal(give(server, PHRASE)) == (429, "too_many_passphrases")
    assert give(server, PHRASE, "192.0.2.2").status_code == 204
    for address in ("192.0.2.3", "192.0.2.4"):
        assert refusal(give(server, "guess", address)) == (403, "wrong_passphrase")
    assert refusal(give(server, PHRASE, "192.0.2.5")) == (429, "too_many_passphrases")
    # Those who are in stay in, and the owner can always come in.
    assert server.http.get("/api/server").status_code == 200
    assert give(server, "", **bearer(server.owner)).status_code == 204
    clock.skip(1801)
    assert give(server, PHRASE).status_code == 204


def test_the_command_never_leaves_a_server_open_by_mistake(start_server, monkeypatch, capsys):
    def run(server, *arguments):
        with pytest.raises(SystemExit) as ended:
            main(["--port", str(server.port), "--data", str(server.data), *arguments])
        return ended.value.code, "".join(capsys.readouterr())

    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr(webbrowser, "open", lambda _: None)
    public, private = start_server(), start_server("private", passphrase=PHRASE)
    status, said = run(private, "--passphrase", PHRASE)
    assert (status, "#owner=" in said, PHRASE in said) == (0, True, False)
    assert "another server has the games" in run(public, "--passphrase", PHRASE)[1]
    invited = start_server("invited", public_url=PUBLIC)
    assert f"{PUBLIC}/#invite={secret_of(invited)}" in run(invited, "--public-url", PUBLIC)[1]
    assert "another server has the games" in run(invited, "--passphrase", PHRASE)[1]
    assert "another server has the games" in run(public, "--public-url", PUBLIC)[1]
    assert "cannot go with --passphrase" in run(public, "--open", "--passphrase", PHRASE)[1]
    for weak in ("", "a b c d!"):
        monkeypatch.setenv(PASSPHRASE_VARIABLE, weak)
        assert run(private) == (2, "mexican-train: a passphrase needs from 8 to 200 letters or digits\n")


def test_on_the_internet_a_code_opens_nothing_without_an_invitation(start_server):
    server = start_server(public_url=PUBLIC, limits={"wrong_passphrases_per_hour": 1})
    secret = secret_of(server)
    for guess in ("", secret[:-1], "a" * 20):
        assert refusal(give(server, guess)) == (403, "wrong_invitation")
    assert give(server, secret).status_code == 204
    ana, paths = Player.host(server), server.http.get("/openapi.json").json()["paths"]
    server.restart()
    assert secret_of(server) == secret != secret_of(start_server("other", public_url=PUBLIC))

    for path in paths.keys() - {"/healthz", "/api/passphrase", "/api/device/tokens"}:
        for method in paths[path]:
            for headers in ({}, bearer("x" * 32)):
                answer = server.http.request(method, path.replace("{code}", ana.code), headers=headers)
                assert refusal(answer) == (403, "passphrase_needed")
    with pytest.raises(InvalidStatus, match="403"), Screen(watcher(ana)):
        pass
    page = server.http.get(f"/t/{ana.code}")
    assert (page.status_code, secret in page.text) == (403, False)


def test_whoever_held_a_seat_on_an_open_server_stays_in_when_it_turns_private(start_server):
    before = start_server(public_url=PUBLIC, open_to_all=True)
    assert secret_of(before) is None
    ana, keeper = Player.host(before, knock=True), Scorekeeper.new(before)
    knocker = "k" * 32
    watcher(ana).post("knocks", name="Eve", token=knocker).raise_for_status()
    before.stop()

    server = ana.server = start_server(public_url=PUBLIC)
    assert ana.view()["seat"] == 0
    for path in ("/api/server", f"/api/pads/{keeper.code}"):
        assert refusal(server.http.get(path, headers=bearer(ana.token))) == (403, "passphrase_needed")
    for code, token in ((ana.code, knocker), (keeper.code, ana.token), ("000000", ana.token)):
        assert refusal(show_seat(server, code, token)) == (403, "wrong_invitation")
    for holder in (ana, keeper):
        assert show_seat(server, holder.code, holder.token).status_code == 204
        assert server.http.get("/api/server").status_code == 200


def test_a_voided_invitation_puts_out_all_but_those_who_play_with_the_owner(start_server):
    server = start_server(public_url=PUBLIC)
    give(server, old := secret_of(server))
    ana, eve = Player.host(server), Player.host(server, "Eve")
    bia = ana.joined_by("Bia")
    night = server.http.post("/api/nights", json={}).json()
    for owner, code, token in (
        (server.owner, ana.code, ana.token),
        (server.owner, night["code"], night["token"]),
        ("made-up", eve.code, eve.token),
    ):
        server.http.cookies.delete(f"spare-tokens-{server.port}")
        games = [{"code": code, "tokens": [token]}]
        server.http.post("/api/device/tokens", json={"owner": owner, "games": games}).raise_for_status()
    eve.view()
    server.as_owner("POST", "void-links", invitation=old).raise_for_status()
    assert refusal(server.http.get("/api/server")) == (403, "passphrase_needed")
    new = secret_of(server)
    server.restart()
    assert server.http.get(f"/api/nights/{night['code']}", headers=bearer(night["token"])).is_success
    assert [show_seat(server, it.code, it.token).status_code for it in (ana, bia, eve)] == [204, 204, 403]
    assert (give(server, old).status_code, give(server, new).status_code) == (403, 204)
    assert eve.view()["seat"] == 0


def test_a_chosen_passphrase_goes_in_no_link_and_no_seat_stands_for_it(start_server):
    server = start_server(public_url=PUBLIC, passphrase=PHRASE)
    give(server, PHRASE)
    ana = Player.host(server)
    assert secret_of(server) is None
    assert refusal(show_seat(server, ana.code, ana.token)) == (403, "wrong_passphrase")


def test_join_takes_the_secret_from_its_link(start_server):
    server = start_server(public_url=PUBLIC)
    give(server, secret := secret_of(server))
    ana = Player.host(server)

    def table_at(fragment):
        return Connection(Invitation.read(f"Come! {server.url}/t/{ana.code}{fragment}."), None, print).call()

    assert table_at(f"#invite={secret}")["seat"] is None
    assert table_at(f"#token={ana.token}")["seat"] == table_at(f"#token={ana.token}&invite=old")["seat"] == 0
    with pytest.raises(InputError, match="the whole invitation link"):
        table_at("")
    with pytest.raises(Refused, match="Ask for a new link"):
        table_at("#invite=old")
