"""A match put into words: its players, their moves and the refusals."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby

from ...game.actions import MEXICAN, Draw, Play, TrainId
from ...game.board import Board, Event
from ...game.errors import MexicanTrainError
from ...game.match import Match
from ...game.round import Round
from ...game.rules import CHOICES, Rules
from .drawing import numbers_under
from .language import Words
from .screen import harmless

_LONGEST_NAME = 40


class Narrator:
    def __init__(self, words: Words, players: Sequence[str]) -> None:
        self.words = words
        names = [harmless(name[:_LONGEST_NAME]).strip() for name in players]
        # A record from elsewhere may have names that are blank, or alike.
        self.names = [
            name if name and names.count(name) == 1 else f"{name} #{seat + 1}".strip()
            for seat, name in enumerate(names)
        ]

    def train(self, train: TrainId, speaker: int | None = None, reader: int | None = None) -> str:
        """A train as a place, such as "on the Mexican train": Portuguese joins the preposition on."""
        if train == MEXICAN:
            return self.words("on.mexican")
        if train in (speaker, reader):
            return self.words("on.own" if train == speaker else "on.yours")
        return self.words("on.other", name=self.names[train])

    def deal(self, board: Board) -> Iterator[str]:
        if drawn := sum(board.searched):
            yield self.words("deal.search", engine=board.engine, count=drawn)
        key = "deal.set_aside" if board.rules.engine == "set-aside" else "deal.laid"
        yield self.words(key, engine=board.engine, name=self.names[board.starter])

    def events(self, board: Board, since: int = 0) -> Iterator[str]:
        """A line for each pass or draw, and for each run of tiles that a player lays on one train."""
        laid_on = numbers_under(board.engine, (play for train in board.trains for play in train.plays))
        for _, group in groupby(board.history[since:], key=_run_of):
            run = list(group)
            action = run[0].action
            name = self.names[action.seat]
            if isinstance(action, Play):
                tiles = [event.action.tile for event in run if isinstance(event.action, Play)]
                chain = " ".join(f"{laid_on[tile]}-{tile.other(laid_on[tile])}" for tile in tiles)
                where = self.train(action.train, speaker=action.seat)
                line = self.words("event.lays", name=name, tiles=chain, where=where)
            elif isinstance(action, Draw):
                line = self.words("event.draws", name=name)
            elif run[0].passed:
                line = self.words("event.passes", name=name)
            else:
                continue
            markers = [event.marker for event in run if event.marker is not None]
            yield " ".join(
                [line, *(self.words("event.marker_on" if on else "event.marker_off") for on in markers)]
            )

    def ending(self, played: Round) -> str:
        if played.went_out is None:
            return self.words("end.blocked")
        return self.words("end.out", name=self.names[played.went_out])

    def result(self, match: Match) -> str:
        if not match.finished:
            return self.words("end.unfinished", count=len(match.sheet), rounds=match.rules.round_count)
        names = self.words.listing([self.names[seat] for seat in match.winners])
        points = self.words("points", count=match.totals[match.winners[0]])
        return self.words("end.winners", count=len(match.winners), names=names, points=points)

    def rules(self, rules: Rules) -> Iterator[str]:
        """How to play at this table."""
        yield self.words("rules.aim")
        yield self.words("rules.open")
        for option in CHOICES:
            if f"rules.{option}.{getattr(rules, option)}" in self.words.messages:
                yield self.words(f"rules.{option}.{getattr(rules, option)}")

    def refusal(self, error: MexicanTrainError, reader: int) -> str:
        fields = dict(error.details)
        if "train" in fields and error.code != "no_such_train":
            fields["where"] = self.train(fields["train"], reader=reader)
        for seat in ("turn", "reserved_for"):
            if seat in fields:
                fields["name"] = self.names[fields[seat]]
        return harmless(self.words(f"refusal.{error.code}", **fields))


def _run_of(event: Event) -> object:
    action = event.action
    return (action.seat, action.train) if isinstance(action, Play) else action
