"""A phone that played with an earlier release finds everything as it left it."""

import json
import re
import shutil

from playwright.sync_api import expect

from tests.browser.playing import hand
from tests.promises.conftest import server  # noqa: F401
from tests.promises.release import EXPECTED, FIXTURES, RELEASE
from tests.support import chromium
from tests.support.pocket import until_ready
from tests.support.process import MADE_UP_HOST, ServerProcess, wait_for

FILL_DATABASE = """(entries) => new Promise((done) => {
  const opening = indexedDB.open("mexican-train", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("entries", { keyPath: "code" });
    store.createIndex("stamp", "stamp");
    for (const entry of entries) store.put(entry);
  };
  opening.onsuccess = () => done(opening.result.close());
})"""


def storing(origin, stored):
    items = [{"name": name, "value": value} for name, value in stored.items()]
    return {"cookies": [], "origins": [{"origin": origin, "localStorage": items}]}


def test_seats_settings_and_unsent_scores_are_kept(device, server):  # noqa: F811
    stored = json.loads((RELEASE / "local-storage.json").read_bytes())
    page = device("/", storage_state=storing(chromium.address(server, ""), stored))
    table, pad = EXPECTED["tables"]["running"], EXPECTED["pads"]["running"]

    expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    for path in (f"/t/{table['code']}", f"/t/{EXPECTED['tables']['lobby']['code']}", f"/pad/{pad['code']}"):
        expect(page.locator(f'a[href$="{path}"]').first).to_be_attached()

    page.goto(chromium.address(server, f"/t/{table['code']}"))
    page.wait_for_selector("[data-hand-tile]")
    assert hand(page) == EXPECTED["rack"]

    page.goto(chromium.address(server, f"/pad/{pad['code']}"))
    sent = wait_for(lambda: server.http.get(f"/api/pads/{pad['code']}").json()["entries"][1][1])
    assert sent["score"] == 19

    page.goto(chromium.address(server, "/helper"))
    expect(page.locator("[data-picked]")).to_have_count(2)


def test_what_release_1_1_stored_on_a_phone_is_kept(device, tmp_path):
    folder = FIXTURES / "release-1.1"
    then, stored = (
        json.loads((folder / f"{name}.json").read_bytes()) for name in ("expected", "local-storage")
    )
    shutil.unpack_archive(folder / "data.zip", tmp_path / "data")
    with ServerProcess(tmp_path / "data") as upgraded:
        home = chromium.address(upgraded, "")
        page = device(f"{home}/t/{then['tables']['running']['code']}", storage_state=storing(home, stored))
        expect(page.locator("html")).to_have_attribute("lang", "pt-BR")
        page.wait_for_selector("[data-hand-tile]")
        assert hand(page) == then["rack"]

        pad = then["pads"]["running"]["code"]
        page.goto(f"{home}/pad/{pad}")
        assert wait_for(lambda: upgraded.http.get(f"/api/pads/{pad}").json()["entries"][2][1])["score"] == 19
        page.goto(f"{home}/new")
        expect(page.get_by_label("Casa da Vovó")).to_be_attached()

        # Safari has erased the storage, and only the release's cookie is left.
        (cookie,) = json.loads((folder / "cookies.json").read_bytes())
        cookie |= {"name": f"spare-tokens-{upgraded.port}", "expires": -1}
        page = device(f"{home}/", storage_state={"cookies": [cookie], "origins": []})
        expect(page.locator(f'a[href$="/pad/{pad}"]').first).to_be_attached()


def test_what_release_1_1_stored_in_a_pocket_is_kept(device, static_host):
    folder = FIXTURES / "release-1.1"
    then = json.loads((folder / "expected.json").read_bytes())["pocket"]
    stored = json.loads((folder / "pocket.json").read_bytes())
    storage = storing(f"http://{MADE_UP_HOST}:{static_host.port}", stored["local_storage"])
    page = device(static_host.address("/NOTICE.txt", secure=False), storage_state=storage)
    page.evaluate(FILL_DATABASE, stored["entries"])
    page.goto(static_host.address(secure=False))
    until_ready(page).locator(f'a[href$="{then["table"]}"]').first.click()
    page.wait_for_selector("[data-hand-tile]")
    assert hand(page) == then["hand"]
    page.go_back()
    page.locator(f'a[href$="{then["pad"]}"]').first.click()
    expect(page.locator(".sheet tbody tr").first).to_contain_text(re.compile("11.*22"))
