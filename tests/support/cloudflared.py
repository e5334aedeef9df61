"""A stand-in for cloudflared, which logs as the real one does and connects to nothing outside this machine.

Where the real one has Cloudflare, it can run Caddy, with TLS on loopback. Its addresses then differ from real
ones in ending in `.train.test` and a port. `StandIn` is the test's side; this file, run, is the program.
"""

import json
import os
import shlex
import socket
import ssl
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

# Caddy must ask nobody for a certificate, and change nothing on this machine.
OFFLINE = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
}
"""
SITE = """%s {
    reverse_proxy %s {
        header_up CF-Connecting-IP {remote_host}
    }
}
"""
REFUSALS = {
    "offline": 'failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": dial tcp: '
    "lookup api.trycloudflare.com: no such host",
    "busy": "failed to unmarshal quick Tunnel: invalid character 'e' looking for beginning of value",
}


class StandIn:
    def __init__(self, folder, with_caddy=False):
        self.folder = Path(folder)
        self.folder.mkdir()
        self.script = f'#!/bin/sh\nexec {shlex.join([sys.executable, "-ISP", __file__, str(folder)])} "$@"\n'
        self.program = self.folder / "cloudflared"
        self.program.write_text(self.script)
        self.program.chmod(0o700)
        self.path = f"{self.folder}{os.pathsep}{os.environ['PATH']}"
        self.plan()
        if with_caddy:
            (self.folder / "with-caddy").touch()

    def plan(self, *starts):
        """How its next starts go: "hang", "unreachable", or one of `REFUSALS`. Later ones work."""
        (self.folder / "plan").write_text(" ".join(starts))

    def order(self, order):
        """To the one that is running: "drop", "reconnect", "forget", "chatter" or "die"."""
        with (self.folder / f"orders-{len(self.starts())}").open("a") as orders:
            orders.write(f"{order}\n")

    def starts(self):
        """The `pid`, `arguments` and `variables` of each so far."""
        return starts_in(self.folder)

    def origin(self):
        arguments = self.starts()[-1]["arguments"]
        return arguments[arguments.index("--url") + 1]

    def trust(self):
        return ssl.create_default_context(cafile=self.folder / "caddy/pki/authorities/local/root.crt")


def starts_in(folder):
    file = folder / "starts"
    return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []


def log(level, text):
    print(time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()), level, text, file=sys.stderr, flush=True)


def log_address(url):
    lines = ["Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):", url]
    width = max(map(len, lines))
    border = f"+{'-' * (width + 4)}+"
    for line in (border, *(f"|  {line:{width}}  |" for line in lines), border):
        log("INF", line)


class Edge:
    """Cloudflare's end of the tunnel."""

    def __init__(self, folder, number, origin):
        self._folder, self._origin, self._caddy = folder, origin, None
        with socket.create_server(("127.0.0.1", 0)) as free:
            self._port = free.getsockname()[1]
        self._host = f"quiet-tiles-{number}.train.test"
        self.url = f"https://{self._host}:{self._port}"

    def connect(self):
        if (self._folder / "with-caddy").exists():
            (file := self._folder / "Caddyfile").write_text(OFFLINE + SITE % (self.url, self._origin))
            homes = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(self._folder))
            command = ["caddy", "run", "--config", file]
            self._caddy = subprocess.Popen(command, env=os.environ | homes, stderr=subprocess.DEVNULL)
            while self._caddy.poll() is None and not self._answers():
                time.sleep(0.02)
        log(
            "INF",
            "Registered tunnel connection connIndex=0 event=0 ip=192.0.2.1 location=gru01 protocol=quic",
        )

    def drop(self):
        if self._caddy:
            self._caddy.kill()
            self._caddy.wait()
        log(
            "WRN", 'Failed to serve tunnel connection error="timeout: no recent network activity" connIndex=0'
        )
        log("INF", "Retrying connection in up to 1s connIndex=0 event=0 ip=192.0.2.1")

    def _answers(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self._port)) as plain:
            ssl._create_unverified_context().wrap_socket(plain, server_hostname=self._host).close()
            return True
        return False


def main(folder, arguments):
    start, *later = (folder / "plan").read_text().split() or ["work"]
    (folder / "plan").write_text(" ".join(later))
    variables = [name for name in os.environ if name.startswith("TUNNEL_")]
    number = len(starts_in(folder)) + 1
    (orders := folder / f"orders-{number}").touch()
    with (folder / "starts").open("a") as starts:
        starts.write(json.dumps({"pid": os.getpid(), "arguments": arguments, "variables": variables}) + "\n")

    log("INF", "Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    log("INF", "Requesting new quick Tunnel on trycloudflare.com...")
    if start in REFUSALS:
        sys.exit(REFUSALS[start])
    edge = Edge(folder, number, arguments[arguments.index("--url") + 1])
    if start != "hang":
        log_address(edge.url)
        edge.drop() if start == "unreachable" else edge.connect()
    with orders.open() as file:
        while (order := file.readline().strip()) != "die":
            obey(order, edge)
    sys.exit(1)


def obey(order, edge):
    if order == "drop":
        edge.drop()
    elif order == "reconnect":
        edge.connect()
    elif order == "forget":
        log(
            "ERR", 'Register tunnel error from server side error="Unauthorized: Tunnel not found" connIndex=0'
        )
    elif order == "chatter":
        for _ in range(300):
            log("ERR", f'Request failed error="context canceled" connIndex=0 dest={edge.url}/{"x" * 1000}')
    else:
        time.sleep(0.02)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
