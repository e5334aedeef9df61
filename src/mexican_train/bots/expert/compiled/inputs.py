"""The network's 60 inputs, in order. `describe` fills them in, each scaled to about 1.

They come from the table and one seat's hand, never another's. A tile is *spare* if the seat's best train
leaves it out. *Shared* ends are those that the seat may use on other trains; *closed* ones lie on trains
that are not open to it. *Unseen* tiles are in other hands or the yard.
"""

from ....kernel.bits import NONE, bit, bits_below, count, has, highest, lowest, without_lowest
from ....kernel.jit import Ints, clear_struct, inlined, structs
from ....kernel.state import TILES, RoundState, can_be_drawn_from, open_trains, reachable, tile_score, usable
from .plans import Plans, ends_for, plan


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


INPUTS = structs(Inputs).view("f4").size


@inlined
def describe(state: RoundState, seat: int, plans: Plans, inputs: Inputs, unseen: Ints) -> None:
    """Fill `inputs` for `seat`. `unseen` is scratch space for how many tiles of each number it cannot see."""
    clear_struct(inputs)
    for number in range(state.top + 1):
        unseen[number] = state.top + 1 - count(state.laid[number] | state.hands[seat, number])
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
    inputs.can_draw = can_be_drawn_from(state)
    inputs.doubles_wait = state.doubles_wait
    inputs.own_first = state.own_first
    inputs.few_players = 4 / state.players
    _describe_rivals(state, seat, share, inputs, unseen)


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
def _describe_rivals(state: RoundState, seat: int, share: float, inputs: Inputs, unseen: Ints) -> None:
    rivals, fewest = state.players - 1, TILES
    for offset in range(1, state.players):
        rival = seat + offset - state.players * (seat + offset >= state.players)
        size, lacks = max(state.sizes[rival], 1), state.lacks[rival]
        density = size * share * (state.top + 2) / (state.top + 2 - count(lacks))
        fits_own = _likely(density * _total(unseen, usable(state, rival, rival) & ~lacks))
        fits_any = _likely(density * _total(unseen, reachable(state, rival) & ~lacks))
        yet_to_open = has(state.unopened, rival) | (state.first & (state.seat == rival))
        facts = size, has(state.marked, rival), yet_to_open, fits_own, fits_any
        if offset == 1:
            _add_rival(inputs.next_rival, facts, 1)
        if size < fewest:
            clear_struct(inputs.leading_rival)
            _add_rival(inputs.leading_rival, facts, 1)
        _add_rival(inputs.mean_rival, facts, rivals)
        inputs.rivals_tiles += size / (8 * rivals)
        fewest = min(fewest, size)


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
