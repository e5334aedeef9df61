"""Giving a private server its passphrase, or the secret of its invitations."""

from fastapi import APIRouter, Request, Response

from ...rooms.api.fields import Text
from ...rooms.operations.lists import HeldGames
from ..guards.passphrase import PASSPHRASE_PATH, Admission
from .callers import Calling
from .device import KEPT_SECONDS

router = APIRouter(tags=["general"])


class PassphraseGuess(HeldGames):
    passphrase: Text = ""


@router.post(PASSPHRASE_PATH, status_code=204)
async def give_passphrase(
    body: PassphraseGuess, request: Request, response: Response, caller: Calling
) -> None:
    """Sets the cookie that lets this browser in.

    The owner's token does as well as the passphrase, and a seat in `games` as well as an invitation.
    """
    admission: Admission = request.app.state.access.admission
    if (passphrase := admission.passphrase) is None:
        return
    seats = (admission.accepts_seat(game.code, token) for game in body.games for token in game.tokens)
    if not (caller.is_owner or any(seats)):
        passphrase.check(body.passphrase, request.scope["visitor"])
    origin, settings = request.headers.get("origin", "").lower(), request.app.state.settings
    response.set_cookie(
        passphrase.cookie_name,
        passphrase.cookie,
        KEPT_SECONDS,
        path=(origin == settings.public_origin and settings.base_path) or "/",
        secure=origin.startswith("https:"),
        httponly=True,
        # A strict cookie would be left out when an invitation is opened from a chat.
        samesite="lax",
    )
