"""Who sees which hand and who gets which seat, on two or three phones at once."""

from playwright.sync_api import expect

from tests.browser.playing import action, hand
from tests.support import chromium
from tests.support.client import Player, bearer
from tests.support.positions import dealt, seat_at
from tests.support.process import wait_for

HANDS = "12-5 5-3 3-1 9-9", "12-7 7-2 8-8 4-0 11-1", "12-6 6-1 2-2 9-0 10-3"
WATCH_FOR_TILES = """() => {
  window.tilesSeen = false;
  new MutationObserver(() => (tilesSeen ||= Boolean(document.querySelector("[data-hand-tile]"))))
    .observe(document.body, { subtree: true, childList: true });
}"""


def shared_phone(device, first, *others):
    page = device(first)
    for player in others:
        page.goto(chromium.seat_link(player))
    expect(page.get_by_text("Pass the device to Ana")).to_be_visible()
    return page


def shows_hand(page, seat):
    wait_for(lambda: sorted(hand(page)) == sorted(HANDS[seat].split()))


def test_no_take_back_and_no_moved_seat_uncovers_a_hand_on_a_shared_phone(device, server):
    ana, bia = seat_at(server, dealt(*HANDS[:2]))
    page = shared_phone(device, ana, bia)
    assert hand(page) == []
    anas_place = action(page, "show-hand").bounding_box()

    def from_another_phone():
        ana.do("take-back", id="back", version=ana.view()["version"])

    for take_back in (action(page, "take-back").click, from_another_phone):
        action(page, "show-hand").click()
        shows_hand(page, 0)
        ana.act(ana.view()["legal"][0], {"do": "end"}).raise_for_status()
        expect(page.get_by_text("Pass the device to Bia")).to_be_visible()
        assert action(page, "show-hand").bounding_box()["x"] >= anas_place["x"] + anas_place["width"]
        page.evaluate(WATCH_FOR_TILES)
        take_back()
        expect(page.get_by_text("Pass the device to Ana")).to_be_visible()
        assert not page.evaluate("tilesSeen")

    server.http.post(f"/api/owner/tables/{ana.code}/token", json={"seat_id": 0}, headers=bearer(server.owner))
    expect(action(page, "show-hand")).to_have_text(["I am Bia: show my hand"])
    assert not page.evaluate("tilesSeen")
    page.reload()
    action(page, "show-hand").click()
    shows_hand(page, 1)


def test_a_shared_phone_gives_each_their_link_and_asks_for_nobody_who_is_not_there(device, server):
    ana, bia, caio = seat_at(server, dealt(*HANDS))
    page = shared_phone(device, ana, bia, caio)
    action(page, "show-hand").click()
    shows_hand(page, 0)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("[data-hand-tile]")).to_have_count(0)

    action(page, "menu").click()
    action(page, "move").click()
    expect(page.locator(".qr")).to_have_count(0)
    page.get_by_role("button", name="I am Ana: show my link").click()
    shows_hand(device(page.locator(".qr").get_attribute("data-url")), 0)
    expect(page.locator(".hand-over")).to_contain_text("Ana is playing on another device")
    expect(page.get_by_text("Pass the device")).to_have_count(0)
    action(page, "take-off").click()
    action(page, "close").click()
    caio.do("stand-in", seat_id=2)
    expect(action(page, "show-hand")).to_have_text(["I am Bia: show my hand"])

    for seat in (2, 1):
        path = f"/api/owner/tables/{ana.code}/token"
        server.http.post(path, json={"seat_id": seat}, headers=bearer(server.owner)).raise_for_status()
    moved = [f"The server's owner moved {name}'s seat to another device." for name in ("Bia", "Caio")]
    expect(page.locator("main .callout")).to_contain_text(moved)
    expect(page.locator("main .callout")).to_have_count(2)


def test_requests_are_numbered_answered_one_by_one_and_can_be_cancelled(device, server):
    ana, bia = seat_at(server, dealt(*HANDS[:2]))
    seated, lost = device(ana), device(bia)
    wrong, right = (device(f"/t/{ana.code}") for _ in range(2))
    for page in (wrong, right):
        page.get_by_role("button", name="I am Bia").click()
        expect(page.get_by_text("Bia's seat is open on another device")).to_be_visible()
    expect(seated.locator("[data-request]")).to_have_count(2)
    expect(action(seated, "agree")).to_have_count(0)
    expect(action(lost, "agree")).to_have_count(2)

    action(wrong, "cancel-request").click()
    expect(seated.locator("[data-request]")).to_have_count(1)
    wrong.get_by_role("button", name="I am Bia").click()
    lost.close()
    expect(action(seated, "agree")).to_have_count(2)
    number = right.locator("[data-request] strong").inner_text()
    action(seated.locator("[data-request]", has_text=number), "agree").click()
    expect(right.get_by_text("the seat passes at the next deal")).to_be_visible()
    expect(seated.get_by_text("Bia gets the seat at the next deal")).to_be_visible()
    assert hand(right) == []
    bia.do(f"claims/{number.split()[1].rstrip('.')}", agree=True)
    shows_hand(right, 1)
    expect(wrong.get_by_text("the request was refused")).to_be_visible()


def test_a_device_outside_a_knocking_table_is_told_who_moved_its_seat_and_takes_it_back(device, server):
    ana, bia, caio = seat_at(server, dealt(*HANDS))
    asker = Player(server, **Player(server, ana.code).do("claims", seat_id=1))
    for player in (ana, caio):
        player.do(f"claims/{asker.view()['claim']}", agree=True)
    ana.do("settings", knock=True)
    page = device(chromium.seat_link(bia))
    expect(page.locator("[data-lost-seat]")).to_contain_text("allowed by Ana and Caio")
    action(page, "reclaim").click()
    shows_hand(page, 1)


def test_a_seat_taken_off_a_shared_phone_does_not_come_back_with_the_rematch(device, server):
    ana, bia = seat_at(server, dealt(*HANDS[:2]))
    page = shared_phone(device, ana, bia)
    ana.do("end")
    action(page, "rematch").click()
    action(page, "start").click()
    code = ana.view()["rematch"]
    device(Player(server, code, bia.token))
    action(page, "menu").click()
    page.get_by_role("button", name="Use another device").click()
    page.get_by_role("button", name="I am Bia: show my link").click()
    action(page, "take-off").click()
    page.goto(chromium.address(server, f"/t/{ana.code}"))
    page.get_by_role("button", name="Join the rematch").click()
    expect(action(page, "show-hand")).to_have_text(["I am Ana: show my hand"])
    assert bia.token not in page.evaluate("localStorage['mexican-train:games']")


def test_a_request_shows_in_a_scrolled_lobby_on_the_owners_list_and_at_the_result(device, server):
    ana = Player.host(server)
    ana.joined_by("Bia")
    page, owner = device(ana), device(f"/#owner={server.owner}")
    page.evaluate("scrollTo(0, 10000)")
    asker = Player(server, **Player(server, ana.code).do("claims", seat_id=1))
    expect(action(page, "agree")).to_be_in_viewport()
    ana.do("start")
    ana.do("end")
    expect(page.get_by_role("button", name="Rematch")).to_be_visible()
    expect(action(page, "agree")).to_be_visible()
    action(owner, "agree").click()
    asker.wait_until(lambda view: view["seat"] == 1)


def test_a_join_whose_answer_is_lost_still_seats_the_player_once(device, server):
    ana = Player.host(server)
    page = device(f"/t/{ana.code}")

    def lose_the_answer(route):
        server.http.post(f"/api/tables/{ana.code}/join", content=route.request.post_data).raise_for_status()
        route.abort()

    page.route("**/join", lose_the_answer)
    page.get_by_label("Your name").fill("Cy")
    action(page, "join").click()
    expect(page.locator(".seats li", has_text="Cy")).to_contain_text("you")
    assert [seat["name"] for seat in ana.view()["seats"]] == ["Ana", "Cy"]


def test_a_double_tap_on_remove_removes_nobody_and_one_bot_at_most(device, server):
    ana = Player.host(server, bots=["easy", "easy"])
    for name in ("Bia", "Caio"):
        ana.joined_by(name)
    page = device(ana)
    for name, left in (("Tito", ["Ana", "Lola", "Bia", "Caio"]), ("Bia", ["Ana", "Lola", "Bia", "Caio"])):
        remove = page.get_by_role("button", name=f"Remove {name}")
        remove.click(trial=True)
        box = remove.bounding_box()
        for _ in range(2):
            page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
        expect(page.locator(".seats bdi")).to_have_text(left)
    action(page, "confirm").click()
    expect(page.locator(".seats bdi")).to_have_text(["Ana", "Lola", "Caio"])


def test_someones_own_bot_is_shown_as_one_and_its_stand_in_is_announced(device, server):
    ana = Player.host(server)
    page = device(ana)
    joined = server.http.post(f"/api/tables/{ana.code}/join", json={"name": "Robbie", "program": True})
    expect(page.locator(".seat-label", has_text="Robbie")).to_contain_text("someone's own bot")
    expect(page.locator(".seat-label", has_text="someone's own bot")).to_have_count(1)

    ana.do("start")
    Player(server, ana.code, joined.json()["token"]).do("stand-in", seat_id=1)
    expect(page.locator(".notices")).to_contain_text("A stand-in bot now plays for Robbie.")
