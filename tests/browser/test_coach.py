"""The coach, in the browser."""

import re

from playwright.sync_api import expect

from mexican_train import End, Play, Tile, dumps
from mexican_train.bots import make_bot
from tests.browser.playing import action, hand, lay
from tests.support.positions import dealt, seat_at

HANDS = "12-11 11-10 10-9 9-8 12-0 1-1", "12-7 7-6 6-5 5-4 4-3 3-2 2-2"
COMPILING_MS = 240_000


def test_arrange_sorts_the_rack_and_a_hint_gives_a_reason(device, server):
    page = device(seat_at(server, dealt(*HANDS))[0], locale="pt-BR")
    action(page, "arrange").click()
    expect(page.locator(".ticker")).to_contain_text("Seu melhor trem tem 4 pedras; sobram 2.")
    assert hand(page) == ["12-11", "11-10", "10-9", "9-8", "12-0", "1-1"]
    expect(action(page, "lay-opening")).to_have_text("Baixar 4 pedras")
    action(page, "hint").click()
    expect(page.locator(".ticker")).to_contain_text(re.compile(r"Tente .* Você descarta \d+ pontos"))
    expect(action(page, "use-hint")).to_be_visible()
    expect(action(page, "lay-opening")).to_have_text("Baixar 4 pedras")


def test_a_hint_does_not_carry_the_warning_about_the_players_own_draft(device, server):
    # With a whole hand to lay on one's own train, no bot would hint at a move that uses up the opening.
    page = device(seat_at(server, dealt("12-11 11-10 10-9 9-8 8-0 12-0", HANDS[1], choice="free"))[0])
    lay(page, "12-0", "mexican", "12-12")
    expect(page.locator(".ticker")).to_contain_text("uses up your long opening")
    action(page, "hint").click()
    expect(action(page, "use-hint")).to_be_visible(timeout=COMPILING_MS)
    expect(page.locator(".ticker")).not_to_contain_text("uses up")


def test_a_table_can_turn_the_coach_off(device, server):
    page = device(seat_at(server, dealt(*HANDS))[0])
    expect(action(page, "hint")).to_be_visible()
    action(page, "menu").click()
    page.get_by_label("Allow the coach").click()
    expect(page.locator('[data-action="hint"], [data-action="arrange"]')).to_have_count(0)


def test_a_saved_record_is_reviewed_with_its_poor_opening_named(device, tmp_path):
    match = dealt(*HANDS, rounds=1).apply(Play(0, Tile(12, 0), 0, Tile(12, 12)), End(0))
    while not match.finished:
        match = match.apply(make_bot("planner").choose(match.view(match.turn)))
    record = tmp_path / "match.json"
    page = device("/review")

    record.write_text(dumps(match)[:-40], encoding="utf-8")
    page.locator("input[type=file]").set_input_files(record)
    expect(page.get_by_role("alert")).to_contain_text("cut off")

    record = tmp_path / "from-windows.json"
    record.write_text(dumps(match), encoding="utf-16")
    page.locator("input[type=file]").set_input_files(record)
    expect(page.locator(".replay .leftovers .tile")).to_have_count(13)
    action(page, "next").click()
    expect(page.locator(".replay [data-laid]")).to_have_attribute("data-laid", "12-0")
    expect(page.get_by_text("Laid: 1 tile, 12 pips")).to_be_visible(timeout=COMPILING_MS)
    expect(page.get_by_text("Best possible: 4 tiles, 80 pips")).to_be_visible()
    expect(page.locator(".mistakes li").first).to_contain_text(re.compile("Played: 12.0"))
    found = re.match(r"\d+", page.locator("[data-reviewed=true]").inner_text())
    expect(page.locator(".mistakes > li")).to_have_count(int(found[0]))
