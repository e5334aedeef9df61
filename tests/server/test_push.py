"""Sending Web Push. Nothing here connects to anything but the tests' own service on loopback."""

import asyncio
import sys
from dataclasses import replace

import pytest

from mexican_train.rooms.errors import Invalid
from mexican_train.rooms.services import PushAddress
from mexican_train.server.push import KEY_FILE, WebPushSender, is_push_service
from mexican_train.server.store import Store
from tests.support.push import PushService

MESSAGE = {"title": "Sua vez, Conceição", "body": "…", "lang": "pt-BR", "code": "123456"}


@pytest.fixture
def service(monkeypatch):
    with PushService(monkeypatch) as running:
        running.address = PushAddress(**running.subscription, site="example.org")
        yield running


def test_only_the_browsers_own_services_count():
    assert is_push_service("https://fcm.googleapis.com/fcm/send/a:B_c-1")
    assert is_push_service("https://updates.push.services.mozilla.com/wpush/v2/gAAA=")
    assert is_push_service("https://web.push.apple.com/QGx")
    assert is_push_service("https://wns2-par02p.notify.windows.com/w/?token=BQ%2b")
    for endpoint in (
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://fcm.googleapis.com/\\@example.org",
        "https://fcm.googleapis.com/a\r\nHost: example.org",
        "https://fcm.googleapis.com/a\n",
        "https://storage.googleapis.com/a",
        "https://example.org/.push.apple.com/a",
        "https://example.org#.notify.windows.com/a",
        "https://localhost/a",
        "",
    ):
        assert not is_push_service(endpoint), endpoint


def test_a_subscription_is_checked_without_a_connection(service, tmp_path):
    sender = WebPushSender(tmp_path)
    sender.check(service.address)
    for changes, code in (
        ({"endpoint": "https://example.org/1"}, "unknown_push_service"),
        ({"p256dh": "A" * 87}, "bad_subscription"),
        ({"auth": "é"}, "bad_subscription"),
    ):
        with pytest.raises(Invalid) as error:
            sender.check(replace(service.address, **changes))
        assert error.value.code == code
    assert service.requests.empty()


@pytest.mark.parametrize(
    ("status", "outcome"), [(201, "accepted"), (404, "gone"), (410, "gone"), (307, "failed"), (503, "failed")]
)
def test_a_message_is_signed_encrypted_and_posted_once(service, tmp_path, status, outcome):
    key, service.status = WebPushSender(tmp_path).public_key, status
    assert asyncio.run(WebPushSender(tmp_path).send(service.address, MESSAGE)) == outcome
    assert service.next_message(key) == MESSAGE
    assert service.requests.empty()


def test_a_damaged_key_is_replaced_and_a_missing_library_means_no_push(tmp_path, monkeypatch):
    (tmp_path / KEY_FILE).write_text("damaged")
    assert WebPushSender(tmp_path).public_key == WebPushSender(tmp_path).public_key is not None
    monkeypatch.setitem(sys.modules, "webpush", None)
    assert WebPushSender(tmp_path).public_key is None


def test_the_store_finds_the_games_that_are_due(tmp_path):
    async def due():
        store = Store(tmp_path / "data")
        for code, state in enumerate(('{"wake_at":0}', '{"wake_at":9.5}', '{"wake_at":null}', "{}", "{")):
            await store.save(str(code), "table", state, {})
        found = [store.codes_to_wake(now) for now in (9, 10)]
        store.close()
        return found

    assert asyncio.run(due()) == [["0"], ["0", "1"]]
