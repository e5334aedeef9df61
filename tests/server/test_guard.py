"""Host, Origin, the safety headers, and the client's files."""

import re
import socket
from urllib.parse import urljoin

import pytest
from websockets.exceptions import InvalidStatus

from mexican_train.server import assets
from mexican_train.server.settings import OWN_PATHS, PAGES
from tests.server.serving import TIMEOUT, Screen
from tests.support.client import Player, refusal

PUBLIC = "https://train.example.org"


@pytest.mark.parametrize(
    "host", ["localhost:9112", "LOCALHOST.", "127.0.0.1", "192.168.1.20:9112", "[::1]:80"]
)
def test_addresses_and_localhost_are_answered(server, host):
    assert server.http.get("/", headers={"host": host}).status_code == 200


@pytest.mark.parametrize("host", ["evil.test", "localhost.evil.test", "127.0.0.1.evil.test:9112", "[", ""])
def test_other_host_names_are_refused(server, host):
    for path in ("/", "/api/server"):
        assert refusal(server.http.get(path, headers={"host": host})) == (400, "bad_host")


def test_the_owner_can_add_names_and_a_public_url(start_server):
    server = start_server(hosts=("Train.Test:80",), public_url=PUBLIC, open_to_all=True)
    for headers in (
        {"host": "train.test:9112", "origin": "http://train.test:9112"},
        {"host": "train.example.org", "origin": PUBLIC},
        {"origin": PUBLIC},
    ):
        assert server.http.get("/api/server", headers=headers).json()["urls"] == [PUBLIC]


@pytest.mark.parametrize("origin", ["http://evil.test", "null", "http://127.0.0.1:1", "{url}.evil.test"])
def test_other_sites_can_neither_post_nor_listen(server, origin):
    ana, origin = Player.host(server), origin.format(url=server.url)
    answer = server.http.post(
        f"/api/tables/{ana.code}/join", json={"name": "Eve"}, headers={"origin": origin}
    )
    assert refusal(answer) == (403, "bad_origin")
    assert "--public-url" in answer.json()["error"]["message"]
    assert "access-control-allow-origin" not in answer.headers
    with pytest.raises(InvalidStatus, match="403"), Screen(ana, origin=origin):
        pass
    with Screen(ana, origin=server.url) as screen:
        assert len(screen.view()["seats"]) == 1


@pytest.mark.parametrize(
    "path", ["/", "/api/server", "/api/tables/000000", "/nothing", "/manifest.webmanifest"]
)
def test_every_answer_has_a_strict_policy(server, path):
    headers = server.http.get(path).headers
    policy = dict(rule.split(" ", 1) for rule in headers["content-security-policy"].split("; "))
    # Safari 15 needs the page's own sockets spelt out.
    sockets = f" ws://127.0.0.1:{server.port} wss://127.0.0.1:{server.port}" if path == "/" else ""
    assert policy.pop("connect-src") == f"'self'{sockets}"
    assert set(policy.values()) == {"'self'", "'none'"}
    assert policy["default-src"] == policy["frame-ancestors"] == policy["base-uri"] == "'none'"
    assert headers["x-content-type-options"] == "nosniff"
    assert headers["cache-control"] in ("no-store", "no-cache")


def test_scripts_have_their_type_and_are_kept_only_under_this_builds_path(server):
    (script,) = re.findall(r'<script type="module" src="([^"]+)"', server.http.get("/").text)
    headers = server.http.get(script).headers
    assert headers["content-type"] == "text/javascript; charset=utf-8"
    assert (headers["content-encoding"], headers["cache-control"]) == ("gzip", assets.FOREVER)
    assert server.http.get("/static/older/main.js").headers["cache-control"] == "no-cache"
    with Screen(Player.host(server)) as screen:
        assert script == f"./static/{screen.message()['build']}/main.js"


def test_any_changed_file_changes_the_build(monkeypatch):
    before, read = assets.Client().build, assets._read_folder
    monkeypatch.setattr(assets, "_read_folder", lambda *place: read(*place) | {"lib/api.js": b"// newer"})
    assert assets.Client().build != before


@pytest.mark.parametrize("name", ["..%2F__init__.py", "%2Fetc%2Fpasswd", "lib/types.d.ts", "lib"])
def test_nothing_else_is_served_from_the_disk(server, name):
    assert refusal(server.http.get(f"/static/build/{name}")) == (404, "not_found")


@pytest.mark.parametrize(
    "probe",
    [
        b"GET /healthz HTTP/1.0",
        b"OPTIONS /healthz HTTP/1.0",
        b"HEAD /healthz HTTP/1.1\r\nhost: monitor.test",
        b"GET /healthz/ HTTP/1.1\r\nhost: container:9112\r\norigin: https://status.test",
        b"GET /healthz?_=1&x HTTP/1.1\r\nhost: localhost\r\nauthorization: Basic eDp5\r\naccept: text/html",
        b"GET http://localhost/healthz HTTP/1.1\r\nhost: localhost",
    ],
)
def test_uptime_monitors_get_200(server, probe):
    with socket.create_connection(("127.0.0.1", server.port), TIMEOUT) as connection:
        connection.sendall(probe + b"\r\n\r\n")
        assert connection.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("path", ["/pad/", "/t/123456/tv/", "/new//", "/api/server/"])
def test_a_final_slash_is_answered_with_no_redirect(server, path):
    assert server.http.get(path).status_code == 200


def links_of(server, shown, sent, **headers):
    """Where a browser at the address `shown` looks for the page's files, when the server is `sent` a path."""
    page = server.http.get(sent, headers=headers).raise_for_status()
    return {urljoin(shown, link) for link in re.findall(r'(?:src|href)="([^"]+)"', page.text)}


def test_under_a_sub_path_with_or_without_a_proxy_that_takes_it_off(start_server):
    site, top = "https://example.org", "https://example.org/games/Train"
    server = start_server(public_url=top, open_to_all=True)
    files = {link.removeprefix(server.url) for link in links_of(server, f"{server.url}/", "/")}
    assert f"/static/{assets.client().build}/main.js" in files
    for path in ("", "/", "/pad/", "/t/123456/tv"):
        wanted = {top + file for file in files}
        assert links_of(server, top + path, f"/games/Train{path}") == wanted
        assert links_of(server, top + path, path or "/", host="example.org") == wanted
        if path:
            assert links_of(server, top + path, path) == wanted
    for prefix in ("", "/games/Train"):
        assert server.http.get(f"{prefix}/healthz").status_code == 200
        assert server.http.get(f"{prefix}/api/server", headers={"origin": site}).json()["urls"] == [top]
    assert refusal(server.http.get("/games/Trains/pad")) == (404, "not_found")
    assert "wss://example.org" in server.http.get("/").headers["content-security-policy"]


def test_no_sub_path_can_be_taken_for_one_of_the_servers_own(server):
    routes = [*server.http.get("/openapi.json").json()["paths"], *PAGES]
    assert {route.split("/")[1] for route in routes} - {""} <= OWN_PATHS
