"""Playing alone: the guided round, Play now and its ladder, and the daily train."""

from datetime import date

from playwright.sync_api import expect

from mexican_train.rooms.solo.daily import puzzle_of


def action(page, name):
    return page.locator(f"[data-action={name}]")


def with_module(page, path, function, argument=None):
    """Calls `function` in the page, with one of the client's modules."""
    script = f"""async (argument) => {{
        const main = document.querySelector("script[type=module][src]").src;
        return ({function})(await import(new URL("{path}", main)), argument);
    }}"""
    return page.evaluate(script, argument)


def table_asked_for(page, name):
    with page.expect_request("**/api/tables") as asked:
        action(page, name).tap()
    page.wait_for_selector("[data-hand-tile]")
    page.go_back()
    body = asked.value.post_data_json
    return body["bots"], body.get("preset"), body["rules"]["rounds"]


def test_a_newcomer_follows_the_guided_round_to_a_first_match(device):
    page = device()
    page.locator(".big-link.suggested").tap()
    page.get_by_text("Draw and cover", exact=True).tap()
    action(page, "start-lesson").tap()
    page.locator("[data-hand-tile='12-1']").tap()
    expect(page.locator(".ticker")).to_contain_text("uses up your long opening")
    while page.wait_for_selector(".tutor-next, .summing-up").get_attribute("class") == "tutor-next":
        said = page.inner_text(".tutor-words")
        if action(page, "show-me").count():
            action(page, "show-me").tap()
            page.locator(".end.fits").first.tap()
        else:
            page.locator("[data-action=pass], [data-action=draw], [data-action=lay-opening]").tap()
        page.wait_for_function("(old) => document.querySelector('.tutor-words')?.innerText !== old", arg=said)
    expect(page.locator(".summing-up")).to_contain_text("must be covered")
    expect(page.locator(".winner-card")).to_contain_text("You win!")
    assert page.evaluate("localStorage['mexican-train:ladder']") is None
    assert table_asked_for(page, "first-match") == (["casual"] * 3, "classic", 3)


def test_the_guided_round_allows_another_opening_and_can_be_skipped(device):
    page = device("/learn")
    action(page, "start-lesson").tap()
    page.locator("[data-hand-tile='12-1']").tap()
    page.locator(".end.fits").last.tap()
    expect(page.locator(".tutor-next")).to_contain_text("wastes your one opening: 1 tile, where 3 would fit")
    action(page, "restart").tap()
    expect(page.locator(".tutor-next")).to_contain_text("12\u20115")
    action(page, "skip-lesson").tap()
    action(page, "confirm").tap()
    expect(action(page, "learn")).to_be_visible()
    expect(page.locator(".big-link.suggested, .listed-game")).to_have_count(0)


def test_play_now_remembers_and_climbs_only_the_levels_on_offer(device):
    page = device()
    action(page, "change-play-now").tap()
    page.get_by_role("radio", name="level 3 of 5").tap()
    page.get_by_text("One tile a turn", exact=True).tap()
    page.locator(".stepper button").last.tap()
    assert table_asked_for(page, "play-chosen") == (["steady"] * 4, "club", 13)
    assert table_asked_for(page, "quick-match") == (["steady"] * 4, "club", 3)
    page.reload()
    expect(action(page, "play-now")).to_contain_text("4 bots · level 3 of 5 · One tile a turn · 3 rounds")
    assert table_asked_for(page, "play-now") == (["steady"] * 4, "club", 3)

    won = {"code": "1", "level": "steady", "rounds": 6, "lean": 1}
    with_module(page, "lib/storage.js", "({ remember }, won) => remember('ladder', [won])", won)
    page.reload()
    assert table_asked_for(page, "take-step") == (["medium"] * 4, "club", 3)
    expect(action(page, "play-now")).to_contain_text("level 4 of 5")
    expect(action(page, "take-step")).to_have_count(0)


def test_the_daily_train_is_built_kept_shared_and_renewed(device):
    best = puzzle_of(date(2027, 3, 1)).best
    page = device(timezone_id="Asia/Tokyo")
    page.clock.set_fixed_time("2027-02-28T20:00Z")
    action(page, "daily").tap()

    def lay(step, count):
        page.locator(f"[data-hand-tile='{step.tile}']").tap()
        page.wait_for_selector(f"[data-laid='{step.tile}'], .end.fits")
        if page.locator(".end.fits").count():
            page.locator(f".end.fits[data-end='{step.number}']").first.tap()
        expect(page.locator(".hand-tile.used")).to_have_count(count)

    for count, step in enumerate(best.plays[:2], 1):
        lay(step, count)
    page.reload()
    page.locator(f".used[data-hand-tile='{best.plays[0].tile}']").tap()
    expect(page.locator(".hand-tile.used")).to_have_count(0)
    for count, step in enumerate(best.plays, 1):
        lay(step, count)
    action(page, "hand-in").tap()
    page.reload()
    line = f"Mexican Train · Mar 1 · 🚂🟩🟩🟩🟩🟩 {best.pips}/{best.pips} · 1 day in a row"
    expect(page.locator(".share-line textarea")).to_have_value(line)
    assert page.evaluate("navigator.clipboard") is None
    action(page, "copy").tap()
    expect(action(page, "copy")).to_have_text("Copied")

    page.clock.set_fixed_time("2027-03-01T15:01Z")
    action(page, "new-day").tap()
    page.locator(".hand-tile.playable").first.tap()
    action(page, "hand-in").tap()
    action(page, "confirm").tap()
    expect(page.locator(".daily-score")).to_contain_text("short of par")
    expect(page.locator(".daily-score")).to_contain_text("2 days in a row")


def test_a_kept_mix_takes_its_name_to_the_table_and_leaves_nothing_behind_in_a_preset(device):
    page = device()
    with_module(page, "rules/saved-rules.js", "(rules) => rules.saveMix('Nines', {set: 9})")
    action(page, "change-play-now").tap()
    page.get_by_text("Nines", exact=True).tap()
    action(page, "play-chosen").tap()
    action(page, "menu").tap()
    action(page, "how").tap()
    expect(page.locator("dialog")).to_contain_text("Rules: Nines")
    page.go_back()
    action(page, "change-play-now").tap()
    page.get_by_text("Draw and cover", exact=True).tap()
    action(page, "close").tap()
    page.locator("a[href$='/learn']").first.tap()
    page.get_by_text("One tile a turn", exact=True).tap()
    page.go_back()
    assert table_asked_for(page, "play-now") == (["casual"] * 3, "classic", 13)
