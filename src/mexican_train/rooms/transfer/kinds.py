"""How each kind of game is exported, validated, compared with another copy, and imported.

Anyone can write a file, so `validate` and `replay` trust nothing, and raise some `Exception` at a fault.
"""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import astuple, replace
from itertools import pairwise
from typing import Any

from ...game.rules import MAX_ENGINES, MAX_PLAYERS, MIN_PLAYERS
from ...game.tiles import parse_tiles
from ..club import state as club
from ..club.room import NightRoom
from ..club.state import Night, Sitting
from ..identity import digest_of, first_id, old_id, share_players
from ..names import LONGEST_RULES_NAME, clean_name, loosely
from ..pad import scores
from ..pad.room import PadRoom
from ..pad.state import ABSENT, MAX_BONUS, MAX_NAMES, Entry, Pad, clean_date, clean_title, scores_in
from ..season.room import SeasonRoom
from ..season.state import MAX_GAMES, MAX_PEOPLE, MAX_ROUNDS, MAX_SEATS, NAME_LENGTH, Game, Season
from ..table import saving
from ..table.room import TableRoom
from ..table.state import Table
from .file import LAST_DATE, MAX_NUMBER, Copy, check_id, require

_MAX_SPELLS = 1000
_LONGEST_SPELLING = 500
_TABLE_NUMBERS = range(1, club.MAX_TABLES + 1)


class Kind(ABC):
    """A new kind is a subclass, and an entry in `KINDS`. The defaults suit a `KeyedRoom`."""

    room: Any

    def write(self, state: Any) -> str:
        return str(self.room.write(state))

    def keys(self, state: Any) -> dict[int, Set[str | None]]:
        """For each place that a token can hold, the keys that do."""
        return {0: {*state.keys}}

    def detach(self, state: Any) -> Any:
        """Removes what must not be exported: keys, links to other games in the store, and temporary state."""
        return replace(state, keys=())

    def attach(self, state: Any, here: Any | None, new_key: Callable[[int], str]) -> Any:
        """Gives it keys, and the links to other games of the copy `here` that it replaces."""
        return replace(state, keys=here.keys if here else (new_key(0),))

    @abstractmethod
    def validate(self, state: Any, /, rounds: int, name_length: int) -> None:
        """Checks every field of a detached state, but not its rounds."""

    def replay(self, copy: Copy[Any]) -> Copy[Any]:
        """Checks the rounds, if it has any. It may be slow, so it runs in a worker."""
        return copy

    @abstractmethod
    def digest(self, copy: Copy[Any]) -> str:
        """A hash of what people did in it."""

    @abstractmethod
    def is_continued_by(self, earlier: Copy[Any], later: Copy[Any]) -> bool:
        """False if some play would be lost, as when a restored backup has used a version twice."""

    # The rest is for games saved by releases 1.0 and 1.1, which have no id. No night is that old.

    def names(self, state: Any) -> Sequence[str]:
        return ()

    def is_same_game(self, one: Copy[Any], other: Copy[Any]) -> bool:
        """Whether two that once had the same code are one game."""
        return False

    def fingerprint(self, copy: Copy[Any]) -> str:
        """Identifies a game that has no id. Empty if too little has been played."""
        return ""


class Tables(Kind):
    room = TableRoom

    def write(self, state: Table) -> str:
        return saving.write_table(state)

    def names(self, state: Table) -> Sequence[str]:
        return [seat.name for seat in state.seats]

    def keys(self, state: Table) -> dict[int, Set[str | None]]:
        return {seat.id: {seat.key} for seat in state.seats if not seat.bot}

    def detach(self, state: Table) -> Table:
        seats = tuple(
            replace(seat, key=None, stand_in=None, resting=False, late_for=None, seen=None, missed_turn=False)
            for seat in state.seats
        )
        table = replace(
            state, seats=seats, claims=(), lost_seats=(), knocks=(), guests=(), rematch=None, rematch_of=None
        )
        table = replace(table, wait=None, wake_at=None, kept_talk=(), subscriptions=())
        table = replace(table, ever_slow=table.ever_slow or table.slow)
        return replace(table, notices=(), take_back_to=None, last_turn_from=None, skipping=(), turn_seconds=0)

    def validate(self, table: Table, rounds: int, name_length: int) -> None:
        ids = [seat.id for seat in table.seats]
        _check_names(self.names(table), name_length, MAX_PLAYERS)
        require(len(table.preset) <= 40 and len(table.sheet) <= rounds <= table.rules.round_count)
        require(len({*ids}) == len(ids) and 0 <= min(ids) <= max(ids) < table.next_id < MAX_NUMBER)
        require(table.seats[table.index_of(table.host_id)].can_host)
        counts = (table.moved_at, table.own_move_at, table.take_backs)
        require(0 <= min(counts) <= max(counts) <= table.version < MAX_NUMBER)
        require(all(seat.since in (None, *range(rounds + 1)) for seat in table.seats))
        require(max(len(ids), MIN_PLAYERS) <= table.size <= MAX_PLAYERS)
        require(all(len(row) == len(ids) and max(map(abs, row)) < MAX_NUMBER for row in table.sheet))
        table.rules.for_players(table.size)
        _check_history(table, rounds, name_length)

    def replay(self, copy: Copy[Table]) -> Copy[Table]:
        table = saving.from_rows(self.write(copy.state), dict(enumerate(copy.rounds)))
        require(all(played.over for played in table.rounds[:-1]))
        found = tuple(played.board.engine.high for played in table.rounds)
        table = replace(table, found_engines=found if table.rules.engine == "highest" else ())
        _, rounds = saving.to_rows(table, None)
        table = replace(table, turn_when_saved=table.turn, rounds=table.rounds[-saving.ROUNDS_IN_MEMORY :])
        return Copy(table, [*rounds.values()])

    def digest(self, copy: Copy[Table]) -> str:
        table = copy.state
        seats = [(seat.name, bool(seat.bot)) for seat in table.seats]
        return digest_of(
            [seats, table.rules.in_full(), table.sheet, table.ended_early, _play(copy.rounds[-1:])]
        )

    def is_same_game(self, one: Copy[Table], other: Copy[Table]) -> bool:
        if all(deals := [self.fingerprint(one), self.fingerprint(other)]):
            return deals[0] == deals[1]
        return share_players(self.names(one.state), self.names(other.state))

    def fingerprint(self, copy: Copy[Table]) -> str:
        """The first shuffle. That of a guided round is the same for everyone."""
        return digest_of(_play(copy.rounds[:1])[0]) if copy.rounds and not copy.state.guided else ""

    def is_continued_by(self, earlier: Copy[Table], later: Copy[Table]) -> bool:
        played = _play(earlier.rounds)
        return played == _play(later.rounds)[: len(played)]

    def attach(self, state: Table, here: Table | None, new_key: Callable[[int], str]) -> Table:
        keys = {(seat.id, seat.name): seat.key for seat in here.seats} if here else {}
        seats = tuple(
            seat if seat.bot else replace(seat, key=keys.get((seat.id, seat.name)) or new_key(seat.id))
            for seat in state.seats
        )
        table = replace(state, seats=seats)
        if here is None:
            return table
        table = replace(table, slow=here.slow, ever_slow=here.ever_slow or table.ever_slow)
        table = replace(table, kept_talk=here.kept_talk, subscriptions=here.subscriptions)
        table = replace(table, rematch=here.rematch, rematch_of=here.rematch_of, guests=here.guests)
        table = replace(table, knock=here.knock or table.knock, turn_seconds=here.turn_seconds)
        # Any move still on its way was made on the old position, so it must be stale.
        return replace(
            table, next_id=max(table.next_id, here.next_id), moved_at=table.moved_at and table.version
        )


class Pads(Kind):
    room = PadRoom

    def names(self, state: Pad) -> Sequence[str]:
        return state.names

    def detach(self, state: Pad) -> Pad:
        return replace(state, keys=(), rematch=None, rematch_of=None)

    def validate(self, pad: Pad, rounds: int, name_length: int) -> None:
        seats, rows = range(len(pad.names)), range(pad.rules.round_count)
        _check_names(pad.names, name_length, MAX_NAMES)
        require((clean_title(pad.title), clean_date(pad.date)) == (pad.title, pad.date))
        require(abs(pad.out_bonus) <= MAX_BONUS and not any(offer.entry.bonus for offer in pad.offers))
        require(
            0 <= pad.latecomers <= len(seats) - MIN_PLAYERS and 0 <= pad.version < MAX_NUMBER and not rounds
        )
        pad.rules.for_players(len(seats) - pad.latecomers)
        require([*map(len, pad.entries)] == [len(seats)] * len(rows))
        require(all(len(row) - row.count(ABSENT) >= MIN_PLAYERS for row in pad.entries))
        require(len({*pad.skipped} & {*rows}) == len(pad.skipped))
        require(not any(scores_in(pad.entries[index]) for index in pad.skipped))
        require(len({*pad.announced} & {*seats}) == len(pad.announced))
        # A flag that moves makes two corrections at once.
        require(len(pad.corrections) <= scores.MAX_CORRECTIONS + 1)
        require(all(it.took_flag in (None, *range(place)) for place, it in enumerate(pad.corrections)))
        require(len({(offer.round, offer.seat) for offer in pad.offers}) == len(pad.offers))
        require(not any(offer.entry.absent for offer in pad.offers))
        require(
            all(it.round in rows and it.seat in seats for its in (pad.corrections, pad.offers) for it in its)
        )
        for entry in [
            *(entry for _, _, entry in _all_entries_ever(pad)),
            *(offer.entry for offer in pad.offers),
        ]:
            require(0 <= entry.score < MAX_NUMBER and len(entry.written_by) <= 100)
            require(abs(entry.bonus) <= MAX_BONUS and (not entry.absent or entry == ABSENT))
            if entry.tiles:
                counted = scores.entry_from_tiles(pad, parse_tiles(" ".join(entry.tiles), pad.rules.set))
                require((counted.score, sorted(counted.tiles)) == (entry.score, sorted(entry.tiles)))

    def digest(self, copy: Copy[Pad]) -> str:
        pad = copy.state
        cells = [[it and (it.score, it.out, it.tiles, it.absent) for it in row] for row in pad.entries]
        played = [pad.names, pad.rules.in_full(), cells, pad.skipped, pad.missed, pad.ended_early]
        bonuses = [(index, seat, it.bonus) for index, seat, it in _cells(pad) if it.bonus]
        details = [pad.title, pad.date, pad.out_bonus, bonuses]
        # Stored marks were made before pads had details, and must still match.
        return digest_of([*played, *details] if any(details) else played)

    def is_same_game(self, one: Copy[Pad], other: Copy[Pad]) -> bool:
        commands = [{it.written_by for *_, it in _all_entries_ever(each.state)} for each in (one, other)]
        # The page's ids are long and random. A program's may be 1, 2 and 3 on every pad.
        share_a_score = any(len(command) > 12 for command in commands[0] & commands[1])
        return share_a_score or share_players(one.state.names, other.state.names)

    def fingerprint(self, copy: Copy[Pad]) -> str:
        return self.digest(copy) if any(map(any, copy.state.sheet)) else ""

    def is_continued_by(self, earlier: Copy[Pad], later: Copy[Pad]) -> bool:
        return {it for it in _cells(earlier.state) if not it[2].absent} <= {*_all_entries_ever(later.state)}

    def attach(self, state: Pad, here: Pad | None, new_key: Callable[[int], str]) -> Pad:
        if here is None:
            return replace(state, keys=(new_key(0),))
        return replace(state, keys=here.keys, rematch=here.rematch, rematch_of=here.rematch_of)


def _play(rounds: Sequence[str]) -> list[object]:
    """Each round's shuffle, and then its actions."""
    return [step for played in map(json.loads, rounds) for step in (played["shuffle"], *played["actions"])]


def _cells(pad: Pad) -> list[tuple[int, int, Entry]]:
    return [(index, seat, it) for index, row in enumerate(pad.entries) for seat, it in enumerate(row) if it]


def _all_entries_ever(pad: Pad) -> list[tuple[int, int, Entry]]:
    corrected = [
        (it.round, it.seat, entry) for it in pad.corrections for entry in (it.before, it.after) if entry
    ]
    return [*_cells(pad), *corrected]


def _check_history(table: Table, rounds: int, name_length: int) -> None:
    """Who had each seat, and the changes to the match's length."""
    for seat in table.seats:
        require(len(seat.earlier) <= _MAX_SPELLS and len(seat.tied_to) <= _MAX_SPELLS)
        require(all(0 <= seat_id < table.next_id for seat_id in seat.tied_to))
        starts = [*(spell.since for spell in seat.earlier), seat.since or 0]
        require(starts == sorted(starts) and starts[0] >= 0 and (seat.since is not None or not seat.earlier))
        for spell, next_start in zip(seat.earlier, starts[1:], strict=True):
            require(
                spell.since <= spell.until <= next_start + 1
                and all(0 <= it < MAX_NUMBER for it in spell.ended_at)
            )
            require(clean_name(spell.name, name_length) == spell.name if spell.name else not spell.known)
        for stood_in in (seat.stood_in, *(spell.stood_in for spell in seat.earlier)):
            require(len({*stood_in} & {*range(rounds)}) == len(stood_in))
    changes = table.length_changes
    require(all(one.after <= other.after for one, other in pairwise(changes)) and len(changes) <= rounds + 1)
    for change in changes:
        require(0 <= change.after <= rounds and clean_name(change.by, name_length) == change.by)
        require(0 < min(change.was, change.rounds) <= max(change.was, change.rounds) <= MAX_ENGINES)
    if table.first_rules:
        table.first_rules.for_players(table.size)
    require(table.rules_name is None or clean_name(table.rules_name, LONGEST_RULES_NAME) == table.rules_name)


def _check_names(names: Sequence[str], most: int, seats: int) -> None:
    """Names that only look alike may stay: release 1.0 allowed more of them."""
    require(len({*names}) == len(names) <= seats)
    require(all(clean_name(name, most) == name for name in names))


class Seasons(Kind):
    room = SeasonRoom

    def names(self, state: Season) -> Sequence[str]:
        return [state.name]

    def detach(self, state: Season) -> Season:
        games = [_unlinked(game) for game in state.games if game.access != "shut"]
        return replace(state, keys=(), games=tuple(games))

    def validate(self, season: Season, rounds: int, name_length: int) -> None:
        ids = {game.id for game in season.games}
        lasting = [game.lasting_id for game in season.games if game.lasting_id]
        names = {score.name for game in season.games for score in game.scores}
        people = {score.name for game in season.games for score in game.scores if score.holder == "person"}
        spellings = [*season.apart, *(it for pair in season.merges for it in pair)]
        require(clean_name(season.name, NAME_LENGTH) == season.name and 0 <= season.version < MAX_NUMBER)
        require(
            len(ids) == len(season.games) <= MAX_GAMES and 0 <= season.next_id < MAX_NUMBER and not rounds
        )
        require(all(0 <= each < season.next_id for each in ids) and len({*lasting}) == len(lasting))
        require(
            len(spellings) <= 10 * MAX_PEOPLE and all(0 < len(it) <= _LONGEST_SPELLING for it in spellings)
        )
        require(all(clean_name(name, name_length) == name for name in names))
        # Mended names can take a season past the limit that holds when a game is added.
        require(len({*map(loosely, people)}) <= 2 * MAX_PEOPLE and len(people) <= 10 * MAX_PEOPLE)
        require(0 <= season.attendance <= MAX_GAMES)
        for game in season.games:
            _check_game(game)

    def digest(self, copy: Copy[Season]) -> str:
        """Results are left out, since they change as its games are played, and not by the keeper's doing."""
        season = copy.state
        chosen = [season.name, season.merges, season.apart, sorted(map(_known_by, season.games))]
        ranking = season.order, season.attendance
        # Stored marks were made before there was a choice of ranking, and must still match.
        return digest_of(chosen if ranking == ("rating", 0) else [*chosen, ranking])

    def is_same_game(self, one: Copy[Season], other: Copy[Season]) -> bool:
        games = {*map(_known_by, one.state.games)} & {*map(_known_by, other.state.games)}
        return bool(games) or one.state.name == other.state.name

    def fingerprint(self, copy: Copy[Season]) -> str:
        results = sorted(digest_of([game.began, game.scores]) for game in copy.state.games if game.rounds)
        return digest_of([copy.state.name, results]) if results else ""

    def is_continued_by(self, earlier: Copy[Season], later: Copy[Season]) -> bool:
        """A game that the later one lacks must be one that it has known, and so has taken out."""
        known, ids = {*map(_known_by, later.state.games)}, {it.id for it in later.state.games}
        lacking = (it for it in earlier.state.games if _known_by(it) not in known)
        return all(game.id < later.state.next_id and game.id not in ids for game in lacking)

    def attach(self, state: Season, here: Season | None, new_key: Callable[[int], str]) -> Season:
        if here is None:
            return replace(state, keys=(new_key(0),))
        known = {_known_by(game): game for game in here.games}
        games = []
        for game in state.games:
            ours = known.get(_known_by(game))
            ours_is_newer = ours and (ours.code or ours.version > game.version)
            games.append(replace(ours, id=game.id) if ours and ours_is_newer else game)
        return replace(state, keys=here.keys, games=tuple(games))


def with_ids(season: Season, ids: Mapping[str, str]) -> Season:
    """Its games under the ids that they have here. Two that are one here count once."""
    games: dict[object, Game] = {}
    for game in season.games:
        lasting_id = ids.get(game.lasting_id, game.lasting_id)
        games.setdefault(lasting_id or game.id, replace(game, lasting_id=lasting_id))
    return replace(season, games=tuple(games.values()))


def has_newer_results(season: Season, here: Season) -> bool:
    """Whether the file has a later result for a game that is not in this store to be read."""
    absent = {game.lasting_id: game for game in here.games if game.lasting_id and not game.code}
    pairs = ((game, absent[game.lasting_id]) for game in season.games if game.lasting_id in absent)
    return any(new.version > old.version and new.scores != old.scores for new, old in pairs)


def _unlinked(game: Game) -> Game:
    lasting_id = game.lasting_id or (old_id(game.kind, game.code) if game.code else "")
    return replace(game, lasting_id=lasting_id, code=None, created=0, rematch=None, stamp="")


def _known_by(game: Game) -> str:
    return first_id(game.lasting_id) or digest_of([game.began, game.scores])


def _check_game(game: Game) -> None:
    seats = len(game.scores)
    check_id(game.lasting_id)
    require(0 <= game.version < MAX_NUMBER and 0 <= (game.added_by or 0) < MAX_NUMBER)
    require(game.finished or not game.rounds)
    require(0 <= game.began < LAST_DATE and 0 <= game.rounds <= MAX_ROUNDS)
    require(len({score.name for score in game.scores}) == seats <= MAX_SEATS)
    require(clean_title(game.title) == game.title)
    require(0 <= (game.batch or 0) < MAX_NUMBER and (game.kind != "paper" or game.rounds > 0))
    for score in game.scores:
        require(score.place is None or (1 <= score.place <= seats and game.rounds > 0))
        require(0 <= score.zeros <= score.rounds <= game.rounds)
        require(max(map(abs, (score.worst, score.points, score.total))) < MAX_NUMBER)


class Nights(Kind):
    room = NightRoom

    def validate(self, night: Night, rounds: int, name_length: int) -> None:
        plan, partners = night.plan, {it.name: it.partner for it in night.people}
        require(bool(night.identity.id) and not rounds and 0 <= night.version < MAX_NUMBER)
        require(clean_title(night.title) == night.title and abs(night.out_bonus) <= MAX_BONUS)
        require(clean_date(night.date) == night.date)
        require(len(partners) == len(night.people) <= club.MAX_PEOPLE)
        for it in night.people:
            require(clean_name(it.name, name_length) == it.name and it.table in (None, *_TABLE_NUMBERS))
            require(it.partner is None or partners[it.partner] == it.name != it.partner)
        require(2 <= plan.table_size <= club.MAX_TABLE_SIZE and 0 <= plan.minutes <= club.MAX_MINUTES)
        require(1 <= plan.rounds <= club.MAX_ROUNDS)
        if timer := night.timer:
            require(0 <= timer.seconds <= 60 * club.MAX_MINUTES and 0 <= (timer.since or 0) < LAST_DATE)
        require(len({sitting.id for sitting in night.sittings}) == len(night.sittings) <= club.MAX_SITTINGS)
        require(not any(sitting.final for sitting in night.sittings[:-1]))
        pads = [table.pad for _, table in night.seatings()]
        require(len({*pads}) == len(pads))
        for sitting in night.sittings:
            _check_sitting(sitting, partners.keys(), night.rules.round_count)

    def digest(self, copy: Copy[Night]) -> str:
        night = copy.state
        parts = [astuple(night.plan), *map(astuple, night.people), *map(astuple, night.sittings)]
        return digest_of([night.title, night.date, night.finished, parts])

    def is_continued_by(self, earlier: Copy[Night], later: Copy[Night]) -> bool:
        return {it.pad for _, it in earlier.state.seatings()} <= {it.pad for _, it in later.state.seatings()}


def _check_sitting(sitting: Sitting, people: Set[str], round_count: int) -> None:
    seated = [name for table in sitting.tables for name in table.names]
    require(0 < len(sitting.id) <= 100 and len({*seated} & people) == len(seated) > 0)
    require(0 <= sitting.first_round < round_count and 0 < sitting.rounds <= round_count)
    require(len({table.number for table in sitting.tables} & {*_TABLE_NUMBERS}) == len(sitting.tables))
    for table in sitting.tables:
        check_id(table.pad)
        require(2 <= len(table.names) <= club.MAX_TABLE_SIZE)


KINDS: dict[str, Kind] = {kind.room.kind: kind for kind in (Tables(), Pads(), Seasons(), Nights())}
