"""A match put into words: its players, their moves and the refusals."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from ..game.actions import MEXICAN, Draw, Play, TrainId
from ..game.board import Board, Event
from ..game.errors import IllegalAction, MexicanTrainError
from ..game.match import Match
from ..game.reasons import Stuck
from ..game.round import Round
from ..game.rules import HOUSE_RULES, Rules
from ..game.tiles import Tile
from ..game.view import View
from ..words import Words
from .terminal import harmless

NAME_COLUMN = 16
_LONGEST_NAME = 40


class Narrator:
    def __init__(self, words: Words, players: Sequence[str]) -> None:
        self.words = words
        names = [harmless(name[:_LONGEST_NAME]).strip() for name in players]
        # A record from elsewhere may have names that are blank, or alike.
        looks = ["".join(each for each in name if unicodedata.category(each) != "Cf") for name in names]
        self.names = [
            name if look and looks.count(look) == 1 else f"{name} #{seat + 1}".strip()
            for seat, (name, look) in enumerate(zip(names, looks, strict=True))
        ]

    def train(self, train: TrainId, speaker: int | None = None, reader: int | None = None) -> str:
        """A train as a place, such as "on the Mexican train": Portuguese joins the preposition on."""
        if train == MEXICAN:
            return self.words("on.mexican")
        if train in (speaker, reader):
            return self.words("on.own" if train == speaker else "on.yours")
        return self.words("on.of", name=self.names[train])

    def deal(self, board: Board) -> str:
        values = {"engine": board.engine, "name": self.names[board.starter], "count": max(board.searched)}
        if board.rules.engine == "highest":
            return self.words("log.highest.searched" if values["count"] else "log.highest", **values)
        return self.words("log.searched" if values["count"] else "log.starts", **values)

    def events(self, board: Board, since: int = 0, notes: Mapping[int, str] = {}) -> Iterator[str]:
        """A line for each pass or draw, and for each run of tiles that a player lays on one train.

        A note follows the line of the action that has its index.
        """
        laid_on = numbers_under(board.engine, (play for train in board.trains for play in train.plays))
        for _, group in groupby(board.history[since:], key=_run_of):
            run = list(group)
            note, since = notes.get(since), since + len(run)
            action = run[0].action
            name = self.names[action.seat]
            if isinstance(action, Play):
                tiles = [event.action.tile for event in run if isinstance(event.action, Play)]
                chain = " ".join(f"{laid_on[tile]}-{tile.other(laid_on[tile])}" for tile in tiles)
                where = self.train(action.train, speaker=action.seat)
                line = self.words("log.laid", name=name, tiles=chain, where=where)
            elif isinstance(action, Draw):
                line = self.words("log.drew", name=name)
            elif run[0].passed:
                line = self.words("log.passed", name=name)
            else:
                continue
            markers = [event.marker for event in run if event.marker is not None]
            news = [self.words("log.marker_on" if on else "log.marker_off") for on in markers]
            yield " ".join([line, *news, *filter(None, [note])])

    def heading(self, board: Board) -> str:
        number, rounds = board.round_index + 1, board.rules.round_count
        return self.words("terminal.heading", number=number, rounds=rounds, engine=board.engine)

    def ending(self, played: Round) -> str:
        if not (names := [self.names[seat] for seat in played.board.gone_out]):
            return self.words("terminal.end.blocked")
        return self.words("terminal.end.out", names=names, count=len(names))

    def missed_turns(self, view: View) -> Iterator[str]:
        """Who was left with a whole hand, and the house rule that would have spared them."""
        if names := [self.names[seat] for seat in view.missed_first_turn]:
            yield self.words("round.missed", names=names)
            acted = {event.action.seat for event in view.history}
            if view.rules.doubles_wait and acted & {*view.missed_first_turn}:
                yield self.words("round.missed.cover")
            if view.board.gone_out and view.rules.finish == "at-once":
                yield self.words("terminal.end.try_lap")

    def result(self, match: Match) -> str:
        if not match.finished:
            return self.words(
                "terminal.end.unfinished", count=len(match.sheet), rounds=match.rules.round_count
            )
        names = self.words.listing([self.names[seat] for seat in match.winners])
        points = self.words("terminal.points", count=match.totals[match.winners[0]])
        return self.words("terminal.end.winners", count=len(match.winners), names=names, points=points)

    def rules(self, rules: Rules) -> Iterator[str]:
        """How to play at this table."""
        yield self.words("how.aim.text", rounds=rules.round_count)
        yield self.words("how.start.text", set=rules.set, hand=rules.hand)
        if engines := [str(tile) for tile in map(rules.engine_of, range(rules.round_count)) if tile]:
            yield self.words("how.engines", engines=engines, count=len(engines))
        yield self.words("how.trains.text")
        yield self.words(f"how.own_only.{rules.own_only}")
        yield self.words(f"how.choice.{rules.choice}")
        yield self.words("how.doubles.again")
        for rule in HOUSE_RULES.values():
            if rule.values:
                yield "- " + self.words(f"{rule.key}.{getattr(rules, rule.name)}")

    def refusal(self, error: MexicanTrainError, reader: int) -> str:
        if isinstance(error, IllegalAction):
            return self._about_table(f"refusal.{error.code}", error.details, reader)
        sentence = harmless(self.words.say(error.phrase))
        return sentence[0].upper() + sentence[1:] + "." * (sentence[-1] not in ".?!")

    def stuck(self, why: Stuck, reader: int) -> str:
        return self._about_table(f"stuck.{why.code}", why.details, reader)

    def _about_table(self, key: str, details: Mapping[str, Any], reader: int) -> str:
        """The engine gives seats and trains as numbers, and these texts take names and places."""
        values = dict(details)
        if "train" in values:
            values["where"] = self.train(values["train"], reader=reader)
        for field in ("train", "reserved_for", "turn"):
            if values.get(field) in range(len(self.names)):
                values["name"] = self.names[values[field]]
        return self.words(key, **values)


def numbers_under(engine: Tile, plays: Iterable[Play]) -> dict[Tile, int]:
    """For each tile played, the number that it was laid on."""
    under = {engine: engine.high}
    for play in plays:
        under[play.tile] = play.on.other(under[play.on])
    return under


def _run_of(event: Event) -> object:
    action = event.action
    return (action.seat, action.train) if isinstance(action, Play) else action
