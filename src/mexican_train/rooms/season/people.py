"""Who is who across a season's games, by name alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import combinations

from ..errors import Conflict, Invalid
from ..names import loosely, spelling
from .state import Game, Season


class People:
    """Names are one person's if they differ only in case, accents and spaces, or if the keeper says so.

    Two names that sat in one game are never joined, so Vovó and Vovô stay two. A merge that the keeper
    made before they met stands until the keeper undoes it: see `doubled`.
    """

    def __init__(self, season: Season, games: Iterable[Game]) -> None:
        self._uses: Counter[str] = Counter()
        games_of: dict[str, set[int]] = defaultdict(set)
        for game in games:
            for score in game.scores:
                if score.holder == "person" and game.rounds:
                    self._uses[score.name] += 1
                    games_of[score.name].add(game.id)
        self._spellings = {name: spelling(name) for name in self._uses}
        self._games: dict[str, set[int]] = defaultdict(set)
        for name, ids in games_of.items():
            self._games[self._spellings[name]] |= ids
        self._joined: dict[str, str] = {}
        self._join_all(season)

        self.names_by_person: list[list[str]] = self._by_person(season)
        """For each person, one name for each of their spellings. They go by the first."""
        number = {self._root(spelling(names[0])): person for person, names in enumerate(self.names_by_person)}
        self.person_of = {name: number[self._root(spelt)] for name, spelt in self._spellings.items()}

    def are_one(self, one: str, other: str) -> bool:
        """This and `have_met` take spellings."""
        return self._root(one) == self._root(other)

    def have_met(self, one: str, other: str) -> bool:
        return not self._games[self._root(one)].isdisjoint(self._games[self._root(other)])

    def doubled(self, game: Game) -> list[str]:
        """Where one person has two names in a game, through a merge: all but their preferred name."""
        seats: dict[int, list[str]] = defaultdict(list)
        for score in game.scores:
            if score.counts:
                seats[self.person_of[score.name]].append(score.name)
        shared = (names for names in seats.values() if len(names) > 1)
        return [name for names in shared for name in sorted(names, key=self._rank)[1:]]

    def _rank(self, name: str) -> int:
        return [*map(self._spellings.get, self.names_by_person[self.person_of[name]])].index(
            self._spellings[name]
        )

    def find(self, name: str) -> str:
        """The spelling in this season that a name stands for."""
        known = set(self._spellings.values())
        if spelling(name) in known:
            return spelling(name)
        like = sorted(it for it in known if loosely(it) == loosely(name))
        if len({*map(self._root, like)}) != 1:
            raise Invalid("no_such_person", name=name)
        return like[0]

    def _join_all(self, season: Season) -> None:
        alike: dict[str, list[str]] = defaultdict(list)
        for spelt in dict.fromkeys(
            [*self._spellings.values(), *(it for pair in season.merges for it in pair)]
        ):
            if spelt not in season.apart:
                alike[loosely(spelt)].append(spelt)
        # Where accents tell two people apart, a third spelling could be either, and is left to the keeper.
        sure = [it for it in alike.values() if not any(self.have_met(*pair) for pair in combinations(it, 2))]
        for one, other in season.merges:
            self._join(one, other)
        for first, *others in sure:
            for other in others:
                if not self.have_met(other, first):
                    self._join(other, first)

    def _join(self, one: str, other: str) -> None:
        one, other = self._root(one), self._root(other)
        if one != other:
            self._joined[one] = other
            self._games[other] |= self._games[one]

    def _by_person(self, season: Season) -> list[list[str]]:
        merges = [pair for pair in season.merges if self.are_one(*pair)]
        merged = {one for one, _ in merges}
        merged_away = {loosely(one) for one, other in merges if loosely(one) != loosely(other)}

        def unsuitability(name: str) -> tuple[bool, bool, int, bool, bool]:
            spelt, plain = self._spellings[name], name.islower() or name.isupper()
            return loosely(spelt) in merged_away, spelt in merged, -self._uses[name], plain, name.isascii()

        people: dict[str, dict[str, str]] = defaultdict(dict)
        for name in sorted(self._uses, key=unsuitability):
            people[self._root(self._spellings[name])].setdefault(self._spellings[name], name)
        return [[*names.values()] for names in people.values()]

    def _root(self, spelt: str) -> str:
        while spelt in self._joined:
            spelt = self._joined[spelt]
        return spelt


def merge(season: Season, name: str, into: str) -> Season:
    people = People(season, season.games)
    one, other = people.find(name), people.find(into)
    if people.are_one(one, other):
        return season
    if people.have_met(one, other):
        raise Conflict("played_together", name=name, other=into)
    return replace(season, merges=(*season.merges, (one, other)))


def unmerge(season: Season, name: str, person: str) -> Season:
    """Take a spelling from a person. A merge is undone as it was made: what came with it goes too."""
    people = People(season, season.games)
    one, other = people.find(name), people.find(person)
    if one == other or not people.are_one(one, other):
        return season
    undone = [
        replace(season, merges=tuple(it for it in season.merges if it != pair))
        for pair in reversed(season.merges)
        if one in pair
    ]
    for each in undone:
        if not People(each, season.games).are_one(one, other):
            return each
    merges = tuple(pair for pair in season.merges if one not in pair)
    return replace(season, merges=merges, apart=(*(it for it in season.apart if it != one), one))
