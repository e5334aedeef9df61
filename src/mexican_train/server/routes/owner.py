"""The owner's routes for who can reach the server: the home network, the tunnel, and their links."""

from typing import Annotated

from fastapi import APIRouter, Depends, Request
from pydantic import Field
from typing_extensions import TypedDict

from ...rooms.api import owner_only
from ...rooms.errors import Conflict
from ...rooms.requests import Admitted, Body, Text
from ...rooms.table.api import OneSeat
from ..network import NetworkAccess
from ..tunnel import TunnelView
from .operations import Calling


async def _owners_access(request: Request, caller: Calling) -> NetworkAccess:
    owner_only(caller)
    access: NetworkAccess = request.app.state.access
    return access


Access = Annotated[NetworkAccess, Depends(_owners_access)]
router = APIRouter(prefix="/api/owner", tags=["owner"])


class OpenTunnel(Body):
    agree: Annotated[
        bool, Field(description="The owner accepts that the game's traffic passes through Cloudflare.")
    ] = False


class FarSeat(OneSeat):
    code: Text


class VoidLinks(Body):
    invitation: Annotated[
        Text, Field(description="The secret to void. If it is void already, nothing changes.")
    ]


class Invitations(TypedDict):
    urls: list[str]


@router.post("/invite-phones")
async def invite_phones(access: Access) -> Invitations:
    """Open the server to the home network, now and whenever the computer is on that network again."""
    await access.invite_phones()
    return {"urls": access.invitation_urls()}


@router.post("/tunnel")
async def open_tunnel(access: Access, body: OpenTunnel) -> TunnelView:
    """Begin to open the tunnel, fetching cloudflared if need be. `GET /api/server` tells how that goes."""
    if access.public_url:
        raise Conflict("already_public")
    if not (body.agree or access.tunnel.agreed):
        raise Conflict("consent_needed")
    access.tunnel.open()
    return access.tunnel_view()


@router.delete("/tunnel")
async def shut_tunnel(access: Access) -> TunnelView:
    """Shut it, and cut off everyone who came through it. They keep their seats."""
    access.tunnel.shut()
    access.admission.cut_sockets()
    return access.tunnel_view()


@router.post("/tunnel/token")
async def far_players_token(access: Access, body: FarSeat, caller: Calling) -> Admitted:
    """A new token for a seat last played at an earlier address. It is the same one until it has been used."""
    room = caller.table(body.code)
    token = await access.tunnel.players.new_token(room, body.seat_id, access.tunnel.url)
    return {"code": room.code, "token": token}


@router.post("/void-links", status_code=204)
async def void_links(access: Access, body: VoidLinks) -> None:
    """Put out all visitors but those who play with someone at home, and cancel unopened links to seats."""
    if body.invitation == access.admission.invitation(far=True):
        await access.tunnel.players.void_unopened_links()
        access.admission.void_invitation()
        access.tunnel.players.note_voiding(access.admission.home_keys.shares_game)
