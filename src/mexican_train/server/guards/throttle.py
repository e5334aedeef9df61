"""Limits that are counted for each address."""

import time
from collections import OrderedDict
from typing import NamedTuple

from ..settings import Limits

_ADDRESSES_REMEMBERED = 20_000


class Visitor(NamedTuple):
    address: str
    limits: Limits


class RateLimiter:
    """A token bucket for each address, which refills completely in `seconds`."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._spent: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def has_left(self, address: str, size: int) -> bool:
        return self._spent_now(address, size) + 1 <= size

    def take(self, address: str, size: int, amount: float = 1) -> bool:
        spent = self._spent_now(address, size) + amount
        if spent > size:
            return False
        self._spent[address] = spent, time.monotonic()
        self._spent.move_to_end(address)
        if len(self._spent) > _ADDRESSES_REMEMBERED:
            self._spent.popitem(last=False)
        return True

    def _spent_now(self, address: str, size: int) -> float:
        if address not in self._spent:
            return 0
        spent, when = self._spent[address]
        return max(0, spent - (time.monotonic() - when) * size / self._seconds)
