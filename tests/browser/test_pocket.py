"""What only the pocket edition does: load Python, work offline, update itself, and store in the browser."""

import json
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.playing import action, draft, hand
from tests.browser.scorekeeping import box, new_pad, write
from tests.browser.test_photo import camera, take
from tests.promises.release import FIXTURES
from tests.support.photos import photograph
from tests.support.pocket import STARTING_MS, fetch_counter, until_ready
from tests.support.positions import NAMES, dealt, seat_at
from tests.support.process import wait_for

HANDS = "12-5 5-3 9-9", "12-7 7-6 4-4 2-1"

# Chromium goes by the room that it last found, until a write asks for more.
OVERFILL = """() => new Promise((done) => {
  const opening = indexedDB.open("filler");
  opening.onupgradeneeded = () =>
    opening.result.createObjectStore("filler").put(Array.from({ length: 40000 }, Math.random).join(), 0);
  opening.onerror = opening.onsuccess = () => done(opening.error?.name);
})"""


def static_files(static_host):
    (folder,) = (static_host.folder / "static").iterdir()
    return folder.name, [path.relative_to(static_host.folder).as_posix() for path in folder.rglob("*.*")]


def another_tab(page, address):
    tab = page.context.new_page()
    tab.goto(address)
    return tab


def test_one_visit_is_enough_to_play_with_no_network_and_an_update_is_whole_or_nothing(device, static_host):
    static_host.python_flows.clear()
    page = device(f"http://127.0.0.1:{static_host.port}/")
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    page.goto(static_host.address())
    action(page, "play-now").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_text("start Mexican Train on a computer")).to_be_visible()
    static_host.python_flows.set()
    until_ready(page).wait_for_selector("[data-hand-tile]")
    tiles, table = hand(page), page.url
    page.wait_for_selector("[data-offline=kept]", state="attached")
    assert sum(size for _, size in static_host.sent) <= 12_000_000
    assert [url for url in asked if not url.startswith((static_host.address(), "blob:"))] == []
    manifest = page.evaluate("document.querySelector('[rel=manifest]').href")
    assert urljoin(manifest, page.request.get(manifest).json()["start_url"]) == static_host.address()
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []

    # The next version is being uploaded, and one of its files has not come yet.
    old, names = static_files(static_host)
    for name in [*names, "service-worker.js"]:
        body = (static_host.folder / name).read_bytes()
        static_host.changed[name.replace(old, "next")] = (
            body if old in name else body.replace(old.encode(), b"next")
        )
    whole = dict(static_host.changed)
    static_host.changed["static/next/main.js"] = b"// half a fi"
    try_update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      await new Promise((done) => installing.addEventListener("statechange", done));
      return installing.state;
    }"""
    assert page.evaluate(try_update) == "redundant"

    # The tab is killed, and with it go the tokens that localStorage had not yet written.
    static_host.down = True
    page.evaluate("localStorage.clear()")
    killed, page = page, another_tab(page, table.replace("?at=", ""))
    killed.close()
    until_ready(page)
    wait_for(lambda: set(tiles) <= set(hand(page)))
    assert old in page.evaluate("document.scripts[0].src")

    static_host.down, static_host.changed, static_host.sent = False, whole, []
    assert page.evaluate(try_update) == "installed"
    assert not [path for path, _ in static_host.sent if path.endswith(".bin")]
    static_host.down = True
    with page.expect_event("load"):
        action(page, "update").click()
    until_ready(page)
    wait_for(lambda: set(tiles) <= set(hand(page)))
    assert "/next/" in page.evaluate("document.scripts[0].src")
    kept = page.evaluate(
        "async () => (await (await caches.open((await caches.keys())[0])).keys()).map(it => it.url)"
    )
    assert not [url for url in kept if old in url]


def test_a_photograph_is_counted_with_no_network_once_the_counter_has_been_fetched(device, static_host):
    page = until_ready(device(static_host.address("/pad")))
    page.wait_for_selector("[data-offline=kept]", state="attached")
    new_pad(page, NAMES[:2])
    static_host.down = True
    take(page, camera(page, 0), photograph())
    expect(page.locator("dialog").get_by_role("alert")).to_contain_text("needs the network the first time")
    action(page, "close").click()

    static_host.down = False
    page.get_by_role("link", name="Home").first.click()
    fetch_counter(page)
    static_host.down = True
    page.go_back()
    page.reload()
    take(until_ready(page), camera(page, 0), b"no picture")
    expect(page.get_by_text("cannot open that file")).to_be_visible(timeout=STARTING_MS)
    take(page, action(page, "retake"), photograph())
    expect(action(page, "save-tiles")).to_have_text("Save 46 points", timeout=STARTING_MS)


def test_two_tabs_on_plain_http_share_a_pad_and_full_storage_is_said_and_loses_nothing(device, static_host):
    first = device(static_host.address("/NOTICE.txt", secure=False))
    browser, origin = first.context.new_cdp_session(first), {"origin": first.evaluate("location.origin")}
    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 200_000})
    first.goto(static_host.address("/pad", secure=False))
    until_ready(first)
    assert first.evaluate("[isSecureContext, 'locks' in navigator]") == [False, False]
    new_pad(first, NAMES[:4])
    second = until_ready(another_tab(first, first.url))
    write(first, 0, "11")
    write(second, 1, "22")
    expect(box(second, 0)).to_have_value("11")
    expect(box(first, 1)).to_have_value("22")

    browser.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    assert first.evaluate(OVERFILL) in ("QuotaExceededError", "AbortError")
    write(second, 2, "33")
    expect(second.locator("[data-storage=full]")).to_contain_text("no room to save")
    browser.send("Storage.overrideQuotaForOrigin", origin)
    expect(second.locator("[data-storage=saved]")).to_be_attached()
    second.get_by_role("link", name="Home").first.click()
    expect(second.get_by_text("has not promised to keep games")).to_be_visible()
    expect(second.get_by_text("needs the network to open")).to_be_visible()
    with second.expect_download() as download:
        action(second, "export").click()
    (game,) = json.loads(download.value.path().read_bytes())["games"]
    assert [entry and entry["score"] for entry in game["state"]["entries"][0]] == [11, 22, 33, None]


def test_a_game_goes_from_a_server_to_a_pocket_that_refuses_storage_and_back(
    device, static_host, server, tmp_path
):
    def export(page):
        action(page, "settings").click()
        action(page, "transfer").click()
        with page.expect_download() as download:
            page.locator("dialog [data-action=export]").first.click()
        download.value.save_as(tmp_path / "games.json")

    def bring_in(page, outcome):
        (tmp_path / "notes.txt").write_text("Milk, eggs")
        page.locator("dialog input[type=file]").set_input_files(
            [tmp_path / "notes.txt", tmp_path / "games.json"]
        )
        expect(page.get_by_text("notes.txt: This is not a file of games")).to_be_visible()
        expect(page.get_by_text(f"games.json: {outcome}")).to_be_visible()
        expect(page.locator("dialog .big-link")).to_have_count(1)
        page.locator("dialog .big-link").first.click()
        action(page, "show-hand").click()

    ana, bia = seat_at(server, dealt(*HANDS))
    computer = device(f"/t/{ana.code}#token={ana.token}")
    computer.goto(urljoin(computer.url, "/"))
    action(computer, "settings").click()
    action(computer, "transfer").click()
    expect(computer.get_by_text("would show every hand")).to_be_visible()
    computer.goto(urljoin(computer.url, f"/t/{bia.code}#token={bia.token}"))
    computer.goto(urljoin(computer.url, "/"))
    export(computer)

    name = f"static/{static_files(static_host)[0]}/pocket/database.js"
    refusing = b'indexedDB.open = () => { throw new DOMException("", "SecurityError"); };'
    static_host.changed[name] = refusing + (static_host.folder / name).read_bytes()
    phone = until_ready(device(static_host.address(secure=False)))
    expect(phone.get_by_role("alert")).to_contain_text("refuses to store games")
    action(phone, "settings").click()
    action(phone, "transfer").click()
    bring_in(phone, "1 game imported.")
    draft(phone, 0, "12-5", "5-3")
    action(phone, "lay-opening").click()
    expect(phone.get_by_text("Pass the device to Bia")).to_be_visible()
    phone.go_back()
    export(phone)

    bring_in(computer, "1 brought up to date.")
    wait_for(lambda: sorted(hand(computer)) == sorted(HANDS[1].split()))
    assert ana.view()["turn"] == 1


def test_an_iphone_is_led_to_the_home_screen_and_files_and_spreadsheets_work_in_it(device, static_host):
    iphone = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
    page = device(
        static_host.address(secure=False), user_agent=iphone, locale="de-DE", timezone_id="Europe/Berlin"
    )
    expect(page.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    action(page, "stay-in-browser").click()
    page.reload()
    until_ready(page)
    expect(page.locator(".home-screen")).to_be_visible()

    action(page, "settings").click()
    action(page, "transfer").click()
    old_file = FIXTURES / "release-1.1" / "exported.games.json"
    for outcome in ("5 games imported.", "5 were here already."):
        page.locator("dialog input[type=file]").set_input_files(old_file)
        expect(page.get_by_text(outcome)).to_be_visible(timeout=STARTING_MS)
    page.reload()
    until_ready(page).get_by_role("link", name="Verão 2027").first.click()
    with page.expect_download() as download:
        page.get_by_role("button", name="All results").click()
    assert download.value.path().read_text("utf-8-sig").startswith('"Match";"Date"')

    page.context.add_init_script("navigator.standalone = true")
    page.goto(static_host.address(secure=False))
    expect(action(page, "play-now")).to_be_visible()
    expect(page.locator(".home-screen")).to_have_count(0)


def test_a_download_that_is_cut_short_says_so(device, static_host):
    (pack,) = (static_host.folder / "python").glob("game-*")
    static_host.changed[f"python/{pack.name}"] = pack.read_bytes()[:-100]
    page = device(static_host.address(secure=False))
    expect(page.get_by_role("alert")).to_contain_text("could not be loaded", timeout=STARTING_MS)
    expect(action(page, "reload")).to_be_visible()
