"""A person's decision: what they are shown, and the questions until they have chosen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.text import Text

from ...bots.planner import PlannerBot, best_opening
from ...game.actions import Action, Draw, End, Play, TrainId
from ...game.errors import MexicanTrainError
from ...game.match import Match
from ...game.reasons import outlook, why_stuck
from ...game.refusals import refusal
from ...game.scoring import hand_score
from ...game.tiles import Tile
from ...game.turns import Duty
from ...game.view import View
from ..display import show_sheet, show_trains, tile_lines, tile_text
from ..narrator import Narrator, numbers_under
from ..terminal import Terminal, wrapped
from . import answers


class Quit(Exception):
    """The person asked to stop."""


class Undo(Exception):
    """The person takes back what they last laid."""


@dataclass
class Prompt:
    terminal: Terminal
    narrator: Narrator
    match: Match
    view: View
    can_undo: bool

    def decide(self) -> Sequence[Action]:
        """Show the hand and the moves, and ask until the answer is legal. Raises `Quit` or `Undo`."""
        view, words = self.view, self.narrator.words
        label = words(
            "terminal.hand", points=words("terminal.points", count=hand_score(view.hand, view.rules))
        )
        self.terminal.say_lines(tile_lines(label, view.hand, self.terminal.width))
        self.terminal.say(" ".join(self._duty()))
        suggested = PlannerBot().choose(view)
        moves = sorted(view.legal, key=lambda action: action != suggested)
        self._show_moves(moves)
        self._show_commands()
        while True:
            answer = self.terminal.ask(
                words("terminal.ask.move", name=self.narrator.names[suggested.seat])
            ).strip()
            try:
                if actions := self._understand(answer, moves):
                    return actions
            except MexicanTrainError as error:
                self.terminal.say(self.narrator.refusal(error, suggested.seat), "red")

    def _understand(self, answer: str, moves: Sequence[Action]) -> Sequence[Action]:
        if move := answers.numbered(answer or "1", moves):
            return [move]
        if command := answers.command_in(answer, self.narrator.words):
            return self._run_command(command)
        return self._lay(*answers.tiles_and_train(answer, self.narrator, self.view))

    def _run_command(self, command: str) -> Sequence[Action]:
        view, seat = self.view, self.view.board.turn.seat
        match command:
            case "all":
                if not (opening := self._opening()):
                    raise refusal("no_opening")
                return opening
            case "pass" | "draw":
                return [answers.checked(view, End(seat) if command == "pass" else Draw(seat))]
            case "undo":
                raise (Undo if self.can_undo else answers.unusable("terminal.answer.nothing_to_undo"))
            case "quit":
                raise Quit
            case "table":
                show_trains(self.terminal, self.narrator, view, whole=True)
            case "scores":
                show_sheet(self.terminal, self.narrator, self.match)
            case "rules":
                self.terminal.say_lines(self.narrator.rules(view.rules))
            case _:
                self._help()
        return []

    def _lay(self, tiles: Sequence[Tile], train: TrainId | None) -> list[Play]:
        """All the tiles typed or, if one is refused, none."""
        match, seat = self.match, self.view.board.turn.seat
        chosen: list[Play] = []
        for tile in tiles:
            if match.turn != seat:
                raise answers.unusable("terminal.answer.turn_ends_first", tile=str(tile))
            view = match.view(seat)
            plays = _distinct(view, answers.plays_of(self.narrator, view, tile, train))
            if chosen:
                # Tiles typed in a row are a chain: each goes on the one before it if it can.
                plays = [play for play in plays if play.on == chosen[-1].tile] or plays
            chosen.append(plays[0] if len(plays) == 1 else self._which(view, plays))
            match = match.apply(chosen[-1])
        return chosen

    def _which(self, view: View, plays: Sequence[Play]) -> Play:
        self.terminal.say_lines(self._move_text(view, number, play) for number, play in enumerate(plays, 1))
        answer = self.terminal.ask(self.narrator.words("terminal.ask.where", tile=plays[0].tile)).strip()
        play = answers.numbered(answer or "1", plays)
        if not isinstance(play, Play):
            raise answers.unusable("terminal.answer.not_laid")
        return play

    def _show_moves(self, moves: Sequence[Action]) -> None:
        entries = [self._move_text(self.view, number, move) for number, move in enumerate(moves, 1)]
        self.terminal.say(entries[0].append(f"  {self.narrator.words('terminal.suggested')}", "bold green"))
        column = max((entry.cell_len for entry in entries[1:]), default=0)
        if 2 * column + 2 <= self.terminal.width and len(entries) > 4:
            for entry in entries[1:]:
                entry.pad_right(column - entry.cell_len)
            entries[1:] = wrapped(entries[1:], self.terminal.width, gap="  ")
        self.terminal.say_lines(entries[1:])

    def _show_commands(self) -> None:
        words = self.narrator.words
        opening = self._opening()
        if len(opening) > 1:
            label = f"{self._key('all'):>2}) {words('terminal.whole_opening')}"
            laid_on = numbers_under(self.view.engine, [*self.view.train(opening[0].train).plays, *opening])
            tiles = [tile_text(play.tile, laid_on[play.tile]) for play in opening]
            self.terminal.say_lines(
                wrapped([Text(label), *tiles], self.terminal.width, gap=" ", indent="    ")
            )
        commands = ["undo"] * self.can_undo + ["table", "scores", "rules", "help", "quit"]
        self.terminal.say("  ".join(f"{self._key(each)}) {self._word(each)}" for each in commands), "dim")

    def _help(self) -> None:
        words = self.narrator.words
        self.terminal.say_lines(
            map(words, ("terminal.help.moves", "terminal.help.tiles", "terminal.help.reading"))
        )
        for command in answers.COMMANDS:
            self.terminal.say(
                f"  {self._key(command)}) {self._word(command):<9} {words(f'terminal.help.{command}')}"
            )

    def _word(self, command: str) -> str:
        return self.narrator.words(f"terminal.command.{command}").split()[0]

    def _key(self, command: str) -> str:
        return self._word(command)[0]

    def _move_text(self, view: View, number: int, move: Action) -> Text:
        words, text = self.narrator.words, Text(f"{number:>2}) ")
        if isinstance(move, Draw):
            return text.append(words("terminal.move.draw"))
        if isinstance(move, End):
            return text.append(words("terminal.move.stop" if view.in_opening else "terminal.move.pass"))
        text.append(tile_text(move.tile, view.train(move.train).end_on(move.on).number))
        text.append(f" {self.narrator.train(move.train, reader=move.seat)}")
        if len({end.on for end in view.train(move.train).ends}) > 1:
            text.append(words("terminal.move.after", on=move.on))
        if outlook(view, move).bare_double:
            text.append(f"  {words('warning.bare_double')}", "yellow")
        return text

    def _opening(self) -> Sequence[Play]:
        """The suggested opening, if it can be laid now and is not only one to come."""
        return best_opening(self.view) if self.view.may_open or self.view.in_opening else ()

    def _duty(self) -> Iterator[str]:
        view, words, seat = self.view, self.narrator.words, self.view.board.turn.seat
        if view.board.gone_out:
            yield words("terminal.duty.last_turn", name=self.narrator.names[view.board.gone_out[0]])
        if stuck := why_stuck(view):
            key = "do.draw" if isinstance(view.legal[0], Draw) else "do.pass"
            yield words(key, why=self.narrator.stuck(stuck, seat)) + "."
        elif view.options.duty is Duty.COVER and (to_cover := view.board.to_cover):
            yield words(
                "refusal.must_cover", double=to_cover[1], where=self.narrator.train(to_cover[0], reader=seat)
            )
        else:
            if view.options.duty is Duty.ANY_OPEN_TRAIN and view.rules.choice == "own-first":
                yield words("terminal.duty.elsewhere")
            yield words(_duty_key(view))
            if all(isinstance(move, Play) and outlook(view, move).marker for move in view.legal):
                yield words("warning.marker")


def _duty_key(view: View) -> str:
    if view.options.duty is Duty.AFTER_LAST_DOUBLE:
        return "refusal.must_draw_after_double"
    if view.options.duty is Duty.AFTER_OPENING_DOUBLE:
        return "terminal.duty.after_opening_double"
    if view.in_opening:
        return "terminal.duty.opening" if len(view.legal) > 1 else "terminal.duty.opening_spent"
    if view.may_open:
        on_any = all(map(view.is_opening_play, view.legal))
        return "terminal.duty.first_turn" if on_any else "terminal.duty.first_turn_free"
    return "terminal.duty.extra" if view.board.turn.extra else "terminal.duty.one_tile"


def _distinct(view: View, plays: Sequence[Play]) -> list[Play]:
    """Without the plays that differ only in which of two like ends they use; the newer end is kept."""

    def effect(play: Play) -> object:
        end = view.train(play.train).end_on(play.on)
        return play.train, end.number, end.reserved_for

    return list({effect(play): play for play in plays}.values())
