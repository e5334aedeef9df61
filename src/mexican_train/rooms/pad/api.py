"""A score pad's routes."""

from dataclasses import replace
from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from ..directory import peek
from ..errors import Conflict
from ..identity import key_of
from ..operation import Answer, Caller, Operations
from ..requests import Admitted, Done, Locale, RuleChanges, Text
from . import commands
from .state import Pad, PadRules
from .view import PadView, pad_csv

operations = Operations("score pad", "/api/pads")


class NewPad(commands.Details):
    names: Annotated[list[Text], Field(max_length=100)]
    rules: RuleChanges = {}


class NextPad(TypedDict):
    code: str


@operations.post("")
async def make_pad(caller: Caller, body: NewPad) -> Admitted:
    """Make a pad. The token is the scorekeeper's."""
    token = caller.new_token()
    pad = Pad.new([*map(caller.name, body.names)], PadRules().changed(body.rules), key_of(token))
    return {"code": (await caller.new_pad(replace(pad, **body.cleaned()))).code, "token": token}


@operations.get("/{code}")
async def view_pad(caller: Caller, code: str) -> PadView:
    return caller.pad(code).view(caller.key)


@operations.post("/{code}/scores")
async def write_score(caller: Caller, code: str, body: commands.Score) -> Done:
    """Write one score. Writing over another makes a correction. A doubtful one gets 409 until confirmed."""
    return await _run_command(caller, code, body)


@operations.post("/{code}/offers")
async def offer_score(caller: Caller, code: str, body: commands.OfferRequest) -> Done:
    """Send a count for the scorekeeper to accept, by writing it. It needs no token."""
    return {"version": await caller.pad(code).change(body)}


@operations.post("/{code}/dismiss")
async def dismiss_offer(caller: Caller, code: str, body: commands.Dismissal) -> Done:
    return await _run_command(caller, code, body)


@operations.post("/{code}/undo")
async def undo_correction(caller: Caller, code: str, body: commands.Undo) -> Done:
    """Undo the correction at that place in `corrections`."""
    return await _run_command(caller, code, body)


@operations.post("/{code}/name")
async def mend_name(caller: Caller, code: str, body: commands.Rename) -> Done:
    return await _run_command(caller, code, body.model_copy(update={"name": caller.name(body.name)}))


@operations.post("/{code}/details")
async def change_details(caller: Caller, code: str, body: commands.NewDetails) -> Done:
    """Change the title, the date or the bonus for going out."""
    return await _run_command(caller, code, body)


@operations.post("/{code}/rematch")
async def same_players_again(caller: Caller, code: str) -> NextPad:
    """A new pad with the same players, rules and tokens. Whoever asks again is given the same one."""
    room = caller.pad(code)
    room.check_may_change(caller.key)
    if room.state.night:
        raise Conflict("part_of_night")
    async with room.rematch_lock:
        saved, later = peek(caller.services.store, room.state.rematch)
        if saved and isinstance(later, Pad) and later.rematch_of == room.code:
            return {"code": saved.code}
        made = await caller.new_pad(room.state.again(room.code))
        await room.change(lambda pad: replace(pad, rematch=made.code))
    return {"code": made.code}


@operations.post("/{code}/end")
async def end_pad(caller: Caller, code: str, body: commands.Ending) -> Done:
    """End the match early, or with `ended` false carry on with it."""
    return await _run_command(caller, code, body)


@operations.post("/{code}/players")
async def add_player(caller: Caller, code: str, body: commands.Latecomer) -> Done:
    """Add a player, who has missed the rounds before `round`, and any other that counts already."""
    return await _run_command(caller, code, body.model_copy(update={"name": caller.name(body.name)}))


@operations.post("/{code}/remove")
async def remove_player(caller: Caller, code: str, body: commands.Removal) -> Done:
    """Undo adding the last latecomer, while they have no score."""
    return await _run_command(caller, code, body)


@operations.post("/{code}/away")
async def leave_pad(caller: Caller, code: str, body: commands.Away) -> Done:
    """A player misses the rounds from `round` on, or with `away` false plays them again."""
    return await _run_command(caller, code, body)


@operations.post("/{code}/skip")
async def skip_round(caller: Caller, code: str, body: commands.Skip) -> Done:
    """Skip a round that has no scores, or with `skipped` false play it after all."""
    return await _run_command(caller, code, body)


@operations.post("/{code}/missed")
async def count_missed_rounds(caller: Caller, code: str, body: commands.MissedRounds) -> Done:
    """Choose what a missed round counts as."""
    return await _run_command(caller, code, body)


@operations.get("/{code}/scores.csv", answers="text/csv")
async def pad_scores(caller: Caller, code: str, lang: Locale = "en") -> Answer:
    """The score sheet, for a spreadsheet."""
    room = caller.pad(code)
    return Answer(pad_csv(room.state, lang), "text/csv", f"mexican-train-{room.code}.csv")


async def _run_command(caller: Caller, code: str, command: commands.PadCommand) -> Done:
    room = caller.pad(code)
    room.check_may_change(caller.key)
    return {"version": await room.change(command, str(command.id))}
