"""What only a server has: its health, its addresses and its invitations."""

import asyncio
from typing import Annotated

import segno
from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from ... import __version__
from ...bots import LEVELS, can_play
from ...rooms.errors import ErrorView, UnknownToken, error_json
from ...rooms.rule_views import RuleChoices, rule_choices
from ..network import AccessView, NetworkAccess
from ..settings import HEALTH_PATH
from ..store import Store
from .callers import Calling

router = APIRouter(tags=["general"])


class ServerInfo(RuleChoices, AccessView):
    version: str
    owner: bool
    levels: list[str]
    trouble: ErrorView | None


class Health(TypedDict):
    status: str


class Invitations(TypedDict):
    urls: list[str]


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
        **access.as_json(),
        **rule_choices(),
    }


@router.post("/api/owner/invite-phones", tags=["owner"])
async def invite_phones(request: Request, caller: Calling) -> Invitations:
    """Open the server to the home network, now and whenever the computer is on that network again."""
    if not caller.is_owner:
        raise UnknownToken("wrong_token")
    access: NetworkAccess = request.app.state.access
    await access.open()
    return {"urls": access.invitation_urls()}


@router.post("/api/qr")
async def qr_code(body: Link) -> QrCode:
    """A QR code as rows of 0 and 1. The link goes in the body, since it may hold a token."""
    code = await asyncio.to_thread(segno.make_qr, body.text.encode(errors="replace"), error="m")
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}
