"""The user's own bots in a terminal match. They play in other processes, away from the keyboard."""

import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from ...arena.entrants import entrant_for
from ...arena.errors import BotFault
from ...arena.lineup import Lineup, checked_seconds
from ...bots import Bot
from ...bots.chance import derive_seed
from ...game.actions import Action
from ...game.view import View

_BOT_SEEDS = -1
"""Keeps the bots' seeds apart from the deals', which are labelled by their round."""


class _NamedBot(NamedTuple):
    name: str
    bot: Bot

    def choose(self, view: View) -> Action:
        try:
            return self.bot.choose(view)
        except BotFault as fault:
            raise fault.of(self.name) from None


@contextmanager
def seated_in_processes(
    names: Sequence[str | None], wanted: Collection[str], seed: int | None, seconds: float | None
) -> Iterator[dict[int, Bot]]:
    """By seat, the bots of `names` that are `wanted`."""
    seats = {seat: name for seat, name in enumerate(names) if name is not None and name in wanted}
    seeds = [secrets.randbits(64) if seed is None else derive_seed(seed, _BOT_SEEDS, seat) for seat in seats]
    lineup = Lineup([*map(entrant_for, seats.values())], checked_seconds(seconds), isolated=True)
    with lineup, lineup.seated(range(len(seats)), seeds) as arriving:
        bots: dict[int, Bot] = {}
        for seat, name in seats.items():
            try:
                bots[seat] = _NamedBot(name, next(arriving))
            except BotFault as fault:
                raise fault.of(name) from None
        yield bots
