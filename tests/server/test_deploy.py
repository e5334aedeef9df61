"""The files of deploy/, with a real Caddy and its own certificate authority on loopback."""

import json
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urljoin

import httpx
import pytest
from websockets.sync.client import connect

from mexican_train.cli import main
from mexican_train.server.settings import PASSPHRASE_VARIABLE
from tests.support.client import bearer, refusal
from tests.support.cloudflared import OFFLINE
from tests.support.process import wait_for

DEPLOY = Path(__file__).parents[2] / "deploy"
UNIT = (DEPLOY / "mexican-train.service").read_text()
PHRASE = "grandma always wins"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(command, port, **variables):
    with subprocess.Popen(command, env=os.environ | variables, stdout=subprocess.DEVNULL) as process:

        def listening():
            assert process.poll() is None
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", port)):
                return True

        try:
            wait_for(listening, 120)
            yield
        finally:
            process.terminate()


def command_of_unit(data, public_url):
    line = re.search("^ExecStart=(.*)", UNIT, re.M)[1]
    _, *arguments = shlex.split(line.replace("${PUBLIC_URL}", public_url))
    return [str(data) if word == "/var/lib/mexican-train" else word for word in arguments]


@pytest.mark.skipif(not (shutil.which("caddy") or os.getenv("REQUIRE_EVERY_BROWSER")), reason="needs Caddy")
@pytest.mark.parametrize(("file", "path"), [("Caddyfile", ""), ("Caddyfile.sub-path", "/train")])
def test_a_private_server_behind_caddy(tmp_path, capsys, monkeypatch, file, path):
    inner, outer = free_port(), free_port()
    site = f"https://localhost:{outer}"
    top = site + path
    text = re.sub(r"^\S*example\.org \{", f"{site} {{", (DEPLOY / file).read_text(), flags=re.M)
    (tmp_path / "Caddyfile").write_text(OFFLINE + text.replace(":9112", f":{inner}"))
    serve = [*command_of_unit(tmp_path / "data", top), "--port", str(inner)]
    server = [sys.executable, "-m", "mexican_train", *serve, "--limit", "wrong_passphrases_per_hour=1"]
    caddy = ["caddy", "run", "--config", tmp_path / "Caddyfile"]
    homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(tmp_path))

    with running(server, inner, **{PASSPHRASE_VARIABLE: PHRASE}), running(caddy, outer, **homes):
        wait_for(lambda: list(tmp_path.glob("caddy/certificates/**/localhost.crt")))
        trust = ssl.create_default_context(cafile=tmp_path / "caddy/pki/authorities/local/root.crt")
        with httpx.Client(verify=trust, trust_env=False, timeout=60, headers={"origin": site}) as phone:
            wait_for(lambda: answers(phone, f"{top}/healthz"))
            assert refusal(phone.get(f"{top}/api/server")) == (403, "passphrase_needed")
            cookie = phone.post(f"{top}/api/passphrase", json={"passphrase": PHRASE}).headers["set-cookie"]
            assert {"HttpOnly", "Secure", f"Path={path or '/'}"} <= set(cookie.split("; "))

            for page in (top, f"{top}/pad/", f"{top}/t/123456/tv"):
                script = re.search('src="(.*?)"', phone.get(page).raise_for_status().text)[1]
                assert urljoin(page, script).startswith(f"{top}/static/")
                assert phone.get(urljoin(page, script)).status_code == 200
            table = phone.post(f"{top}/api/tables", json={"name": "Ana"}).json()
            live = f"{top.replace('https', 'wss')}/api/tables/{table['code']}/live"
            headers = {"cookie": cookie.partition(";")[0], "origin": site}
            with connect(live, ssl=trust, proxy=None, additional_headers=headers, open_timeout=60) as screen:
                screen.send(json.dumps({"token": table["token"]}))
                assert json.loads(screen.recv(60))["view"]["seats"][0]["name"] == "Ana"

            # A visitor cannot get more guesses by claiming other addresses.
            guesses = [
                phone.post(f"{top}/api/passphrase", json={}, headers={"x-forwarded-for": f"192.0.2.{number}"})
                for number in (1, 2)
            ]
            assert [guess.status_code for guess in guesses] == [403, 429]

            # The unit hides the owner's link, so the owner runs the command again for one.
            monkeypatch.setattr("logging.basicConfig", lambda **_: None)
            with pytest.raises(SystemExit, match="0"):
                main(["serve", "--no-browser", "--data", str(tmp_path / "data"), "--port", str(inner)])
            owner = re.search(f"{top}/#owner=(.+)", capsys.readouterr().out)[1]
            assert phone.get(f"{top}/api/owner/games", headers=bearer(owner)).json()["count"] == 1


def answers(client, url):
    with suppress(httpx.TransportError):
        return client.get(url).is_success


def test_the_settings_file_as_shipped_starts_no_open_server(tmp_path, monkeypatch):
    lines = (DEPLOY / "mexican-train.env").read_text().splitlines()
    variables = dict(line.split("=") for line in lines if line and not line.startswith("#"))
    assert PASSPHRASE_VARIABLE not in variables
    served = []
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    monkeypatch.setattr("mexican_train.server.runner.serve", lambda settings, _: served.append(settings))
    with pytest.raises(SystemExit, match="0"):
        main(command_of_unit(tmp_path, variables["PUBLIC_URL"]))
    assert served[0].needs_invitation


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd's checker")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "mexican-train.service"
    unit.write_text(UNIT.replace("/opt/mexican-train/bin/mexican-train", sys.executable))
    checked = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True, timeout=120)
    assert (checked.returncode, unit.name in checked.stderr) == (0, False), checked.stderr
