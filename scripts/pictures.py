"""Makes the README's screenshots and the home-screen icons. Run it after scripts/test has set up:

.venv/bin/python -m scripts.pictures
"""

import tempfile
from dataclasses import replace
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from mexican_train import Match, Play
from tests.support import chromium
from tests.support.positions import positions, seat_at
from tests.support.process import ServerProcess

ROOT = Path(__file__).parents[1]
IMAGES = ROOT / "docs/images"
ICONS = ROOT / "src/mexican_train/web/icons"


def lively_position(players: int, seed: int) -> Match:
    """After the openings, with long trains, a choice to make, and a fork on the player's own train."""

    def liveliness(match: Match) -> int:
        board = match.round.board
        if match.turn is None or board.unopened or board.turn.opening is not None or board.turn.first:
            return 0
        own = board.trains[match.turn].plays
        if len({play.on for play in own}) == len(own):
            return 0
        choices = sum(isinstance(action, Play) for action in match.legal)
        return len(board.laid()) * min(2, choices) * min(5, board.hand_sizes[match.turn])

    later_rounds = (match for match in positions(players, seed) if len(match.rounds) > 2)
    return max(later_rounds, key=liveliness)


def with_bots(match: Match, bots: dict[int, str]) -> tuple[Match, dict[int, str]]:
    """The match with these seats renamed, and their levels."""
    players = tuple(bots.get(seat, name) for seat, name in enumerate(match.players))
    return replace(match, players=players), dict.fromkeys(bots, "medium")


def screenshots(browser: Browser, server: ServerProcess) -> None:
    for language, locale in (("en", "en-US"), ("pt", "pt-BR")):
        match = lively_position(5, seed=3)
        page = browser.new_page(
            **chromium.PHONE, locale=locale, device_scale_factor=2, reduced_motion="reduce"
        )
        page.goto(chromium.seat_link(seat_at(server, match)[match.turn]))
        page.locator(".hand-tile.playable").first.click()
        page.screenshot(path=IMAGES / f"phone-{language}.png", animations="disabled")

        match, bots = with_bots(lively_position(6, seed=3), {1: "Tito", 4: "Lola"})
        code = seat_at(server, match, bots=bots)[0].code
        page = browser.new_page(
            viewport={"width": 1600, "height": 900}, locale=locale, reduced_motion="reduce"
        )
        page.goto(chromium.address(server, f"/t/{code}/tv"))
        page.wait_for_load_state("networkidle")
        page.screenshot(path=IMAGES / f"tv-{language}.png", animations="disabled")


def icons(browser: Browser) -> None:
    for size in (192, 512):
        page = browser.new_page(viewport={"width": size, "height": size})
        page.goto((ICONS / "icon.svg").as_uri())
        page.screenshot(path=ICONS / f"icon-{size}.png")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        icons(browser)
        screenshots(browser, server)
