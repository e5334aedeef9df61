"""What a server answers outside rooms/, as the pocket edition answers it."""

import json
from typing import Any, cast

from .. import __version__
from ..bots import LEVELS, can_play
from ..rooms.lists import MOST_TOKENS, HeldGames
from ..rooms.operation import Caller, Operations
from ..rooms.requests import Body, Text
from ..rooms.views import rule_choices
from .store import PocketStore

operations = Operations("general", "/api")


class DeviceTokens(HeldGames):
    owner: Text | None = None
    dropped: tuple[Text, ...] = ()


class Link(Body):
    text: Text


@operations.get("/server")
async def server_info(caller: Caller) -> dict[str, Any]:
    """Trouble with saving is told by the database itself."""
    return {
        "version": __version__,
        "owner": True,
        "levels": [*filter(can_play, LEVELS)],
        "trouble": None,
        "open_to_network": False,
        "public": False,
        "urls": [],
        "invitation": None,
        **rule_choices(),
    }


@operations.post("/qr")
async def qr_code(caller: Caller, body: Link) -> dict[str, Any]:
    import segno  # Not at start-up, which it would slow.

    code = segno.make_qr(body.text.encode(errors="replace"), error="m")
    return {"rows": ["".join(map(str, row)) for row in code.matrix]}


@operations.post("/device/tokens")
async def spare_tokens(caller: Caller, body: DeviceTokens) -> dict[str, Any]:
    """The spare copy lies beside the games: a browser that is killed may lose its latest localStorage."""
    store = cast(PocketStore, caller.services.store)
    spare: dict[str, list[str]] = json.loads(store.note("tokens") or "{}")
    sent = {game.code: game.tokens for game in body.games}
    kept = {}
    for code in sent | spare:
        known = dict.fromkeys([*spare.get(code, ()), *sent.get(code, ())])
        tokens = [token for token in known if token not in body.dropped]
        if tokens and store.exists(code):
            kept[code] = tokens[-MOST_TOKENS:]
    if kept != spare:
        await store.keep_note("tokens", json.dumps(kept))
    return {"games": [{"code": code, "tokens": tokens} for code, tokens in kept.items()], "owner": None}
