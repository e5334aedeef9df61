"""The score pad and the hand helper."""

import csv
import re

from playwright.sync_api import expect

from tests.browser.playing import action
from tests.browser.scorekeeping import count, new_pad, tap_tiles, write
from tests.support.positions import NAMES
from tests.support.process import wait_for


def test_thirteen_rounds_for_ten_with_two_phones_a_restart_and_a_correction(device, server):
    names = [*NAMES[:9], "=1+1"]
    first = device("/pad")
    code = new_pad(first, names)
    action(first, "share").click()
    watcher = device(first.get_by_label("Link", exact=True).input_value())
    first.get_by_label("Write scores too").check()
    second = device(first.get_by_label("Link", exact=True).input_value())
    action(first, "close").click()
    sheet = [[0 if seat == index % 10 else index + 3 * seat + 1 for seat in range(10)] for index in range(13)]

    for index, scores in enumerate(sheet):
        expect(first.locator(".pad-round")).to_contain_text(f"Engine: {12 - index}-{12 - index}")
        expect(first.locator(".pad-round")).to_contain_text("Deal 8 tiles")
        if index == 6:
            wait_for(lambda: len(server.http.get(f"/api/pads/{code}").json()["sheet"]) == 6)
            server.kill()
        for seat, score in enumerate(scores):
            page = (first, second)[seat % 2]
            if score == 0:
                page.locator(f'[data-seat="{seat}"] [data-action="out"]').click()
            else:
                write(page, seat, f"{score - 1}+1" if seat == 3 else str(score))
        if index == 6:
            expect(second.get_by_text("not sent yet")).to_have_count(5)
            server.start()
        if index < 12:
            for page in (first, second):
                action(page, "next-round").click()

    def totals():
        return [str(sum(column)) for column in zip(*sheet, strict=True)]

    foot = watcher.locator(".sheet tfoot tr").first.locator("td")
    expect(foot).to_have_text(totals())
    expect(watcher.locator(".winner-card")).to_contain_text("Ana wins!")
    expect(watcher.locator(".pad-rows input, .sheet button")).to_have_count(0)
    assert first.locator(".sheet-frame").evaluate("frame => frame.scrollWidth <= frame.clientWidth")

    first.get_by_role("button", name=re.compile("Ana, round 2$")).click()
    write(first, 0, "120")
    expect(watcher.locator(".corrections")).to_contain_text("Ana, round 2: from 2 to 120")
    expect(watcher.locator(".winner-card")).to_contain_text("Bia wins!")
    action(second, "undo").click()
    expect(foot).to_have_text(totals())

    with first.expect_download() as download:
        first.get_by_role("link", name="Spreadsheet").click()
    rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert rows[0][2:] == [*names[:9], "'=1+1"]
    assert rows[14][2:] == totals()
    assert len(re.findall(rb"/Type\s*/Page\b", first.pdf(format="Letter"))) == 1


def test_doubtful_scores_are_questioned_before_they_are_saved(device, server):
    page = device("/pad")
    code = new_pad(page, NAMES[:3])

    def saved():
        return [
            entry and entry["score"] for entry in server.http.get(f"/api/pads/{code}").json()["entries"][0]
        ]

    count(page, 0, "9-3 5-5")
    count(page, 1, "3-9 12-12")
    expect(page.get_by_role("alert")).to_contain_text("12-12 is this round's engine")
    expect(page.get_by_role("alert")).to_contain_text("9-3 is already counted for Ana")
    action(page, "reenter").click()
    write(page, 2, "2000")
    expect(page.get_by_role("alert")).to_contain_text("No hand could add up to 2000")
    assert saved() == [22, None, None]
    action(page, "insist").click()
    wait_for(lambda: saved() == [22, None, 2000])

    write(page, 1, "abc")
    expect(page.get_by_role("alert")).to_contain_text("Write a number or a sum")
    action(page, "reenter").click()
    write(page, 1, "22")
    expect(page.get_by_role("alert")).to_contain_text("more than the whole set")
    action(page, "insist").click()
    expect(page.get_by_text("If someone went out, tap their flag")).to_be_visible()

    action(page, "names").click()
    page.get_by_role("button", name="Bia", exact=True).click()
    page.get_by_label("Name", exact=True).fill("Beatriz")
    page.keyboard.press("Enter")
    action(page, "end").click()
    action(page, "confirm").click()
    expect(page.locator(".winner-card")).to_contain_text("Ana and Beatriz share the win!")


def test_a_flag_can_be_moved_and_a_skipped_score_is_pointed_out(device):
    page = device("/pad")
    new_pad(page, NAMES[:3])
    write(page, 0, "33")
    action(page, "out").nth(0).click()
    expect(page.locator(".corrections")).to_contain_text("from 33 to 0")
    action(page, "out").nth(1).click()
    page.get_by_role("button", name="It was Bia who went out").click()
    expect(page.locator(".sheet tbody td")).to_have_text(["33", "0", "–"])

    page.get_by_role("button", name="Next round").click()
    write(page, 0, "5")
    expect(page.locator(".callout")).to_have_text("Round 1 does not count yet: it has no score for Caio.")


def test_an_unsent_score_outlives_a_reload(device, server):
    page = device("/pad")
    code = new_pad(page, NAMES[:2])
    page.route("**/scores", lambda route: route.abort())
    write(page, 0, "12+7")
    expect(page.get_by_text("not sent yet")).to_be_visible()
    page.reload()
    expect(page.locator('[data-seat="0"] input')).to_have_value("12+7")
    page.unroute("**/scores")
    expect(page.locator('[data-seat="0"] input')).to_have_value("19")
    assert server.http.get(f"/api/pads/{code}").json()["entries"][0][0]["score"] == 19


def test_the_helper_follows_every_change_to_the_hand(device):
    page = device("/helper")
    verdict = page.locator(".verdict")
    tap_tiles(page, "12-5 5-5 5-3 5-9 4-0")
    expect(verdict).to_have_text("4 tiles, 49 pips")
    expect(page.locator(".solution [data-laid]")).to_have_count(4)
    expect(page.locator(".solution")).to_contain_text("Left over: 1 tile, 4 pips")
    page.get_by_label("Goes on in one line").check()
    expect(verdict).to_have_text("3 tiles, 41 pips")

    page.get_by_label("type tiles").fill("[3 0]")
    expect(verdict).to_have_text("5 tiles, 42 pips")
    action(page, "add").click()
    page.locator('[data-picked="4-0"]').click()
    expect(verdict).to_have_text("3 tiles, 41 pips")
    page.get_by_label("Tiles", exact=True).check()
    expect(verdict).to_have_text("4 tiles, 38 pips")

    for typed, named in (("5|12", "12-5 is there twice"), ("13/2", "no 13-2 in a double-12"), ("xyz", "xyz")):
        page.get_by_label("type tiles").fill(typed)
        expect(page.get_by_role("alert")).to_contain_text(named)


def test_the_helper_tells_a_rounds_start_from_its_middle_and_starts_afresh(device):
    page = device("/helper")
    hand = "12-5 5-5 9-5 5-1 3-2 9-9 9-7 11-7 11-0 4-1 8-4 10-8 12-3 6-2 12-12"
    typed = page.get_by_label("type tiles")
    typed.fill(hand.replace(" ", "\n").replace("-", "\t"))
    expect(page.locator(".verdict")).to_have_text("11 tiles, 145 pips")
    page.reload()
    expect(page.locator(".solution")).to_contain_text("lay 12-12 in the middle")
    page.get_by_label("Further on").check()
    expect(page.locator(".verdict")).to_have_text("15 tiles, 197 pips")

    typed.press("Enter")
    expect(page.locator("[data-picked]")).to_have_count(15)
    typed.fill("x")
    tap_tiles(page, "7")
    expect(page.get_by_role("alert")).to_be_visible()
    action(page, "clear").click()
    expect(typed).to_have_value("")
    expect(page.locator("[data-picked], [role=alert], .solution, .key[aria-pressed=true]")).to_have_count(0)
    page.get_by_label("Double-6", exact=True).check()
    expect(page.locator("[data-key]")).to_have_count(7)


def test_a_comma_may_be_part_of_a_name_and_a_pasted_list_is_spread_out(device):
    page = device("/pad")
    first, second = (page.get_by_label(f"Player {number}", exact=True) for number in (1, 2))
    first.fill("Ana, Smith, Jr., Bia")
    expect(page.get_by_text("3 players.")).to_be_visible()
    first.fill("Smith, Jr.")
    second.evaluate("""box => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", "1. Lee, Ann\\r\\n2. Bia, Caio\\r\\n");
        box.dispatchEvent(new ClipboardEvent("paste", {clipboardData, cancelable: true}));
    }""")
    page.reload()
    page.get_by_role("button", name="“Bia, Caio” is 2 players").click()
    action(page, "submit").click()
    expect(page.locator(".pad-rows bdi")).to_have_text(["Smith, Jr.", "Lee, Ann", "Bia", "Caio"])
