"""A pad from its set-up to the next one, and its result on a TV, on paper and as a picture."""

import io

from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.playing import action
from tests.browser.scorekeeping import count, new_pad, write
from tests.browser.test_accessibility import violations
from tests.server.serving import Scorekeeper
from tests.support import chromium
from tests.support.client import bearer

CROWD = [f"Vovó Maria Aparecida {number:03}" for number in range(18)]


def printed(page, **paper):
    return [sheet.extract_text() for sheet in PdfReader(io.BytesIO(page.pdf(**paper))).pages]


def test_a_pad_with_bonuses_is_played_shared_and_remembered(device):
    page = device("/pad")
    page.get_by_label("Double-18").check()
    page.get_by_label("Points off for going out").fill("10")
    page.locator("summary").click()
    page.get_by_label("players take turns to start").check()
    assert page.locator("[name=draw], [name=doubles], [name=preset]").count() == 0
    code = new_pad(page, ["Ana", "Bia"])
    tv = device(f"/pad/{code}/tv", chromium.TV)
    expect(tv.locator("aside")).to_contain_text("Ana starts.")

    # With no network, the penalty waits with the score, and outlives its correction.
    page.context.set_offline(True)
    write(page, 0, "30")
    action(page, "bonus").click()
    page.get_by_label("A penalty").check()
    page.locator("dialog [type=number]").fill("25")
    action(page, "save-bonus").click()
    count(page, 0, "18-17")
    write(page, 1, "0")
    page.context.set_offline(False)
    expect(page.locator(".sheet tbody td")).to_have_text(["35 +25", "0 −10"])
    expect(tv.locator(".leaderboard strong")).to_have_text(["-10", "60"])
    assert violations(tv) == []

    action(page, "details").click()
    page.locator("[name=title]").fill("<b>Cup</b>")
    page.locator("[type=date]").fill("2026-03-31")
    action(page, "save-details").click()
    expect(tv.locator("header")).to_contain_text("<b>Cup</b>Mar 31, 2026")
    action(page, "end").click()
    action(page, "confirm").click()
    action(page, "picture").click()
    with page.expect_download() as download:
        action(page, "save-picture").click()
    # The winner's row is gold, and the next is not.
    picture = Image.open(download.value.path()).convert("RGB")
    assert [picture.getpixel((700, y)) for y in (290, 382)] == [(247, 192, 67), (255, 250, 240)]
    action(page, "close").click()

    action(page, "again").click()
    expect(page.locator(".pad-name")).to_have_text(["Ana", "Bia"])
    expect(tv.locator(".leaderboard strong")).to_have_text(["0", "0"])
    page.goto(page.url.rpartition("/")[0])
    expect(page.get_by_label("Double-18")).to_be_checked()
    expect(page.get_by_label("Points off for going out")).to_have_value("10")
    page.get_by_role("checkbox", name="Bia").check()
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("Bia")


def test_18_names_print_on_one_page_either_way_and_a_season_turns_its_pages(device, server):
    season = server.http.post("/api/seasons", json={"name": "Winter"}).json()
    for names in (["Ana", "Bia", "Caio"], CROWD):
        pad = Scorekeeper.new(server, names, set=18)
        for seat in range(len(names)):
            pad.write(18, seat, 100 + seat).raise_for_status()
        totals = [100 + seat for seat in range(len(names))]
        ending, keeper = {"id": "end", "replaces": totals}, bearer(pad.token)
        server.http.post(f"/api/pads/{pad.code}/end", json=ending, headers=keeper).raise_for_status()
        adding, keeper = {"code": pad.code}, bearer(season["token"])
        server.http.post(
            f"/api/seasons/{season['code']}/games", json=adding, headers=keeper
        ).raise_for_status()

    page = device(f"/pad/{pad.code}")
    expect(page.locator(".sheet tbody tr")).to_have_count(19)
    for paper in ({"format": "Letter"}, {"format": "A4", "landscape": True}):
        (text,) = printed(page, **paper)
        assert all(f"{total}" in text for total in totals)

    page.goto(chromium.address(server, f"/season/{season['code']}"))
    expect(page.locator(".season-standings li")).to_have_count(21)
    assert printed(page, format="A4", landscape=True)[0].count("Won ") == 21
    page.get_by_role("link", name="TV view").click()
    expect(page.locator(".leaderboard")).to_contain_text("Page 1 of 2")
    expect(page.locator(".leaderboard")).to_contain_text("Aparecida 017")
