"""The page of a private server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import action
from tests.support import chromium
from tests.support.client import NO_EARLY_END, Player
from tests.support.process import MADE_UP_HOST, ServerProcess, wait_for


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ServerProcess(
        tmp_path_factory.mktemp("private") / "data", "--passphrase", "Vovó ganha sempre", seeded=True
    ) as running:
        yield running


def test_a_seats_link_goes_on_after_the_passphrase_and_the_owner_is_not_asked(server, device):
    server.http.post("/api/passphrase", json={"passphrase": "Vovó ganha sempre"}).raise_for_status()
    ana = Player.host(server, bots=["easy"], rules=NO_EARLY_END, start=True)
    page = device(chromium.seat_link(ana), locale="pt-BR")
    page.get_by_label("Senha").fill("vovô perde")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_have_text("Essa não é a senha.")
    page.get_by_label("Senha").fill("vovo ganha sempre ")
    page.keyboard.press("Enter")
    expect(page.locator("[data-hand-tile]").first).to_be_visible()

    expect(device(f"/#owner={server.owner}").locator("[data-action=play-now]")).to_be_visible()


def test_on_the_internet_links_carry_the_secret_and_a_seat_outlasts_the_cookie(device, tmp_path):
    with ServerProcess(tmp_path / "data", "--public-url", f"http://{MADE_UP_HOST}") as server:
        secret = server.welcome.partition("#invite=")[2].split()[0]
        server.http.post("/api/passphrase", json={"passphrase": secret}).raise_for_status()
        ana = Player.host(server)
        invitation = f"/t/{ana.code}#invite={secret}"

        stranger = device(chromium.address(server, f"/t/{ana.code}/tv#invite=old"))
        expect(stranger.get_by_role("alert")).to_contain_text("Ask for a new link")
        pasting = device(chromium.address(server, "/"))
        pasting.get_by_label("Invitation link").fill(f"Come! http://{MADE_UP_HOST}{invitation}")
        pasting.keyboard.press("Enter")
        expect(pasting.get_by_label("Your name")).to_be_visible()
        stranger.goto(chromium.address(server, f"/t/{ana.code}/tv#invite={secret}"))
        expect(stranger.locator(".qr")).to_have_attribute("data-url", f"http://{MADE_UP_HOST}{invitation}")

        page = device(chromium.seat_link(ana))
        expect(page.locator(".qr")).to_have_attribute("data-url", f"http://{MADE_UP_HOST}{invitation}")
        # Safari has cleared the page's storage, and only the spare copy of the seat is left.
        wait_for(lambda: any(ana.token in cookie["value"] for cookie in page.context.cookies()))
        page.context.clear_cookies(name=re.compile("let-in"))
        page.evaluate("localStorage.clear()")
        page.reload()
        expect(page.locator(".qr")).to_be_visible()

        pasting.goto(chromium.address(server, "/"))
        owner = device(chromium.address(server, f"/#owner={server.owner}"))
        action(owner, "void-links").click()
        expect(owner.get_by_role("dialog")).to_contain_text("a game that you play in this browser")
        action(owner, "confirm").click()
        expect(owner.get_by_text("The old links no longer work")).to_be_visible()
        expect(pasting.get_by_label("Invitation link")).to_be_visible()
