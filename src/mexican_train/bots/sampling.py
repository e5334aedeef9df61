"""Rounds that a seat cannot tell from the real one. Nothing here assumes that anyone plays well.

The history says where in the shuffle each tile can have been (`evidence_of`). A bipartite matching finds one
such deal (`some_deal`), and a random walk that favours no deal moves on from it (`Walk`).

A *place* is a position in the shuffle, less an engine that is set aside. A set of places is a bit mask.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from random import Random
from typing import TYPE_CHECKING, NamedTuple

from ..game.actions import Action, Draw, End, Play
from ..game.board import Board, Event
from ..game.errors import InputError, quoted
from ..game.match import Shuffler
from ..game.round import Round
from ..game.tiles import Tile, in_hand_order
from ..game.turns import Duty, Options, advance, options, reachable
from ..game.view import View
from ..kernel import require_numba
from .checks import check_setting, check_view, checked_count

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_DEALS = 1_000_000


def sample_round(view: View, rng: Shuffler) -> Round:
    """A true round, picked at random from those that give the seat this view, history and all.

    `rng` is anything with a `shuffle` method, such as `random.Random(7)`.
    """
    evidence, walk, chance = _sampler(view, rng)
    return _round_of(view, evidence, walk.deal(chance))


def play_out(
    view: View, actions: Iterable[Action], deals: int, rng: Shuffler, policy: str = "greedy"
) -> NDArray[np.int64]:
    """The round's scores after each of `actions`, in the shape (actions, deals, players). It needs Numba.

    Every action meets the same `deals` rounds, sampled as by `sample_round`. Then `policy` plays every
    seat to the end: "random", "greedy" or "planner".
    """
    evidence, walk, chance = _sampler(view, rng)
    if isinstance(actions, str) or not isinstance(actions, Iterable):
        raise InputError("not_actions", given=quoted(actions))
    legal = [_legal(action, view) for action in actions]
    deals = checked_count("deals", deals, MOST_DEALS)
    require_numba()
    from .fast import BOTS
    from .fast.playouts import scores_of

    check_setting("policy", policy, *BOTS)
    return scores_of(view, legal, deals, policy, evidence, walk, chance)


def _legal(action: Action, view: View) -> Action:
    if not isinstance(action, Play | Draw | End):
        raise InputError("not_actions", given=quoted(action))
    if why := view.why_not(action):
        raise why
    # An equal action may be made of NumPy integers or plain tuples.
    return view.legal[view.legal.index(action)]


def _sampler(view: View, rng: Shuffler) -> tuple[Evidence, Walk, Random]:
    check_view(view)
    if isinstance(rng, type) or not callable(getattr(rng, "shuffle", None)):
        raise InputError("bad_generator", given=quoted(rng))
    return *_prepared(View(view.seat, view.hand, view.board, (), view.leftovers)), _generator_from(rng)


@lru_cache(maxsize=16)
def _prepared(view: View) -> tuple[Evidence, Walk]:
    """A search samples one view many times."""
    evidence = evidence_of(view)
    return evidence, Walk(evidence)


def _generator_from(rng: Shuffler) -> Random:
    """Shuffling is all that the kinds of generator have in common. These orders number over 2^64."""
    order = list(range(21))
    rng.shuffle(order)
    return Random(int.from_bytes(bytes(order)))


def _round_of(view: View, evidence: Evidence, deal: list[Tile]) -> Round:
    hands: list[list[Tile]] = [[] for _ in range(view.players)]
    yard, laid = [], {*view.board.laid()}
    for (seat, _), tile in zip(evidence.places, deal, strict=True):
        if seat is None:
            yard.append(tile)
        elif tile not in laid:
            hands[seat].append(tile)
    shuffle = (*deal, view.engine) if view.rules.engine == "set-aside" else tuple(deal)
    return Round(shuffle, view.board, tuple(map(in_hand_order, hands)), tuple(yard))


Origins = dict[Tile, int]
"""For each of some tiles, a set of places."""


class Place(NamedTuple):
    seat: int | None
    """Whose hand its tile went to. None if it is still in the yard."""
    step: int
    """How many actions had been made once the tile was there."""


class Evidence(NamedTuple):
    places: tuple[Place, ...]
    origins: Origins
    """Where each tile can have been. The laid tiles come first, in the order laid, and the hidden last."""
    hidden: frozenset[Tile]
    escapes: tuple[Origins, ...]
    """For each moment when the round looked blocked but went on: one of these tiles was in its places."""


def evidence_of(view: View) -> Evidence:
    """A shuffle leads to `view` exactly when it keeps to the origins and has one of each of the escapes."""
    tracker = _Tracker(view.board.as_dealt())
    for board, _, event in replayed(view.board):
        tracker.note_unblocked(board)
        tracker.note(event)
    if view.turn is not None:
        tracker.note_unblocked(view.board)
    shown = dict(enumerate(view.leftovers or ()))
    return tracker.evidence(shown if view.seat is None else shown | {view.seat: view.hand})


def replayed(now: Board) -> Iterator[tuple[Board, Options, Event]]:
    """Each event of the history, with the board before it and the duty under which it happened."""
    board = now.as_dealt()
    for event in now.history:
        allowed = options_behind(board, event)
        yield board, allowed, event
        board = advance(board, allowed, event.action)
    if board != now:
        raise InputError("impossible_view")


def options_behind(board: Board, event: Event) -> Options:
    """Options with the duty under which the event's player acted."""
    if isinstance(event.action, Play):
        # A hand of just the tile laid falls under the same duty as the true hand.
        return options(board, (event.action.tile,))
    closes_opening = isinstance(event.action, End) and not event.passed
    return Options(Duty.OPENING if closes_opening else Duty.NOTHING_FITS, (event.action,), event.lacked)


class _Tracker:
    """Follows a round from its deal."""

    def __init__(self, dealt: Board) -> None:
        self._rules, self._step = dealt.rules, 0
        self._places: list[Place] = []
        self._taken = [0] * dealt.players
        """The places whose tiles each seat has had so far."""
        self._without = [[0] * (dealt.rules.set + 1) for _ in range(dealt.players)]
        """For each seat and number, the places that it had taken when it last lacked that number."""
        self._barred: Origins = {}
        self._origins: Origins = {}
        self._escapes: list[Origins] = []
        self._note_deal(dealt)

    def _note_deal(self, dealt: Board) -> None:
        """Rules 2 to 5. The engine came with the deal or, after a search, with its last lap."""
        rules, players, before_last_lap = dealt.rules, dealt.players, 0
        for seat in range(players):
            for _ in range(rules.hand_size(players)):
                self._take(seat)
        for drawn in range(sum(dealt.searched)):
            if drawn % players == 0:
                before_last_lap = sum(self._taken)
            self._take((dealt.round_index + drawn) % players)
        if rules.engine != "set-aside":
            self._origins[dealt.engine] = self._taken[dealt.starter] & ~before_last_lap
        if rules.engine == "highest":
            for double in (tile for tile in rules.tiles if tile.is_double):
                self._barred[double] = sum(self._taken) if double > dealt.engine else before_last_lap
        self._off_table = [tile for tile in rules.tiles if tile != dealt.engine]

    def _take(self, seat: int) -> None:
        self._taken[seat] |= 1 << len(self._places)
        self._places.append(Place(seat, self._step))

    def _if_held(self, seat: int, tile: Tile) -> int:
        """Where `tile` can have been, if the seat holds it now."""
        without = self._without[seat]
        return self._taken[seat] & ~(without[tile.high] | without[tile.low] | self._barred.get(tile, 0))

    def note(self, event: Event) -> None:
        action, seat = event.action, event.action.seat
        self._step += 1
        for number in event.lacked:
            self._without[seat][number] = self._taken[seat]
        if isinstance(action, Draw):
            self._take(seat)
        elif isinstance(action, Play):
            self._origins[action.tile] = self._if_held(seat, action.tile)
            self._off_table.remove(action.tile)

    def note_unblocked(self, board: Board) -> None:
        """Rule 15: play went on from `board`, so if it looks blocked, someone held a tile to lay."""
        all_marked = all(train.marked for train in board.trains[:-1])
        if not all_marked or board.can_be_drawn_from() or not all(board.hand_sizes):
            return
        escape: Origins = dict.fromkeys(self._off_table, 0)
        for seat, taken in enumerate(self._taken):
            numbers = {end.number for _, end in reachable(board, seat)}
            for tile in self._off_table:
                if tile.high in numbers or tile.low in numbers:
                    escape[tile] |= taken
        self._escapes.append(escape)

    def evidence(self, shown: dict[int, tuple[Tile, ...]]) -> Evidence:
        """The evidence, given the hands that can be seen now."""
        if any(tile not in self._off_table for hand in shown.values() for tile in hand):
            raise InputError("impossible_view")
        in_yard = [Place(None, self._step)] * (self._rules.tiles_to_deal - len(self._places))
        yard = (1 << len(in_yard)) - 1 << len(self._places)
        origins = self._origins | {tile: self._if_held(seat, tile) for seat in shown for tile in shown[seat]}
        hidden = [tile for tile in self._off_table if tile not in origins]
        unshown = [seat for seat in range(len(self._taken)) if seat not in shown]
        origins |= {tile: yard + sum(self._if_held(seat, tile) for seat in unshown) for tile in hidden}
        return Evidence((*self._places, *in_yard), origins, frozenset(hidden), self._not_yet_certain(origins))

    def _not_yet_certain(self, origins: Origins) -> tuple[Origins, ...]:
        """The escapes that the origins do not already make sure of, each once."""
        uncertain: list[Origins] = []
        for escape in self._escapes:
            possible = {tile: both for tile, places in escape.items() if (both := places & origins[tile])}
            if possible not in uncertain and all(
                places != origins[tile] for tile, places in possible.items()
            ):
                uncertain.append(possible)
        return tuple(uncertain)


def some_deal(origins: Origins) -> list[Tile]:
    """The tile of each place. In their order, tiles take the first free place that they can have."""
    deal = deal_if_any(origins)
    if deal is None:
        raise InputError("impossible_view")
    return deal


def deal_if_any(origins: Origins) -> list[Tile] | None:
    deal, free, tried = [*origins], (1 << len(origins)) - 1, 0

    def settle(tile: Tile) -> bool:
        """Give it a free place, or else that of a tile which can move on."""
        nonlocal free, tried
        if vacant := origins[tile] & free:
            place = first_place(vacant)
            deal[place], free = tile, free ^ 1 << place
            return True
        while untried := origins[tile] & ~tried:
            place = first_place(untried)
            tried |= 1 << place
            if settle(deal[place]):
                deal[place] = tile
                return True
        return False

    for tile in origins:
        tried = 0
        if not settle(tile):
            return None
    return deal


def first_place(places: int) -> int:
    return (places & -places).bit_length() - 1


CHAINS = 16
"""How many a sample takes. One moves about half of the hidden tiles."""
MOST_MOVES_A_TILE = 10


class Walk:
    def __init__(self, evidence: Evidence) -> None:
        self._escapes = evidence.escapes
        origins = _pinned(evidence)
        self._known = {tile: places for tile, places in origins.items() if tile not in evidence.hidden}
        self._hidden = [(tile, places) for tile, places in origins.items() if tile in evidence.hidden]
        listed = {places: listed_places(places) for places in set(origins.values())}
        self.choices = {tile: listed[places] for tile, places in origins.items()}
        self.gaps = sorted({place for tile in evidence.hidden for place in self.choices[tile]})
        self._in_yard = sum(seat is None for seat, _ in evidence.places)
        self._seats = [
            sum(1 << at for at, place in enumerate(evidence.places) if place.seat == seat)
            for seat in sorted({seat for seat, _ in evidence.places if seat is not None})
        ]

    def deal(self, chance: Random) -> list[Tile]:
        """The tile of each place."""
        hidden = self._hidden.copy()
        chance.shuffle(hidden)
        deal = self._first_deal(self._known | dict(hidden), chance)
        if deal is None:
            raise InputError("impossible_view")
        for gap in chance.choices(self.gaps, k=CHAINS) if hidden else ():
            moved = self._chain(deal, gap, chance)
            if moved and self._unmet_escape(moved) is None:
                deal = moved
        taken = len(deal) - self._in_yard
        yard = deal[taken:]
        chance.shuffle(yard)
        return deal[:taken] + yard

    def _first_deal(self, origins: Origins, chance: Random) -> list[Tile] | None:
        """While an escape is unmet, try each way to meet it: a tile, and the hand that held it."""
        deal = deal_if_any(origins)
        if deal is None or (escape := self._unmet_escape(deal)) is None:
            return deal
        ways = [(tile, escape[tile] & origins[tile] & seat) for tile in escape for seat in self._seats]
        ways = [way for way in ways if way[1]]
        # A way comes first as often as it has places.
        ways.sort(key=lambda way: chance.expovariate(way[1].bit_count()))
        for tile, places in ways:
            if deal := self._first_deal(origins | {tile: places}, chance):
                return deal
            origins = origins | {tile: origins[tile] & ~places}
        return None

    def _unmet_escape(self, deal: list[Tile]) -> Origins | None:
        for escape in self._escapes:
            if not any(places >> deal.index(tile) & 1 for tile, places in escape.items()):
                return escape
        return None

    def _chain(self, deal: list[Tile], gap: int, chance: Random) -> list[Tile] | None:
        """Lift the tile at `gap`. Each lifted tile displaces another, until one falls into the gap.

        A chain is exactly as likely as the same one backwards, so no deal gains on another. Unlike swaps,
        chains lead from any deal to any other.
        """
        deal, tile, choices, random = deal.copy(), deal[gap], self.choices, chance.random
        for _ in range(MOST_MOVES_A_TILE * len(self.gaps)):
            places = choices[tile]
            place = places[int(random() * len(places))]
            deal[place], tile = tile, deal[place]
            if place == gap:
                return deal
        return None


def _pinned(evidence: Evidence) -> Origins:
    """The origins, with a known tile held to one place where nothing tells its places apart."""
    sets = {places for origins in (evidence.origins, *evidence.escapes) for places in origins.values()}
    pins, pinned = {}, 0
    for tile, origin in evidence.origins.items():
        places = origin & ~pinned
        if places and tile not in evidence.hidden and all(places & other in (0, places) for other in sets):
            pins[tile] = 1 << first_place(places)
            pinned |= pins[tile]
    return {tile: pins.get(tile, origin & ~pinned) for tile, origin in evidence.origins.items()}


def listed_places(places: int) -> list[int]:
    return [place for place in range(places.bit_length()) if places >> place & 1]
