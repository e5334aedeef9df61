"""Home's lists, and a season from its first pad on."""

from datetime import date

from playwright.sync_api import expect

from tests.browser.playing import action
from tests.browser.test_pad_fit import NAMES, SPILLING, check
from tests.support import chromium
from tests.support.client import Player, bearer
from tests.support.pads import as_seen
from tests.support.seasons import xlsx


def finished_pad(server, scores):
    pad = server.http.post("/api/pads", json={"names": [*scores], "rules": {"rounds": 1}}).json()
    for seat, score in enumerate(scores.values()):
        write(server, pad, seat, score)
    return pad


def write(server, pad, seat, score):
    body = {"id": f"{seat} {score}", "round": 0, "seat": seat, "score": score, "confirmed": True}
    body = as_seen(server.http.get(f"/api/pads/{pad['code']}").json(), "scores", body)
    server.http.post(
        f"/api/pads/{pad['code']}/scores", json=body, headers=bearer(pad["token"])
    ).raise_for_status()


def link_to(server, pad):
    return chromium.address(server, f"/pad/{pad['code']}#token={pad['token']}")


def test_home_puts_your_turn_first_and_shows_results(device, server):
    ana = Player.host(server, bots=["easy"], start=True, pace="instant")
    page = device(ana)
    for score in (9, 10, 11):
        page.goto(link_to(server, server.http.post("/api/pads", json={"names": ["A", f"B{score}"]}).json()))
        page.wait_for_selector(".pad-round")
    page.goto(link_to(server, finished_pad(server, {"Ana": 100, "Bia": 9, "<b>Caio</b>": 85})))
    page.get_by_role("link", name="Home").click()
    expect(page.locator("main a:not(.home-choices a)").first).to_contain_text("Your turn")
    expect(page.locator(".waits-for-you")).to_have_count(1)
    expect(page.locator(".result")).to_have_text("1. Bia 9 · 2. <b>Caio</b> 85 · 3. Ana 100")
    ana.do("end")
    expect(page.locator(".waits-for-you")).to_have_count(0)


def test_a_season_is_started_filled_merged_corrected_and_read_on_another_phone(device, server):
    first, second, third = (finished_pad(server, {name: 0, "Ana": 30}) for name in ("Zé", "José", "JOSE"))
    page = device(link_to(server, second))
    page.wait_for_selector(".winner-card")
    page.goto(link_to(server, first))
    action(page, "add-to-season").click()
    page.get_by_label("Name of a new season").fill("<i>2027</i>")
    action(page, "make-season").click()
    page.get_by_role("dialog").get_by_role("link", name="In the season <i>2027</i>").click()

    action(page, "add-game").click()
    page.locator(f'[data-action="add-this"][data-meaning="{second["code"]}"]').click()
    expect(page.get_by_text("✓ In the season")).to_have_count(2)
    page.get_by_label("A game's code or link").fill(f"Look: {link_to(server, third)}")
    action(page, "add-code").click()
    expect(page.locator(".season-standings bdi")).to_have_text(["José", "Zé", "Ana"])
    action(page, "close").click()

    reader = device("/")
    reader.get_by_label("Have a code?").fill(page.url[-6:])
    action(reader, "find").click()
    expect(reader.locator(".season-standings bdi")).to_have_count(3)
    expect(action(reader, "add-game")).to_have_count(0)

    action(page, "people").click()
    page.get_by_label("This name").select_option("Zé")
    page.get_by_label("Is the same person as").select_option("José")
    action(page, "merge").click()
    expect(page.get_by_text("Zé counts as José.")).to_be_visible()
    action(page, "close").click()
    write(server, first, 0, 44)
    expect(reader.locator(".season-standings li").first).to_contain_text("Won 2 of 3")
    expect(reader.locator(".season-rivals strong")).to_have_text("2–1")
    expect(reader.locator(".season-records li").last).to_contain_text("44")
    expect(reader.locator(".chart .series text")).to_have_text(["José", "Ana"])
    with reader.expect_download() as saved:
        action(reader, "results-csv").click()
    assert saved.value.path().read_text(encoding="utf-8-sig").count('"José"') == 3

    reader.get_by_role("link", name="Home").click()
    reader.get_by_role("link", name="<i>2027</i>").click()
    action(page, "delete").click()
    action(page, "confirm").click()
    expect(reader.get_by_role("alert")).to_contain_text("There is no season with that code")
    expect(page.get_by_role("link", name="New season")).to_be_visible()
    expect(page.get_by_text("2027")).to_have_count(0)


def test_ten_long_names_fit_in_portuguese_at_double_size(device, server):
    pad = finished_pad(server, {name: 1000 + seat for seat, name in enumerate([*NAMES, "W" * 24])})
    season = server.http.post("/api/seasons", json={"name": "Campeonato da família Albuquerque 2027"}).json()
    path = f"/seasons/{season['code']}/games"
    server.http.post(f"/api{path}", json={"code": pad["code"]}, headers=bearer(season["token"]))
    page = device(link_to(server, pad), locale="pt-BR")
    page.goto(chromium.address(server, f"/season/{season['code']}#token={season['token']}"))
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    expect(page.locator(".season-standings li")).to_have_count(10)
    check(page)
    page.get_by_role("banner").get_by_role("link").click()
    expect(page.locator(".result")).to_be_visible()
    assert page.evaluate(SPILLING) == []


def test_history_is_pasted_uploaded_and_typed_in(device):
    page = device("/season")
    page.get_by_label("Name of a new season").fill("Club")
    action(page, "make-season").click()
    action(page, "import-results").click()
    page.get_by_label("Or paste").fill("Date\tName\tTotal\n02/03/2025\tAna\t1,300\n02/03/2025\tZé\t26")
    action(page, "preview").click()
    page.get_by_role("button", name="March 2, 2025").click()
    expect(page.get_by_text("1 new game.")).to_be_visible()
    action(page, "save-results").click()
    action(page, "done").click()

    action(page, "import-results").click()
    book = xlsx(["Nome", date(2025, 3, 2), "9 de março de 2025"], ["Ana", 1300, 0], ["Zé", 26, 52])
    page.get_by_label("A file").set_input_files({"name": "a.xlsx", "mimeType": "", "buffer": book})
    expect(page.get_by_text("1 new game. 1 was already in the season.")).to_be_visible()
    action(page, "save-results").click()
    action(page, "done").click()

    action(page, "paper-game").click()
    for seat, (name, total) in enumerate([("Bia", "-13"), ("ze", "39")]):
        page.get_by_label(f"Player {seat + 1}").fill(name)
        page.get_by_label("Total").nth(seat).fill(total)
    action(page, "save-paper").click()
    expect(page.locator(".season-standings bdi")).to_have_text(["Bia", "Zé", "Ana"])
    expect(page.locator(".season-standings strong")).to_contain_text(["-1.00", "3.00", "50.00"])
    action(page, "ranking").click()
    page.get_by_label("Matches or nights needed").fill("2")
    action(page, "save-ranking").click()
    expect(page.locator(".season-standings .rank")).to_have_text(["1", "2", "–"])
