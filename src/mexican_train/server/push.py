"""Web Push. The `webpush` library encrypts and signs a message, and this posts it."""

import asyncio
import hmac
import logging
import re
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import httpx

from ..files import write_atomically
from ..rooms.errors import Invalid
from ..rooms.services import PushAddress, PushMessage, PushOutcome

if TYPE_CHECKING:
    from webpush import WebPush
    from webpush.types import WebPushMessage

log = logging.getLogger(__name__)

KEY_FILE = "vapid.secret"
PUSH_SERVICES = (
    r"https://fcm\.googleapis\.com",  # Chrome, and most browsers built on it
    r"https://updates\.push\.services\.mozilla\.com",
    r"https://[a-z0-9-]+\.push\.apple\.com",
    r"https://[a-z0-9-]+\.notify\.windows\.com",  # Edge
)
TIMEOUT_SECONDS = 15
KEEP_SECONDS = 7 * 86400
"""How long a service holds a message for a phone that is off."""
SENT_AT_ONCE = 20


def is_push_service(endpoint: str) -> bool:
    """It matches the whole text, so that no parser can find another host in it."""
    return any(re.fullmatch(rf"{origin}/[!-\[\]-~]*", endpoint) for origin in PUSH_SERVICES)


class WebPushSender:
    """Nothing is loaded, and no key is made, until a player asks for notifications."""

    def __init__(self, folder: Path) -> None:
        self._key_file = folder / KEY_FILE
        self._sending = asyncio.Semaphore(SENT_AT_ONCE)

    @property
    def public_key(self) -> str | None:
        try:
            vapid = self._library.vapid
        except (ImportError, OSError) as error:
            log.warning("Notifications cannot be sent: %s", error)
            return None
        return str(vapid.get_application_server_key(vapid.public_key))

    def check(self, address: PushAddress) -> None:
        if not is_push_service(address.endpoint):
            raise Invalid("unknown_push_service")
        try:
            self._encrypted(address, {})
        except ValueError:
            raise Invalid("bad_subscription") from None

    async def send(self, address: PushAddress, message: PushMessage) -> PushOutcome:
        if self.public_key is None:
            return "failed"
        try:
            self.check(address)  # Again, since a database can come from anywhere.
        except Invalid:
            return "gone"
        try:
            async with self._sending, asyncio.timeout(TIMEOUT_SECONDS):
                status = await self._post(address, message)
        except (httpx.HTTPError, TimeoutError) as error:
            # An endpoint is a secret, so the log has only the kind of fault.
            log.warning("A push service could not be reached (%s)", type(error).__name__)
            return "failed" if isinstance(error, httpx.ConnectError) else "unknown"
        if httpx.codes.is_success(status):
            return "accepted"
        if status in (httpx.codes.NOT_FOUND, httpx.codes.GONE):
            return "gone"
        log.warning("A push service refused a notification with status %d", status)
        return "failed"

    async def _post(self, address: PushAddress, message: PushMessage) -> int:
        sealed = self._encrypted(address, {**message})
        headers = {name: str(value) for name, value in sealed.headers.items()}
        # A message that still waits for the phone is replaced by the next of its topic. The service can read
        # a topic, so it must not give the table's code away.
        topic = hmac.new(address.auth.encode(), message["code"].encode(), "sha256").hexdigest()[:32]
        headers |= {"urgency": "high", "topic": topic}
        # Making a client reads the certificates from disk.
        client = await asyncio.to_thread(httpx.AsyncClient, follow_redirects=False, timeout=None)
        async with (
            client,
            client.stream("POST", address.endpoint, content=sealed.encrypted, headers=headers) as answer,
        ):
            return answer.status_code

    def _encrypted(self, address: PushAddress, message: dict[str, object]) -> "WebPushMessage":
        from webpush.types import WebPushSubscription

        keys = {"p256dh": address.p256dh, "auth": address.auth}
        subscription = WebPushSubscription.model_validate({"endpoint": address.endpoint, "keys": keys})
        # A sender must give a contact, and Apple refuses one whose domain is not a real one.
        return self._library.get(message, subscription, subscriber=f"mexican-train@{address.site}")

    @cached_property
    def _library(self) -> "WebPush":
        """Subscriptions are tied to the key, so it is kept. If it is lost, pages subscribe again."""
        from webpush import WebPush
        from webpush.vapid import VAPID

        try:
            private, public = re.findall(rb"(?s)-----BEGIN.+?-----END.+?-----\n", self._key_file.read_bytes())
            return WebPush(private, public, ttl=KEEP_SECONDS)
        except (FileNotFoundError, ValueError):
            private, public, _ = VAPID.generate_keys()
            write_atomically(self._key_file, private + public, 0o600)
            return WebPush(private, public, ttl=KEEP_SECONDS)
