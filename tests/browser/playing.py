"""Playing on the page as a person does, knowing only what the page shows."""

from playwright.sync_api import expect

from tests.support.process import wait_for

BLANK = "/healthz"
"""Where a test starts if it must prepare the browser before the client loads."""


def action(page, name):
    return page.locator(f'[data-action="{name}"]')


def tile(page, name):
    return page.locator(f'[data-hand-tile="{name}"]')


def end(page, train, on):
    return page.locator(f'[data-place="{train}/{on}"]').first


def hand(page):
    return page.eval_on_selector_all("[data-hand-tile]", "tiles => tiles.map(tile => tile.dataset.handTile)")


def lay(page, name, train, on):
    tile(page, name).click()
    end(page, train, on).click()


def pick_up(page, name):
    """Tap a tile that can be played. False if it went straight into the opening, having only one place."""
    expect(tile(page, name)).to_contain_class("playable")
    tile(page, name).click()
    outcome = tile(page, name).and_(page.locator(".drafted, .game:has(.end.fits) [aria-pressed=true]"))
    return "drafted" not in outcome.get_attribute("class")


def draft(page, train, *tiles):
    """Add these tiles to the opening, in one line from the engine."""
    for on, name in zip(("12-12", *tiles), tiles, strict=False):
        if pick_up(page, name):
            end(page, train, on).click()
        expect(tile(page, name)).to_contain_class("drafted")


def progress(page):
    """Changes whenever a move or a step of a draft has taken effect."""
    return page.evaluate(
        "[document.querySelector('.game')?.dataset.version, document.querySelectorAll('.drafted').length]"
    )


def take_a_step(page):
    """One click's worth of the player's turn, if it is their turn. Says whether it was."""
    choices = ".our-turn .hand-tile.playable", ".our-turn .toolbar > .primary:enabled"
    found = page.evaluate("choices => choices.find(choice => document.querySelector(choice))", choices)
    if not found:
        return False
    before = progress(page)
    if "hand-tile" not in found:
        page.locator(found).first.click()
    elif pick_up(page, page.locator(found).first.get_attribute("data-hand-tile")):
        page.locator(".end.fits").first.click()
    wait_for(lambda: progress(page) != before)
    return True
