"""A connected page, and what it is owed."""

import math
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from typing_extensions import TypedDict

from .errors import PhraseView

SILENCE_SECONDS = 10
"""A page in view pings more often than this. A locked phone may keep its socket open, but falls silent."""
MESSAGES_KEPT = 50


class Screen(ABC):
    """It is owed only the newest view and the latest messages, so a slow one holds nothing up."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self.keys: Sequence[str] = ()
        """The keys of every token on the device."""
        self.passes: Sequence[str] = ()
        """Every key that might let it in where newcomers knock."""
        self.showing: str | None = None
        """The key whose view it shows, or None for a spectator's."""
        self.heard_at = -math.inf
        self.outdated = False
        self.messages: deque[Mapping[str, object]] = deque(maxlen=MESSAGES_KEPT)

    @property
    def awake(self) -> bool:
        return self._now() - self.heard_at < SILENCE_SECONDS

    def refresh(self) -> None:
        self.outdated = True
        self._owe()

    def deliver(self, message: Mapping[str, object]) -> None:
        self.messages.append(message)
        self._owe()

    @abstractmethod
    def _owe(self) -> None:
        """There is something new to send."""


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
        """To the screens connected now, once."""
        self._deliver(Bulletin(type="bulletin", topic=topic, phrase=phrase, standing=False))

    def post(self, topic: str, phrase: PhraseView) -> None:
        """To every screen, and to those that connect later, until it is withdrawn."""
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
