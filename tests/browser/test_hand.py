"""The hand: tapping, dragging, the rack, refusals, taking back, and following the game."""

import re

import pytest
from playwright.sync_api import expect

from mexican_train import End, Play, Tile
from tests.browser.playing import action, draft, end, hand, lay, tile
from tests.support import chromium
from tests.support.positions import dealt, seat_at
from tests.support.process import wait_for

HANDS = "12-5 5-3 3-1 12-9 9-8", "12-7 7-2 8-8 4-0 6-1 2-1"


def opened():
    """Ana's second turn: her train ends in 5, and Bia's in 7."""
    engine = Tile(12, 12)
    return dealt(*HANDS).apply(
        Play(0, Tile(12, 5), 0, engine), End(0), Play(1, Tile(12, 7), 1, engine), End(1)
    )


def drag(page, source, target):
    boxes = [place.bounding_box() for place in (source, target)]
    start, finish = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*finish, steps=4)
    page.mouse.up()


def test_an_opening_is_private_until_it_is_laid_as_one_batch_and_can_be_taken_back(device, server):
    ana, bia = seat_at(server, dealt(*HANDS))
    page, before = device(ana), bia.view()["round"]
    draft(page, 0, "12-9", "9-8")
    for _ in range(2):
        action(page, "undo").click()
    expect(page.locator(".drafted")).to_have_count(0)
    draft(page, 0, "12-5", "5-3", "3-1")
    assert bia.view()["round"] == before

    action(page, "lay-opening").dblclick()
    expect(action(page, "take-back")).to_be_visible()
    assert [event.get("tile") for event in bia.view()["round"]["history"]] == ["12-5", "5-3", "3-1", None]
    action(page, "take-back").click()
    expect(page.locator(".hand-tile.drafted")).to_have_count(3)
    assert bia.view()["round"] == before


def test_an_opening_built_in_the_rack_while_waiting_is_laid_with_one_tap(device, server):
    ana, bia = seat_at(server, dealt(*HANDS))
    page = device(bia, chromium.DESKTOP)
    drag(page, tile(page, "7-2"), tile(page, "8-8"))
    expect(page.locator(".hand-tile.drafted")).to_have_count(2)
    drag(page, tile(page, "2-1"), tile(page, "8-8"))
    expect(action(page, "lay-opening")).to_have_text("3 tiles ready")

    ana.act(ana.view()["legal"][0], {"do": "end"}).raise_for_status()
    action(page, "lay-opening").click()
    wait_for(lambda: sorted(hand(page)) == ["4-0", "6-1", "8-8"])


def shaky_tap(page, name):
    box = tile(page, name).bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    page.mouse.down()
    page.mouse.move(box["x"] + 34, box["y"] + 22)
    page.mouse.up()


def test_a_tile_with_one_place_takes_one_tap_in_a_draft_and_two_in_play(device, server):
    ana, bia = seat_at(server, dealt(*HANDS))
    page = device(ana)
    page.evaluate(
        "void (performance.now = () => 1e6)"
    )  # However slow the machine, two taps are a double tap.
    expect(tile(page, "12-5")).to_contain_class("playable")
    for _ in range(2):
        shaky_tap(page, "12-5")
        expect(page.locator(".end.fits")).to_have_count(2)
    end(page, 0, "12-12").click()
    tile(page, "5-3").dblclick()
    expect(page.locator(".hand-tile.drafted")).to_have_count(2)
    expect(page.locator(".hand [aria-pressed=true]")).to_have_count(0)
    action(page, "lay-opening").click()
    bia.act(bia.wait_until(lambda view: view["legal"])["legal"][0], {"do": "end"}).raise_for_status()

    expect(tile(page, "3-1")).to_be_focused()
    expect(page.locator("#legal-moves")).to_have_text("You can play 3\u20111 on your train.")
    tile(page, "3-1").click()
    expect(page.locator(".banner")).to_contain_text("Tap it again")
    assert "3-1" in ana.view()["hand"]
    shaky_tap(page, "3-1")
    expect(end(page, 0, "3-1")).to_be_visible()


VOICE = """window.said = [];
    speechSynthesis.speak = (words) => words.text && (said.push(words.text), setTimeout(words.onend));"""


def test_moves_are_read_aloud_and_one_tap_tells_them_and_deal_gets_the_focus(device, server):
    engine = Tile(12, 12)
    match = dealt("12-5 5-3", "12-7 7-2 8-8").apply(Play(0, Tile(12, 5), 0, engine), End(0))
    ana, bia = seat_at(server, match)
    page, tv = device(ana), device(f"/t/{ana.code}/tv", chromium.TV)
    action(page, "menu").click()
    for screen in (page, tv):
        screen.evaluate(VOICE + "null")
        action(screen, "settings").click()
        screen.get_by_label("Read the moves aloud").check()
    width = tile(page, "5-3").bounding_box()["width"]
    page.get_by_label("Huge").check()
    action(page, "close").click()
    assert tile(page, "5-3").bounding_box()["width"] > 1.4 * width

    plays = (("12-7", "12-12"), ("7-2", "12-7"))
    bia.act(*({"do": "play", "tile": name, "train": 1, "on": on} for name, on in plays), {"do": "end"})
    laid = "Bia laid 12 7 and 7 2 on their own train."
    wait_for(lambda: page.evaluate("said.slice(1)") == [laid, "Your turn"])
    wait_for(lambda: tv.evaluate("said.slice(1)") == [laid])
    page.get_by_role("button", name="Since your last turn: 1 move").click()
    expect(page.locator(".log.fresh li")).to_have_text([re.compile("^Bia laid 12.7 and 7.2")])
    action(page, "close").click()
    tile(page, "5-3").dblclick()
    expect(action(page, "deal")).to_be_focused()


def test_the_rack_keeps_its_order_flips_and_groups_across_a_reload(device, server):
    page = device(seat_at(server, opened())[1])
    tile(page, "4-0").click()
    expect(action(page, "left")).to_have_count(0)
    for name in ("sort", "left", "left", "flip", "group"):
        action(page, name).click()
    page.reload()
    expect(page.locator("[data-hand-tile]")).to_have_text(["88", "04", "72", "61", "21"])
    expect(tile(page, "4-0")).to_contain_class("starts-group")


@pytest.mark.parametrize("kind", [chromium.PHONE, chromium.DESKTOP], ids=["phone", "desktop"])
def test_only_the_ends_that_fit_light_up_and_a_tile_can_be_dragged_there(device, server, kind):
    ana, _ = seat_at(server, opened())
    page = device(ana, kind)
    tile(page, "12-9").click()
    expect(page.locator(".end.fits")).to_have_count(0)
    tile(page, "5-3").click()
    expect(page.locator(".end.fits")).to_have_attribute("data-end", "5")
    drag(page, tile(page, "5-3"), end(page, 0, "12-5"))
    expect(end(page, 0, "5-3")).to_have_attribute("data-end", "3")


@pytest.mark.parametrize(
    ("locale", "words"),
    [
        ("en-US", "Your own train takes 5.3, so you must play there"),
        ("pt-BR", "Seu trem aceita 5.3"),
        ("es-AR", "Tu tren admite 5.3"),
        ("de-DE", "Your own train takes"),
    ],
)
def test_a_refused_move_says_why_in_the_browsers_language(device, server, locale, words):
    page = device(seat_at(server, opened())[0], locale=locale)
    lay(page, "12-9", "mexican", "12-12")
    expect(page.get_by_role("alert")).to_contain_text(re.compile(words))
    assert "12-9" in hand(page)


def test_a_move_whose_answer_is_lost_is_sent_again_and_acts_once(device, server):
    ana, _ = seat_at(server, opened())
    page, answers = device(ana), []

    def lose_the_first_answer(route):
        answers.append(ana.post("actions", **route.request.post_data_json).json())
        route.abort() if len(answers) == 1 else route.continue_()

    page.route("**/actions", lose_the_first_answer)
    lay(page, "5-3", 0, "12-5")
    wait_for(lambda: hand(page) and len(answers) == 2)
    assert answers[0] == answers[1]
    assert len(ana.view()["round"]["history"]) == 5
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_stale_move_is_explained_and_the_screen_recovers(device, server):
    ana, _ = seat_at(server, opened())
    page = device(ana)

    def let_another_tab_go_first(route):
        ana.act(ana.view()["legal"][0]).raise_for_status()
        route.continue_()

    page.route("**/actions", let_another_tab_go_first)
    lay(page, "5-3", 0, "12-5")
    expect(page.get_by_role("alert")).to_contain_text("The table had already moved on")
    expect(page.locator("h1")).to_have_text("Bia's turn")


def test_your_turn_and_what_you_missed_are_plain_without_sound(device, server):
    ana, bia = seat_at(server, opened())
    page = device(bia, reduced_motion="no-preference")
    page.evaluate(
        """() => {
            const animate = Element.prototype.animate;
            window.flown = [];
            Element.prototype.animate = function (...how) {
                if (this.dataset.laid) flown.push(this.dataset.laid);
                return animate.apply(this, how);
            };
        }"""
    )
    expect(page).to_have_title(re.compile("^Ana's turn"))
    ana.act(ana.view()["legal"][0]).raise_for_status()
    expect(page).to_have_title(re.compile("Your turn"))
    expect(page.locator(".our-turn h1")).to_have_text("Your turn")
    expect(page.locator(".laid.fresh")).to_have_attribute("data-laid", "5-3")
    expect(page.get_by_role("log")).to_contain_text(re.compile("Ana laid 5.3 on their own train"))
    assert page.evaluate("flown") == ["5-3"]


def test_reduced_motion_stops_every_animation(device, server):
    ana, bia = seat_at(server, opened())
    page = device(bia)
    ana.act(ana.view()["legal"][0]).raise_for_status()
    tile(page, "7-2").click()
    expect(page.locator(".end.fits")).to_have_count(1)
    assert page.evaluate("document.getAnimations().length") == 0


def test_a_forced_pass_is_explained_and_needs_no_tap(device, server):
    ana, _ = seat_at(server, dealt("4-3 2-1", "12-7 7-2 8-8"), pace="slow")
    page = device(ana)
    expect(page.locator(".banner")).to_contain_text("Nothing fits, so you pass")
    expect(page.get_by_role("log")).to_contain_text("You had no tile to play, and passed. Your marker is on.")
    expect(page.locator('[data-plate="0"] .locomotive')).to_be_visible()


def test_a_tip_appears_when_its_rule_first_matters_and_only_once(device, server):
    page = device(seat_at(server, opened())[0])
    expect(page.locator(".ticker")).to_contain_text("you must play there")
    action(page, "got-it").click()
    page.reload()
    expect(page.locator(".ticker")).to_contain_text("Bia laid")


def test_each_player_switches_language_and_how_to_play_follows_the_table(device, server):
    page = device(seat_at(server, dealt(*HANDS, doubles="cover", draw="one"))[0])
    action(page, "menu").click()
    action(page, "settings").click()
    page.get_by_label("Português").check()
    action(page, "close").click()
    page.reload()
    expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
    expect(page.locator(".round-facts")).to_contain_text("Pátio ferroviário")
    action(page, "menu").click()
    action(page, "how").click()
    expect(page.locator(".how")).to_contain_text("Até uma pedra cobri-la")
    expect(page.locator(".how")).to_contain_text("você compra uma pedra")
    expect(page.locator(".how")).not_to_contain_text("ambas reservadas")


def test_a_whole_round_is_played_by_keyboard_alone(device, server):
    hands = "12-5 5-5 5-3 9-8 8-4 12-4", "12-7 7-2 2-1 1-9 6-0 6-6 0-0", "12-3 3-9 11-2 10-1 10-4 11-0 7-7"
    ana, *_ = seat_at(
        server, dealt(*hands, rounds=1, draw="one"), bots={1: "easy", 2: "easy"}, pace="instant"
    )
    page = device(ana, chromium.DESKTOP)

    def focused(selector):
        return page.evaluate("selector => document.activeElement.matches(selector)", selector)

    expect(tile(page, "12-5")).to_contain_class("playable")
    expect(tile(page, "12-5")).to_be_focused()
    page.keyboard.press("Enter")
    assert focused(".end.fits")
    page.keyboard.press("ArrowRight")
    assert focused('[data-place="mexican/12-12"]')
    page.keyboard.press("Escape")
    assert focused('[data-hand-tile="12-5"]')

    def press_enter_when_asked():
        if focused(".our-turn :is(.hand-tile.playable, .end.fits, .primary)"):
            page.keyboard.press("Enter")
        return page.locator(".winner-card").count()

    wait_for(press_enter_when_asked, 120)
    assert sum(event["seat"] == 0 and event["do"] == "play" for event in ana.view()["round"]["history"]) >= 3
