"""Movement, sound and skipping ahead, for someone alone with bots."""

import random

import pytest
from playwright.sync_api import expect

from mexican_train import Match
from tests.browser.playing import BLANK, action, draft, hand, lay
from tests.support import chromium
from tests.support.positions import dealt, seat_at

# Notes every property that a script animates, what is shown over the page, and every note that sounds.
SPY = """
window.spied = { properties: new Set(), flashes: new Set(), notes: 0 };
const animate = Element.prototype.animate;
Element.prototype.animate = function (...values) {
    const animation = animate.apply(this, values);
    for (const name of animation.effect.getKeyframes().flatMap(Object.keys)) spied.properties.add(name);
    if (this.matches(".flash")) spied.flashes.add(this.classList[1]);
    return animation;
};
const start = AudioScheduledSourceNode.prototype.start;
AudioScheduledSourceNode.prototype.start = function (when) {
    spied.notes += 1;
    start.call(this, when);
};
"""
# Holds every animation at its start, and the deal's caption for as long as the test takes.
HOLD = """
const [animate, later] = [Element.prototype.animate, setTimeout];
Element.prototype.animate = function (...values) {
    const animation = animate.apply(this, values);
    animation.pause();
    return animation;
};
window.setTimeout = (work, ms, ...rest) => later(work, ms > 3000 ? 1e6 : ms, ...rest);
"""
APART = """(selectors) => {
    const [one, other] = selectors.map((it) => document.querySelector(it).getBoundingClientRect());
    const across = one.left + one.right - other.left - other.right;
    return Math.hypot(across, one.top + one.bottom - other.top - other.bottom) / 2;
}"""
TIMING = {"offset", "computedOffset", "easing", "composite"}


def alone(server):
    match = dealt(
        "12-5 5-4", "1-0 7-6 9-7", "2-0 11-7 11-6", "12-3 3-3 3-0", doubles="cover", opening="starter"
    )
    return seat_at(server, match, bots=dict.fromkeys((1, 2, 3), "easy"), pace="slow")[0]


@pytest.mark.parametrize("quiet", [False, True], ids=["lively", "muted and still"])
def test_a_round_has_its_moments_unless_the_player_asks_for_none(device, server, quiet):
    page = device(BLANK, chromium.DESKTOP, reduced_motion="reduce" if quiet else "no-preference")
    page.add_init_script(SPY)
    page.goto(chromium.seat_link(alone(server)))
    if quiet:
        action(page, "mute").click()
        page.evaluate("spied.notes = 0")
    draft(page, 0, "12-5")
    action(page, "lay-opening").click()
    expect(page.locator(".ticker")).to_contain_text("Bia and Caio passed.")
    expect(page.locator(".our-turn")).to_be_visible()
    lay(page, "5-4", 0, "12-5")
    expect(page.locator(".round-scores")).to_be_visible()
    properties, flashes, notes = page.evaluate("[[...spied.properties], [...spied.flashes], spied.notes]")
    assert set(properties) - TIMING == (set() if quiet else {"transform", "opacity"})
    assert set(flashes) == (set() if quiet else {"carried", "bubble", "confetti", "going-out"})
    assert (notes == 0) == quiet
    expect(page.locator(".flash")).to_have_count(0)


def test_the_deal_and_the_search_are_shown_until_a_tap(device, server):
    match = Match.new(["Ana", "Bia", "Caio"]).deal(random.Random(3))
    assert min(match.round.board.searched) >= 2
    page = device(BLANK, chromium.TABLET, reduced_motion="no-preference")
    page.add_init_script(HOLD)
    page.goto(chromium.seat_link(seat_at(server, match)[0]))
    # Three tiles stand for each hand, and two for the search.
    expect(page.locator(".carried")).to_have_count(3 * (3 + 2))
    assert page.evaluate(APART, [".carried", ".pile"]) < 20
    engine = page.locator("[data-engine]")
    expect(engine).to_have_css("opacity", "0")
    page.locator("h1").tap()
    expect(engine).to_have_css("opacity", "1")
    expect(page.locator(".carried, .deal-card")).to_have_count(0)


def test_a_tap_on_the_table_skips_ahead_and_the_turn_can_still_be_taken_back(device, server):
    player = alone(server)
    page = device(player, chromium.DESKTOP)
    draft(page, 0, "12-5")
    action(page, "lay-opening").click()
    action(page, "skip").wait_for()
    with page.expect_request("**/skip"):
        page.locator(".board").click(position={"x": 1200, "y": 20})
    expect(page.locator('[data-laid="12-3"]')).to_be_visible()
    action(page, "take-back").click()
    expect(page.locator('[data-laid="12-3"]')).to_have_count(0)
    assert sorted(hand(page)) == ["12-5", "5-4"]
    player.do("end")
    expect(page.locator("main")).to_contain_text("Played with 1 move taken back.")
    expect(page.locator(".notices")).to_contain_text("You ended the match.")


def test_a_double_tap_on_lay_does_not_skip_when_the_table_has_come_under_the_finger(device, server):
    page = device(alone(server))
    draft(page, 0, "12-5")
    page.wait_for_selector("[data-action=lay-opening]:not([data-settling])")
    place = action(page, "lay-opening").bounding_box()
    point = place["x"] + place["width"] / 2, place["y"] + 4
    skips = []
    page.route("**/skip", lambda route: (skips.append(route), route.abort()))
    page.clock.install(time=0)
    page.clock.pause_at(10)
    page.touchscreen.tap(*point)
    action(page, "skip").wait_for()
    # How far the table grows depends on the hand, so here it is made to cover the button's place.
    page.evaluate(
        "Object.assign(document.querySelector('.board').style, {position: 'fixed', inset: 0, zIndex: 9})"
    )
    page.touchscreen.tap(*point)
    page.clock.run_for(1000)
    with page.expect_request("**/skip"):
        page.touchscreen.tap(*point)
    page.evaluate("fetch('/healthz')")
    assert len(skips) == 1
