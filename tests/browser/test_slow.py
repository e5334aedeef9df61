"""A game over days, in Chromium: coming back, kept talk, and a turn that is pushed to a closed page."""

import json

import pytest
from playwright.sync_api import expect

from tests.server.serving import ServerThread
from tests.support.client import NO_EARLY_END, Player, play_until
from tests.support.process import wait_for
from tests.support.push import PushService

# Chromium would subscribe with Google. It is given the tests' own subscription, and all else is real.
SUBSCRIBE_HERE = """({endpoint, ...keys}) => {
  Object.defineProperty(Notification, "permission", {value: "granted"});
  Notification.requestPermission = async () => "granted";
  PushManager.prototype.subscribe = async ({applicationServerKey}) => {
    window.serverKey = applicationServerKey;
    return {toJSON: () => ({endpoint, keys})};
  };
}"""


def press(page, action):
    page.locator(f"[data-action={action}]").last.click()


def test_coming_back_shows_the_missed_rounds_and_talk(server, device):
    ana = Player.host(server, slow=True, pace="instant", preset="classic", rules={"set": 6})
    bia = ana.joined_by("Bia")
    ana.do("start")
    bia.do("stand-in", seat_id=1, level="easy")
    view = play_until([ana], lambda view: len(view["sheet"]) == 2 and view["turn"] == 0)
    bia.do("return")
    ana.do("talk", text="<b>Bom dia</b>")

    page = device(f"/t/{bia.code}#token={bia.token}")
    page.wait_for_selector(".catch-up [data-laid]")
    for scores in view["sheet"][:2]:
        page.locator("[data-action=to-scores], .leftovers").click()  # The replay may have got there first.
        expect(page.locator(".leftovers")).to_contain_text(f"+{max(scores)}")
        press(page, "go-on")
    page.wait_for_selector("[data-hand-tile]")

    press(page, "talk")
    expect(page.locator(".talk-history")).to_contain_text("<b>Bom dia</b>")
    bia.wait_until(lambda view: view["unread_talk"] == [])
    page.reload()
    page.wait_for_selector("[data-hand-tile], .catch-up")
    assert page.locator(".catch-up").count() == 0
    press(page, "tell")
    link = f"{page.url.partition('/t/')[0]}/t/{bia.code}"
    expect(page.locator("dialog textarea")).to_have_value(f"Ana, it's your turn at Mexican Train! {link}")


@pytest.fixture
def own_server(tmp_path):
    """In this process, where its list of push services can be replaced."""
    running = ServerThread(tmp_path / "data").start()
    yield running
    running.stop()


def test_a_turn_reaches_the_service_worker_of_a_closed_page(own_server, device, monkeypatch):
    ana = Player.host(own_server, slow=True, pace="instant", rules=NO_EARLY_END)
    bia = ana.joined_by("Bia")
    with PushService(monkeypatch) as service:
        page = device(f"{own_server.url}/t/{bia.code}#token={bia.token}", locale="pt-BR")
        page.evaluate(SUBSCRIBE_HERE, service.subscription)
        devtools, registrations = page.context.new_cdp_session(page), []
        devtools.on(
            "ServiceWorker.workerRegistrationUpdated", lambda it: registrations.extend(it["registrations"])
        )
        devtools.send("ServiceWorker.enable")
        press(page, "push")
        expect(page.locator("[data-push-offer]")).to_have_count(0)
        key = page.evaluate("serverKey")
        page.goto("about:blank")
        ana.do("start")
        play_until([ana], lambda view: view["turn"] == 1)
        message = service.next_message(key)

    # The headless shell has nowhere to show a notification, so the worker's request for one is noted.
    (worker,) = page.context.service_workers
    worker.evaluate("() => { registration.showNotification = async (...shown) => { self.shown = shown; }; }")
    pushed = {"origin": own_server.url, "registrationId": registrations[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", {**pushed, "data": json.dumps(message)})
    title, options = wait_for(lambda: worker.evaluate("self.shown"))
    assert (title, options["body"]) == ("Sua vez, Bia", "Trem Mexicano com Ana, rodada 1.")
    assert options["data"] == f"{own_server.url}/t/{bia.code}"
