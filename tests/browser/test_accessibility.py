"""axe finds no violation of WCAG 2.2 AA, or of its own best practices, on any screen."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from mexican_train import Rules
from tests.browser import crowded
from tests.browser.playing import BLANK, action, end, tile
from tests.support import chromium
from tests.support.client import Player
from tests.support.positions import dealt, positions, seat_at

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
# The dark theme changes nothing but colours, so only those rules run again.
RULES = {
    "light": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "dark": ["color-contrast", "link-in-text-block"],
}
RUN = """async (runOnly) => {
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 150)}`));
}"""


def violations(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8") + ";null")
    found = []
    for scheme, rules in RULES.items():
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
        found += [f"{scheme}, {fault}" for fault in page.evaluate(RUN, rules)]
    return found


def test_the_check_notices_a_violation(device):
    page = device()
    page.locator("main").evaluate(
        "main => main.insertAdjacentHTML('afterbegin', '<button></button><p>Ink</p>')"
    )
    page.get_by_text("Ink", exact=True).evaluate("text => text.style.color = '#333'")
    found = {fault.partition(":")[0] for fault in violations(page)}
    assert found == {"light, button-name", "dark, color-contrast"}


def test_home_and_the_way_to_a_table(device, server):
    host = Player.host(server, seats=3, bots=["easy"])
    page = device(f"/#owner={server.owner}")
    expect(page.locator(".saved-game").first).to_be_visible()
    found = violations(page)
    for path, ready in (
        ("/rules", ".how"),
        ("/new", "summary"),
        (f"/t/{host.code}", ".card"),
        ("/t/1", ".error"),
    ):
        page.goto(chromium.address(server, path))
        page.locator(ready).first.click()
        found += violations(page)
    page = device(host)
    expect(page.locator(".qr")).to_be_visible()
    assert found + violations(page) == []


@pytest.mark.parametrize("kind", [chromium.PHONE, chromium.DESKTOP], ids=["phone", "desktop"])
def test_the_table(device, server, kind):
    page = device(seat_at(server, crowded.ten_players_with_21_ends())[7], kind)
    action(page, "sort").click()
    tile(page, "12-11").click()
    found = violations(page)
    end(page, 0, "12-12").click()
    expect(page.get_by_role("alert")).to_be_visible()
    end(page, 7, "12-12").click()
    expect(action(page, "lay-opening")).to_be_enabled()
    assert found + violations(page) == []


def test_the_sheets_over_the_table(device, server):
    *_, between_rounds = (match for match in positions(5, 1, Rules(rounds=2)) if len(match.rounds) == 1)
    players = seat_at(server, between_rounds)
    page = device(players[0])
    expect(page.locator(".leftovers")).to_be_visible()
    found = violations(page)
    action(page, "menu").click()
    for name in ("log", "how", "settings", "players", "invite", "move", "end"):
        action(page, name).click()
        found += violations(page)
        action(page, "close").click()
        action(page, "menu").click()
    assert found + violations(page) == []


def test_the_hand_over_the_tv_the_result_and_the_review(device, server):
    ana, bia = seat_at(server, dealt("12-5", "9-8 4-0", rounds=1))
    page = device(ana)
    page.goto(chromium.seat_link(bia))
    expect(page.locator(".hand-over")).to_be_visible()
    tv = device(f"/t/{ana.code}/tv", chromium.TV)
    expect(tv.locator(".hub")).to_be_visible()
    found = violations(page) + violations(tv)

    ana.act(ana.view()["legal"][0]).raise_for_status()
    for screen in (page, tv):
        expect(screen.locator(".winner-card")).to_be_visible()
        found += violations(screen)
    for part in ("scores", "story", "keep"):
        action(page, f"unfold-{part}").click()
    found += violations(page)
    page.get_by_role("link", name="Review").click()
    expect(page.locator(".replay")).to_be_visible()
    assert found + violations(page) == []


def test_the_pad_and_the_helper(device, server):
    page = device("/pad")
    page.get_by_label("Player 1").fill("Ana, Bia")
    found = violations(page)
    action(page, "submit").click()
    for seat, score in ((0, "7"), (1, "9"), (0, "8"), (1, "5000")):
        page.locator(f'[data-seat="{seat}"] input').fill(score)
        page.keyboard.press("Enter")
    expect(action(page, "reenter")).to_be_visible()
    found += violations(page)
    action(page, "reenter").click()
    found += violations(page)

    page = device("/helper")
    for number in (12, 5, 5, 5, 3, 1, 4):
        page.locator(f'[data-key="{number}"]').click()
    expect(page.locator(".verdict")).to_contain_text("2 tiles")
    assert found + violations(page) == []


def test_the_remaining_sheets_and_the_tv_between_rounds(device, server):
    found = []

    def check_sheet(page, opener):
        opener.click()
        found.extend(violations(page))
        action(page, "close").click()

    ana, _ = seat_at(server, dealt("12-5", "9-8 4-0"))
    page = device(ana)
    check_sheet(page, page.locator('[data-plate="1"]'))
    ana.act(ana.view()["legal"][0]).raise_for_status()
    expect(page.locator(".leftovers")).to_be_visible()
    check_sheet(page, action(page, "scores"))

    page.goto(chromium.address(server, f"/#owner={server.owner}"))
    check_sheet(page, action(page, "hand-back").first)
    pad = server.http.post("/api/pads", json={"names": ["Ana", "Bia"]}).json()
    page.goto(chromium.address(server, f"/pad/{pad['code']}#token={pad['token']}"))
    for name in ("count", "share"):
        check_sheet(page, action(page, name).first)

    tv = device(BLANK, chromium.TV)
    for path, ready in (
        (f"/t/{ana.code}/tv", ".tv-scores"),
        (f"/t/{Player.host(server).code}/tv", ".tv-lobby"),
        ("/review", ".card"),
    ):
        tv.goto(chromium.address(server, path))
        expect(tv.locator(ready)).to_be_visible()
        found += violations(tv)
    assert found == []
