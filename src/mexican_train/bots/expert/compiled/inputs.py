"""The network's inputs, in order. `describe` fills them in, each scaled to about 1.

They come from the table and one seat's hand, never another's. A tile is *spare* if the seat's best train
leaves it out. *Shared* ends are those that the seat may use on other trains; *closed* ones lie on trains
that are not open to it. *Unseen* tiles are in other hands or the yard.
"""

from typing import Annotated

import numpy as np

from ....kernel.bits import (
    NONE,
    bit,
    bits_below,
    count,
    first_number,
    has,
    highest,
    lowest,
    members,
    second_number,
    without_lowest,
)
from ....kernel.jit import Floats, Ints, clear_struct, inlined, structs
from ....kernel.state import TILES, RoundState, can_be_drawn_from, open_trains, reachable, tile_score, usable
from .plans import Plans, ends_for, plan, plan_with

_BANDS = 4


class RivalInputs:
    near_out: float  # 1 over their number of tiles.
    marked: float
    yet_to_open: float
    fits_own: float  # The chance that they hold a tile for their own train,
    fits_any: float  # or for any end that they may use.
    threat: float  # That chance over their number of tiles.


class Inputs:
    # The hand, and the best trains in it.
    tiles: float
    near_out: float  # 1 over the number of tiles.
    empty: float
    numbers: float  # How many different ones it has.
    train_tiles: float  # Of its best train from its own ends.
    train_points: float
    has_train: float
    train_takes_all: float
    shared_train_tiles: float  # Of its best train from the shared ends.
    shared_train_points: float
    points: float
    heaviest: float
    doubles: float

    # Its spare tiles.
    fitting: float  # Those that fit a shared end.
    fitting_points: float
    heaviest_fitting: float
    shut_out: float  # Those that fit only a closed end.
    shut_out_points: float
    lone: float  # Those that share no number with the rest of the hand.
    stuck_lone_points: float  # Of those that are lone and fit no shared end.
    matches_unseen: float  # The unseen tiles that share a number with each.
    points_by_matches: float  # Each one's points times that.
    dead: float  # Those that fit nothing, counted more the fewer their unseen matches.
    fitting_doubles: float
    on_own_doubles: float  # Those that fit a shared end whose double the seat laid.
    double_points: float
    on_mexican: float  # Those that fit the Mexican train.

    # The seat's own train, and the ends elsewhere.
    marked: float
    on_turn: float
    own_numbers: float  # On the ends of its own train that it may use.
    own_free_numbers: float  # On those that are not reserved.
    own_unseen: float  # The share of unseen tiles that fit its own train.
    shared_numbers: float
    any_unseen: float  # The share that fit any end that it may use.
    must_cover: float
    can_cover: float
    cover_unseen: float  # The share that cover the double.

    # The rules.
    can_draw: float
    doubles_wait: float
    own_first: float
    few_players: float

    # The rivals: six inputs each.
    next_rival: RivalInputs
    leading_rival: RivalInputs  # The one with the fewest tiles.
    mean_rival: RivalInputs
    rivals_tiles: float

    # The race to go out, with a turn for each tile but a double of the best train.
    near_out_in_turns: float
    train_doubles: float
    train_late_points: float  # Each tile's points, times the turns that it must wait.
    leader_tiles: float
    leader_distance: float  # How many seats after this one the leading rival sits.
    leader_lacks: float
    lead: float  # The leading rival's tiles, less the seat's turns.
    rivals_stuck: float  # Higher the fewer unseen tiles fit their own trains.
    rivals_open_to_spare: float  # The same, for trains that a spare tile would fit once marked.

    # What may come next on the seat's own train.
    own_fits: float  # Its tiles that fit there.
    own_links: float  # The unseen tiles that lead from there to a number in its hand.
    own_double_unseen: float
    train_ends_on_double: float
    train_end_unseen: float  # The unseen tiles that fit the far end of its best train.
    train_end_links: float  # Those that lead on to a spare tile.

    # How soon the spare tiles can go.
    few_spare: float
    spare_numbers: float
    spare_paired: float  # How often they share a number with one another.
    spare_train_tiles: float  # Of their best train from the shared ends.
    spare_train_points: float
    fitting_ends: float  # The numbers on shared ends that they fit.
    cover_is_own: float  # The double to cover is on the seat's own train.
    cover_is_spare: float  # A spare tile covers it.

    # The seat's next turn, by `_forecast`.
    will_fit: float  # The chance that a tile fits.
    will_go_out: float  # That, over the number of tiles.
    spare_will_fit: float
    best_shed: float  # The most that a spare tile's chance of fitting, times its points, comes to.
    spare_by_chance: Annotated[Floats, np.float32, _BANDS]  # The spare tiles, from unlikely to likely to fit.
    points_by_chance: Annotated[Floats, np.float32, _BANDS]
    follows: float  # Those that will not fit, but could follow a tile that does.
    difficulty: float  # Higher the fewer ways each has of ever going.
    difficulty_points: float
    most_difficulty: float
    lone_doubles_will_fit: float  # Of the spare doubles that the hand cannot follow,
    other_doubles_will_fit: float  # and of the others.

    # The unseen tiles.
    yard: float
    unseen_points: float
    doubles_unseen: float
    shared_unseen: float


INPUTS = structs(Inputs).view("f4").size


@inlined
def describe(
    state: RoundState, seat: int, plans: Plans, inputs: Inputs, unseen: Ints, misses: Floats
) -> None:
    """Fill `inputs` for `seat`. The rest is scratch space: `unseen` counts the unseen tiles by number."""
    clear_struct(inputs)
    pips = doubles = 0
    for number in range(state.top + 1):
        unseen[number] = count(_unseen_with(state, seat, number))
        pips += number * unseen[number]
        doubles |= _unseen_with(state, seat, number) & bit(number)
    hidden = state.yard_end - state.yard_top - state.sizes[seat]
    for other in range(state.players):
        hidden += state.sizes[other]
    share = 1 / max(hidden, 1)

    shared = closed = shared_ends = 0
    trains = open_trains(state, seat)
    for train in range(state.players + 1):
        if train == seat:
            continue
        if has(trains, train):
            shared |= usable(state, train, seat)
            shared_ends += ends_for(state, train, seat)
        else:
            closed |= state.free[train]
    own, size = plan(state, plans, seat, ends_for(state, seat, seat)), state.sizes[seat]
    inputs.tiles = size / 8
    inputs.near_out = 1 / max(size, 1)
    inputs.empty = size == 0
    inputs.numbers = count(state.numbers[seat]) / 8
    inputs.train_tiles = plans.tiles[own] / 4
    inputs.train_points = plans.points[own] / 40
    inputs.has_train = plans.tiles[own] > 0
    inputs.train_takes_all = plans.tiles[own] == size
    _describe_tiles(state, seat, plans.spare[own], shared, closed, inputs, unseen)
    turns = size - plans.doubles[own]
    spare_numbers = _describe_spare(state, seat, plans.spare[own], shared, inputs)
    _forecast(state, seat, share, unseen, misses)
    _describe_next_turn(state, seat, plans.spare[own], inputs, unseen, misses)
    _describe_own_train(state, seat, plans, own, spare_numbers, inputs)
    inputs.few_spare = 1 / (1 + size - plans.tiles[own])
    # A later plan may take the place of `own` in the memo.
    rest = plan_with(state, plans, plans.spare[own], size - plans.tiles[own], shared_ends)
    inputs.spare_train_tiles = plans.tiles[rest] / 3
    inputs.spare_train_points = plans.points[rest] / 40
    elsewhere = plan(state, plans, seat, shared_ends)
    inputs.shared_train_tiles = plans.tiles[elsewhere] / 4
    inputs.shared_train_points = plans.points[elsewhere] / 40

    own_numbers = usable(state, seat, seat)
    inputs.marked = has(state.marked, seat)
    inputs.on_turn = state.seat == seat
    inputs.own_numbers = count(own_numbers) / 3
    inputs.own_free_numbers = count(state.free[seat]) / 3
    inputs.own_unseen = _total(unseen, own_numbers) * share * 3
    inputs.shared_numbers = count(shared) / 4
    inputs.any_unseen = _total(unseen, shared | own_numbers) * share
    if state.to_cover != NONE:
        inputs.must_cover = 1
        inputs.can_cover = state.numbers[seat] & state.free[state.to_cover] != 0
        inputs.cover_unseen = _total(unseen, state.free[state.to_cover]) * share * 6
        inputs.cover_is_own = state.to_cover == seat
        inputs.cover_is_spare = spare_numbers & state.free[state.to_cover] != 0
    inputs.can_draw = can_be_drawn_from(state)
    inputs.doubles_wait = state.doubles_wait
    inputs.own_first = state.own_first
    inputs.few_players = 4 / state.players
    inputs.yard = min(state.yard_end - state.yard_top, 30) / 30 * state.drawing
    inputs.unseen_points = pips * share / 12
    inputs.doubles_unseen = count(doubles) / 5
    inputs.own_double_unseen = doubles & own_numbers != 0
    inputs.shared_unseen = _total(unseen, shared) * share * 2
    fewest = _describe_rivals(state, seat, share, spare_numbers, inputs, unseen)
    inputs.near_out_in_turns = 1 / max(turns, 1)
    inputs.lead = min(max(fewest - turns, -6), 6) / 3


@inlined
def _unseen_with(state: RoundState, seat: int, number: int) -> int:
    """The other numbers of the unseen tiles that have `number`."""
    others: int = bits_below(state.top + 1) & ~(state.laid[number] | state.hands[seat, number])
    return others


@inlined
def _total(unseen: Ints, numbers: int) -> int:
    total = 0
    while numbers:
        total += unseen[lowest(numbers)]
        numbers = without_lowest(numbers)
    return total


@inlined
def _describe_tiles(
    state: RoundState, seat: int, spare: Ints, shared: int, closed: int, inputs: Inputs, unseen: Ints
) -> None:
    """Sum up the hand. `shared` and `closed` are the numbers on such ends."""
    numbers, kept = state.numbers[seat], state.doubled[seat] & shared
    while numbers:
        high = lowest(numbers)
        numbers = without_lowest(numbers)
        lows = state.hands[seat, high] & bits_below(high + 1)
        while lows:
            low = highest(lows)
            lows ^= bit(low)
            both, points = bit(high) | bit(low), tile_score(state, high, low) / 40
            inputs.points += points
            inputs.heaviest = max(inputs.heaviest, 2 * points)
            inputs.doubles += (high == low) / 2
            if not has(spare[high], low):
                continue
            fits, may_fit = both & shared != 0, both & closed != 0
            lone = (state.hands[seat, high] | state.hands[seat, low]) & ~both == 0
            matches = _total(unseen, both) / 10
            inputs.fitting += fits / 3
            inputs.fitting_points += fits * points
            inputs.heaviest_fitting = max(inputs.heaviest_fitting, 2 * fits * points)
            inputs.shut_out += (may_fit > fits) / 3
            inputs.shut_out_points += (may_fit > fits) * points
            inputs.lone += lone / 3
            inputs.stuck_lone_points += (lone > fits) * points
            inputs.matches_unseen += matches / 4
            inputs.points_by_matches += matches * points
            inputs.dead += (not fits) / (1 + 5 * matches)
            inputs.fitting_doubles += fits and high == low
            inputs.on_own_doubles += (both & kept != 0) / 2
            inputs.double_points += (high == low) * points
            inputs.on_mexican += (both & state.free[state.players] != 0) / 2


@inlined
def _describe_spare(state: RoundState, seat: int, spare: Ints, shared: int, inputs: Inputs) -> int:
    """Gives the numbers on the spare tiles."""
    numbers = 0
    for number in members(state.numbers[seat]):
        numbers |= spare[number]
        inputs.spare_paired += max(count(spare[number]) - 1, 0) / 3
    inputs.spare_numbers = count(numbers) / 5
    inputs.fitting_ends = count(numbers & shared) / 2
    return numbers


@inlined
def _forecast(state: RoundState, seat: int, share: float, unseen: Ints, misses: Floats) -> None:
    """Fill `misses` with the rough chance, for each number, that the seat's next turn has no end for it."""
    for number in range(state.top + 1):
        misses[number] = 1
    for train in range(state.players + 1):
        for number in members(usable(state, train, seat)):
            held = 0
            for rival in range(state.players):
                held += state.sizes[rival] * (rival != seat) * (1 - has(state.lacks[rival], number))
            stays = 1 / (1 + held * share * unseen[number])
            if train == state.players or has(state.marked, train):
                misses[number] *= 1 - stays
                # A rival who takes the end leaves another number showing.
                leads_on = (1 - stays) / (unseen[number] + 1)
                for other in members(_unseen_with(state, seat, number)):
                    misses[other] *= 1 - leads_on
            elif train == seat:
                misses[number] = 0
            else:
                # The train opens if its owner can lay nothing, even after a draw.
                fitting = share * _total(unseen, reachable(state, train) & ~state.lacks[train])
                misses[number] *= 1 - (1 - _likely((state.sizes[train] + 1) * fitting)) * (1 + stays) / 3


@inlined
def _none_of(misses: Floats, numbers: int) -> float:
    """The chance that none of `numbers` has an end."""
    chance = 1.0
    for number in members(numbers):
        chance *= misses[number]
    return chance


@inlined
def _describe_next_turn(
    state: RoundState, seat: int, spare: Ints, inputs: Inputs, unseen: Ints, misses: Floats
) -> None:
    spare_numbers = 0
    for high in members(state.numbers[seat]):
        spare_numbers |= spare[high]
        for low in members(spare[high] & bits_below(high + 1)):
            both, points = bit(high) | bit(low), tile_score(state, high, low) / 20
            neighbours = (state.hands[seat, high] | state.hands[seat, low]) & ~both
            fits, follows = 1 - _none_of(misses, both), 1 - _none_of(misses, neighbours)
            difficulty = 1 / (0.5 + 4 * fits + follows + _total(unseen, both) / 4)
            band = min(int(fits * _BANDS), _BANDS - 1)
            inputs.best_shed = max(inputs.best_shed, fits * points)
            inputs.spare_by_chance[band] += 0.4
            inputs.points_by_chance[band] += 0.4 * points
            inputs.follows += (1 - fits) * follows / 2
            inputs.difficulty += difficulty
            inputs.difficulty_points += difficulty * points
            inputs.most_difficulty = max(inputs.most_difficulty, difficulty)
            inputs.lone_doubles_will_fit += (high == low and not neighbours) * fits
            inputs.other_doubles_will_fit += (high == low and neighbours != 0) * fits
    inputs.will_fit = 1 - _none_of(misses, state.numbers[seat])
    inputs.will_go_out = 2 * inputs.will_fit * inputs.near_out
    inputs.spare_will_fit = 1 - _none_of(misses, spare_numbers)


@inlined
def _describe_own_train(
    state: RoundState, seat: int, plans: Plans, own: int, spare_numbers: int, inputs: Inputs
) -> None:
    inputs.train_doubles = plans.doubles[own] / 2
    inputs.train_late_points = plans.late_points[own] / 200
    if plans.tiles[own]:
        last = second_number(plans.last[own])
        inputs.train_ends_on_double = first_number(plans.last[own]) == last
        inputs.train_end_unseen = count(_unseen_with(state, seat, last)) / 6
        inputs.train_end_links = count(_unseen_with(state, seat, last) & spare_numbers) / 3
    for number in members(usable(state, seat, seat)):
        inputs.own_fits += count(state.hands[seat, number]) / 2
        inputs.own_links += count(_unseen_with(state, seat, number) & state.numbers[seat]) / 4


@inlined
def _describe_rivals(
    state: RoundState, seat: int, share: float, spare_numbers: int, inputs: Inputs, unseen: Ints
) -> int:
    """Gives how many tiles the leading rival has."""
    rivals, fewest = state.players - 1, TILES
    for offset in range(1, state.players):
        rival = seat + offset - state.players * (seat + offset >= state.players)
        size, lacks = max(state.sizes[rival], 1), state.lacks[rival]
        density = size * share * (state.top + 2) / (state.top + 2 - count(lacks))
        for_own = _total(unseen, usable(state, rival, rival) & ~lacks)
        fits_own = _likely(density * for_own)
        fits_any = _likely(density * _total(unseen, reachable(state, rival) & ~lacks))
        yet_to_open = has(state.unopened, rival) | (state.first & (state.seat == rival))
        facts = size, has(state.marked, rival), yet_to_open, fits_own, fits_any
        if offset == 1:
            _add_rival(inputs.next_rival, facts, 1)
        if size < fewest:
            clear_struct(inputs.leading_rival)
            _add_rival(inputs.leading_rival, facts, 1)
            inputs.leader_tiles = min(size, 12) / 6
            inputs.leader_distance = offset / state.players
            inputs.leader_lacks = count(lacks) / 4
        _add_rival(inputs.mean_rival, facts, rivals)
        inputs.rivals_tiles += size / (8 * rivals)
        inputs.rivals_stuck += 3 / (1 + for_own) / rivals
        inputs.rivals_open_to_spare += (state.free[rival] & spare_numbers != 0) / (1 + for_own)
        fewest = min(fewest, size)
    return fewest


@inlined
def _add_rival(inputs: RivalInputs, facts: tuple[int, int, int, float, float], among: int) -> None:
    size, marked, yet_to_open, fits_own, fits_any = facts
    inputs.near_out += 1 / size / among
    inputs.marked += marked / among
    inputs.yet_to_open += yet_to_open / among
    inputs.fits_own += fits_own / among
    inputs.fits_any += fits_any / among
    inputs.threat += 2 * fits_any / size / among


@inlined
def _likely(expected: float) -> float:
    """Roughly the chance of holding any, for a hand that is expected to hold so many."""
    return min(expected / (1 + 0.4 * expected), 1.0)
