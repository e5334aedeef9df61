"""The story on the result's page."""

from playwright.sync_api import expect

from mexican_train import Rules
from mexican_train.bots.story import moments
from tests.browser.playing import action
from tests.support.positions import positions, seat_at


def test_a_result_tells_its_story_and_asks_again_when_it_could_not(device, server):
    *_, match = positions(4, 1, Rules(rounds=3), "greedy")
    page = device(seat_at(server, match)[0])
    expect(page.locator(".chart:visible")).to_have_count(1)
    expect(page.locator(".sheet")).to_be_hidden()
    action(page, "unfold-story").click()
    page.wait_for_selector("[data-story=told]")
    expect(page.locator(".moments li")).to_have_count(len(moments(match)))
    expect(page.locator(".moments")).to_contain_text(f"holding {max(map(max, match.sheet))} points")
    expect(page.locator(".merits h3").first).to_have_text(match.players[match.winners[0]])
    heights = [float(dot.get_attribute("cy")) for dot in page.locator(".result-lead .series circle").all()]
    assert heights.index(min(heights)) == match.winners[0]

    page.route("**/story", lambda route: route.abort(), times=1)
    page.reload()
    action(page, "unfold-story").click()
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".merits li")).to_have_count(4)
