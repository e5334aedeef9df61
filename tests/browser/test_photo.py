"""Counting tiles from a photograph, on the pad and in the helper."""

from PIL import ExifTags, Image
from playwright.sync_api import expect

from tests.browser.playing import action
from tests.browser.scorekeeping import box, new_pad, tap_tiles
from tests.server.serving import Scorekeeper
from tests.support.photos import photograph, scene
from tests.support.photos import saved as as_file
from tests.support.positions import NAMES
from tests.support.process import wait_for


def take(page, button, content):
    with page.expect_file_chooser() as chooser:
        button.click()
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files({"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": content})


def camera(page, seat):
    return page.locator(f'[data-seat="{seat}"] [data-action="photo"]')


def seen(page, tile):
    return page.locator(f'[data-seen="{tile}"]')


def test_a_photograph_is_mended_by_taps_and_saved_only_when_confirmed(device, server):
    page = device("/pad")
    code = new_pad(page, NAMES[:3])

    def saved():
        return server.http.get(f"/api/pads/{code}").json()["entries"][0][1]

    take(page, camera(page, 1), b"no picture")
    expect(page.get_by_role("alert")).to_contain_text("not a JPEG")
    expect(action(page, "save-tiles")).to_be_disabled()
    take(page, action(page, "retake"), photograph())
    expect(action(page, "save-tiles")).to_have_text("Save 46 points")

    seen(page, "12-5").click()
    tap_tiles(page, "11-5")
    seen(page, "9-9").press("Enter")
    action(page, "tile-remove").click()
    page.locator(".photo svg[role=group]").click(position={"x": 8, "y": 8})
    tap_tiles(page, "2-2")
    expect(seen(page, "2-2")).to_be_visible()
    expect(page.locator("[data-seen]")).to_have_count(4)
    assert saved() is None
    action(page, "save-tiles").click()
    wait_for(saved)
    assert (saved()["score"], saved()["tiles"]) == (31, ["11-5", "7-0", "3-1", "2-2"])


def test_a_watcher_sends_counts_and_the_scorekeeper_decides(device):
    keeper = device("/pad")
    watcher = device(f"/pad/{new_pad(keeper, NAMES[:3])}")
    take(watcher, camera(watcher, 1), photograph([(0, 0)]))
    expect(watcher.locator(".photo-advice")).to_contain_text("1 tile is doubtful")
    seen(watcher, "0-0").click()
    action(watcher, "tile-right").click()
    expect(watcher.locator(".doubtful")).to_have_count(0)
    tap_tiles(watcher, "5-3")
    action(watcher, "save-tiles").click()
    expect(watcher.locator('[data-seat="1"]')).to_contain_text("8 sent in, not accepted yet")
    expect(box(keeper, 1)).to_have_value("")
    action(keeper, "accept-offer").click()
    expect(watcher.locator('[data-seat="1"] strong')).to_have_text("8")

    watcher.locator('[data-seat="2"] [data-action="count"]').click()
    watcher.get_by_label("Or type a total").fill("12+7")
    action(watcher, "send-offer").click()
    expect(keeper.locator(".offer")).to_contain_text("round 1: 19 points")
    action(keeper, "dismiss-offer").click()
    expect(watcher.get_by_text("not accepted yet")).to_have_count(0)
    expect(box(keeper, 2)).to_have_value("")


def test_a_photograph_fills_in_the_helpers_hand(device):
    page = device("/helper")
    take(page, action(page, "photo"), photograph([(12, 5), (5, 3), (8, 1)]))
    action(page, "use-tiles").click()
    expect(page.locator("[data-picked]")).to_have_count(3)
    expect(page.locator(".verdict")).to_contain_text("2 tiles")


def test_a_count_outlasts_a_stray_tap_and_a_reload_with_its_doubts_and_fits_a_short_screen(device, server):
    pad = Scorekeeper.new(server, set=9)
    page = device(f"/pad/{pad.code}#token={pad.token}", viewport={"width": 390, "height": 720})
    take(page, camera(page, 1), photograph())
    expect(page.locator(".photo-advice")).to_contain_text("shows 12, but the chosen set is double-9")
    for control in (page.locator('[data-key="9"]'), action(page, "save-tiles")):
        expect(control).to_be_in_viewport(ratio=1)
    page.wait_for_selector("dialog:not([data-settling])")
    page.touchscreen.tap(195, 5)
    page.reload()
    expect(page.locator("[data-seen]")).to_have_count(4)
    page.locator(".mark.doubtful").click()
    expect(page.locator('[data-key="9"]')).to_be_in_viewport(ratio=1)
    tap_tiles(page, "8-5")
    expect(page.locator(".photo-advice")).to_contain_text("Tap any tile that is wrong")
    action(page, "save-tiles").click()
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('photo'))") == []


def test_a_large_photograph_is_shrunk_upright_before_it_is_sent(device):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    content = as_file(scene().picture.resize((4800, 3600)), quality=100, exif=exif)
    page = device("/pad")
    new_pad(page, NAMES[:3])
    with page.expect_response("**/api/photo*") as answer:
        take(page, camera(page, 1), content)
    found = answer.value.json()
    assert (found["width"], found["height"], found["total"]) == (2250, 3000, 46)
