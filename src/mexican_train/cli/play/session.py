"""A match at one keyboard: dealing, people's and bots' turns, handing over and saving."""

import random
import threading
from collections.abc import Callable, Mapping, Sequence

from ...bots import BUILT_IN, LEVELS, Bot, can_play, choose_turn, is_compiled, make_bot, warm_up
from ...bots.chance import Chance, derive_seed
from ...game.actions import Action, Draw, End, Play
from ...game.board import Event
from ...game.match import Match
from ...game.reasons import why_stuck
from ...game.view import View
from ...words import Words
from ..display import show_leftovers, show_sheet, show_trains, tile_lines
from ..narrator import Narrator
from ..terminal import Terminal
from .answers import command_in
from .prompt import Prompt, Quit, Undo

STAND_IN = "planner"


class Session:
    def __init__(
        self,
        terminal: Terminal,
        words: Words,
        match: Match,
        seed: int | None,
        save: Callable[[Match], None],
        own_bots: Mapping[int, Bot],
    ) -> None:
        self._terminal, self._words, self._match, self._seed, self._save = terminal, words, match, seed, save
        self._narrator = Narrator(words, match.players)
        self._people = [seat for seat, bot in enumerate(match.bots) if bot is None]
        self._opponents = Opponents(match.bots, seed, own_bots)
        self._hand_shown: int | None = None
        self._why_passed: dict[int, dict[int, str]] = {}
        """For each seat, the reason for each of its passes in this round, by the action's index."""

    def run(self) -> None:
        """Play to the end. Raises `Quit`, `EOFError` or `KeyboardInterrupt` if the person leaves first."""
        try:
            self._play_on()
        finally:
            self._hide_hand()

    def _play_on(self) -> None:
        if self._match.finished:
            show_sheet(self._terminal, self._narrator, self._match)
        while not self._match.finished:
            if self._match.turn is None:
                self._deal()
            while (seat := self._match.turn) is not None:
                if seat not in self._people:
                    self._apply(self._opponents.choose(self._match.view(seat)))
                elif self._match.round.must_pass:
                    self._pass(seat)
                else:
                    self._take_turn(seat)
            self._show_round_end()
            if self._people and not self._match.finished:
                self._pause(self._words("terminal.ask.deal"))
        self._terminal.say()
        self._terminal.say(self._narrator.result(self._match), "bold green")

    def _deal(self) -> None:
        index = len(self._match.rounds)
        self._why_passed.clear()
        shuffler = random.SystemRandom() if self._seed is None else Chance(derive_seed(self._seed, index))
        self._advance_to(self._match.deal(shuffler))

    def _pass(self, seat: int) -> None:
        view = self._match.view(seat)
        if stuck := why_stuck(view):
            why = self._words("do.pass", why=self._narrator.stuck(stuck, seat))
            self._why_passed.setdefault(seat, {})[len(view.history)] = f"({why}.)"
        self._apply([End(seat)])

    def _apply(self, actions: Sequence[Action]) -> None:
        self._advance_to(self._match.apply(*actions))

    def _advance_to(self, match: Match) -> None:
        self._save(match)
        self._match = match

    def _take_turn(self, seat: int) -> None:
        self._hand_over(seat)
        self._show_news([seat])
        show_trains(self._terminal, self._narrator, self._match.view(seat))
        earlier: list[Match] = []
        while True:
            before = self._match
            try:
                actions = Prompt(
                    self._terminal, self._narrator, before, before.view(seat), bool(earlier)
                ).decide()
            except Undo:
                self._advance_to(earlier.pop())
            else:
                self._apply(actions)
                earlier.append(before)
                if isinstance(actions[0], Draw):
                    # What has been seen cannot be taken back.
                    earlier.clear()
                    drawn = set(self._match.round.hands[seat]) - set(before.round.hands[seat])
                    self._terminal.say_lines(
                        tile_lines(self._words("terminal.drew"), drawn, self._terminal.width)
                    )
            if self._match.turn != seat:
                break
            view = self._match.view(seat)
            self._terminal.say()
            opening = view.board.turn.opening if view.in_opening else None
            if not self._match.round.must_pass:
                show_trains(self._terminal, self._narrator, view, only=opening)

    def _hand_over(self, seat: int) -> None:
        if len(self._people) > 1 and self._hand_shown != seat:
            self._hide_hand()
            self._pause(self._words("terminal.ask.hand_over", name=self._narrator.names[seat]))
        self._hand_shown = seat

    def _hide_hand(self) -> None:
        if len(self._people) > 1 and self._hand_shown is not None:
            self._terminal.hide()
        self._hand_shown = None

    def _pause(self, prompt: str) -> None:
        answer = self._terminal.ask(prompt).strip()
        if answer and command_in(answer, self._words) == "quit":
            raise Quit

    def _show_news(self, readers: Sequence[int]) -> None:
        """The round's heading, and the moves from the last turn of whichever reader has waited longest."""
        board = self._match.round.board
        self._terminal.heading(self._narrator.heading(board))
        since = min((_last_turn_of(seat, board.history) for seat in readers), default=-1)
        if since < 0:
            self._terminal.say(self._narrator.deal(board))
        # A reason can name a tile in the hand, so it is for a lone reader only.
        notes = self._why_passed.get(readers[0], {}) if len(readers) == 1 else {}
        self._terminal.say_lines(self._narrator.events(board, max(since, 0), notes))
        self._terminal.say()

    def _show_round_end(self) -> None:
        self._hide_hand()
        self._show_news(self._people)
        show_trains(self._terminal, self._narrator, self._match.view())
        self._terminal.say()
        show_leftovers(self._terminal, self._narrator, self._match.round)
        show_sheet(self._terminal, self._narrator, self._match)


def _last_turn_of(seat: int, history: Sequence[Event]) -> int:
    """Where the seat's last finished turn began, or -1. A bare pass asks for no key, so it does not count."""
    last, start, decided = -1, 0, False
    for index, event in enumerate(history):
        decided |= event.action.seat == seat and isinstance(event.action, Play | Draw)
        if event.ends_turn:
            last, start, decided = start if decided else last, index + 1, False
    return last


def built_in(name: str) -> str | None:
    """The bot that a record's name stands for. A record never causes code to be imported."""
    name = LEVELS.get(name, name)
    return name if name in BUILT_IN else None


def playing_for(name: str) -> str:
    """The bot that takes a record's seat: its own, unless that is not built in or cannot run here."""
    bot = built_in(name)
    return bot if bot and can_play(bot) else STAND_IN


class Opponents:
    """With a seed, a decision depends on the position alone, so a resumed match goes on as before."""

    def __init__(self, names: tuple[str | None, ...], seed: int | None, own: Mapping[int, Bot]) -> None:
        """`own` has the user's bots, by seat."""
        self._bots = {seat: playing_for(name) for seat, name in enumerate(names) if name is not None}
        self._seed, self._own = seed, own
        self._warming: threading.Thread | None = None
        slow = next(filter(is_compiled, self._bots.values()), None)
        if slow and None in names and seed is None:
            self._warming = threading.Thread(target=warm_up, args=[slow], daemon=True)
            self._warming.start()

    def choose(self, view: View) -> tuple[Action, ...]:
        """The next action of the bot to act, or the whole of its opening."""
        seat = view.board.turn.seat
        if seat in self._own:
            return (self._own[seat].choose(view),)
        name = self._bots[seat]
        if is_compiled(name) and self._warming and self._warming.is_alive():
            name = STAND_IN
        seed = self._seed
        if seed is not None:
            seed = derive_seed(seed, view.board.round_index, len(view.history))
        return choose_turn(name, view, seed) if is_compiled(name) else (make_bot(name, seed).choose(view),)
