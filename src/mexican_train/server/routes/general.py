"""The routes that only a server has: its health, its addresses, its invitations and its passphrase."""

import asyncio
from typing import Annotated

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from ... import __version__
from ...bots import LEVELS, can_play
from ...rooms.errors import ErrorView, error_json
from ...rooms.lists import MyGames
from ...rooms.requests import Text
from ...rooms.views import RuleChoices, rule_choices
from ..admission import PASSPHRASE_PATH, Admission
from ..network import AccessView, NetworkAccess
from ..settings import HEALTH_PATH
from ..store import Store
from ..tunnel import TunnelView
from .device import COOKIE_SECONDS
from .operations import Calling

router = APIRouter(tags=["general"])


class ServerInfo(RuleChoices, AccessView):
    version: str
    owner: bool
    levels: list[str]
    trouble: ErrorView | None
    tunnel: TunnelView | None
    """For the owner of a server that has no public address."""


class Health(TypedDict):
    status: str


class SeatAddress(TypedDict):
    far: bool
    """The seat is played through the tunnel."""
    url: str | None
    """The tunnel's address, for such a seat, unless its player needs a new link."""


class QrCode(TypedDict):
    rows: list[str]


class Link(BaseModel):
    text: Annotated[str, Field(min_length=1, max_length=500)]


@router.get(HEALTH_PATH, response_model=Health)
@router.api_route(HEALTH_PATH, methods=["HEAD", "OPTIONS"], include_in_schema=False)
async def health(request: Request) -> JSONResponse:
    """200 while games can be read and saved; otherwise 503, with the reason."""
    store: Store = request.app.state.store
    if trouble := store.trouble:
        return JSONResponse({"status": trouble.code, "error": error_json(trouble)}, 503)
    return JSONResponse({"status": "ok"})


@router.get("/api/server")
async def server_info(request: Request, caller: Calling) -> ServerInfo:
    """The addresses for invitations, any trouble with saving, and all that a form for a new game needs."""
    access: NetworkAccess = request.app.state.access
    store: Store = request.app.state.store
    return {
        "version": __version__,
        "owner": caller.is_owner,
        "levels": [*filter(can_play, LEVELS)],
        "trouble": error_json(trouble) if (trouble := store.trouble) else None,
        "tunnel": access.tunnel_view() if caller.is_owner and not access.public_url else None,
        **access.as_json(request.scope["far"]),
        **rule_choices(),
    }


@router.get("/api/tables/{code}/seats/{seat_id}/address", tags=["table"])
async def seat_address(request: Request, caller: Calling, code: str, seat_id: int) -> SeatAddress:
    """Where another player finds their seat. A browser has its token only at the address that it used."""
    access: NetworkAccess = request.app.state.access
    table, tunnel = caller.table(code).state, access.tunnel
    table.seated(caller.key)
    last = tunnel.players.last_url(table.seats[table.index_of(seat_id)].key or "")
    return {"far": last is not None, "url": last if last == tunnel.url else None}


@router.post("/api/qr")
async def qr_code(body: Link) -> QrCode:
    """A QR code as rows of 0 and 1. The link goes in the body, since it may hold a token."""
    code = await asyncio.to_thread(segno.make_qr, body.text.encode(errors="replace"), error="m")
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}


class PassphraseGuess(MyGames):
    passphrase: Text = ""


@router.post(PASSPHRASE_PATH, status_code=204)
async def give_passphrase(
    body: PassphraseGuess, request: Request, response: Response, caller: Calling
) -> None:
    """Sets the cookie that lets this browser in.

    The owner's token can replace the passphrase, and a seat's token in `games` can replace an invitation.
    """
    admission: Admission = request.app.state.access.admission
    if (passphrase := admission.passphrase(request.scope["far"])) is None:
        return
    seats = (admission.accepts_seat(game.code, token) for game in body.games for token in game.tokens)
    if not (caller.is_owner or any(seats)):
        passphrase.check(body.passphrase, request.scope["visitor"])
    origin, settings = request.headers.get("origin", "").lower(), request.app.state.settings
    response.set_cookie(
        passphrase.cookie_name,
        passphrase.cookie,
        COOKIE_SECONDS,
        path=(origin == settings.public_origin and settings.base_path) or "/",
        secure=request.scope["far"] or origin.startswith("https:"),
        httponly=True,
        # A strict cookie would be left out when an invitation is opened from a chat.
        samesite="lax",
    )
