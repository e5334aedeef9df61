"""A spare copy of a browser's tokens and saved mixes, in cookies that no command reads.

Safari clears what scripts store after seven days of use without a visit, but not a cookie that the site's
own server sets; and a home-screen app is given a copy of the cookies alone.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from typing import Annotated

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, TypeAdapter
from typing_extensions import TypedDict

from ...rooms.identity import key_of
from ...rooms.lists import MAX_TOKENS, MyGames
from ...rooms.requests import Body, Text
from ..admission import Admission
from .operations import Calling

router = APIRouter(tags=["general"])

COOKIE_SECONDS = 400 * 24 * 3600
"""The longest that browsers allow. Each visit starts it again."""
COOKIE_BYTES = 3900
_MOST_MIXES_BYTES = 200_000
_COOKIE_SAFE = re.compile(r"[A-Za-z0-9_-]{1,64}")


class DeviceTokens(MyGames):
    owner: Text | None = None
    dropped: list[Text] = Field([], max_length=200, description="Tokens to keep no longer.")


class SpareGame(TypedDict):
    code: str
    tokens: list[str]


class SpareTokens(TypedDict):
    games: list[SpareGame]
    owner: str | None


class SavedMix(BaseModel):
    name: Annotated[str, Field(max_length=100)]
    mix: Annotated[dict[Text, Text | int | list[int] | None], Field(max_length=100)]


class DeviceMixes(Body):
    mixes: list[SavedMix] = Field([], max_length=100, description="The one saved last comes last.")
    dropped: list[Text] = Field([], max_length=100, description="The names of mixes to keep no longer.")


class SpareMixes(TypedDict):
    mixes: list[SavedMix]


_MIXES = TypeAdapter(list[SavedMix])


@router.post("/api/device/tokens")
async def spare_tokens(
    body: DeviceTokens, request: Request, response: Response, caller: Calling
) -> SpareTokens:
    """Adds these tokens to the cookie, and gives back all that it holds. The first games have priority."""
    name = _cookie_name("spare-tokens", request)
    spare_owner, *entries = request.cookies.get(name, "").split("|")
    spare = {code: tokens for code, *tokens in (entry.split(".") for entry in entries)}
    sent = {game.code: game.tokens for game in body.games}

    owners = _cookie_safe([body.owner or "", spare_owner])
    owner = max(owners, key=lambda token: caller.services.store.is_owner(key_of(token)), default=None)
    if owner and caller.services.store.is_owner(key_of(owner)) and not request.scope["far"]:
        # On a server with a public address, the owner's browser is all that is known to be at home.
        admission: Admission = request.app.state.access.admission
        admission.home_keys.add(key_of(token) for tokens in sent.values() for token in tokens)
    cookie, games = owner or "", []
    for code in _cookie_safe([*sent, *spare]):
        tokens = [
            it for it in _cookie_safe([*spare.get(code, ()), *sent.get(code, ())]) if it not in body.dropped
        ]
        game = SpareGame(code=code, tokens=tokens[-MAX_TOKENS:])
        entry = "|" + ".".join([code, *game["tokens"]])
        if tokens:
            games.append(game)
            cookie += entry if len(cookie + entry) <= COOKIE_BYTES else ""

    _set_cookie(name, cookie, request, response)
    return {"games": games, "owner": owner}


@router.post("/api/device/mixes")
async def spare_mixes(body: DeviceMixes, request: Request, response: Response) -> SpareMixes:
    """Adds these mixes of house rules to a cookie, and gives back all that it has. The last have priority."""
    name = _cookie_name("spare-mixes", request)
    replaced = {each.lower() for each in (*body.dropped, *(mix.name for mix in body.mixes))}
    spare = _unpacked(request.cookies.get(name, ""))
    mixes = [*(mix for mix in spare if mix.name.lower() not in replaced), *body.mixes][-100:]
    packed = (_packed(mixes[first:]) for first in range(len(mixes)))
    _set_cookie(name, next((it for it in packed if len(it) <= COOKIE_BYTES), ""), request, response)
    return {"mixes": mixes}


def _packed(mixes: list[SavedMix]) -> str:
    """Mixes differ in few words, so they shrink to a small part of their size."""
    return urlsafe_b64encode(zlib.compress(_MIXES.dump_json(mixes))).decode().rstrip("=")


def _unpacked(cookie: str) -> list[SavedMix]:
    try:
        text = zlib.decompressobj().decompress(urlsafe_b64decode(f"{cookie}=="), _MOST_MIXES_BYTES)
        return _MIXES.validate_json(text)
    except (ValueError, zlib.error):
        return []


def _cookie_name(prefix: str, request: Request) -> str:
    # Cookies take no notice of ports, and two servers on one machine must not share theirs.
    return f"{prefix}-" + "".join(re.findall(r":(\d{1,5})$", request.headers.get("host", "")))


def _set_cookie(name: str, cookie: str, request: Request, response: Response) -> None:
    if cookie or name in request.cookies:
        secure = request.headers.get("origin", "").startswith("https:")
        # With no path it goes to this route's folder alone, under whatever sub-path the browser sees.
        response.set_cookie(
            name, cookie, COOKIE_SECONDS, path=None, secure=secure, httponly=True, samesite="strict"
        )


def _cookie_safe(texts: list[str]) -> list[str]:
    """Once each, and only those that a cookie can hold as they are."""
    return [text for text in dict.fromkeys(texts) if _COOKIE_SAFE.fullmatch(text)]
