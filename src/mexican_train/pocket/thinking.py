"""The pocket edition's bot runner, which has one thread and no Numba."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from ..rooms.services import Result


@dataclass(frozen=True)
class InlineQueue:
    ready: bool = True

    async def run(self, work: Callable[..., Result], *arguments: Any) -> Result:
        # Lets the page's messages in between pieces of work, so that a review can be called off.
        await asyncio.sleep(0)
        return work(*arguments)

    run_low_priority = run


class PocketBots:
    """The expert is never ready, so the medium bot gives hints."""

    quick = background = InlineQueue()
    deep = InlineQueue(ready=False)

    def warm_expert(self) -> Awaitable[None]:
        done: asyncio.Future[None] = asyncio.Future()
        done.set_result(None)
        return done
