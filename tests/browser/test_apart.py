"""Playing from different places: knocking, coming late, leaving, talk, and being told of one's turn."""

import re

from playwright.sync_api import expect

from mexican_train import Rules
from tests.browser.playing import BLANK, action, hand
from tests.support import chromium
from tests.support.client import Player, bearer, refusal
from tests.support.positions import dealt, positions, seat_at
from tests.support.process import wait_for

HANDS = "12-5 5-3 3-1 9-9", "12-7 7-2 8-8 4-0 11-1", "12-6 6-1 2-2 9-0 10-3"
NO_SOCKETS = "window.WebSocket = class { constructor() { throw new Error('blocked'); } }"
LOOKING_ELSEWHERE = """
  document.hasFocus = () => false;
  window.notes = [];
  window.Notification = class {
    static permission = "default";
    static requestPermission = async () => (Notification.permission = "granted");
    constructor(title) { notes.push(Object.assign(this, { title, open: true })); }
    close() { this.open = false; }
  };
"""


def between_rounds(server, **settings):
    match = next(it for it in positions(3, 1, Rules.preset("classic", set=6)) if it.turn is None)
    return seat_at(server, match, **settings)


def test_a_latecomer_knocks_watches_takes_over_a_bot_and_leaves(device, server):
    ana, _, _ = between_rounds(server, bots={1: "easy"})
    host = device(ana)
    action(host, "menu").click()
    host.get_by_label("Newcomers must knock").click()
    ana.wait_until(lambda view: view["knock"])
    action(host, "close").click()

    late = device("/")
    late.get_by_label("Have a code?").fill(ana.code)
    action(late, "find").click()
    late.get_by_label("Your name").fill("Duda")
    for answer in ("refuse", "agree"):
        action(late, "knock").click()
        expect(late.get_by_text("You have knocked")).to_be_visible()
        assert "Ana" not in late.content()
        expect(host.get_by_text("Duda is knocking")).to_be_visible()
        action(host, answer).click()
        expect(
            late.get_by_text("You were not let in" if answer == "refuse" else "At the table")
        ).to_be_visible()

    action(late, "watch").click()
    action(late, "scores").click()
    with late.expect_download() as saved:
        late.locator("a[href*='scores.csv']").click()
    assert "Ana" in saved.value.path().read_text()
    late.reload()
    action(late, "take-over").click()
    expect(host.get_by_text("Duda asks to take over from the bot Bia")).to_be_visible()
    action(host, "agree").click()
    ana.wait_until(lambda view: not view["claims"])
    ana.do("deal", round=1)
    wait_for(lambda: hand(late))

    action(late, "menu").click()
    action(late, "players").click()
    action(late, "leave").click()
    action(late, "confirm").click()
    expect(action(late, "play-now")).to_be_visible()
    expect(host.locator(".notices")).to_contain_text("Duda has left the match")
    late.go_back()
    expect(action(late, "knock")).to_be_visible()


def test_the_host_changes_the_length_and_seats_a_latecomer_on_their_own_phone(device, server):
    ana, _, _ = between_rounds(server, bots={1: "easy"})
    page = device(ana)
    action(page, "length").click()
    page.locator("dialog .stepper button").last.click()
    ana.do("length", was=7, rounds=3)
    action(page, "confirm").click()
    expect(page.get_by_role("alert")).to_contain_text("has just been changed to 3")
    page.get_by_role("button", name="Change from 3 to 8").click()
    expect(page.locator(".round-facts")).to_contain_text("Round 1 of 8")

    action(page, "menu").click()
    action(page, "players").click()
    action(page, "seat-here").click()
    page.get_by_label("Name", exact=True).fill("Duda")
    page.keyboard.press("Enter")
    expect(page.locator(".seats")).to_contain_text("Duda")
    action(page, "close").click()
    action(page, "length").click()
    ana.do("deal", round=1)
    expect(page.get_by_role("alert")).to_contain_text("The next round was dealt while you were choosing")
    action(page, "close").click()
    expect(page.locator(".hand-over")).to_contain_text("Duda")
    assert hand(page) == []


def test_a_result_names_who_played_and_the_tv_keeps_it_until_the_rematch_is_dealt(device, server):
    ana, _, caio = between_rounds(server, bots={1: "easy"})
    duda = Player(server, ana.code, "d" * 32)
    ana.do(f"claims/{ana.do('take-over', seat_id=1, name='Duda', token=duda.token)['request']}", agree=True)
    ana.do("length", was=7, rounds=1)
    page, tv = device(duda), device(f"/t/{ana.code}/tv", chromium.TV)
    for screen in (page, tv):
        expect(screen.locator("[data-who-played]")).to_contain_text("Bia: round 1 · Duda: no finished round")
        expect(screen.get_by_text("Ana changed the match from 7 to 1 round")).to_be_visible()
    expect(page.locator(".leftovers .name")).to_have_count(3)
    expect(page.locator(".leftovers, .ranking, .winner-card").filter(has_text="Duda")).to_have_count(0)

    deleted = caio.do("rematch")["code"]
    expect(tv.locator(".tv-invitation")).to_contain_text(f"{deleted[:3]} {deleted[3:]}")
    server.http.delete(f"/api/owner/games/{deleted}", headers=bearer(server.owner)).raise_for_status()
    expect(tv.locator(".tv-invitation")).not_to_contain_text("Rematch")
    expect(tv.locator(".winner-card")).to_be_visible()

    ana.do("length", was=1, rounds=2)
    expect(page.locator(".game .notices")).to_contain_text("Ana lengthened the match to 2 rounds")
    expect(tv.locator(".round-facts")).to_contain_text("of 2")
    ana.do("end")
    expect(tv.locator(".round-facts")).to_have_text("Final standings")
    rematch = Player(server, ana.do("rematch")["code"], ana.token)
    rematch.do("start")
    expect(tv).to_have_url(re.compile(rematch.code))


def test_talk_is_text_in_the_readers_language_on_a_polling_tv_and_can_be_muted(device, server):
    ana, bia, caio = seat_at(server, dealt(*HANDS))
    ana.do("settings", knock=True)
    tv = device(BLANK, chromium.TV, locale="pt-BR")
    tv.add_init_script(NO_SOCKETS)
    tv.goto(chromium.address(server, f"/t/{ana.code}/tv"))
    action(tv, "knock").click()
    page = device(bia)
    action(page, "agree").click()
    expect(tv.locator(".tv")).to_be_visible()

    action(page, "talk").click()
    page.get_by_label("Your own words").fill("<img src=x> {name}")
    page.keyboard.press("Enter")
    expect(tv.locator("[data-said=text]")).to_have_text("Bia <img src=x> {name}")
    action(page, "say-good-luck").click()
    expect(tv.locator("[data-said=good-luck]")).to_have_text("Bia Boa sorte!")
    action(page, "talk").click()
    action(page, "nudge").click()
    expect(tv.locator("[data-said=nudge]")).to_have_text("Bia Ana, é a sua vez!")
    expect(page.get_by_text("Ana is not looking at the table")).to_be_visible()
    expect(action(page, "tell")).to_be_visible()

    page.locator("dialog summary").click()
    page.get_by_label("Mute Caio").click()
    caio.do("talk", text="muted")
    ana.do("talk", saying="sorry")
    expect(page.locator("dialog .said").last).to_have_text("Ana Sorry!")
    expect(page.get_by_text("muted", exact=True)).to_have_count(0)
    assert refusal(Player(server, ana.code).get("/record")) == (403, "knock_first")


def test_a_tab_that_nobody_looks_at_says_when_its_turn_comes(device, server):
    ana, bia = seat_at(server, dealt(*HANDS[:2]))
    page = device(bia, chromium.DESKTOP)
    action(page, "menu").click()
    expect(page.get_by_text("shows no notifications from this address")).to_be_visible()

    page.add_init_script(LOOKING_ELSEWHERE)
    page.goto(f"{server.url}/t/{bia.code}#token={bia.token}")
    action(page, "menu").click()
    assert page.evaluate("Notification.permission") == "default"
    page.get_by_label("when I am not looking").click()
    wait_for(lambda: page.evaluate("notes.length"))
    action(page, "close").click()
    icon, shown = page.locator("link[rel=icon]"), "notes.filter(note => note.open).map(note => note.title)"

    ana.do("settings", turn_seconds=300)
    ana.act(ana.view()["legal"][0], {"do": "end"}).raise_for_status()
    expect(page).to_have_title(re.compile("^● Your turn"))
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^9:\d\d$"))
    assert server.http.get(icon.get_attribute("href")).raise_for_status().url.path.endswith("/your-turn.svg")
    assert page.evaluate(shown) == ["Your turn"]
    bia.act(bia.view()["legal"][0], {"do": "end"}).raise_for_status()
    expect(icon).to_have_attribute("href", re.compile("/icon.svg$"))
    assert page.evaluate(shown) == []


def test_a_request_says_why_a_player_and_someone_they_let_in_are_not_enough(device, server):
    ana, _, _ = between_rounds(server, bots={1: "easy"})
    duda = Player(server, ana.code, "d" * 32)
    ana.do(f"claims/{ana.do('take-over', seat_id=1, name='Duda', token=duda.token)['request']}", agree=True)
    ana.do("deal", round=1)
    asker = Player(server, **Player(server, ana.code).do("claims", seat_id=2))
    for player in (ana, duda):
        player.do(f"claims/{asker.view()['claim']}", agree=True)
    expect(device(ana).locator("[data-request]")).to_contain_text("Ana and Duda agreed, but they count as")
