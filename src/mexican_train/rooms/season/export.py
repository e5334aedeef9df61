"""A season as CSV. Every number is whole, so that no spreadsheet has to guess at a decimal mark."""

import asyncio
from datetime import datetime, tzinfo
from functools import cache
from typing import Any

from ..spreadsheet import as_text, csv_file, words_for
from .tally import Tally

STANDINGS_COLUMNS = ("place", "player", "rating", "matches", "wins", "rounds_played", "points")
RESULTS_COLUMNS = ("match", "date", "player", "place", "total", "rounds_played", "rating", "notes")
_GAMES_AT_ONCE = 100


def standings_csv(tally: Tally, locale: str) -> bytes:
    words = words_for(locale)
    rows: list[list[Any]] = [[words(f"csv.{column}") for column in STANDINGS_COLUMNS]]
    for place, person in tally.standings():
        it, name = tally.careers[person], as_text(tally.names[person])
        rows.append([place, name, tally.rating(person), it.played, it.wins, it.rounds, it.points])
    return csv_file(rows, locale)


async def results_csv(tally: Tally, locale: str, zone: tzinfo) -> bytes:
    """A row for each seat of each match."""
    words, text = words_for(locale), cache(as_text)
    notes = {"person": "", "bot": words("season.seat.bot"), "several": words("season.seat.several")}
    rows: list[list[Any]] = [[words(f"csv.{column}") for column in RESULTS_COLUMNS]]
    for number, game in enumerate(tally.matches, 1):
        date = datetime.fromtimestamp(game.began, zone).date().isoformat()
        for it in game.scores:
            known = it.holder == "person" and it.name not in tally.doubled.get(game.id, ())
            person = tally.people.person_of[it.name] if known else None
            name = text(it.name if person is None else tally.names[person])
            exact = None if person is None else tally.ratings_after[game.id].get(person)
            rating = None if exact is None else round(exact)
            rows.append([number, date, name, it.place, it.total, it.rounds, rating, notes[it.holder]])
        if number % _GAMES_AT_ONCE == 0:
            await asyncio.sleep(0)
    return csv_file(rows, locale)
