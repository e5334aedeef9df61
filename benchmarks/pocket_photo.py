"""Whether the pocket edition counts a folder of photographs as the server does, and how fast, offline.

The page starts the counter when a camera button is tapped, so that is timed apart.
On a busy machine, go by the browser's CPU-seconds.
"""

import argparse
import base64
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from mexican_train import photo
from mexican_train.game.errors import InputError
from tests.support import chromium, pocket

KINDS = (".jpg", ".jpeg", ".png", ".webp", ".avif")
START = """async () => (await import(new URL("lib/api.js", document.scripts[0].src))).fetchCounter()"""
COUNT = """async (file) => {
  const { api } = await import(new URL("lib/api.js", document.scripts[0].src));
  const body = new Blob([Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0))]);
  const began = performance.now();
  const seen = await api("/photo", { body, timeout: 120000 }).then(
    ({ total, tiles }) => [total, tiles.map(({ tile, doubtful }) => [tile, doubtful])],
    ({ problem }) => [problem.code, []],
  );
  return [(performance.now() - began) / 1000, seen];
}"""


def on_the_server(content):
    try:
        found = photo.count(content)
    except InputError as error:
        return [error.code, []]
    return [found.total, [[str(seen.tile), seen.doubtful] for seen in found.tiles]]


def cpu_seconds(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return sum(process["cpuTime"] for process in processes)


def offline_page(browser, host):
    page = browser.new_context(**chromium.PHONE).new_page()
    page.goto(host.address())
    pocket.until_ready(page).wait_for_selector("[data-offline=kept]", state="attached")
    first_visit = sum(size for _, size in host.sent)
    pocket.fetch_counter(page)
    counter = sum(size for _, size in host.sent) - first_visit
    print(f"fetched: {first_visit / 1e6:.1f} MB on a first visit, and {counter / 1e6:.1f} MB for the counter")
    host.down = True
    page.reload()
    return pocket.until_ready(page)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    files = sorted(path for path in parser.parse_args().folder.iterdir() if path.suffix.lower() in KINDS)
    if not files:
        parser.error("the folder holds no photographs")
    times, same_total, same_tiles = {"seconds": [], "CPU-seconds": []}, 0, 0
    with (
        tempfile.TemporaryDirectory() as site,
        pocket.StaticHost(pocket.build(Path(site))) as host,
        sync_playwright() as playwright,
    ):
        browser = chromium.launch(playwright)
        page = offline_page(browser, host)
        before = cpu_seconds(browser)
        page.evaluate(START)
        print(f"starting the counter: {cpu_seconds(browser) - before:.1f} CPU-seconds")
        for file in files:
            content, before = file.read_bytes(), cpu_seconds(browser)
            took, seen = page.evaluate(COUNT, base64.b64encode(content).decode())
            times["CPU-seconds"].append(cpu_seconds(browser) - before)
            times["seconds"].append(took)
            expected = on_the_server(content)
            same_total += seen[0] == expected[0]
            same_tiles += seen == expected
            if seen != expected:
                print(f"{file.name}: {seen} here, but {expected} on the server")
    print(f"the server's total: {same_total} of {len(files)}; its tiles and doubts too: {same_tiles}")
    for name, each in times.items():
        print(f"{name}: first {each[0]:.1f}, median {statistics.median(each):.1f}, most {max(each):.1f}")


if __name__ == "__main__":
    main()
