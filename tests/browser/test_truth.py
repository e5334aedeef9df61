"""All that the table says is true of the position, and stays so when the position changes under it."""

import re

import pytest
from playwright.sync_api import expect

from mexican_train import dumps
from tests.browser.playing import action, draft, end, hand, lay, take_a_step, tile
from tests.support import chromium
from tests.support.client import Player
from tests.support.plays import played
from tests.support.positions import dealt, seat_at
from tests.support.process import wait_for

BOXED = {"engine": "set-aside", "choice": "free"}


def waiting_double(*more, **rules):
    """Ana's train ends in 5 and she holds 5-3, but Bia's 7-7 waits to be covered."""
    match = dealt("12-5 5-3 9-8", "12-7 7-7 1-0", yard="2-1 4-0", doubles="cover", **BOXED, **rules)
    return played(match, "12-5 0 12-12", "END", "12-7 1 12-12", "7-7 1 12-7", *more)


def test_a_waiting_double_is_given_as_the_reason_and_a_forced_pass_is_no_turn(device, server):
    page = device(seat_at(server, waiting_double("DRAW", "END", draw="one"))[0])
    expect(page.locator(".banner")).to_contain_text(re.compile("7.7 must be covered, and you cannot: draw"))
    expect(page.locator(".end:not(.shut)")).to_have_attribute("data-end", "7")
    end(page, 0, "12-5").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("7.7 on Bia's train must be covered first"))
    page.evaluate(
        """() => new MutationObserver(() => {
            const banner = document.querySelector(".banner");
            if (banner.textContent.includes("you pass"))
                window.passing = [banner.textContent, !!banner.closest(".our-turn")];
        }).observe(document.body, { subtree: true, childList: true, characterData: true })"""
    )
    action(page, "draw").click()
    words, called_to_play = wait_for(lambda: page.evaluate("window.passing"))
    assert words.startswith("You must pass")
    assert not called_to_play


def test_a_move_is_warned_of_the_marker_and_of_a_double_that_nothing_can_follow(device, server):
    match = dealt("12-3 3-3 9-8", "4-0 7-2 1-0", engine="set-aside")
    page = device(seat_at(server, played(match, "12-3 mexican 12-12", "END", "END"))[0])
    tile(page, "3-3").click()
    expect(page.locator(".ticker")).to_have_text(
        "This puts your marker on. You have no tile to build on this double."
    )


def test_a_draft_that_the_table_breaks_says_why_and_returns_with_a_take_back(device, server):
    ana, bia = seat_at(server, dealt("12-5 9-8", "12-7 7-2 4-0", choice="free"))
    page = device(bia)
    lay(page, "12-7", "mexican", "12-12")
    expect(page.locator(".ticker")).to_contain_text("uses up your long opening")
    ana.act({"do": "play", "tile": "12-5", "train": "mexican", "on": "12-12"}).raise_for_status()
    expect(page.locator(".ticker")).to_contain_text(re.compile("from 12.7 on, your opening no longer holds"))
    ana.do("take-back", version=ana.view()["version"])
    expect(tile(page, "12-7")).to_contain_class("drafted")


def test_arrange_asks_before_it_replaces_a_draft_and_a_double_tap_on_lay_lays_once(device, server):
    ana, _ = seat_at(server, dealt("12-5 5-3 3-1 12-0 9-8", "12-7 7-2 8-8 4-0 6-1 2-1"))
    page = device(ana)
    draft(page, 0, "12-0")
    action(page, "arrange").click()
    action(page, "cancel").click()
    expect(page.locator(".hand-tile.drafted")).to_have_attribute("data-hand-tile", "12-0")
    action(page, "arrange").click()
    action(page, "confirm").click()
    expect(page.locator(".hand-tile.drafted")).to_have_count(3)

    # With the page's timers stopped, the second tap comes "at once" however slow the machine is.
    action(page, "lay-opening").click(trial=True)
    page.clock.install(time=0)
    page.clock.pause_at(10)
    box = action(page, "lay-opening").bounding_box()
    spot = box["x"] + box["width"] - 20, box["y"] + 20
    page.touchscreen.tap(*spot)
    expect(action(page, "take-back")).to_be_visible()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.touchscreen.tap(*spot)
    page.evaluate("fetch('/healthz')")
    assert not any("take-back" in url for url in asked)
    assert sorted(hand(page)) == ["12-0", "9-8"]


def test_a_hint_that_comes_after_the_move_is_dropped(device, server):
    match = dealt("12-5 5-5 5-3 5-1 9-8", "12-7 7-2 8-8 4-0 6-1 2-1")
    page = device(seat_at(server, played(match, "12-5 0 12-12", "END", "12-7 1 12-12", "END"))[0])
    held = []
    page.route("**/hint", lambda route: held.append(route))
    action(page, "hint").click()
    lay(page, "5-5", 0, "12-5")
    expect(page.locator(".banner")).to_contain_text("Play one more tile")
    play = {"seat": 0, "do": "play", "tile": "5-3", "train": 0, "on": "12-5"}
    with page.expect_request_finished(lambda request: request.url.endswith("/hint")):
        held[0].fulfill(json={"actions": [play], "reason": {"code": "best_tried"}, "by": "hard"})
    page.evaluate("new Promise((done) => setTimeout(() => requestAnimationFrame(done), 100))")
    expect(page.locator('[aria-pressed="true"], .ticker.hint')).to_have_count(0)


def test_a_last_lap_goes_on_and_its_end_names_all_who_went_out(device, server):
    match = played(dealt("12-5", "12-7 7-2", "9-8 4-0", finish="lap"), "12-5 0 12-12")
    ana, bia, _ = seat_at(server, match)
    page = device(ana)
    expect(page.locator(".banner")).to_contain_text("You are out. The round ends after everyone's first turn")
    bia.act(*bia.do("draft", tiles=["12-7", "7-2"])["batch"]).raise_for_status()
    expect(page.locator("h1")).to_have_text("Ana and Bia went out in round 1")
    expect(page.locator(".went-out")).to_have_count(2)
    expect(page.locator("[data-missed-turn]")).to_have_count(0)

    action(page, "deal").press("Enter")
    expect(page.locator(".round-facts")).to_contain_text("Round 2")
    expect(page.locator(".game :focus")).to_have_count(1)


def test_at_the_instant_pace_the_phone_and_the_tv_show_the_end_and_who_had_no_turn(device, server):
    ana, *_ = seat_at(server, dealt("12-5", "12-7 7-2", "9-8 4-0"), pace="instant")
    page, tv = device(ana), device(f"/t/{ana.code}/tv", chromium.TV)
    expect(tv.locator(".hub")).to_be_visible()
    tv.clock.install(time=0)
    tv.clock.pause_at(10)
    ana.act(ana.view()["legal"][0]).raise_for_status()
    for screen in (tv, page):
        expect(screen.locator(".leftovers tbody tr")).to_have_count(3)
        expect(screen.locator("[data-missed-turn]")).to_contain_text(
            re.compile("before Bia and Caio had a first turn.*Everyone gets a first turn")
        )
    expect(page.locator("[data-end]").first).to_be_visible()


@pytest.mark.parametrize(
    "rules",
    [
        {**BOXED, "doubles": "cover-later", "own_only": "first-turn", "finish": "lap", "draw": "until"},
        {"engine": "highest", "doubles": "plain", "own_only": "until-started", "out_on_double": "no"},
    ],
    ids=["boxed", "highest"],
)
def test_a_match_under_new_rules_is_played_to_its_result(device, server, rules):
    rules = {"set": 6, "rounds": 2, **rules}
    ana = Player.host(server, bots=["easy", "easy"], rules=rules, pace="instant", start=True)
    page = device(ana)
    wait_for(lambda: not take_a_step(page) and page.locator(".winner-card").count(), 180)
    expect(page.locator(".sheet tbody th")).to_have_text(
        [f"{index + 1} {engine}" for index, engine in enumerate(ana.view()["engines"])]
    )


def test_the_stepper_names_each_tile_laid_or_drawn(device, tmp_path):
    match = dealt("12-5 5-3 3-1 9-8", "4-0 6-1 2-1 2-0 7-7", yard="6-0", draw="one", rounds=1)
    match = played(match, "12-5 0 12-12", "5-3 0 12-5", "3-1 0 5-3", "END", "DRAW")
    while not match.finished:
        match = match.apply(match.legal[0])
    (record := tmp_path / "match.json").write_text(dumps(match), encoding="utf-8")
    page = device("/review")
    page.route("**/records/review*", lambda route: route.abort())
    page.locator("input[type=file]").set_input_files(record)
    for words in ("laid 12.5", "laid 5.3", "Ana laid 3.1 on", "Ana ended the opening", "Bia drew 6.0"):
        action(page, "next").click()
        expect(page.locator(".replay-controls p")).to_contain_text(re.compile(words))
