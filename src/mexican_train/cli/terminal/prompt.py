"""A person's decision: what they are shown, and the talk until they have chosen."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from rich.text import Text

from ...bots.planner import PlannerBot, best_opening
from ...game.actions import Action, Draw, End, Play, TrainId
from ...game.errors import InputError, MexicanTrainError
from ...game.match import Match
from ...game.refusals import refusal
from ...game.scoring import hand_score
from ...game.tiles import Tile
from ...game.turns import IN_OPENING, Duty
from ...game.view import View
from . import answers
from .drawing import numbers_under, tile_lines, tile_text
from .narrator import Narrator
from .screen import Screen, wrapped
from .table import show_sheet, show_trains


class Quit(Exception):
    """The person asked to stop."""


class Undo(Exception):
    """The person takes back what they last laid."""


@dataclass
class Prompt:
    screen: Screen
    narrator: Narrator
    match: Match
    view: View
    can_undo: bool

    def decide(self) -> Sequence[Action]:
        """Show the hand and the moves, and ask until the answer is legal. Raises `Quit` or `Undo`."""
        view, words = self.view, self.narrator.words
        label = words("hand", points=words("points", count=hand_score(view.hand, view.rules)))
        self.screen.say_lines(tile_lines(label, view.hand, self.screen.width))
        self.screen.say(words(f"duty.{_duty_key(view)}", **self._duty_fields()))
        suggested = PlannerBot().choose(view)
        moves = sorted(view.legal, key=lambda action: action != suggested)
        self._offer(moves)
        self._offer_commands()
        while True:
            answer = self.screen.ask(words("ask.move", name=self.narrator.names[suggested.seat])).strip()
            try:
                if actions := self._understand(answer, moves):
                    return actions
            except MexicanTrainError as error:
                self.screen.say(self.narrator.refusal(error, suggested.seat), "red")

    def _understand(self, answer: str, moves: Sequence[Action]) -> Sequence[Action]:
        if move := answers.numbered(answer or "1", moves):
            return [move]
        if command := answers.command_in(answer, self.narrator.words):
            return self._obey(command)
        return self._lay(*answers.tiles_and_train(answer, self.narrator, self.view))

    def _obey(self, command: str) -> Sequence[Action]:
        view, seat = self.view, self.view.board.turn.seat
        match command:
            case "all":
                if not (opening := best_opening(view)):
                    raise refusal("no_opening")
                return opening
            case "pass" | "draw":
                return [answers.checked(view, End(seat) if command == "pass" else Draw(seat))]
            case "undo":
                raise (
                    Undo if self.can_undo else InputError("nothing_to_undo", "there is nothing to take back")
                )
            case "quit":
                raise Quit
            case "table":
                show_trains(self.screen, self.narrator, view, whole=True)
            case "scores":
                show_sheet(self.screen, self.narrator, self.match)
            case "rules":
                self.screen.say_lines(self.narrator.rules(view.rules))
            case _:
                self._help()
        return []

    def _lay(self, tiles: Sequence[Tile], train: TrainId | None) -> list[Play]:
        """All the tiles typed or, if one is refused, none."""
        match, seat = self.match, self.view.board.turn.seat
        chosen: list[Play] = []
        for tile in tiles:
            if match.turn != seat:
                raise InputError("turn_ends_first", "the turn is over before that tile", tile=str(tile))
            view = match.view(seat)
            plays = _distinct(view, answers.plays_of(view, tile, train))
            if chosen:
                # Tiles typed in a row are a chain: each goes on the one before it if it can.
                plays = [play for play in plays if play.on == chosen[-1].tile] or plays
            chosen.append(plays[0] if len(plays) == 1 else self._which(view, plays))
            match = match.apply(chosen[-1])
        return chosen

    def _which(self, view: View, plays: Sequence[Play]) -> Play:
        self.screen.say_lines(self._move_text(view, number, play) for number, play in enumerate(plays, 1))
        answer = self.screen.ask(self.narrator.words("ask.where", tile=plays[0].tile)).strip()
        play = answers.numbered(answer or "1", plays)
        if not isinstance(play, Play):
            raise InputError("not_laid", "no place was chosen")
        return play

    def _offer(self, moves: Sequence[Action]) -> None:
        entries = [self._move_text(self.view, number, move) for number, move in enumerate(moves, 1)]
        self.screen.say(entries[0].append(f"  {self.narrator.words('suggested')}", "bold green"))
        column = max((entry.cell_len for entry in entries[1:]), default=0)
        if 2 * column + 2 <= self.screen.width and len(entries) > 4:
            for entry in entries[1:]:
                entry.pad_right(column - entry.cell_len)
            entries[1:] = wrapped(entries[1:], self.screen.width, gap="  ")
        self.screen.say_lines(entries[1:])

    def _offer_commands(self) -> None:
        words = self.narrator.words
        opening = best_opening(self.view)
        if len(opening) > 1:
            label = f"{self._key('all'):>2}) {words('whole_opening')}"
            laid_on = numbers_under(self.view.engine, [*self.view.train(opening[0].train).plays, *opening])
            tiles = [tile_text(play.tile, laid_on[play.tile]) for play in opening]
            self.screen.say_lines(wrapped([Text(label), *tiles], self.screen.width, gap=" ", indent="    "))
        commands = ["undo"] * self.can_undo + ["table", "scores", "rules", "help", "quit"]
        self.screen.say("  ".join(f"{self._key(each)}) {self._word(each)}" for each in commands), "dim")

    def _help(self) -> None:
        words = self.narrator.words
        self.screen.say_lines(words(f"help.{topic}") for topic in ("moves", "tiles", "reading"))
        for command in answers.COMMANDS:
            self.screen.say(f"  {self._key(command)}) {self._word(command):<9} {words(f'help.{command}')}")

    def _word(self, command: str) -> str:
        return self.narrator.words(f"command.{command}").split()[0]

    def _key(self, command: str) -> str:
        return self._word(command)[0]

    def _move_text(self, view: View, number: int, move: Action) -> Text:
        words, text = self.narrator.words, Text(f"{number:>2}) ")
        if isinstance(move, Draw):
            return text.append(words("move.draw"))
        if isinstance(move, End):
            return text.append(words("move.stop" if view.options.duty is Duty.OPENING else "move.pass"))
        text.append(tile_text(move.tile, view.train(move.train).end_on(move.on).number))
        text.append(f" {self.narrator.train(move.train, reader=move.seat)}")
        if len({end.on for end in view.train(move.train).ends}) > 1:
            text.append(words("move.after", on=move.on))
        return text

    def _duty_fields(self) -> dict[str, object]:
        to_cover = self.view.board.to_cover
        if to_cover is None:
            return {}
        return {"double": to_cover[1], "where": self.narrator.train(to_cover[0], reader=self.view.seat)}


def _duty_key(view: View) -> str:
    duty, turn = view.options.duty, view.board.turn
    if duty is Duty.NOTHING_FITS:
        return "must_draw" if isinstance(view.legal[0], Draw) else "must_pass"
    if duty is Duty.OPENING and len(view.legal) == 1:
        return "opening_spent"
    if duty is Duty.COVER or duty in IN_OPENING:
        return str(duty.value)
    if duty is Duty.ANY_OPEN_TRAIN and view.rules.choice == "own-first":
        return "elsewhere"
    if turn.first and view.board.grants_long_opening(turn.seat):
        return "first_turn" if view.rules.choice == "own-first" else "first_turn_free"
    return "extra" if turn.extra else "one_tile"


def _distinct(view: View, plays: Sequence[Play]) -> list[Play]:
    """Without the plays that differ only in which of two like ends they use; the newer end is kept."""

    def effect(play: Play) -> object:
        end = view.train(play.train).end_on(play.on)
        return play.train, end.number, end.reserved_for

    return list({effect(play): play for play in plays}.values())
