"""A screen is a page connected to a room. Bulletins are messages to screens that are never saved."""

import asyncio
import math
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from typing_extensions import TypedDict

from .errors import PhraseView

SILENCE_SECONDS = 10
"""A visible page pings more often than this. A locked phone may keep its socket open, but stops pinging."""
MAX_PENDING_MESSAGES = 50


class Screen:
    """Only the newest view and the latest messages wait for it, so a slow screen delays nobody."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.keys: Sequence[str] = ()
        """The keys of every token on the device."""
        self.access_keys: Sequence[str] = ()
        """Every key that might give it access to a table where newcomers knock."""
        self.showing: str | None = None
        """The key whose view it shows, or None for a spectator's."""
        self.heard_at = -math.inf
        self.outdated = False
        self.messages: deque[Mapping[str, object]] = deque(maxlen=MAX_PENDING_MESSAGES)
        self._has_news = asyncio.Event()

    @property
    def awake(self) -> bool:
        return self._now() - self.heard_at < SILENCE_SECONDS

    def refresh(self) -> None:
        self.outdated = True
        self._has_news.set()

    def deliver(self, message: Mapping[str, object]) -> None:
        self.messages.append(message)
        self._has_news.set()


class Bulletin(TypedDict):
    """A standing bulletin is shown until another of its topic comes; one with no phrase withdraws it."""

    type: Literal["bulletin"]
    topic: str
    phrase: PhraseView | None
    standing: bool


class Bulletins:
    def __init__(self) -> None:
        self.standing: dict[str, Bulletin] = {}
        self._screens: set[Screen] = set()

    def send(self, topic: str, phrase: PhraseView) -> None:
        """Sends it once, to the screens that are connected now."""
        self._deliver(Bulletin(type="bulletin", topic=topic, phrase=phrase, standing=False))

    def post(self, topic: str, phrase: PhraseView) -> None:
        """Sends it to every screen, and to those that connect later, until it is withdrawn."""
        bulletin = Bulletin(type="bulletin", topic=topic, phrase=phrase, standing=True)
        if self.standing.get(topic) != bulletin:
            self.standing[topic] = bulletin
            self._deliver(bulletin)

    def withdraw(self, topic: str) -> None:
        if self.standing.pop(topic, None):
            self._deliver(Bulletin(type="bulletin", topic=topic, phrase=None, standing=True))

    def subscribe(self, screen: Screen) -> None:
        self._screens.add(screen)
        for bulletin in self.standing.values():
            screen.deliver(bulletin)

    def unsubscribe(self, screen: Screen) -> None:
        self._screens.discard(screen)

    def _deliver(self, bulletin: Bulletin) -> None:
        for screen in self._screens:
            screen.deliver(bulletin)
