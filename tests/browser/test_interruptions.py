"""What comes between a scorekeeper and a saved score: a doubt, the match's end, a new passphrase."""

from playwright.sync_api import expect

from tests.browser.playing import action
from tests.browser.scorekeeping import box, count, tap_tiles, write
from tests.server.serving import Scorekeeper
from tests.support import chromium
from tests.support.process import ServerProcess, wait_for


def test_a_doubted_count_is_named_as_missing_and_mended_without_counting_again(server, device):
    pad = Scorekeeper.new(server, rounds=4)
    phone = device(f"/pad/{pad.code}#token={pad.token}")
    name, *others = pad.view()["names"]
    count(phone, 0, "12-12 9-3 5-5")
    for seat in range(len(others)):
        write(phone, seat + 1, "7")
    action(phone, "next-round").click()
    write(phone, 0, "8")
    expect(
        phone.get_by_text(f"Round 1 does not count yet: it has no score for {name}.").first
    ).to_be_visible()

    action(phone, "recount").click()
    phone.get_by_role("button", name="Remove double 12").click()
    tap_tiles(phone, "12-11")
    action(phone, "save-tiles").click()
    assert wait_for(lambda: pad.view()["entries"][0][0])["score"] == 45
    expect(phone.locator(".pad-question")).to_have_count(0)


def test_a_watcher_is_not_sent_to_buttons_that_a_finished_pad_lacks(server, device):
    pad = Scorekeeper.new(server, rounds=1)
    phone, watcher = device(f"/pad/{pad.code}#token={pad.token}"), device(f"/pad/{pad.code}")
    expect(watcher.get_by_text("Use the buttons by your name")).to_be_visible()
    for seat in range(len(pad.view()["names"])):
        write(phone, seat, f"{seat + 5}")
    expect(watcher.locator(".winner-card")).to_be_visible()
    expect(watcher.get_by_text("Use the buttons by your name")).to_have_count(0)


def test_an_open_page_asks_for_a_new_passphrase_and_then_sends_what_waited(tmp_path, device):
    with ServerProcess(tmp_path / "data") as public:
        pad = Scorekeeper.new(public)
        phone = device(chromium.address(public, f"/pad/{pad.code}#token={pad.token}"))
        expect(box(phone, 0)).to_be_visible()
    write(phone, 0, "30")

    private = ServerProcess(public.data, "--passphrase", "blue horse tiles")
    private.port = public.port
    with private:
        phone.get_by_label("Passphrase").fill("blue horse tiles")
        phone.keyboard.press("Enter")
        expect(phone.locator("table")).to_contain_text("30")
