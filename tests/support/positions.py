"""Tables in chosen positions, written straight into a server's database."""

import random
import secrets
import sqlite3
import time
from contextlib import closing
from dataclasses import replace

from mexican_train import Match, Rules, Tile, parse_tiles
from mexican_train.bots import make_bot
from mexican_train.rooms.identity import key_of, new_code
from mexican_train.rooms.table import saving
from mexican_train.rooms.table.state import Seat, Table
from mexican_train.server.store.schema import DATABASE_FILE
from tests.support.client import Player

NAMES = ("Ana", "Bia", "Caio", "Duda", "Vovó Lu", "Fernando", "Gabi", "Heitor", "Inês", "João")


def dealt(*hands, yard="", **rules):
    """A first round with these hands. Seat 0 also holds the engine, unless it is set aside."""
    hands = [list(parse_tiles(hand)) for hand in hands]
    if rules.get("engine") != "set-aside":
        hands[0].append(Tile(12, 12))
    assert len({len(hand) for hand in hands}) == 1
    top = [tile for hand in hands for tile in hand] + list(parse_tiles(yard))
    rules = Rules(hand=len(hands[0]), **rules)
    return Match.new(NAMES[: len(hands)], rules).deal(top + [tile for tile in rules.tiles if tile not in top])


def positions(players, seed, rules=None, bot="planner"):
    """Every position of a match between bots, in order."""
    chance, player = random.Random(seed), make_bot(bot, seed)
    match = Match.new(NAMES[:players], rules)
    while not match.finished:
        match = (
            match.deal(chance) if match.turn is None else match.apply(player.choose(match.view(match.turn)))
        )
        yield match


def table_of(match, tokens, bots=None, pace="slow", coach=True):
    bots = bots or {}
    seats = tuple(
        Seat(seat, name, bot=bots.get(seat), key=None if seat in bots else key_of(tokens[seat]))
        for seat, name in enumerate(match.players)
    )
    table = Table("railyard", match.rules, len(seats), pace, coach, seats, 0, len(seats), 1, 1, match.sheet)
    return replace(table, rounds=match.rounds)


def insert(database, code, table):
    state, rounds = saving.to_rows(table, None)
    now = int(time.time())
    database.execute("INSERT INTO games VALUES (?, 'table', ?, ?, ?)", (code, now, now, state))
    database.executemany("INSERT INTO rounds VALUES (?, ?, ?)", [(code, *row) for row in rounds.items()])


def seat_at(server, match, **settings):
    """A `Player` for each seat of a new table that stands at `match`."""
    code, tokens = new_code(random.SystemRandom()), [secrets.token_urlsafe() for _ in match.players]
    with closing(sqlite3.connect(server.data / DATABASE_FILE)) as database, database:
        while database.execute("SELECT 1 FROM games WHERE code = ?", (code,)).fetchone():
            code = new_code(random.SystemRandom())
        insert(database, code, table_of(match, tokens, **settings))
    return [Player(server, code, token) for token in tokens]
