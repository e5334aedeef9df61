"""Small matches for the commands to open."""

import random

from mexican_train import Match, Rules, parse_tiles
from mexican_train.bots import make_bot


def played_out(players=("Ana", "Bia", "José"), rounds=2):
    match, chance, bot = Match.new(players, Rules(rounds=rounds)), random.Random(1), make_bot("greedy")
    while not match.finished:
        match = match.deal(chance) if match.turn is None else match.apply(bot.choose(match.view(match.turn)))
    return match


def dealt(hands, bots=None, **changes):
    """A one-round match in which the first name starts. The hands are all of one size."""
    held = [parse_tiles(hand) for hand in hands.values()]
    rules = Rules(hand=len(held[0]), rounds=1, engine="set-aside", **changes)
    top = [tile for hand in held for tile in hand]
    match = Match.new([*hands], rules, bots or [None, *["greedy"] * (len(hands) - 1)])
    return match.deal([*top, *(tile for tile in rules.tiles if tile not in top)])
