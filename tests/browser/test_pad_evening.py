"""An untidy evening on the pad: two phones, a bad network, and people who come and go."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.playing import action
from tests.browser.scorekeeping import box, tap_tiles, write
from tests.server.serving import Scorekeeper
from tests.support.process import wait_for


@pytest.fixture
def pad(server):
    return Scorekeeper.new(server, rounds=4)


@pytest.fixture
def phone(device, pad):
    page = device(f"/pad/{pad.code}#token={pad.token}")
    expect(box(page, 0)).to_be_visible()
    return page


def row(pad, round=0):
    return [entry and entry["score"] for entry in pad.view()["entries"][round]]


def until_saved(page, pad, scores, round=0):
    # Asking the page lets Playwright serve its routes.
    wait_for(lambda: page.title() and row(pad, round) == scores)


def cut_off(page):
    page.route("**/scores", lambda route: route.abort())


def test_a_person_chooses_between_two_phones_scores(phone, pad):
    cut_off(phone)
    write(phone, 0, "30")
    for _ in range(2):
        action(phone, "out").nth(1).click()
    expect(phone.get_by_text("not sent yet")).to_have_count(2)
    pad.fill([45, 12])
    phone.unroute("**/scores")
    expect(phone.get_by_role("alert")).to_contain_text("The pad has: 45. You have: 30.")
    expect(box(phone, 1)).to_have_value("12")
    action(phone, "keep-theirs").click()
    expect(box(phone, 0)).to_have_value("45")

    box(phone, 2).click()
    pad.write(0, 2, 71).raise_for_status()
    expect(box(phone, 2)).to_have_value("71")
    phone.keyboard.type("17\n")
    expect(phone.get_by_role("alert")).to_contain_text("The pad has: 71. You have: 17.")
    assert row(pad) == [45, 12, 71]
    action(phone, "use-mine").click()
    until_saved(phone, pad, [45, 12, 17])

    action(phone, "names").click()
    phone.get_by_role("button", name="Bia", exact=True).click()
    pad.post("name", seat=1, name="Bea").raise_for_status()
    phone.get_by_label("Name", exact=True).fill("Bibi")
    phone.keyboard.press("Enter")
    phone.get_by_role("button", name="Change to: Bibi").click()
    expect(phone.locator(".pad-rows bdi").nth(1)).to_have_text("Bibi")


def test_nothing_typed_is_lost_to_a_reload_a_lock_or_leaving(phone, pad):
    box(phone, 0).press_sequentially("21")
    phone.reload()
    until_saved(phone, pad, [21, None, None])

    box(phone, 1).press_sequentially("3")
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    until_saved(phone, pad, [21, 3, None])
    phone.keyboard.type("7\n")
    until_saved(phone, pad, [21, 37, None])

    action(phone, "count").nth(2).click()
    tap_tiles(phone, "9-3")
    phone.reload()
    action(phone, "save-tiles").click()
    until_saved(phone, pad, [21, 37, 12])

    phone.get_by_role("link", name="Home").click()
    phone.locator(f'a[href$="/pad/{pad.code}"]').click()
    cut_off(phone)
    box(phone, 0).press_sequentially("8")
    phone.go_back()
    expect(action(phone, "play-now")).to_be_visible()
    phone.unroute("**/scores")
    until_saved(phone, pad, [8, None, None], round=1)


def test_a_question_never_takes_the_keys_and_a_click_selects_the_whole_score(phone, pad):
    box(phone, 0).click()
    phone.keyboard.type("1,5\n3")
    expect(action(phone, "reading")).to_have_text(["15", "1+5 = 6"])
    phone.keyboard.type("7\n4\n")
    action(phone, "reading").first.click()
    until_saved(phone, pad, [15, 37, 4])

    # As WebKit does it.
    phone.evaluate("""addEventListener("mouseup", (event) => {
        if (!event.defaultPrevented) event.target.setSelectionRange(0, 0);
    })""")
    box(phone, 2).click()
    phone.keyboard.type("6\n")
    until_saved(phone, pad, [15, 37, 6])


def test_a_score_left_by_the_first_release_is_sent_from_home_and_asks_before_changing_the_winner(phone, pad):
    pad.fill([5, 6, 7], [40])
    pad.post("end").raise_for_status()
    letters = [
        {
            "body": {"id": f"old-{score}", "round": 1, "seat": seat, "score": score},
            "shown": score,
            "delayed": True,
        }
        for seat, score in ((1, "9"), (1, "10"), (2, "1+2"))
    ]
    home = re.sub("/pad/.*", "/", phone.url)
    phone.goto(f"{home}healthz")
    phone.evaluate(
        "([key, text]) => localStorage.setItem(key, text)",
        [f"mexican-train:outbox:{pad.code}", json.dumps(letters)],
    )
    phone.goto(home)
    phone.get_by_role("link", name="Open the pad").click()
    expect(phone.get_by_role("alert")).to_contain_text("announced: Ana. This would change it to Caio.")
    assert row(pad, 1) == [40, 10, None]
    action(phone, "use-mine").click()
    expect(phone.locator(".winner-card")).to_contain_text("Caio wins!")
    expect(phone.locator(".winner-card")).to_contain_text("Before that: Ana.")


def test_a_second_phone_follows_the_pad_but_not_while_it_is_typed_on(phone, pad):
    heading = phone.locator(".round-picker h2")
    pad.fill([5, 6, 7])
    expect(heading).to_have_text("Round 2 of 4")
    box(phone, 0).press_sequentially("1")
    for index, seat in ((1, 1), (1, 2), (2, 0), (2, 1), (2, 2)):
        pad.write(index, seat, 9).raise_for_status()
    expect(phone.locator(".sheet tbody tr").last.locator("td")).to_have_text(["9"] * 3)
    phone.keyboard.type("2\n")
    until_saved(phone, pad, [12, 9, 9], round=1)
    action(phone, "next-round").click()
    expect(heading).to_have_text("Round 4 of 4")


def test_people_come_and_go(phone, pad):
    def choose(seat, what):
        action(phone, "players").click()
        phone.locator(f'[data-player="{seat}"] [data-action="{what}"]').click()

    pad.fill([0, 10, 21])
    expect(phone.locator(".round-picker")).to_contain_text("Round 2")
    action(phone, "players").click()
    phone.get_by_label("Add a player, from round 2").fill("Duda")
    action(phone, "add-player").click()
    action(phone, "skip").click()
    action(phone, "next-round").click()
    expect(phone.locator(".pad-round")).to_contain_text("Engine: 10-10")
    choose(0, "leave")
    choose(2, "sit-out")
    box(phone, 1).click()
    phone.keyboard.type("0\n9\n")
    cells = phone.locator(".sheet tbody td")
    expect(cells).to_have_text(["0", "10", "21", "(10)", "skipped", "(5)", "0", "(5)", "9"])

    action(phone, "end").click()
    action(phone, "confirm").click()
    expect(phone.locator(".winner-card")).to_contain_text("Ana wins!")
    expect(phone.locator(".winner-card")).to_contain_text("points given for 1 missed round")
    phone.get_by_label("gets no place").click()
    expect(phone.locator(".winner-card")).to_contain_text("Bia wins!")
    phone.emulate_media(media="print")
    expect(phone.get_by_text("Brackets mark a missed round")).to_contain_text(
        "Rounds missed by Duda: 1.", use_inner_text=True
    )
    expect(cells.nth(3)).to_have_text("(–)")


def test_a_correction_keeps_its_round_and_is_never_dropped_and_a_latecomer_joins_the_game(phone, pad):
    heading = phone.locator(".round-picker h2")
    pad.fill([9, 6, 0], [1, 2, 0])
    expect(heading).to_have_text("Round 3 of 4")
    phone.locator(".sheet tbody td button").first.click()
    expect(box(phone, 0)).to_be_focused()
    pad.write(2, 1, 4).raise_for_status()
    pad.write(0, 0, 30).raise_for_status()
    expect(box(phone, 0)).to_have_value("30")
    phone.keyboard.type("9\n")
    expect(phone.get_by_role("alert")).to_contain_text("The pad has: 30. You have: 9.")
    action(phone, "use-mine").click()
    until_saved(phone, pad, [9, 6, 0])
    expect(heading).to_have_text("Round 1 of 4")

    action(phone, "players").click()
    phone.get_by_label("Add a player, from round 3").fill("Duda")
    action(phone, "add-player").click()
    until_saved(phone, pad, [None, 4, None, None], round=2)
    action(phone, "players").click()
    action(phone, "remove-player").click()
    until_saved(phone, pad, [None, 4, None], round=2)

    phone.get_by_role("button", name="On to round 3").click()
    box(phone, 1).click()
    pad.write(3, 0, 8).raise_for_status()
    expect(phone.locator(".sheet tbody tr")).to_have_count(4)
    phone.keyboard.type("5\n")
    until_saved(phone, pad, [None, 5, None], round=2)


def test_a_watcher_follows_the_game_after_a_count_and_the_keeper_sees_it_wherever_they_look(
    device, phone, pad
):
    watcher = device(f"/pad/{pad.code}")
    phone.set_viewport_size({"width": 390, "height": 500})
    action(watcher, "count").nth(1).click()
    expect(watcher.locator("dialog")).to_contain_text("Round 1: no score yet")
    watcher.get_by_label("Or type a total").fill("1,5")
    action(watcher, "send-offer").click()
    expect(action(watcher, "reading")).to_have_text(["15", "1+5 = 6"])
    action(watcher, "reading").first.click()
    expect(action(phone, "accept-offer")).to_be_in_viewport(ratio=1)
    pad.fill([0, 15, 7])
    expect(watcher.locator(".round-picker h2")).to_have_text("Round 2 of 4")
    watcher.get_by_label("Previous round").click()
    action(watcher, "count").nth(1).click()
    expect(watcher.locator("dialog")).to_contain_text("Round 1: this replaces 15")
    tap_tiles(watcher, "9-3")
    action(watcher, "save-tiles").click()
    expect(watcher.locator(".round-picker h2")).to_have_text("Round 2 of 4")
