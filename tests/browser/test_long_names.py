"""Long names that begin alike are told apart in little room."""

import re

from playwright.sync_api import expect

from tests.browser.playing import BLANK
from tests.support import chromium
from tests.support.client import Player, play_until
from tests.support.positions import dealt, seat_at

MARIA, LUCIA = "Grandma Rosalinda Maria", "Grandma Rosalinda Lucia"


def test_the_headline_and_the_review_use_short_names_on_a_phone(device, server):
    maria = Player.host(server, MARIA, seats=2, rules={"set": 6, "engine": "set-aside", "rounds": 2})
    lucia = maria.joined_by(LUCIA)
    maria.do("start")
    play_until([maria, lucia], lambda view: view["turn"] == 0 or view["sheet"])
    page = device(lucia)
    headline = page.locator(".banner h1")
    expect(headline.locator("[aria-hidden]")).to_have_text(
        re.compile(r"^(G\. |Rosalinda |G\. Rosalinda )(Maria|Lucia)")
    )
    assert headline.evaluate("h1 => h1.offsetHeight < 2 * parseFloat(getComputedStyle(h1).fontSize)")
    expect(headline).to_have_accessible_name(headline.locator(".unseen").text_content())
    expect(headline.locator(".unseen")).to_contain_text("Grandma Rosalinda")

    play_until([maria, lucia], lambda view: view["sheet"])
    expect(page.locator(".leftovers")).to_be_visible()
    page.locator('header [data-action="scores"]').click()
    expect(page.locator(".sheet")).to_be_visible()
    expect(page.locator(".chart")).to_have_count(0)
    page.goto(chromium.address(server, f"/t/{maria.code}/review"))
    expect(page.locator("select").last.locator("option")).to_have_text(["G. Maria", "G. Lucia"])


def test_with_large_text_a_rounds_end_shows_each_name_and_total_and_the_next_deal(device, server):
    ana, _ = seat_at(server, dealt("12-5", "9-8 4-0"))
    ana.act(ana.view()["legal"][0]).raise_for_status()
    page = device(BLANK, locale="pt-BR", viewport={"width": 390, "height": 664})
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto(chromium.seat_link(ana))
    name = page.locator(".leftovers .me .name")
    expect(name).to_have_text("Ana")
    for box in (name, page.locator(".round-scores")):
        assert box.evaluate("box => box.scrollWidth <= box.clientWidth")
    expect(page.locator('[data-action="deal"]')).to_be_in_viewport(ratio=1)
