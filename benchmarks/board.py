"""How large tiles are on a 1920x1080 TV, and how often they move: `python -m benchmarks.board`.

Chromium opens the TV's page, and its own layout is run on the room that the page gives the board, for every
tile of matches between bots that plan their trains. It takes about two minutes.
"""

import json
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from mexican_train import Rules
from mexican_train.game.rules import PRESETS
from tests.support import chromium
from tests.support.boards import rounds
from tests.support.positions import positions, seat_at
from tests.support.process import ServerProcess

SEEDS = range(101, 109)
GOAL_PX = 72

# For one round: a tile's length at its start and its end, and how many moves slid a train or relaid one.
MEASURE = """async (text) => {
    const { steps, tiles } = JSON.parse(text);
    const root = document.querySelector("script").src.replace("main.js", "");
    const { layOut } = await import(`${root}board/layout.js`);
    const { clientWidth: width, clientHeight: height } = document.querySelector(".board-frame");
    const layouts = steps.map((trains) => layOut(trains, { view: "table", width, height, tiles }));
    const places = ({ pieces }) => pieces.filter((it) => it.numbers).map((it) => [it.key, it.x, it.y].join());
    const moves = (changed) => layouts.slice(1).filter(({ lanes }, step) =>
        lanes.some((lane, index) => changed(layouts[step].lanes[index], lane))).length;
    return {
        first: 2 * layouts[0].unit,
        last: 2 * layouts.at(-1).unit,
        moves: steps.length - 1,
        slid: moves((old, lane) => Math.abs(old.y - lane.y) > 1e-6),
        relaid: moves((old, lane) => places(old).some((place) => !places(lane).includes(place))),
    };
}"""


def report(page, preset, players):
    rules = Rules(**PRESETS[preset])
    seen = [page.evaluate(MEASURE, json.dumps(it)) for seed in SEEDS for it in rounds(players, seed, rules)]
    final, moves = [it["last"] for it in seen], sum(it["moves"] for it in seen)
    slid, relaid = (sum(it[name] for it in seen) / moves for name in ("slid", "relaid"))
    large = sum(px >= GOAL_PX for px in final) / len(final)
    print(
        f"{preset:8} {players:2} seats: {large:4.0%} of {len(final)} "
        f"rounds end at {GOAL_PX} px or more (median {median(final):.0f}, least {min(final):.0f}; "
        f"{median(it['first'] for it in seen):.0f} at the start); "
        f"{slid:.1%} of tiles slide a train, and {relaid:.2%} relay one",
        flush=True,
    )


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        page = chromium.launch(playwright).new_page(**chromium.TV)
        for players in (4, 6, 8, 10):
            code = seat_at(server, next(positions(players, seed=1)))[0].code
            page.goto(chromium.address(server, f"/t/{code}/tv"))
            page.wait_for_selector("[data-end]")
            for preset in ("railyard", "classic"):
                report(page, preset, players)
