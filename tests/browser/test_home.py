"""The home page: its lists, its code box, and what a browser forgets."""

import re

from playwright.sync_api import expect

from tests.browser.playing import action, hand
from tests.support import chromium
from tests.support.client import NO_EARLY_END, Player, bearer
from tests.support.process import wait_for


def test_the_code_box_takes_whatever_was_pasted(device, server):
    page = device()
    ana = Player.host(server, bots=["easy"], rules=NO_EARLY_END, start=True, pace="slow")
    page.get_by_label("Have a code?").fill("123")
    action(page, "find").click()
    expect(page.get_by_role("alert")).to_contain_text("A code has six digits")
    page.get_by_label("Have a code?").fill(f"Your seat: {chromium.seat_link(ana)}")
    action(page, "find").click()
    wait_for(lambda: hand(page))
    assert "token" not in page.url


def test_home_follows_a_match_to_its_end_its_rematch_and_its_deletion(device, server):
    ana = Player.host(server, bots=["easy"], rules=NO_EARLY_END, start=True, pace="slow")
    page = device(ana)
    down = {"now": True}
    page.route("**/device/games", lambda route: route.abort() if down["now"] else route.continue_())
    page.goto(chromium.address(server))
    expect(page.get_by_role("alert")).to_contain_text("The list of games could not be loaded")
    down["now"] = False
    expect(page.get_by_role("link", name="Round 1 of 13")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)

    ana.do("end")
    ana.do("rematch")
    expect(page.get_by_role("link", name="Finished")).to_be_visible()
    server.http.delete(f"/api/owner/games/{ana.code}", headers=bearer(server.owner))
    expect(page.get_by_text("has been deleted")).to_be_visible()
    action(page, "forget").click()
    page.get_by_role("link", name="Rematch · Not started").click()
    expect(page.locator(".seats li", has_text="Ana")).to_contain_text("you")
    page.goto(chromium.address(server, f"/t/{ana.code}"))
    expect(page.get_by_role("alert")).to_have_text("This game has been deleted.")


def test_seats_pads_and_the_owners_link_outlive_the_browsers_storage(device, server):
    ana = Player.host(server)
    pad = server.http.post("/api/pads", json={"names": ["Vovó", "Tio"]}).json()
    page = device(f"/pad/{pad['code']}#token={pad['token']}&owner={server.owner}")
    page.goto(chromium.seat_link(ana))
    wait_for(lambda: any(ana.token in cookie["value"] for cookie in page.context.cookies()))
    (cookie,) = page.context.cookies()
    assert (cookie["path"], page.evaluate("document.cookie")) == ("/api/device", "")

    # A home-screen app starts as a wiped browser does: with the cookies alone.
    app = device(f"/t/{ana.code}", storage_state={"cookies": [cookie], "origins": []})
    expect(action(app, "add-bot")).to_be_visible()
    app.get_by_role("link", name="Home").click()
    expect(app.get_by_text("Your server")).to_be_visible()
    app.get_by_role("link", name="Vovó and Tio").first.click()
    expect(app.locator("[data-seat] input").first).to_be_editable()


def test_home_leads_with_three_choices_and_a_solo_table_asks_nothing_about_others(device):
    page = device(kind={**chromium.PHONE, "viewport": {"width": 390, "height": 664}})
    choices = page.locator(".home-choices .big-link")
    expect(choices.locator("strong")).to_have_text(["Play now", "Play with people", "Keep score"])
    expect(choices.last).to_be_in_viewport(ratio=1)
    action(page, "play-now").click()
    action(page, "menu").click()
    expect(page.get_by_label("Allow the coach")).to_be_visible()
    expect(page.get_by_role("dialog")).not_to_contain_text(re.compile("knock|notif", re.IGNORECASE))
    expect(page.locator("[name=turn-seconds]")).to_have_count(0)
    page.go_back()
    expect(page.get_by_role("link", name="Round 1 of 13")).to_contain_text("You, ")
    expect(choices.last).to_be_in_viewport(ratio=1)
