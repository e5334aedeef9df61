"""One round with its secrets: the deal (rules 1 to 5) and the end (rules 14 to 16)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from .actions import Action, Draw, End, Play
from .board import Board
from .errors import InputError, phrase
from .refusals import explain, refusal
from .rules import Rules
from .scoring import hand_score
from .tiles import Tile, check_tiles, in_hand_order
from .turns import NOTHING_FITS, OFF_TURN, Duty, Options, advance, can_lay, options
from .values import already_known, with_item
from .view import View


@dataclass(frozen=True)
class Round:
    """The true state of a round. It is immutable: `apply` gives the next one."""

    shuffle: tuple[Tile, ...]
    board: Board
    hands: tuple[tuple[Tile, ...], ...]
    yard: tuple[Tile, ...]
    """Top first."""

    @classmethod
    def deal(cls, rules: Rules, players: int, index: int, shuffle: Sequence[Tile]) -> Round:
        """Deal from `shuffle`, the whole set top first, then find and lay the engine."""
        _check_shuffle(shuffle, rules)
        engine, size, first = rules.engine_of(index), rules.hand_size(players), index % players
        pile = [tile for tile in shuffle if tile != engine] if rules.engine == "set-aside" else [*shuffle]
        hands = [pile[seat * size : (seat + 1) * size] for seat in range(players)]
        yard = pile[players * size :]

        while (found := _engine_found(engine, hands, yard)) is None:
            for offset, tile in enumerate(yard[:players]):
                hands[(first + offset) % players].append(tile)
            yard = yard[players:]
        searched = tuple(len(hand) - size for hand in hands)
        starter = next((seat for seat, hand in enumerate(hands) if found in hand), first)
        held = tuple(in_hand_order({*hand} - {found}) for hand in hands)
        board = Board.dealt(rules, index, found, starter, searched, tuple(map(len, held)), len(yard))
        return cls(tuple(shuffle), board, held, tuple(yard))

    @property
    def went_out(self) -> int | None:
        """The first seat to go out."""
        return self.board.gone_out[0] if self.board.gone_out else None

    @property
    def blocked(self) -> bool:
        board = self.board
        if isinstance(self._options.legal[0], Play) or board.can_be_drawn_from():
            return False
        for train in board.trains[:-1]:
            if not train.marked:
                return False
        return all(hand and not can_lay(board, seat, hand) for seat, hand in enumerate(self.hands))

    @cached_property
    def turn(self) -> int | None:
        """The seat to act, or None once the round is over."""
        return None if self.board.played_out or self.blocked else self.board.turn.seat

    @property
    def over(self) -> bool:
        return self.turn is None

    @cached_property
    def scores(self) -> tuple[int, ...] | None:
        return tuple(hand_score(hand, self.board.rules) for hand in self.hands) if self.over else None

    @property
    def actions(self) -> tuple[Action, ...]:
        return tuple(event.action for event in self.board.history)

    @property
    def legal(self) -> tuple[Action, ...]:
        return () if self.over else self._options.legal

    @property
    def duty(self) -> Duty:
        """The rule that settles what the player to act may do."""
        return self._options.duty

    @property
    def in_opening(self) -> bool:
        return not self.over and self._options.in_opening

    @property
    def must_pass(self) -> bool:
        """An opening's `End` is never forced: doing it for a player would show that nothing more fits."""
        return not self.over and self.duty is NOTHING_FITS and isinstance(self.legal[0], End)

    def view(self, seat: int | None, sheet: tuple[tuple[int, ...], ...] = ()) -> View:
        """What `seat` may know of this round, or with None what a spectator may."""
        hand, turn = () if seat is None else self.hands[seat], self.turn
        view = View(seat, hand, self.board, sheet, self.hands if turn is None else None)
        already_known(view, "options", self._options if seat == turn and turn is not None else OFF_TURN)
        return view

    @cached_property
    def _options(self) -> Options:
        return options(self.board, self.hands[self.board.turn.seat])

    def apply(self, action: Action) -> Round:
        """The round after `action`. An illegal one raises `IllegalAction`, which says why."""
        seat = self.turn
        if seat is None:
            raise refusal("round_over")
        allowed, hands, yard = self._options, self.hands, self.yard
        try:
            # An equal action may be made of NumPy integers or plain tuples, which a record cannot hold.
            action = allowed.legal[allowed.legal.index(action)]
        except ValueError:
            raise explain(self.board, hands[seat], allowed, action) from None
        if isinstance(action, Play):
            at = hands[seat].index(action.tile)
            hands = with_item(hands, seat, hands[seat][:at] + hands[seat][at + 1 :])
        elif isinstance(action, Draw):
            hands, yard = with_item(hands, seat, in_hand_order((*hands[seat], yard[0]))), yard[1:]
        return Round(self.shuffle, advance(self.board, allowed, action), hands, yard)

    def rewound(self, actions: int) -> Round:
        """This round as it stood after its first `actions` actions."""
        state = Round.deal(self.board.rules, self.board.players, self.board.round_index, self.shuffle)
        for action in self.actions[:actions]:
            state = state.apply(action)
        return state

    def __repr__(self) -> str:
        stage = f"scores {self.scores}" if self.over else f"seat {self.turn} to act"
        return f"<Round {self.board.engine}, {len(self.board.history)} actions, {stage}>"


def _engine_found(wanted: Tile | None, hands: list[list[Tile]], yard: list[Tile]) -> Tile | None:
    """The engine, once it is out of the yard. With none wanted, the highest double in any hand."""
    if wanted is None:
        return max((tile for hand in hands for tile in hand if tile.is_double), default=None)
    return None if wanted in yard else wanted


def _check_shuffle(shuffle: Sequence[Tile], rules: Rules) -> None:
    absent = set(rules.tiles).difference(shuffle)
    if absent or len(shuffle) > len(rules.tiles):
        check_tiles(shuffle, rules.set)
        missing = str(max(absent))
        why = phrase("error.incomplete_shuffle", tile=missing, count=len(shuffle), whole=len(rules.tiles))
        raise InputError("incomplete_shuffle", why, tile=missing)
