"""Real Chromium, reaching the server under a made-up name so that pages are not a secure context."""

import os
import shutil

from tests.support.process import MADE_UP_HOST

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
TABLET = {**PHONE, "viewport": {"width": 1180, "height": 820}}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
TV = {"viewport": {"width": 1920, "height": 1080}}

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP *{MADE_UP_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


FRUGAL = [
    # A test's pages live for seconds, too short for optimising compilers to earn back what they cost.
    "--js-flags=--no-sparkplug --no-maglev --no-turbofan --liftoff-only --single-threaded-gc",
    "--audio-buffer-size=16384",
]
"""For tests. A benchmark leaves them out, since they change how fast a page runs."""


def launch(playwright, flags=()):
    # The shell opens a page for less work than the whole browser, which draws its own toolbars too.
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))
    path = os.environ.get("CHROMIUM") or next(filter(None, found), None)
    return playwright.chromium.launch(executable_path=path, args=[*_FLAGS, *flags])


def address(server, path="/"):
    return f"http://{MADE_UP_HOST}:{server.port}{path}"


def seat_link(player):
    return address(player.server, f"/t/{player.code}#token={player.token}")
