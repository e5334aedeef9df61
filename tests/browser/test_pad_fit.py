"""The pad and the helper hold ten long names and four-digit totals, in Portuguese, at 200% text."""

from playwright.sync_api import expect

from tests.browser.playing import action
from tests.browser.scorekeeping import box, write
from tests.browser.test_accessibility import violations
from tests.server.serving import Scorekeeper

NAMES = [f"Vovó Maria Aparecida {number:03}" for number in range(9)]
SPILLING = """() => [...document.querySelectorAll("main *")]
    .filter((it) => !it.closest(".sheet-frame, svg") && it.checkVisibility())
    .filter((it) => it.getBoundingClientRect().right > document.documentElement.clientWidth + 1)
    .map((it) => it.outerHTML.slice(0, 100))"""


def check(page):
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
    assert page.evaluate(SPILLING) == []
    assert violations(page) == []


def test_nothing_spills_over_the_edge(device, server):
    pad = Scorekeeper.new(server, NAMES, rounds=3)
    for seat in range(9):
        pad.write(0, seat, 1000 + seat, confirmed=True).raise_for_status()
    page = device(f"/pad/{pad.code}#token={pad.token}", locale="pt-BR")
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    action(page, "players").click()
    page.locator("dialog input").first.fill("Wenceslau Albuquerque Jr")
    check(page)
    action(page, "add-player").click()
    expect(page.locator(".pad-rows > li")).to_have_count(10)
    box(page, 0).fill("1000")
    assert box(page, 0).evaluate("box => box.scrollWidth <= box.clientWidth")
    write(page, 0, "1,5")
    expect(action(page, "reading")).to_have_count(2)
    check(page)

    page.goto(page.url.partition("/pad")[0] + "/helper")
    page.locator("textarea").fill("12-12 12-5 5-5 5-3 9-5 4-0")
    expect(page.locator(".verdict")).to_be_visible()
    check(page)
