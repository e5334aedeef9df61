"""Host, Origin, the safety headers, and the client's files."""

import re

import pytest
from websockets.exceptions import InvalidStatus

from mexican_train.server import assets
from tests.server.serving import Screen
from tests.support.client import Player, refusal

PUBLIC = "https://train.example.org"


@pytest.mark.parametrize(
    "host", ["localhost:9112", "LOCALHOST.", "127.0.0.1", "192.168.1.20:9112", "[::1]:80"]
)
def test_addresses_and_localhost_are_answered(server, host):
    assert server.http.get("/healthz", headers={"host": host}).status_code == 200


@pytest.mark.parametrize("host", ["evil.test", "localhost.evil.test", "127.0.0.1.evil.test:9112", "[", ""])
def test_other_host_names_are_refused(server, host):
    for path in ("/", "/healthz"):
        assert refusal(server.http.get(path, headers={"host": host})) == (400, "bad_host")


def test_the_owner_can_add_names_and_a_public_url(start_server):
    server = start_server(hosts=("Train.Test:80",), public_url=PUBLIC)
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
        assert script == f"/static/{screen.message()['build']}/main.js"


def test_any_changed_file_changes_the_build(monkeypatch):
    before, read = assets.Client().build, assets._read_folder
    monkeypatch.setattr(assets, "_read_folder", lambda *place: read(*place) | {"lib/api.js": b"// newer"})
    assert assets.Client().build != before


@pytest.mark.parametrize("name", ["..%2F__init__.py", "%2Fetc%2Fpasswd", "lib/types.d.ts", "lib"])
def test_nothing_else_is_served_from_the_disk(server, name):
    assert refusal(server.http.get(f"/static/build/{name}")) == (404, "not_found")
