"""Ten long names, four-digit totals and 32 rounds, on a phone, a TV and paper; and large text."""

from dataclasses import replace
from functools import cache
from io import BytesIO
from itertools import product

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from mexican_train import Rules
from tests.browser import crowded
from tests.browser.playing import BLANK, action, tile
from tests.support import chromium
from tests.support.client import bearer
from tests.support.positions import positions, seat_at

NAMES = (
    *("Grandma Rosa da Silveira", "Grandma Rita da Silveira", "Grandma Rosalind Wolfram"),
    *("Maximiliano Albuquerque", "Maximiliana Albuquerque", "Wolfeschlegelsteinhausen"),
    *(
        "Wolfeschlegelsteinhauser",
        "José Antônio de Oliveira",
        "Mariana Conceição Júnior",
        "Bartholomew Featherstone",
    ),
)
# What the eye sees of each name, and which names or labels spill or break inside a word.
SEEN = "names => names.map((name) => (name.querySelector('[aria-hidden]') ?? name).textContent)"
BROKEN = """() => [...document.querySelectorAll(".name, .label, .sheet th, h2")].flatMap((box) => {
    const walker = document.createTreeWalker(box.querySelector("[aria-hidden]") ?? box, NodeFilter.SHOW_TEXT);
    const faults = box.scrollWidth > box.clientWidth + 1 ? [box.textContent] : [];
    while (walker.nextNode()) {
        for (const word of walker.currentNode.data.matchAll(/[\\p{L}…]+/gu)) {
            const range = new Range();
            range.setStart(walker.currentNode, word.index);
            range.setEnd(walker.currentNode, word.index + word[0].length);
            if (range.getClientRects().length > 1) faults.push(word[0]);
        }
    }
    return faults;
})"""


@cache
def long_match():
    """Between the last two rounds, and at the end."""
    *all_of_it, finished = positions(10, 2, Rules(set=15, engines=[*range(16)] * 2), "random")
    between = next(match for match in reversed(all_of_it) if match.turn is None)
    return replace(between, players=NAMES), replace(finished, players=NAMES)


def printed_pages(page):
    return [len(PdfReader(BytesIO(page.pdf(format=paper))).pages) for paper in ("A4", "Letter")]


def check_names(page, *groups):
    for group in groups:
        seen = page.eval_on_selector_all(f"{group} .name", SEEN)
        assert len(set(seen)) == len(seen) >= 9, seen
    assert page.evaluate(BROKEN) == []


def test_plates_on_a_phone_and_the_tv(device, server):
    player = seat_at(server, replace(crowded.ten_players_with_21_ends(), players=NAMES))[7]
    for page in (device(player, locale="pt-BR"), device(f"/t/{player.code}/tv", chromium.TV, locale="es")):
        expect(page.locator('[data-plate="mexican"] .plate-name')).to_have_text("Mexicano")
        check_names(page, ".plate")


@pytest.mark.parametrize("stage", [0, 1], ids=["round's end", "result"])
def test_the_tv_shows_every_row(device, server, stage):
    player = seat_at(server, long_match()[stage])[0]
    tv = device(f"/t/{player.code}/tv", chromium.TV, locale="pt-BR")
    expect(tv.locator(".tv-scores")).to_be_visible()
    hidden = """() => [...document.querySelectorAll(".fitted :is(li, tr), .fitted > *")].filter((row) => {
        const [box, frame] = [row, row.closest(".fitted")].map((element) => element.getBoundingClientRect());
        return box.top < frame.top - 1 || box.bottom > Math.min(frame.bottom, innerHeight) + 1;
    }).length"""
    assert tv.evaluate(hidden) == 0
    check_names(tv, (".leftovers", ".ranking")[stage])


def test_the_longest_sheet_fits_a_phone_and_one_printed_page(device, server):
    finished = long_match()[1]
    assert max(finished.totals) > 999
    page = device(seat_at(server, finished)[0], locale="pt-BR")
    expect(page.locator(".sheet tbody tr")).to_have_count(32)
    assert printed_pages(page) == [1, 1]
    expect(page.locator(".sheet")).to_be_visible()  # Printing unfolds it.
    check_names(page, ".ranking", ".leftovers")
    assert page.locator(".sheet-frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth")


def test_with_large_text_a_swipe_scrolls_the_hand_and_a_hint_is_in_sight(device, server):
    page = device(BLANK, locale="pt-BR")
    touch = page.context.new_cdp_session(page)
    touch.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.goto(chromium.seat_link(seat_at(server, crowded.large_hand(2, 45, opening="single"))[0]))
    expect(page.locator(".hand")).to_contain_class("scrolls")
    expect(page.locator(".lane.mine [data-end]")).to_be_in_viewport()

    box = page.locator(".hand").bounding_box()
    for kind, rise in (("touchStart", 0), *(("touchMove", step) for step in range(6, 90, 6))):
        point = {"x": box["x"] + 50, "y": box["y"] + box["height"] - 30 - rise}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function("() => document.querySelector('.hand').scrollTop > 0")
    expect(page.locator('.dragged, .hand [aria-pressed="true"]')).to_have_count(0)

    play = {"seat": 0, "do": "play", "tile": "12-11", "train": "mexican", "on": "12-12"}
    answer = {"actions": [play], "reason": {"code": "best_tried"}, "by": "hard", "brings": []}
    page.route("**/hint", lambda route: route.fulfill(json=answer))
    page.locator(".hand").evaluate("hand => hand.scrollTo(0, hand.scrollHeight)")
    action(page, "hint").click()
    for piece in (page.locator(".end.fits"), page.locator(".ticker.hint"), tile(page, "12-11")):
        expect(piece).to_be_in_viewport(ratio=0.8)


@pytest.mark.parametrize("rounds", [16, 32], ids=["with its chart", "longest"])
def test_a_pad_prints_on_one_page(device, server, rounds):
    rules = {"set": 15, "engines": [*range(16)] * 2, "rounds": rounds}
    pad = server.http.post("/api/pads", json={"names": NAMES, "rules": rules}).json()
    scores = f"/api/pads/{pad['code']}/scores"
    for index, seat in product(range(rounds), range(10)):
        score = {"id": f"{index} {seat}", "round": index, "seat": seat, "score": 9 * seat, "confirmed": True}
        server.http.post(scores, json=score, headers=bearer(pad["token"])).raise_for_status()
    page = device(f"/pad/{pad['code']}#token={pad['token']}", locale="pt-BR")
    expect(page.locator(".sheet tbody tr")).to_have_count(rounds)
    assert printed_pages(page) == [1, 1]
