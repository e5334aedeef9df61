"""Everything in sight on one phone screen; beyond those sizes, nothing overlaps or is cut off."""

import pytest
from playwright.sync_api import expect

from mexican_train import Rules
from tests.browser import crowded
from tests.browser.playing import BLANK, action, tile
from tests.support import chromium
from tests.support.positions import positions, seat_at
from tests.support.process import wait_for

PIECES = "[data-hand-tile], [data-end], [data-plate], .toolbar .button, .banner .button, .ticker .button"

# What is wrong with each piece: too small, off the screen's side, or under something else.
FAULTS = """([selector, mayScroll]) => [...document.querySelectorAll(selector)].flatMap((piece) => {
    if (mayScroll) piece.scrollIntoView({ block: "center", inline: "center" });
    const { left, right, top, bottom, width, height } = piece.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    const points = [[x, top + 5], [x, bottom - 5], [left + 5, y], [right - 5, y]];
    const faults = [
        Math.min(width, height) < 43.9 && "small",
        (left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5) && "out of sight",
        !points.every((point) => piece.contains(document.elementFromPoint(...point))) && "covered",
    ];
    return faults.filter(Boolean).map((fault) => `${fault}: ${piece.ariaLabel ?? piece.textContent}`);
})"""
SMALLEST_TILE = """() => Math.min(...[...document.querySelectorAll(".board [data-laid] .tile")]
    .map((tile) => tile.getBoundingClientRect()).map(({ width, height }) => Math.max(width, height)))"""
SCROLLS = """() => [...document.querySelectorAll("html, .board, .board-frame, .hand")]
    .some((box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1)"""


def sized(width, height):
    return {**chromium.PHONE, "viewport": {"width": width, "height": height}}


def too_wide(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


@pytest.mark.parametrize("locale", ["en", "pt-BR", "es"])
def test_ten_players_and_21_ends_fit_one_phone_screen(device, server, locale):
    page = device(seat_at(server, crowded.ten_players_with_21_ends())[7], sized(390, 664), locale=locale)
    expect(page.locator("[data-end]")).to_have_count(21)
    expect(page.locator(".lane.mexican [data-end]")).to_have_count(7)
    expect(page.locator("[data-hand-tile]")).to_have_count(9)
    for step in (lambda: None, action(page, "arrange").click, tile(page, "12-11").click):
        step()
        expect(page.locator(".hand-tile.playable, .hand-tile.drafted").first).to_be_visible()
        # After a slow answer, a new button is out of a finger's reach for half a second.
        expect(page.locator("[data-settling]")).to_have_count(0)
        assert page.evaluate(FAULTS, [PIECES, False]) == []
        assert not page.evaluate(SCROLLS)


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (768, 1024), (1180, 820), (820, 1180)])
def test_four_seats_show_every_tile_on_a_tablet_and_at_72_px_on_a_tv(device, server, width, height):
    in_play = (match for match in positions(4, 3, Rules(rounds=2)) if match.turn is not None)
    match = max(in_play, key=lambda match: len(match.round.board.laid()))
    player = seat_at(server, match)[match.turn]
    page = device(player, sized(width, height))
    expect(page.locator("[data-end]")).to_have_count(sum(len(it.ends) for it in match.round.board.trains))
    laid = len(match.round.board.laid()) - 1
    expect(page.locator("[data-laid]")).to_have_count(laid)
    assert page.evaluate(SMALLEST_TILE) >= 36
    assert page.evaluate(FAULTS, [PIECES, False]) == []
    assert not page.evaluate(SCROLLS)
    if width == 1024:
        page.set_viewport_size(chromium.TV["viewport"])
        page.goto(chromium.address(server, f"/t/{player.code}/tv"))
        expect(page.locator(".tv [data-laid]")).to_have_count(laid)
        assert page.evaluate(SMALLEST_TILE) >= 72


def test_four_players_and_23_tiles_fit_one_phone_screen(device, server):
    page = device(seat_at(server, crowded.four_players_with_23_tiles())[0], locale="pt-BR")
    expect(page.locator("[data-hand-tile]")).to_have_count(23)
    assert page.evaluate(FAULTS, [PIECES, False]) == []
    assert not page.evaluate(SCROLLS)


@pytest.mark.parametrize(
    ("width", "height", "text"),
    [(360, 640, 16), (844, 390, 16), (390, 844, 32), (320, 568, 16), (820, 1180, 16), (1366, 768, 16)],
)
def test_beyond_those_sizes_nothing_overlaps_or_is_cut_off(device, server, width, height, text):
    for match, seat in ((crowded.ten_players_with_21_ends(), 7), (crowded.large_hand(2, 45), 0)):
        page = device(BLANK, sized(width, height))
        # The browser's own text size, which media queries follow too.
        page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": text}})
        page.goto(chromium.seat_link(seat_at(server, match)[seat]))
        expect(page.locator(".hand-tile.playable").first).to_be_visible()
        assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") == text
        assert page.evaluate(FAULTS, [PIECES, True]) == []
        assert not too_wide(page)


def test_on_a_short_phone_the_mexican_train_stays_in_sight_and_a_fitting_end_comes_into_it(device, server):
    page = device(seat_at(server, crowded.ten_players_with_21_ends())[7], sized(390, 520))
    # In one step, since the page scrolls to the player's own train whenever it has measured the board.
    at_the_top = f"""board => {{
        board.scrollTo(0, 0);
        const faults = (row) => ({FAULTS})([`.lane.${{row}} [data-end]`, false]);
        return board.querySelector(".pinned-train") && [faults("mexican"), faults("mine")];
    }}"""
    of_the_mexican, of_my_own = wait_for(lambda: page.locator(".board-frame").evaluate(at_the_top))
    assert of_the_mexican == []
    assert of_my_own != []
    action(page, "sort").click()  # Otherwise the tap would add the tile to the opening.
    tile(page, "12-11").click()
    wait_for(lambda: page.evaluate(FAULTS, [".lane.mine .end.fits", False]) == [])


def test_plates_and_ends_say_what_matters_without_colour(device, server):
    page = device(seat_at(server, crowded.ten_players_with_21_ends())[7])
    expect(page.locator('[data-place="3/7-7"]')).to_have_text("7Duda")
    expect(page.locator('[data-plate="1"] .locomotive')).to_be_visible()
    expect(page.locator('[data-plate="3"] .locomotive')).to_have_count(0)
    expect(page.locator('[data-plate="3"] .count')).to_have_text("6")
    shapes = page.locator(".plate-title .seat-shape path").evaluate_all(
        "all => all.map((it) => it.getAttribute('d'))"
    )
    assert len(set(shapes)) == 10
    expect(page.locator('[data-place="3/7-7"] .seat-shape path')).to_have_attribute("d", shapes[3])
    expect(page.locator('[data-plate="1"] .marker .seat-shape path')).to_have_attribute("d", shapes[1])
    expect(page.locator(".banner .locomotive")).to_have_count(0)
    page.locator('[data-plate="mexican"]').click()
    expect(page.locator("dialog [data-laid]")).to_have_count(13)


def test_a_tap_or_a_pinch_shows_a_phone_the_whole_table(device, server):
    match = crowded.ten_players_with_21_ends()
    page = device(seat_at(server, match)[7], sized(390, 664))
    touch = page.context.new_cdp_session(page)

    def pinch():
        for kind, apart in (("touchStart", 90), ("touchMove", 60), ("touchMove", 30)):
            fingers = [{"x": 195 + way * apart, "y": 250, "id": way + 1} for way in (-1, 1)]
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    for ask in (action(page, "whole-table").tap, page.locator(".fold").first.tap, pinch):
        ask()
        expect(page.locator("dialog [data-laid]")).to_have_count(len(match.round.board.laid()) - 1)
        expect(page.locator("dialog [data-end]")).to_have_count(21)
        assert not page.evaluate(SCROLLS)
        action(page, "close").click()


def test_the_score_sheet_fits_ten_players_on_a_phone(device, server):
    *_, finished = positions(10, seed=2, bot="greedy")
    page = device(seat_at(server, finished)[0], locale="es")
    page.locator("[data-action=unfold-scores]").click()
    expect(page.locator(".sheet tbody td")).to_have_count(130)
    expect(page.locator(".chart polyline")).to_have_count(2 * 10)  # The running totals, and the race.
    assert page.locator(".sheet-frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth")
    assert not too_wide(page)


def test_the_tv_shows_the_board_the_scores_and_the_qr_code_but_no_hand(device, server):
    player = seat_at(server, crowded.ten_players_with_21_ends())[7]
    page = device(player, chromium.TV)
    page.goto(chromium.address(server, f"/t/{player.code}/tv"))
    expect(page.locator("h1")).to_have_text("Heitor's turn")
    expect(page.locator("[data-hand-tile]")).to_have_count(0)
    expect(page.locator(".qr")).to_have_attribute("data-url", chromium.address(server, f"/t/{player.code}"))
    for piece in page.locator("[data-end], .ranking li, .qr, .code").all():
        expect(piece).to_be_in_viewport(ratio=0.99)


def test_the_first_load_is_small_and_asks_no_other_host(device, server):
    page, requests = device(BLANK), []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(chromium.address(server))
    expect(action(page, "play-now")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert all(request.url.startswith(chromium.address(server)) for request in requests)
    sizes = [request.sizes() for request in requests]
    assert 50_000 < sum(size["responseBodySize"] + size["responseHeadersSize"] for size in sizes) < 200_000
    for icon in server.http.get("/manifest.webmanifest").json()["icons"]:
        assert server.http.get(icon["src"]).headers["content-type"] == icon["type"]
