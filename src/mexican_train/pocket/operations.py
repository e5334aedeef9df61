"""The pocket edition's versions of the routes that the server has outside rooms/."""

import json
from typing import Any, cast

from .. import __version__
from ..bots import LEVELS, can_play
from ..rooms.lists import MAX_TOKENS, MyGames
from ..rooms.operation import Caller, Operations
from ..rooms.requests import Body, Text
from ..rooms.views import rule_choices
from .store import PocketStore

operations = Operations("general", "/api")


class DeviceTokens(MyGames):
    owner: Text | None = None
    dropped: tuple[Text, ...] = ()


class Link(Body):
    text: Text


@operations.get("/server")
async def server_info(caller: Caller) -> dict[str, Any]:
    """`trouble` is always None here: the browser's database reports its own failures."""
    return {
        "version": __version__,
        "owner": True,
        "levels": [*filter(can_play, LEVELS)],
        "trouble": None,
        "open_to_network": False,
        "public": False,
        "urls": [],
        "invitation": None,
        "far": False,
        "tunnel_down": False,
        "tunnel": None,
        **rule_choices(),
    }


@operations.post("/qr")
async def qr_code(caller: Caller, body: Link) -> dict[str, Any]:
    import segno  # Not at start-up, which it would slow.

    code = segno.make_qr(body.text.encode(errors="replace"), error="m")
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}


@operations.post("/device/tokens")
async def spare_tokens(caller: Caller, body: DeviceTokens) -> dict[str, Any]:
    """Backs tokens up in the database, since a browser that is killed may lose its latest localStorage."""
    store = cast(PocketStore, caller.services.store)
    spare: dict[str, list[str]] = json.loads(store.note("tokens") or "{}")
    sent = {game.code: game.tokens for game in body.games}
    merged = {}
    for code in sent | spare:
        known = dict.fromkeys([*spare.get(code, ()), *sent.get(code, ())])
        tokens = [token for token in known if token not in body.dropped]
        if tokens and store.exists(code):
            merged[code] = tokens[-MAX_TOKENS:]
    if merged != spare:
        await store.save_note("tokens", json.dumps(merged))
    return {"games": [{"code": code, "tokens": tokens} for code, tokens in merged.items()], "owner": None}
