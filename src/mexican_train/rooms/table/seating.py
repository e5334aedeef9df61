"""Commands that change who plays a seat, or who may watch.

One person's approval never reveals a hand in play, since the request may be their own. That takes the seat's
own device, the server's owner, or two other people. With one approval, the seat passes at the next deal.
At a slow table one approval never moves a person's seat, since its player is seldom there to object.
"""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace

from ...game.refusals import refusal
from ..errors import Conflict, Forbidden
from ..names import check_distinct, look_alike
from . import history
from .state import Claim, Level, LostSeat, Seat, Table, Visitor

MAX_CLAIMS = 10
MAX_LOST_SEATS = 5

MAX_KNOCKS = 10
MAX_GUESTS = 30


# Names and stand-ins.


def rename(table: Table, seat: int, name: str) -> Table:
    check_distinct(name, (other.name for index, other in enumerate(table.seats) if index != seat))
    return table.with_seat(seat, name=name)


def seat_stand_in(table: Table, seat: int, level: Level, by: int | None) -> Table:
    """`by` is the seat that decided, or None for the server's owner."""
    if not table.rounds:
        raise Conflict("not_started")
    _check_person(table, seat)
    table = table.with_seat(seat, stand_in=level, resting=by == seat, late_for=None)
    return table.with_notice("stand_in", table.seats[seat].name, _name(table, by))


def come_back(table: Table, seat: int) -> Table:
    if not table.seats[seat].stand_in:
        return table
    back = table.with_seat(seat, stand_in=None, resting=False, late_for=None)
    return back.with_notice("returned", table.seats[seat].name)


# Claims: asking for a seat whose token was lost, and taking back a seat that was given away.


def claim(table: Table, seat: int, key: str) -> Table:
    """A key has one request at most, so asking again changes nothing."""
    _check_person(table, seat)
    earlier, seat_id = table.claim_of(key), table.seats[seat].id
    if table.seat_of(key) is not None or (earlier and earlier.seat_id == seat_id):
        return table
    return with_claim(table, Claim(table.next_id, seat_id, key))


def with_claim(table: Table, asked: Claim) -> Table:
    claims = (*without_claim(table, asked.key).claims, asked)
    return replace(table, claims=claims[-MAX_CLAIMS:], next_id=table.next_id + 1)


def find_claim(table: Table, claim_id: int) -> Claim:
    for found in table.claims:
        if found.id == claim_id:
            return found
    raise Conflict("no_such_claim")


def without_claim(table: Table, key: str) -> Table:
    return replace(table, claims=tuple(claim for claim in table.claims if claim.key != key))


def hand_over(table: Table, seat: int, key: str, by: Sequence[Seat]) -> Table:
    """Give a seat to a new token, and tell everyone. `by` agreed to it; nobody, if the owner decided."""
    _check_person(table, seat)
    old, names = table.seats[seat], tuple(it.name for it in by)
    by_its_own_player = old in by
    lost = [
        replace(it, final=True, by=()) if not by and it.seat_id == old.id else it for it in table.lost_seats
    ]
    table = replace(table, lost_seats=(*lost, _lost(old, names, final=by_its_own_player or not by)))
    new = replace(old, key=key, program=False)
    if old.program:
        new = history.inherit(table, seat, new)
    table = _give_seat(table, seat, new if by_its_own_player else _approved_by(new, by))
    return table.with_notice("seat_moved", old.name, *names)


def _approved_by(player: Seat, by: Sequence[Seat]) -> Seat:
    """A lone approver may have approved their own second device, so the two seats count as one person."""
    if len(by) != 1:
        return replace(player, on_one_word=False)
    return replace(player, on_one_word=True, tied_to=tuple(sorted({*player.tied_to, *by[0].ties})))


def tie_seats(table: Table, keys: Collection[str | None]) -> Table:
    """Notes that the seats of these keys are on one device."""
    together = [index for index, seat in enumerate(table.seats) if seat.key and seat.key in keys]
    ids = {tie for index in together for tie in table.seats[index].ties}
    for index in together:
        if table.seats[index].ties != ids:
            table = table.with_seat(index, tied_to=tuple(sorted(ids)))
    return table


def lost_seat(table: Table, key: str | None) -> LostSeat | None:
    if table.seat_of(key) is not None:
        return None
    return next((lost for lost in reversed(table.lost_seats) if lost.was.key == key), None)


def reclaim_waits(table: Table, lost: LostSeat) -> bool:
    """A token that got its seat on one approval may not be the rightful one, so it waits for a deal."""
    return lost.was.on_one_word and table.hands_in_play


def reclaim(table: Table, key: str) -> Table:
    """The device that had a seat takes it back. Those that have had it since cannot do the same."""
    if table.seat_of(key) is not None:
        return table
    lost = lost_seat(table, key)
    if lost is None or lost.final:
        raise Conflict("seat_gone")
    if reclaim_waits(table, lost):
        raise Conflict("hand_in_play")
    seat, was, at = table.index_of(lost.seat_id), lost.was, table.lost_seats.index(lost)
    now = table.seats[seat]
    since = [replace(it, final=True) if it.seat_id == now.id else it for it in table.lost_seats[at + 1 :]]
    ousted = [_lost(now, (was.name,), final=True)] if now.key else []
    table = replace(table, lost_seats=(*table.lost_seats[:at], *since, *ousted))

    name_taken = any(look_alike(was.name, other.name) for other in table.seats if other is not now)
    back = replace(was, id=now.id, name=now.name if name_taken else was.name)
    if (now.id, now.program) == (was.id, was.program):
        back = replace(back, since=now.since, earlier=now.earlier, stood_in=now.stood_in)
    else:
        back = history.inherit(table, seat, back)
    return _give_seat(table, seat, back).with_notice("reclaimed", back.name)


def _lost(seat: Seat, by: tuple[str, ...], final: bool) -> LostSeat:
    return LostSeat(replace(seat, earlier=()), seat.id, by, final)


def _give_seat(table: Table, seat: int, player: Seat) -> Table:
    if table.seat_of(player.key) is not None:
        raise Conflict("seats_changed")
    claims = tuple(it for it in table.claims if it.key != player.key and it.seat_id != player.id)
    # Keep the oldest that can be reclaimed, so that passing a seat on many times cannot push them out.
    lost = [it for it in table.lost_seats if it.was.key != player.key]
    final = [it for it in lost if it.final][:-MAX_LOST_SEATS]
    of_this_seat = [it for it in lost if not it.final and it.seat_id == player.id][MAX_LOST_SEATS:]
    lost_seats = tuple(it for it in lost if it not in final and it not in of_this_seat)
    player = replace(player, stand_in=None, resting=False, late_for=None)
    seats = (*table.seats[:seat], player, *table.seats[seat + 1 :])
    return replace(without_visitor(table, player.key), seats=seats, claims=claims, lost_seats=lost_seats)


def _check_person(table: Table, seat: int) -> None:
    if table.seats[seat].bot:
        raise Conflict("not_a_person")


def _name(table: Table, seat: int | None) -> str | None:
    return None if seat is None else table.seats[seat].name


# Latecomers and leavers. The seat passes between a bot and a person, with its hand and its score.


def ask_for_bot_seat(table: Table, seat_id: int, name: str, key: str, program: bool = False) -> Table:
    """If the key is already seated or has asked the same, the request was sent twice."""
    earlier = table.claim_of(key)
    if table.seat_of(key) is not None or (earlier and (earlier.seat_id, earlier.name) == (seat_id, name)):
        return table
    check_free(table, seat_id, name)
    return with_claim(table, Claim(table.next_id, seat_id, key, name, program))


def take_over(table: Table, asked: Claim, name: str, by: Sequence[Seat]) -> Table:
    seat = check_free(table, asked.seat_id, name)
    table = without_visitor(table, asked.key)
    player = _approved_by(Seat(table.next_id, name, key=asked.key, program=asked.program), by)
    return _replace_player(table, seat, player).with_notice("took_over", name, *(it.name for it in by))


def leave(table: Table, seat: int, level: Level) -> Table:
    """The bot that plays on bears the leaver's name, so that the others know whose train it was."""
    if not table.rounds:
        raise Conflict("not_started")
    _check_unfinished(table)
    leaver = table.seats[seat]
    others = [other for other in (*table.seats[seat + 1 :], *table.seats[:seat]) if other.can_host]
    if not others:
        raise Conflict("last_person")
    if table.host_id == leaver.id:
        table = replace(table, host_id=others[0].id)
    bot = Seat(table.next_id, leaver.name, bot=level)
    return _replace_player(table, seat, bot).with_notice("left", leaver.name)


def _replace_player(table: Table, seat: int, player: Seat) -> Table:
    """The new player has a new id, so no request or command that named the old one can reach them."""
    player, old_id = history.inherit(table, seat, player), table.seats[seat].id
    events = table.round.board.history if table.rounds else ()
    moved_last = bool(events) and events[-1].action.seat == seat
    return replace(
        table,
        seats=(*table.seats[:seat], player, *table.seats[seat + 1 :]),
        claims=tuple(claim for claim in table.claims if claim.seat_id != old_id),
        lost_seats=tuple(
            replace(it, seat_id=player.id) if it.seat_id == old_id else it for it in table.lost_seats
        ),
        take_back_to=None if moved_last else table.take_back_to,
        last_turn_from=None,
        skipping=(),
        next_id=table.next_id + 1,
    )


def check_free(table: Table, seat_id: int, name: str) -> int:
    _check_unfinished(table)
    seat = next((index for index, it in enumerate(table.seats) if it.id == seat_id and it.bot), None)
    if seat is None:
        raise Conflict("not_a_bot")
    check_distinct(name, (other.name for other in table.seats if other.id != seat_id))
    return seat


def _check_unfinished(table: Table) -> None:
    if table.finished:
        raise refusal("match_over")


# Approving a claim.


def agree(table: Table, asked: Claim, by: int) -> Table:
    """The player in seat `by` agrees to a request that is in `table.claims`."""
    approver = table.seats[by]
    if approver.id == asked.seat_id:
        return grant(table, asked, [approver])
    if approver.program:
        raise Forbidden("people_only")
    others = (other for other in agreeing(table, asked) if other.ties.isdisjoint(approver.ties))
    if first := next(others, None):
        return grant(table, asked, [first, approver])
    if not table.hands_in_play and not needs_two(table, asked):
        return grant(table, asked, [approver])
    if approver.id in asked.agreed:
        return table
    if asked.name:
        check_free(table, asked.seat_id, asked.name)
    # Only one claim on a seat can have approvals at a time.
    claims = tuple(
        replace(it, agreed=(*it.agreed, approver.id) if it == asked else (), agreed_in=len(table.sheet))
        if it.seat_id == asked.seat_id
        else it
        for it in table.claims
    )
    return replace(table, claims=claims)


def grant(table: Table, asked: Claim, by: Sequence[Seat]) -> Table:
    """`by` is empty if the server's owner decided."""
    if asked.name:
        return take_over(table, asked, asked.name, by)
    return hand_over(table, table.index_of(asked.seat_id), asked.key, by)


def needs_two(table: Table, asked: Claim) -> bool:
    return table.ever_slow and asked.name is None


def agreeing(table: Table, asked: Claim) -> list[Seat]:
    return [seat for seat in table.seats if seat.id in asked.agreed]


def with_approved_claims_granted(table: Table, in_use: Collection[int]) -> Table:
    """Grants the claims that were waiting for a deal or for the match's end, except for seats `in_use`."""
    for asked in table.claims:
        if not asked.agreed or needs_two(table, asked):
            continue
        if not (table.finished or table.round.board.round_index > asked.agreed_in):
            continue
        by = agreeing(table, asked)[:1]
        table = replace(
            table, claims=tuple(replace(it, agreed=()) if it == asked else it for it in table.claims)
        )
        if asked.name and table.finished:
            table = without_claim(table, asked.key)
        elif by and asked.seat_id not in in_use:
            with suppress(Conflict):  # Someone has taken the latecomer's name. The request is open again.
                table = grant(table, asked, by)
    return table


# Knocking: until someone lets a newcomer in, they see nothing of the table.


def lets_in(table: Table, key: str) -> bool:
    return table.seat_of(key) is not None or any(guest.key == key for guest in table.guests)


def knock_of(table: Table, key: str | None) -> Visitor | None:
    return next((waiting for waiting in table.knocks if waiting.key == key), None)


def with_knocking(table: Table, knock: bool) -> Table:
    return replace(table, knock=knock, knocks=table.knocks if knock else ())


def knock(table: Table, name: str, key: str) -> Table:
    """A key knocks once at most, so knocking again changes nothing."""
    if not table.knock or lets_in(table, key) or knock_of(table, key):
        return table
    knocks = (*table.knocks, Visitor(table.next_id, name, key))
    return replace(table, knocks=knocks[-MAX_KNOCKS:], next_id=table.next_id + 1)


def find_knock(table: Table, knock_id: int) -> Visitor:
    for waiting in table.knocks:
        if waiting.id == knock_id:
            return waiting
    raise Conflict("no_such_claim")


def let_in(table: Table, waiting: Visitor, by: str | None) -> Table:
    if len(table.guests) >= MAX_GUESTS:
        raise Conflict("too_many_guests", most=MAX_GUESTS)
    table = replace(without_visitor(table, waiting.key), guests=(*table.guests, waiting))
    return table.with_notice("let_in", waiting.name, by)


def show_out(table: Table, guest_id: int) -> Table:
    """Guests are named by id, so one who has left or taken a seat is never confused with another."""
    for guest in table.guests:
        if guest.id == guest_id:
            claims = tuple(claim for claim in table.claims if claim.key != guest.key)
            return replace(without_visitor(table, guest.key), claims=claims)
    raise Conflict("no_such_guest")


def without_visitor(table: Table, key: str | None) -> Table:
    """Removes a knock or a guest. One who takes a seat goes too, or losing the seat would leave them in."""
    return replace(
        table,
        knocks=tuple(waiting for waiting in table.knocks if waiting.key != key),
        guests=tuple(guest for guest in table.guests if guest.key != key),
    )
