"""Frames a second while the table is moving, with the CPU slowed four times: `python -m benchmarks.frames`.

Chromium shows a round of four, with a bot standing in for the viewer. Frames are counted by
`requestAnimationFrame`, so one is lost whenever the page's own thread is busy, even if the compositor
drew it. With no GPU, drawing takes the CPU too: run it on a quiet machine. It takes about a minute.
"""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.support import chromium
from tests.support.positions import positions, seat_at
from tests.support.process import ServerProcess

SLOWED = 4
SECONDS = 12
SCREENS = {"phone": chromium.PHONE, "tablet": chromium.TABLET, "TV": chromium.TV}

# The milliseconds that each frame took, apart by whether anything was moving as it began.
WATCH = """(seconds) => new Promise((done) => {
    const frames = { moving: [], still: [] };
    let began, last, kind;
    requestAnimationFrame(function frame(now) {
        began ??= now;
        frames[kind]?.push(now - last);
        [last, kind] = [now, document.getAnimations().length ? "moving" : "still"];
        if (now - began < 1000 * seconds) requestAnimationFrame(frame);
        else done(frames);
    });
})"""


def frames_on(screen, browser, server):
    player = seat_at(server, next(positions(4, seed=3)), bots=dict.fromkeys((1, 2, 3), "medium"))[0]
    page = browser.new_page(**SCREENS[screen])
    page.goto(
        chromium.address(server, f"/t/{player.code}/tv") if screen == "TV" else chromium.seat_link(player)
    )
    page.locator("h1").click()  # Sound needs a tap.
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})
    player.do("settings", pace="normal")
    player.do("stand-in", seat_id=0)
    frames = page.evaluate(WATCH, SECONDS)
    page.close()
    return frames


def rate(frames):
    return 1000 * len(frames) / sum(frames) if frames else float("nan")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        for screen in SCREENS:
            frames = frames_on(screen, browser, server)
            moving = frames["moving"]
            print(
                f"{screen:7} {rate(moving):4.1f} frames a second in motion "
                f"({rate(frames['still']):4.1f} at rest); "
                f"median frame {median(moving):.1f} ms, longest {max(moving):.0f} ms "
                f"({max(frames['still'], default=0):.0f} at rest, when a move is drawn); {len(moving)} frames"
            )
