"""A club night, through the screens."""

from playwright.sync_api import expect

from tests.browser.playing import action
from tests.browser.scorekeeping import write
from tests.support import chromium


def seat_everyone(page, names):
    page.get_by_label("Type or paste names").fill("\n".join(names))
    action(page, "submit").click()
    page.get_by_label("The hall's timer").select_option("30")
    action(page, "draw").click()
    expect(page.locator("[data-table]")).to_have_count(2)


def write_a_round(page, scores):
    for seat, score in enumerate(scores):
        write(page, seat, str(score))
    expect(page.locator(".sheet tfoot tr").first.locator("td")).to_have_text([*map(str, scores)])


def test_an_organiser_types_in_the_slips_and_the_night_joins_its_season(device):
    page = device("/night")
    seat_everyone(page, ["Ana", "Bia", "Caio", "Davi", "Eva", "<b>Flor</b>"])
    page.locator('[data-table="1"] .big-link').click()
    write_a_round(page, [9, 85, 100])
    action(page, "next-table").click()
    expect(page.locator(".night-banner")).to_contain_text("Table 2 · Sitting 1")
    write_a_round(page, [10, 20, 30])
    page.get_by_role("link", name="All tables and the ranking").click()
    expect(page.locator(".night-ranking td strong")).to_have_text(["9", "10", "20", "30", "85", "100"])
    action(page, "move").click()
    expect(page.locator("dialog .callout")).to_contain_text("The next sitting begins with 11‑11")
    page.get_by_label("By standing").check()
    action(page, "draw").click()
    expect(page.get_by_text("Engines 11‑11, 10‑10, 9‑9")).to_be_visible()
    action(page, "end").click()
    action(page, "confirm").click()
    page.get_by_role("link", name="In the season Club").click()
    expect(page.locator(".season")).to_contain_text("<b>Flor</b>")


def test_a_phone_scans_its_table_and_is_told_where_to_go_as_the_big_screen_is(device):
    organiser = device("/night")
    seat_everyone(organiser, ["Ana", "Bia", "Caio", "Davi", "Eva", "Flor"])
    screen = device(f"{organiser.url}/tv", chromium.TV)
    expect(screen.locator(".night-seats li")).to_have_count(6)
    organiser.locator('[data-table="2"] [data-action="table-code"]').click()
    phone = device(organiser.get_by_label("Link", exact=True).input_value())
    action(organiser, "close").click()
    write_a_round(phone, [7, 8, 9])
    expect(screen.locator(".leaderboard li strong")).to_have_text(["7", "8", "9"])
    expect(screen.get_by_role("timer")).to_contain_text(":")
    action(organiser, "move").click()
    action(organiser, "draw").click()
    expect(phone.locator(".night-moves li")).to_contain_text(["Table"] * 3)
    expect(screen.locator(".night-seats li")).to_have_count(6)
    phone.get_by_role("link", name="Home").click()
    expect(phone.locator('a[href*="/night/"], a[href*="/pad/"]')).to_have_count(1)
