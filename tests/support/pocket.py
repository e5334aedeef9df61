"""The pocket edition, built, and served under a sub-path by a host that knows only files."""

import subprocess
import sys
import threading
from contextlib import suppress
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tests.support.process import MADE_UP_HOST, SEEDED_DEALS

ROOT = Path(__file__).parents[2]
SUB_PATH = "/games/train"
STARTING_MS = 120_000


_WITH_SEEDED_DEALS = """
import sys
sys.path.insert(0, "scripts/pocket_edition")
import build, runtime

def copy_and_seed(target, copy=runtime._copy_game):
    copy(target)
    with (target / "pocket" / "__init__.py").open("a") as package:
        package.write(SEEDING)

runtime._copy_game = copy_and_seed
build.main()
"""


def build(folder, seeded=False):
    """What scripts/pocket runs, once all is installed. If `seeded`, every shuffle comes out the same."""
    seeding = f"SEEDING = {SEEDED_DEALS!r}{_WITH_SEEDED_DEALS}"
    program = ["-c", seeding] if seeded else ["scripts/pocket_edition/build.py"]
    subprocess.run([sys.executable, *program, Path(folder).resolve()], check=True, cwd=ROOT)
    return folder


class StaticHost:
    """It compresses nothing and lets nothing be cached. `sent` has the path and size of each answer.

    While `down` is set it drops every connection; `changed` gives some paths other bodies, or None for 404.
    """

    def __init__(self, folder):
        self.sent, self.down, self.changed = [], False, {}
        self.folder, self.python_flows, host = folder, threading.Event(), self
        self.python_flows.set()

        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(folder)
                inside = path.startswith(SUB_PATH)
                return super().translate_path(path.removeprefix(SUB_PATH) if inside else "/outside")

            def do_GET(self):
                name = self.path.removeprefix(f"{SUB_PATH}/")
                if host.down:
                    return
                if name.endswith(".bin"):
                    host.python_flows.wait()
                if name not in host.changed:
                    with suppress(ConnectionError):
                        super().do_GET()
                elif (body := host.changed[name]) is None:
                    self.send_error(404)
                else:
                    self.send_response(200)
                    self.send_header("Content-Type", self.guess_type(name))
                    self.send_header("Content-Length", len(body))
                    self.end_headers()
                    self.wfile.write(body)

            def send_header(self, name, value):
                if name == "Content-Length":
                    host.sent.append((self.path, int(value)))
                    super().send_header("Cache-Control", "no-store")
                super().send_header(name, value)

            def log_message(self, *_):
                pass

        ThreadingHTTPServer.request_queue_size = 64
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *failure):
        self.python_flows.set()
        self._server.shutdown()
        self._server.server_close()

    def address(self, path="/", secure=True):
        """Browsers trust loopback as they do HTTPS; a made-up name is plain HTTP."""
        return f"http://{'127.0.0.1' if secure else MADE_UP_HOST}:{self.port}{SUB_PATH}{path}"


def until_ready(page):
    page.wait_for_selector("[data-pocket=ready]", state="attached", timeout=STARTING_MS)
    return page


def fetch_counter(page):
    """From the home page, as a player does before going where there is no network."""
    page.locator("[data-action=fetch-counter]").click()
    page.wait_for_selector("[data-counter=kept]", state="attached", timeout=STARTING_MS)
