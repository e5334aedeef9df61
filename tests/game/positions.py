"""Small positions for tests, written the way a person would describe them."""

import random
from dataclasses import replace

import pytest

from mexican_train import Draw, End, IllegalAction, Match, Play, Rules, Tile, parse_tiles
from mexican_train.game.rules import CHOICES
from mexican_train.game.tiles import in_hand_order


class Table:
    """A first round with these hands and this yard alone. 12-12 is down, and seat 0 is the starter."""

    def __init__(self, *hands, yard="", **rules):
        match = Match.new(len(hands), Rules(engine="set-aside").changed(rules))
        dealt = match.deal(match.rules.tiles).round
        parse_tiles(" ".join(["12-12", *hands, yard]))  # Refuses a position with a tile in it twice.
        held, left = tuple(in_hand_order(parse_tiles(hand)) for hand in hands), parse_tiles(yard)
        board = dealt.board._replace(hand_sizes=tuple(map(len, held)), yard_size=len(left))
        self.match = replace(match, rounds=(replace(dealt, board=board, hands=held, yard=left),))

    def play(self, tile, train=None, on=None):
        """The player to act laying `tile`: on their own train, and on the end it fits, unless told."""
        seat, tile = self.match.round.board.turn.seat, Tile.parse(tile)
        train = seat if train is None else train
        on = Tile.parse(on) if on else next(end.on for end in self.train(train).ends if end.number in tile)
        return Play(seat, tile, train, on)

    def lay(self, tiles, train=None, on=None):
        for tile in tiles.split():
            self.match = self.match.apply(self.play(tile, train, on))
        return self

    def end(self):
        self.match = self.match.apply(End(self.turn))
        return self

    def draw(self):
        self.match = self.match.apply(Draw(self.turn))
        return self

    def refusal(self, action):
        with pytest.raises(IllegalAction) as raised:
            self.match.apply(action)
        return raised.value

    def train(self, owner):
        return self.match.view().train(owner)

    def ends(self, owner):
        return [(end.number, end.reserved_for) for end in self.train(owner).ends]

    @property
    def round(self):
        return self.match.round

    @property
    def turn(self):
        return self.match.turn

    @property
    def marked(self):
        return {train.owner for train in self.match.view().trains if train.marked}

    @property
    def legal(self):
        """Such as {"5-3 to 0", "12-1 to mexican", "end"}."""
        return {
            f"{action.tile} to {action.train}" if isinstance(action, Play) else action.to_json()["do"]
            for action in self.match.legal
        }


def stacked(top, rules=None):
    """The whole set, with these tiles on top and the rest in rising order."""
    first = parse_tiles(top)
    return [*first, *(tile for tile in (rules or Rules()).tiles if tile not in first)]


def mixed_match(seed, rounds=1):
    """A new match under a seeded mix of all the house rules, from tiny hands to an empty yard."""
    chance = random.Random(seed)
    rules = Rules(**{option: chance.choice(values) for option, values in CHOICES.items()}, rounds=rounds)
    players = chance.randint(2, 10)
    most = (len(rules.tiles) - (rules.engine == "set-aside")) // players
    return Match.new(players, rules.changed({"hand": chance.choice([None, None, None, 1, 3, most])}))


def random_play(match, seed):
    """Every state of the match from here on, with random deals and actions."""
    chance = random.Random(seed)
    while not match.finished:
        match = match.deal(chance) if match.turn is None else match.apply(chance.choice(match.legal))
        yield match


def with_hidden_tiles_swapped(match, seat, chance):
    """The same match as far as `seat` can tell, with every tile that it cannot see dealt anew."""
    played = match.round
    hidden = [*played.yard, *(tile for at, hand in enumerate(played.hands) if at != seat for tile in hand)]
    moved = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))

    def swapped(tiles):
        return tuple(moved.get(tile, tile) for tile in tiles)

    hands = tuple(in_hand_order(swapped(hand)) for hand in played.hands)
    other = replace(played, shuffle=swapped(played.shuffle), hands=hands, yard=swapped(played.yard))
    return replace(match, rounds=(*match.rounds[:-1], other))
