"""The link for people far away, through a stand-in for cloudflared and a real Caddy."""

import os
import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.playing import action, hand
from tests.support import chromium
from tests.support.client import Player
from tests.support.cloudflared import StandIn
from tests.support.process import ServerProcess, wait_for

# Headless Chromium has no screen to keep on.
COUNT_WAKE_LOCKS = """
window.locks = [];
if (navigator.wakeLock) navigator.wakeLock.request = async () => {
  const lock = { released: false, release: async () => void (lock.released = true) };
  locks.push(lock);
  return lock;
};
"""


@pytest.mark.skipif(not (shutil.which("caddy") or os.getenv("REQUIRE_EVERY_BROWSER")), reason="needs Caddy")
def test_a_far_player_is_invited_and_gets_their_seat_back_at_a_new_address(device, tmp_path):
    edge = StandIn(tmp_path / "edge", with_caddy=True)
    with ServerProcess(tmp_path / "data", seeded=True, env=os.environ | {"PATH": edge.path}) as server:
        ana = Player.host(server, turn_seconds=3600)
        owner = device(f"{server.url}/t/{ana.code}#token={ana.token}&owner={server.owner}", chromium.DESKTOP)
        action(owner, "invite-far-away").click()
        expect(owner.get_by_label("Link", exact=True)).to_have_count(0)  # It would be to loopback.
        expect(owner.get_by_role("dialog")).to_contain_text("goes through a company, Cloudflare")
        assert edge.starts() == []
        action(owner, "open-tunnel").click()
        link = owner.get_by_label("Link for far away")
        bia = device(link.input_value(), ignore_https_errors=True)
        action(owner, "close").click()
        bia.get_by_label("Your name").fill("Bia")
        bia.keyboard.press("Enter")
        ana.wait_until(lambda view: len(view["seats"]) == 2)
        ana.do("start")
        bia.wait_for_selector("[data-hand-tile]")
        tiles = hand(bia)
        expect(bia.get_by_role("timer")).to_be_visible()

        edge.plan("offline")
        edge.order("die")
        expect(owner.get_by_text("The link for people far away is down")).to_be_visible()
        expect(bia.get_by_text("If this lasts, ask for a new link")).to_be_visible()
        expect(bia.get_by_role("timer")).to_be_hidden()
        expect(owner.get_by_text("The address has changed. Bia needs a new link.")).to_be_visible()
        action(owner, "new-links").click()
        action(owner, "far-player").click()
        expect(owner.get_by_text("Send this to Bia alone")).to_be_visible()
        bia.add_init_script(COUNT_WAKE_LOCKS)
        bia.goto(link.input_value())
        bia.wait_for_selector("[data-hand-tile]")
        assert (sorted(hand(bia)), bia.evaluate("locks.length")) == (sorted(tiles), 0)
        expect(action(owner, "far-player")).to_have_count(0)

        # A phone may sleep. A shared device and a TV may not, even after the browser has let go.
        table = bia.url.partition("#")[0]
        bia.goto(f"{table}#token={ana.token}")
        wait_for(lambda: bia.evaluate("locks.length") == 1)
        bia.goto(f"{table}/tv")
        wait_for(lambda: bia.evaluate("locks.length") == 1)
        bia.evaluate("locks[0].release(), document.dispatchEvent(new Event('visibilitychange'))")
        wait_for(lambda: bia.evaluate("locks.length") == 2)
