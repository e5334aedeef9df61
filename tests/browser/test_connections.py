"""Pages that stay true when sockets are blocked, the text is translated, or the server cannot save."""

from playwright.sync_api import expect

from tests.browser.cable import Cable
from tests.browser.playing import BLANK, action, draft, tile
from tests.support import chromium
from tests.support.client import Player, bearer
from tests.support.positions import dealt, seat_at
from tests.support.process import MADE_UP_HOST, ServerProcess

HANDS = "12-5 5-3 3-1 9-9", "12-7 7-2 8-8 4-0 6-1"
# As Chrome does it: each text gives way to a translation inside two <font> elements.
TRANSLATE = """() => {
  const walker = document.createTreeWalker(document.getElementById("app"), NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts) {
    const font = document.createElement("font");
    font.append(Object.assign(document.createElement("font"), { textContent: `«${text.data}»` }));
    text.before(font);
    text.remove();
  }
}"""


def test_tables_the_tv_and_pads_say_why_and_poll_where_sockets_are_blocked(device, server):
    ana, bia = seat_at(server, dealt(*HANDS))
    pad = server.http.post("/api/pads", json={"names": ["Vovó", "Tio"]}).json()
    page = device(BLANK)
    page.route_web_socket("**/live", lambda socket: socket.close())

    page.goto(chromium.seat_link(bia))
    expect(page.get_by_text("blocks live connections")).to_be_visible()
    ana.act(ana.view()["legal"][0], {"do": "end"}).raise_for_status()
    draft(page, 1, "12-7")
    action(page, "lay-opening").click()
    expect(tile(page, "12-7")).to_have_count(0)
    expect(page.get_by_text("No connection")).to_have_count(0)

    page.goto(chromium.address(server, f"/t/{ana.code}/tv"))
    expect(page.locator("h1")).to_have_text("Ana's turn")
    ana.do("end")
    rematch = ana.do("rematch")["code"]
    Player(server, rematch, ana.token).do("start")
    page.wait_for_url(f"**/t/{rematch}/tv")
    page.go_back()
    expect(page).to_have_url(chromium.address(server, f"/t/{ana.code}"))

    # A socket that neither opens nor fails.
    page.route_web_socket("**/live", lambda socket: None)
    page.goto(chromium.address(server, f"/pad/{pad['code']}"))
    expect(page.get_by_text("Vovó").first).to_be_attached()
    server.http.delete(f"/api/owner/games/{pad['code']}", headers=bearer(server.owner))
    expect(page.get_by_role("alert")).to_contain_text("has been deleted")


def test_a_translated_page_keeps_up_and_keeps_what_is_still_true(device, server):
    ana = Player.host(server, seats=3)
    page = device(ana)
    page.evaluate(TRANSLATE)
    ana.joined_by("Bia")
    expect(page.get_by_role("heading", name="Players")).to_have_text("Players: 2 of 3")
    expect(page.get_by_role("heading", name="Invite")).to_have_text("«Invite the others»")
    page.evaluate(TRANSLATE)
    ana.do("remove", seat_id=1)
    expect(page.get_by_role("heading", name="Players")).to_have_text("Players: 1 of 3")
    expect(page.locator(".seats")).not_to_contain_text("Bia")


def test_a_full_disk_is_said_on_every_screen_and_the_owner_is_led_to_make_room(device, server):
    ana, _ = seat_at(server, dealt(*HANDS))
    info = server.http.get("/api/server", headers=bearer(server.owner)).json()
    phrase = {"key": "error.disk_full", "values": {}}
    page, lines = device(f"/#owner={server.owner}"), []
    page.route("**/api/server", lambda route: route.fulfill(json=info))
    page.route_web_socket("**/live", lambda socket: lines.append(socket) or socket.connect_to_server())
    page.goto(chromium.seat_link(ana))
    expect(tile(page, "12-5")).to_be_visible()

    info["trouble"] = {"code": "disk_full", "message": "", "details": {}, "phrase": phrase}
    lines[-1].send('{"type": "bulletin", "topic": "cannot_save", "phrase": null, "standing": true}')
    expect(page.get_by_role("alert")).to_contain_text("The disk is full")
    expect(tile(page, "12-5")).to_be_in_viewport()
    page.get_by_role("link", name="Make room").click()
    expect(action(page, "delete").first).to_be_in_viewport()
    info["trouble"] = None
    expect(page.get_by_role("alert")).to_have_count(0)


def test_an_invitation_follows_the_servers_address(device, server):
    ana, home = Player.host(server), f"http://192.168.0.9:{server.port}"
    info = server.http.get("/api/server", headers=bearer(server.owner)).json()
    page = device(f"{server.url}/t/{ana.code}#token={ana.token}&owner={server.owner}", chromium.DESKTOP)

    # The server's answers are stood in for, so that it stays on loopback.
    def open_to_the_network(route):
        info.update(open_to_network=True, urls=[home])
        route.fulfill(json={"urls": [home]})

    page.route("**/invite-phones", open_to_the_network)
    page.route("**/api/server", lambda route: route.fulfill(json=info))
    expect(page.locator(".code")).to_be_visible()
    expect(page.locator(".qr")).to_have_count(0)
    page.get_by_role("button", name="Invite phones").click()
    expect(page.locator(".qr")).to_have_attribute("data-url", f"{home}/t/{ana.code}")

    info.update(urls=["http://10.0.0.7:8000"])
    expect(page.locator(".qr")).to_have_attribute("data-url", f"http://10.0.0.7:8000/t/{ana.code}")
    info.update(open_to_network=False, urls=[])
    expect(page.get_by_role("button", name="Invite phones")).to_be_visible()
    expect(page.locator(".qr")).to_have_count(0)


def test_under_a_sub_path_no_address_leaves_it(device, tmp_path):
    with ServerProcess(
        tmp_path / "data", "--public-url", f"http://{MADE_UP_HOST}/our/train", "--open", seeded=True
    ) as server:
        page, asked, base = (
            device(chromium.address(server, "/healthz")),
            [],
            chromium.address(server, "/our/train"),
        )
        page.on("request", lambda request: asked.append(request.url))
        page.on("websocket", lambda socket: asked.append(socket.url.replace("ws", "http", 1)))
        page.goto(base)
        action(page, "play-now").click()
        page.wait_for_url(f"{base}/t/*")
        page.reload()
        action(page, "menu").click()
        action(page, "end").click()
        action(page, "confirm").click()
        action(page, "unfold-keep").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download the record").click()
        assert download.value.suggested_filename.endswith(".json")
        links = page.eval_on_selector_all("a, link", "links => links.map(link => link.href)")
        assert [url for url in asked + links if not url.startswith((base, "blob:"))] == []
        assert [cookie["path"] for cookie in page.context.cookies()] == ["/our/train/api/device"]


def test_no_answer_is_not_said_once_the_connection_is_back(device, server):
    ana = Player.host(server)
    with Cable(server.port) as cable:
        page = device(chromium.seat_link(ana).replace(f":{server.port}", f":{cable.port}"))
        expect(action(page, "add-bot")).to_be_visible()
        cable.cut()
        action(page, "add-bot").click()
        expect(page.get_by_text("The server did not answer")).to_be_visible()
        cable.plugged_in = True
        expect(page.get_by_text("The server did not answer")).to_have_count(0)
