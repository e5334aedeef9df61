"""A season in a file. It carries its results, so it is whole even where its games do not go with it."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import replace

from ...game.rules import MAX_PLAYERS
from ..identity import digest_of, first_id, old_id
from ..names import clean_name, loosely
from ..season.room import SeasonRoom, read_season, write_season
from ..season.state import MOST_GAMES, MOST_PEOPLE, NAME_LENGTH, Game, Season
from .checks import LAST_DATE, MOST, Copy, check_id, require

_MOST_ROUNDS = 1000
_LONGEST_SPELLING = 500


class Seasons:
    room = SeasonRoom
    read = staticmethod(read_season)
    write = staticmethod(write_season)

    def names(self, state: Season) -> Sequence[str]:
        return [state.name]

    def keys(self, state: Season) -> dict[int, Set[str | None]]:
        return {0: {*state.keys}}

    def cut_loose(self, state: Season) -> Season:
        games = [_unlinked(game) for game in state.games if game.access != "shut"]
        return replace(state, keys=(), games=tuple(games))

    def checked(self, state: Season, rounds: int, name_length: int) -> Season:
        season = self.cut_loose(state)
        ids, lasting = (
            {game.id for game in season.games},
            [it.lasting_id for it in season.games if it.lasting_id],
        )
        names = {score.name for game in season.games for score in game.scores}
        people = {score.name for game in season.games for score in game.scores if score.holder == "person"}
        spellings = [*season.apart, *(it for pair in season.merges for it in pair)]
        require(clean_name(season.name, NAME_LENGTH) == season.name and 0 <= season.version < MOST)
        require(len(ids) == len(season.games) <= MOST_GAMES and 0 <= season.next_id < MOST and not rounds)
        require(all(0 <= each < season.next_id for each in ids) and len({*lasting}) == len(lasting))
        require(
            len(spellings) <= 10 * MOST_PEOPLE and all(0 < len(it) <= _LONGEST_SPELLING for it in spellings)
        )
        require(all(clean_name(name, name_length) == name for name in names))
        # Mended names can take a season past the limit that holds when a game is added.
        require(len({*map(loosely, people)}) <= 2 * MOST_PEOPLE and len(people) <= 10 * MOST_PEOPLE)
        for game in season.games:
            _check(game)
        return season

    def replayed(self, copy: Copy[Season]) -> Copy[Season]:
        return copy

    def digest(self, copy: Copy[Season]) -> str:
        """Results are left out: they change as its games are played, with no word from its keeper."""
        season = copy.state
        return digest_of([season.name, season.merges, season.apart, sorted(map(_known_by, season.games))])

    def alike(self, one: Copy[Season], other: Copy[Season]) -> bool:
        games = {*map(_known_by, one.state.games)} & {*map(_known_by, other.state.games)}
        return bool(games) or one.state.name == other.state.name

    def fingerprint(self, copy: Copy[Season]) -> str:
        results = sorted(digest_of([game.began, game.scores]) for game in copy.state.games if game.rounds)
        return digest_of([copy.state.name, results]) if results else ""

    def carries_on(self, earlier: Copy[Season], later: Copy[Season]) -> bool:
        """A game that the later one lacks must be one that it has known, and so has taken out."""
        kept = {*map(_known_by, later.state.games)}
        ids, lacking = (
            {it.id for it in later.state.games},
            (it for it in earlier.state.games if _known_by(it) not in kept),
        )
        return all(game.id < later.state.next_id and game.id not in ids for game in lacking)

    def arrived(self, state: Season, here: Season | None, new_key: Callable[[int], str]) -> Season:
        if here is None:
            return replace(state, keys=(new_key(0),))
        known = {_known_by(game): game for game in here.games}
        games = []
        for game in state.games:
            ours = known.get(_known_by(game))
            follows_it = ours and (ours.code or ours.version > game.version)
            games.append(replace(ours, id=game.id) if ours and follows_it else game)
        return replace(state, keys=here.keys, games=tuple(games))


def with_ids(season: Season, ids: Mapping[str, str]) -> Season:
    """Its games under the ids that they have here. Two that are one here count once."""
    games: dict[object, Game] = {}
    for game in season.games:
        lasting_id = ids.get(game.lasting_id, game.lasting_id)
        games.setdefault(lasting_id or game.id, replace(game, lasting_id=lasting_id))
    return replace(season, games=tuple(games.values()))


def has_newer_results(season: Season, here: Season) -> bool:
    """For games that are not here to be followed."""
    absent = {game.lasting_id: game for game in here.games if game.lasting_id and not game.code}
    pairs = ((game, absent[game.lasting_id]) for game in season.games if game.lasting_id in absent)
    return any(new.version > old.version and new.scores != old.scores for new, old in pairs)


def _unlinked(game: Game) -> Game:
    lasting_id = game.lasting_id or (old_id(game.kind, game.code) if game.code else "")
    return replace(game, lasting_id=lasting_id, code=None, created=0, rematch=None, stamp="")


def _known_by(game: Game) -> str:
    return first_id(game.lasting_id) or digest_of([game.began, game.scores])


def _check(game: Game) -> None:
    seats = len(game.scores)
    check_id(game.lasting_id)
    require(0 <= game.version < MOST and 0 <= (game.added_by or 0) < MOST)
    require(game.finished or not game.rounds)
    require(0 <= game.began < LAST_DATE and 0 <= game.rounds <= _MOST_ROUNDS)
    require(len({score.name for score in game.scores}) == seats <= MAX_PLAYERS)
    for score in game.scores:
        require(score.place is None or (1 <= score.place <= seats and game.rounds > 0))
        require(0 <= score.zeros <= score.rounds <= game.rounds)
        require(0 <= score.worst <= score.points <= score.total < MOST)
