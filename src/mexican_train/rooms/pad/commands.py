"""The commands that change a pad.

A command names the value that it `replaces`. If another phone has changed that value in the meantime, the
command is refused with both values, so that a person can choose.
"""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from ...game.errors import Phrase, phrase
from ...game.tiles import parse_tiles
from ..errors import Conflict, bad_request
from ..names import check_distinct
from ..requests import Body, CommandId, Index, Text, whole_number
from . import scores
from .state import (
    ABSENT,
    MAX_BONUS,
    MAX_NAMES,
    Entry,
    Missed,
    Offer,
    Pad,
    clean_date,
    clean_title,
    scores_in,
    value_of,
)

Seen = Index | Literal["absent"] | None
TypedScore = Annotated[int, Field(ge=0, le=9999, strict=True)] | Text
TypedTiles = Annotated[str, Field(max_length=2000)]
Numbers = Annotated[tuple[Index, ...], Field(max_length=MAX_NAMES)]
Totals = Annotated[tuple[Annotated[int, *whole_number(-(10**9), 10**9)], ...], Field(max_length=MAX_NAMES)]
Bonus = Annotated[int, *whole_number(-MAX_BONUS, MAX_BONUS)]


class PadCommand(Body):
    id: CommandId
    winners: Numbers = ()
    """The winners that the sender has seen. If others have been announced, it may not change them."""

    def __call__(self, pad: Pad) -> Pad:
        return _guard_winners(pad, self.apply(pad), self.winners)

    def apply(self, pad: Pad) -> Pad:
        raise NotImplementedError


class Score(PadCommand):
    """Give one of `score`, `tiles`, `out`, `not_out`, `absent` and `clear`, or a `bonus`, or both."""

    round: Index
    seat: Index
    score: TypedScore | None = None
    tiles: TypedTiles | None = None
    out: bool = False
    not_out: bool = False
    absent: bool = False
    clear: bool = False
    bonus: Bonus | None = None
    """Added to the pips: below zero for a bonus, above it for a penalty. Left out, it stays as it is."""
    confirmed: bool = False
    replaces: Seen = None
    replaces_bonus: Bonus = 0
    supersedes: Annotated[tuple[Text, ...], Field(max_length=50)] = ()
    """Ids of the sender's own earlier writes to this cell, which may or may not have arrived."""

    def apply(self, pad: Pad) -> Pad:
        now, entry = scores.cell(pad, self.round, self.seat), self._entry(pad)
        own, bonus_now = now and now.written_by in self.supersedes, now.bonus if now else 0
        if not own and self._retypes(now, entry):
            entry = now
        same_pips = scores.with_bonus(entry, bonus_now) == now
        entry = scores.with_bonus(entry, bonus_now if self.bonus is None else self.bonus)
        if entry == now:
            return replace(pad, offers=pad.offers_but(self.round, self.seat))
        bonus_unseen = self.bonus is not None and bonus_now not in (self.replaces_bonus, self.bonus)
        if not own and (bonus_unseen or (value_of(now) != self.replaces and not same_pips)):
            if self.supersedes and (self.clear or self.not_out) and value_of(entry) == self.replaces:
                # The sender took its own change back, and never meant to touch another's.
                return pad
            clash = _changed_meanwhile(value_of(now), _in_words(now), _in_words(entry))
            clash.details.update({"bonus": bonus_now} if bonus_unseen else {})
            raise clash
        if not (self.confirmed or self.not_out or same_pips):
            scores.check_plausible(pad, self.round, self.seat, entry)
        signed = entry and replace(entry, written_by=str(self.id))
        return scores.write(pad, self.round, self.seat, signed)

    def _retypes(self, now: Entry | None, entry: Entry | None) -> bool:
        """Typing the number that a box shows must not wipe out its tiles, or that its player went out."""
        typed = self.score is not None and entry is not None and not entry.tiles
        return typed and value_of(entry) == value_of(now) == self.replaces

    def _entry(self, pad: Pad) -> Entry | None:
        kinds = (
            self.score is not None,
            self.tiles is not None,
            self.out,
            self.not_out,
            self.absent,
            self.clear,
        )
        if not any(kinds) and self.bonus is not None:
            now = scores.cell(pad, self.round, self.seat)
            if self.bonus and (now is None or now.absent):
                raise Conflict("no_score")
            return now
        if sum(kinds) != 1:
            raise bad_request(phrase("pad.one_of"))
        if self.tiles is not None:
            return scores.entry_from_tiles(pad, parse_tiles(self.tiles, pad.rules.set))
        if self.score is not None:
            return scores.entry_from_text(pad, self.round, self.seat, str(self.score), self.confirmed)
        if self.not_out:
            return scores.unflagged(pad, self.round, self.seat)
        return Entry(0, out=True) if self.out else ABSENT if self.absent else None


class Undo(PadCommand):
    correction: Index
    replaces: Seen = None

    def apply(self, pad: Pad) -> Pad:
        found = scores.correction_at(pad, self.correction)
        if scores.can_undo(pad, found):
            return scores.undo(pad, self.correction)
        now = scores.cell(pad, found.round, found.seat)
        if now != found.before and value_of(now) != self.replaces:
            raise _changed_meanwhile(value_of(now), _in_words(now), _in_words(found.before))
        return scores.write(pad, found.round, found.seat, found.before)


class Rename(PadCommand):
    seat: Index
    name: Text
    replaces: Text

    def apply(self, pad: Pad) -> Pad:
        pad.check_place(seat=self.seat)
        if pad.night:
            raise Conflict("part_of_night", phrase("night.ask_to_rename"))
        now = pad.names[self.seat]
        if now not in (self.replaces, self.name):
            raise _changed_meanwhile(now, now, self.name)
        return pad.with_name(self.seat, self.name)


class Ending(PadCommand):
    ended: bool = True
    replaces: Totals
    """The totals on which the sender decided."""

    def apply(self, pad: Pad) -> Pad:
        now = pad.totals
        if self.replaces != now and self.ended != pad.ended_early:
            seen, theirs = (
                [f"{name} {total}" for name, total in zip(pad.names, totals, strict=False)]
                for totals in (self.replaces, now)
            )
            raise Conflict("pad_changed", phrase("pad.totals_changed", seen=seen, now=theirs), now=now)
        return replace(pad, ended_early=self.ended)


class Latecomer(PadCommand):
    name: Text
    round: Index
    """The first that they play."""

    def apply(self, pad: Pad) -> Pad:
        """They have also missed any later round that counts already, so that it goes on counting."""
        pad.check_place(self.round)
        check_distinct(self.name, pad.names)
        if len(pad.names) >= MAX_NAMES:
            raise Conflict("table_full")
        missed = {*range(self.round), *pad.counted}
        entries = tuple((*row, ABSENT if index in missed else None) for index, row in enumerate(pad.entries))
        return replace(pad, names=(*pad.names, self.name), entries=entries, latecomers=pad.latecomers + 1)


class Removal(PadCommand):
    name: Text

    def apply(self, pad: Pad) -> Pad:
        """Undoes a `Latecomer`. Only the last seat can go, since the others would change their numbers."""
        if self.name != pad.names[-1] or not pad.can_remove_last:
            raise Conflict("cannot_undo", phrase("pad.cannot_remove", name=self.name))
        seat = len(pad.names) - 1
        for index, row in enumerate(pad.entries):
            pad = pad.with_row(index, row[:seat])
        offers = tuple(offer for offer in pad.offers if offer.seat != seat)
        return replace(pad, names=pad.names[:seat], latecomers=pad.latecomers - 1, offers=offers)


class Away(PadCommand):
    seat: Index
    round: Index
    away: bool = True

    def apply(self, pad: Pad) -> Pad:
        """Scores that are written stay, and so do the rounds that count."""
        pad.check_place(self.round, self.seat)
        old, new = (None, ABSENT) if self.away else (ABSENT, None)
        for index in range(self.round, len(pad.entries)):
            if pad.entries[index][self.seat] == old and index not in pad.counted:
                pad = pad.with_entry(index, self.seat, new)
        return pad


class Skip(PadCommand):
    round: Index
    skipped: bool = True

    def apply(self, pad: Pad) -> Pad:
        pad.check_place(self.round)
        if self.skipped and scores_in(pad.entries[self.round]):
            raise Conflict("round_has_scores", round=self.round + 1)
        rounds = {*pad.skipped, self.round} if self.skipped else {*pad.skipped} - {self.round}
        return replace(pad, skipped=tuple(sorted(rounds)))


class MissedRounds(PadCommand):
    missed: Missed
    replaces: Missed

    def apply(self, pad: Pad) -> Pad:
        if pad.missed not in (self.replaces, self.missed):
            raise _changed_meanwhile(
                pad.missed, phrase(f"pad.missed.{pad.missed}"), phrase(f"pad.missed.{self.missed}")
            )
        return replace(pad, missed=self.missed)


class Details(Body):
    title: Text = ""
    date: Text = ""
    """As 2026-03-31, or empty for the day when the pad was made."""
    out_bonus: Bonus = 0
    """Added to the score of whoever goes out, such as -10."""

    def cleaned(self) -> dict[str, Any]:
        return {"title": clean_title(self.title), "date": clean_date(self.date), "out_bonus": self.out_bonus}


class NewDetails(PadCommand, Details):
    """What is left out, or is the same as in `replaces`, stays as it is now."""

    replaces: Details

    def apply(self, pad: Pad) -> Pad:
        if pad.night:
            raise Conflict("part_of_night")
        seen, given = self.replaces.cleaned(), self.model_fields_set
        changes = {name: new for name, new in self.cleaned().items() if name in given and new != seen[name]}
        for name, new in changes.items():
            now = getattr(pad, name)
            if now not in (seen[name], new):
                theirs, mine = (str(value) or phrase("pad.blank") for value in (now, new))
                raise _changed_meanwhile({**seen, name: now}, theirs, mine)
        return replace(pad, **changes)


class OfferRequest(Body):
    """Give one of `score` and `tiles`. It takes the place of any earlier offer for that cell."""

    round: Index
    seat: Index
    score: TypedScore | None = None
    tiles: TypedTiles | None = None

    def __call__(self, pad: Pad) -> Pad:
        now = scores.cell(pad, self.round, self.seat)
        if (self.score is None) == (self.tiles is None):
            raise bad_request(phrase("pad.offer.one_of"))
        if self.tiles is not None:
            entry = scores.entry_from_tiles(pad, parse_tiles(self.tiles, pad.rules.set))
        else:
            entry = scores.entry_from_text(pad, self.round, self.seat, str(self.score))
        others = pad.offers_but(self.round, self.seat)
        offers = (
            others if entry == scores.with_bonus(now, 0) else (*others, Offer(self.round, self.seat, entry))
        )
        return pad if {*offers} == {*pad.offers} else replace(pad, offers=offers)


class Dismissal(PadCommand):
    round: Index
    seat: Index
    score: Index
    """The offer that the sender saw. A different one that has come since stays."""

    def apply(self, pad: Pad) -> Pad:
        seen = (self.round, self.seat, self.score)
        return replace(
            pad, offers=tuple(it for it in pad.offers if (it.round, it.seat, it.entry.score) != seen)
        )


def _guard_winners(before: Pad, after: Pad, may_overturn: tuple[int, ...]) -> Pad:
    """Announced winners change only by a command that names them. Every screen then shows the change."""
    announced, now = before.winners, after.winners
    if not announced or now == announced:
        return after
    if may_overturn != announced:
        old, new = ([after.names[seat] for seat in seats] for seats in (announced, now))
        said = phrase("error.winner_announced", old=old, new=new)
        reason = said if now else phrase("pad.would_reopen", old=old)
        raise Conflict("winner_announced", reason, winners=list(announced))
    carrying_on = before.ended_early and not after.ended_early
    return replace(after, announced=() if carrying_on else announced)


def _changed_meanwhile(now: Any, theirs: Phrase | str, mine: Phrase | str) -> Conflict:
    """To choose `mine`, the client sends the command again with `now` as its `replaces`."""
    return Conflict("pad_changed", now=now, theirs=theirs, mine=mine)


def _in_words(entry: Entry | None) -> Phrase | str:
    if entry is None:
        return phrase("pad.no_score")
    if entry.absent:
        return phrase("scores.missed")
    pips = phrase("pad.zero_out") if entry.out else str(entry.score)
    return phrase("pad.with_bonus", pips=pips, bonus=f"{entry.bonus:+}") if entry.bonus else pips
