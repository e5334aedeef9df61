"""Whole matches and whole evenings, by clicking."""

from playwright.sync_api import expect

from mexican_train import load
from tests.browser.cable import Cable
from tests.browser.playing import BLANK, action, draft, hand, take_a_step, tile
from tests.support import chromium
from tests.support.client import Player
from tests.support.positions import dealt, seat_at
from tests.support.process import wait_for

HANDS = "12-5 5-3 3-1 9-9", "12-7 7-2 8-8 4-0 6-1"


def make_table(page, name, rounds=13, hand_size=15):
    page.get_by_role("link", name="Play with people").click()
    page.get_by_label("Your name").fill(name)
    page.get_by_text("More house rules").click()
    for what, number in (("Rounds", rounds), ("Tiles dealt to each", hand_size)):
        page.get_by_role("combobox", name=what).select_option(str(number))
    page.get_by_label("The round's double is laid before the deal").check()
    page.get_by_text("Pace and hints").click()
    page.get_by_label("Instant").check()
    action(page, "submit").click()
    return page.get_by_label("Link", exact=True).input_value()


def test_four_browsers_join_by_link_and_play_to_the_final_standings(device, tmp_path):
    host = device(kind=chromium.DESKTOP)
    assert not host.evaluate("isSecureContext")
    link = make_table(host, "Ana", rounds=2, hand_size=4)
    pages = [host]
    for name, locale in (("Vovó", "pt-BR"), ("<b>Abuelo</b>", "es-MX"), ("明", "en-GB")):
        page = device(link, locale=locale)
        page.locator("input[required]").fill(name)
        action(page, "join").click()
        expect(host.locator(".seats")).to_contain_text(name)
        pages.append(page)
    action(host, "start").click()

    def finished():
        for page in pages:
            while take_a_step(page):
                pass
        return all(page.locator(".winner-card").count() for page in pages)

    wait_for(finished, 240)
    action(host, "unfold-keep").click()
    with host.expect_download() as download:
        host.get_by_role("link", name="Download the record").click()
    download.value.save_as(tmp_path / "match.json")
    match = load(tmp_path / "match.json")
    assert match.finished
    assert match.players == ("Ana", "Vovó", "<b>Abuelo</b>", "明")
    for page in pages:
        action(page, "unfold-scores").click()
        assert page.locator(".ranking strong").all_inner_texts() == [
            str(total) for total in sorted(match.totals)
        ]
        expect(page.locator(".winner-card")).to_contain_text(match.players[match.winners[0]])

    action(pages[1], "rematch").click()
    expect(action(host, "rematch")).to_have_text("Join the rematch")
    action(host, "rematch").click()
    expect(host.locator(".seats li")).to_have_count(4)
    assert host.url == pages[1].url != link


def test_one_tap_starts_a_game_that_the_home_page_then_lists(device):
    page = device()
    action(page, "play-now").click()
    expect(page.locator("[data-plate]")).to_have_count(5)
    tiles = hand(page)
    assert len(tiles) >= 14
    page.goto(page.url.split("/t/")[0])
    page.get_by_role("link", name="Round 1 of 13").click()
    wait_for(lambda: hand(page) == tiles)


def test_a_reload_a_cut_line_and_a_restart_each_come_back_to_the_same_hand(device, server):
    ana, bia = seat_at(server, dealt(*HANDS))
    with Cable(server.port) as cable:
        page = device(chromium.seat_link(bia).replace(f":{server.port}", f":{cable.port}"))
        draft(page, 1, "12-7", "7-2")
        tiles = hand(page)

        page.reload()
        expect(page.locator(".hand-tile.drafted")).to_have_count(2)
        assert hand(page) == tiles
        assert "token" not in page.url

        cable.cut()
        expect(page.get_by_text("No connection")).to_be_visible()
        ana.act(ana.view()["legal"][0], {"do": "end"}).raise_for_status()
        cable.plugged_in = True
        expect(page.locator("h1")).to_have_text("Your turn")
        assert hand(page) == tiles

    page = device(bia)
    server.kill()
    expect(page.get_by_text("No connection")).to_be_visible()
    server.start()
    expect(page.get_by_text("No connection")).to_be_hidden()
    assert sorted(hand(page)) == sorted(tiles)
    draft(page, 1, "12-7")
    action(page, "lay-opening").click()
    expect(tile(page, "12-7")).to_have_count(0)


def test_a_connection_that_dies_silently_is_noticed_and_replaced(device, server):
    ana, bia = seat_at(server, dealt(*HANDS))
    with Cable(server.port) as cable:
        page = device(chromium.seat_link(bia).replace(f":{server.port}", f":{cable.port}"))
        expect(page.locator("h1")).to_have_text("Ana's turn")
        cable.go_silent()
        ana.act(ana.view()["legal"][0], {"do": "end"}).raise_for_status()
        expect(page.locator("h1")).to_have_text("Your turn")


def test_a_page_reloads_itself_when_the_server_has_newer_scripts(device, server):
    page, loads = device(BLANK), []
    page.on("load", loads.append)

    def pretend_an_upgrade_once(socket):
        upstream = socket.connect_to_server()
        upstream.on_message(
            lambda text: socket.send(text if len(loads) > 1 else text.replace('"build":"', '"build":"new'))
        )

    page.route_web_socket("**/live", pretend_an_upgrade_once)
    page.goto(chromium.seat_link(seat_at(server, dealt(*HANDS))[0]))
    wait_for(lambda: page.wait_for_timeout(20) or len(loads) > 1)
    expect(tile(page, "12-5")).to_be_visible()


def test_people_seat_a_stand_in_and_the_player_takes_the_seat_back_on_return(device, server):
    ana, bia = seat_at(server, dealt(*HANDS))
    page = device(ana)
    action(page, "menu").click()
    action(page, "players").click()
    page.locator(".seats li", has_text="Bia").get_by_role("button", name="Let a bot play").click()
    expect(page.locator(".notices")).to_contain_text("A bot now plays for Bia, as Ana asked")
    device(bia)
    expect(page.locator(".notices")).to_contain_text("Bia is back")


def test_people_at_one_device_see_only_their_own_hands(device, server):
    ana, bia = seat_at(server, dealt(*HANDS))
    page = device(ana)
    page.goto(chromium.seat_link(bia))
    expect(page.get_by_text("Pass the device to Ana")).to_be_visible()
    assert hand(page) == []

    action(page, "show-hand").click()
    wait_for(lambda: sorted(hand(page)) == sorted(HANDS[0].split()))
    draft(page, 0, "12-5")
    action(page, "lay-opening").click()
    expect(page.get_by_text("Pass the device to Bia")).to_be_visible()
    assert hand(page) == []

    action(page, "show-hand").click()
    wait_for(lambda: sorted(hand(page)) == sorted(HANDS[1].split()))


def test_the_host_arranges_the_lobby(device, server):
    ana = Player.host(server, seats=3)
    page = device(ana)
    guest = device(ana.joined_by("Bia"))
    action(page, "add-here").click()
    page.get_by_label("Name", exact=True).fill("bia")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("There is already a bia")
    action(page, "close").click()

    page.get_by_label("level 5 of 5").check()
    action(page, "add-bot").click()
    page.get_by_role("button", name="Move Tito up").click()
    expect(guest.locator(".seats bdi")).to_have_text(["Ana", "Tito", "Bia"])
    action(page, "advice").click()
    expect(guest.get_by_text("If you cannot play, you draw one tile")).to_be_visible()
    page.get_by_role("button", name="Remove Bia").click()
    action(page, "confirm").click()
    expect(guest.get_by_text("This device has no seat here")).to_be_visible()
    view = ana.view()
    assert [seat["bot"] for seat in view["seats"]] == [None, "hard"]
    assert view["rules"]["engine"] == "set-aside"


def test_a_watcher_with_the_code_sees_no_hand_and_can_ask_for_a_seat_back(device, server):
    ana, bia = seat_at(server, dealt(*HANDS))
    seated, lost, new = device(ana), device(bia), device()
    new.get_by_label("Have a code?").fill(f" {ana.code[:3]} - {ana.code[3:]} ")
    action(new, "find").click()
    action(new, "watch").click()
    expect(new.locator("[data-end]")).to_have_count(3)
    assert hand(new) == []

    action(new, "menu").click()
    new.get_by_role("button", name="Take a seat").click()
    new.get_by_role("button", name="I am Bia").click()
    action(lost, "agree").click()
    wait_for(lambda: sorted(hand(new)) == sorted(HANDS[1].split()))
    expect(seated.locator(".notices")).to_contain_text("Bia's seat moved to another device, allowed by Bia")
    expect(lost.get_by_text("This device has no seat here")).to_be_visible()


def test_the_owner_hands_a_seat_back_and_deletes_a_game(device, server):
    ana, _ = seat_at(server, dealt(*HANDS))
    assert device().locator(".saved-game").count() == 0
    owner = device(f"/#owner={server.owner}")
    spoken = f"{ana.code[:3]} {ana.code[3:]}"
    owner.get_by_role("button", name=f"Hand back a place in {spoken}").click()
    owner.get_by_role("button", name="Ana").click()
    assert ana.get().status_code == 200
    action(owner, "confirm").click()
    expect(owner.locator(".qr")).to_be_visible()
    owner.get_by_role("button", name="Ana").click()
    phone = device(owner.locator(".qr").get_attribute("data-url"))
    wait_for(lambda: sorted(hand(phone)) == sorted(HANDS[0].split()))

    action(owner, "close").click()
    owner.get_by_role("button", name=f"Delete {spoken}").click()
    action(owner, "confirm").click()
    expect(phone.get_by_role("alert")).to_contain_text("This game has been deleted")


def test_a_round_ends_with_the_leftovers_and_any_player_deals_the_next(device, server):
    ana, bia = seat_at(server, dealt("12-5", "9-8 4-0"))
    first, second = device(ana), device(bia)
    draft(first, 0, "12-5")
    action(first, "lay-opening").click()
    expect(second.locator(".leftovers tbody tr")).to_have_text(["1Anawent out00", "2Bia9840+2121"])
    expect(second.locator("main").locator("table, .ranking, .chart")).to_have_count(1)
    action(second, "deal").click()
    expect(first.locator(".round-facts")).to_contain_text("Round 2 of 13")

    action(first, "menu").click()
    action(first, "end").click()
    action(first, "confirm").click()
    expect(second.locator(".winner-card")).to_contain_text("Ana wins!")
