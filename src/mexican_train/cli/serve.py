"""`mexican-train serve`."""

import os
import sys
import threading
import time
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Annotated, Any

import typer

from ..bots import can_play
from ..game.errors import InputError, phrase
from ..server.logs import log_in
from ..server.network import NetworkAccess
from ..server.second_start import RunningServer, find_running
from ..server.settings import (
    DEFAULT_PORT,
    PASSPHRASE_VARIABLE,
    Settings,
    read_limit,
    read_passphrase,
    read_public_url,
)
from ..server.store.folder import DamagedDatabase
from ..words import Words
from . import complain, restore
from .options import DataOption, data_folder
from .usage import described

ADDRESS_CHECK_SECONDS = 5
TUNNEL_CHECK_SECONDS = 0.25


def command(
    context: typer.Context,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help=described("help.serve.port"))
    ] = DEFAULT_PORT,
    data: DataOption = None,
    lan: Annotated[bool, typer.Option("--lan", help=described("help.serve.lan"))] = False,
    share: Annotated[bool, typer.Option("--share", help=described("help.serve.share"))] = False,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help=described("help.serve.no_browser"))
    ] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help=described("help.serve.public_url"))
    ] = None,
    passphrase: Annotated[
        str | None,
        typer.Option(metavar="PHRASE", help=described("help.serve.passphrase", variable=PASSPHRASE_VARIABLE)),
    ] = None,
    open_to_all: Annotated[bool, typer.Option("--open", help=described("help.serve.open"))] = False,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help=described("help.serve.allow_host"))
    ] = None,
    limit: Annotated[
        list[str] | None, typer.Option(metavar="NAME=N", help=described("help.serve.limit"))
    ] = None,
) -> None:
    from ..server.runner import serve

    words: Words = context.obj
    passphrase = os.environ.get(PASSPHRASE_VARIABLE) if passphrase is None else passphrase
    if open_to_all and passphrase is not None:
        raise InputError("open_with_passphrase", variable=PASSPHRASE_VARIABLE)
    if share and public_url:
        raise InputError("share_with_public_url")
    settings = Settings(
        data=data_folder(data),
        port=port,
        lan=lan,
        share=share,
        public_url=read_public_url(public_url) if public_url else None,
        passphrase=None if passphrase is None else read_passphrase(passphrase),
        open_to_all=open_to_all,
        hosts=tuple(name for names in allow_host or [] for name in names.replace(",", " ").split()),
        limit_changes=dict(map(read_limit, limit or [])),
    )

    def welcome(access: NetworkAccess, owner_token: str) -> None:
        print(words("serve.running", url=access.local_url))
        print(phones := _phones_message(access.as_json(), words))
        if settings.passphrase:
            print(words("serve.private"))
        elif settings.public_url:
            print(words("serve.open_to_all" if open_to_all else "serve.by_invitation"))
        link = _print_owner_links(owner_token, access.local_url, access.public_url, words)
        if not can_play("hard"):
            print(words("serve.no_numba"))
        if share:
            print(words("serve.tunnel.notice"))
        say_news = _tunnel_reporter(words)
        access.tunnel.on_change = lambda: say_news(access.tunnel_view())
        print(words("serve.saved_in", folder=settings.data), words("serve.stop"), sep="\n", flush=True)
        threading.Thread(target=_follow_address, args=(access, phones, words), daemon=True).start()
        if not no_browser:
            # A text-mode browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    log_in(words)
    try:
        serve(settings, welcome)
    except DamagedDatabase as error:
        if not _wants_restore(error, words):
            raise
        restore.command(context, data=settings.data)
        serve(settings, welcome)
    except InputError as error:
        running = error.code in ("port_taken", "folder_in_use") and find_running(settings.data, port)
        if not running:
            raise
        # A script that names another port wants a second server, and must not think that it has one.
        # Nor must anyone think that a server which is open to all has become private.
        less_private = (
            not running.has_passphrase if passphrase else settings.needs_invitation and not running.private
        )
        if (no_browser and port not in (running.port, DEFAULT_PORT)) or less_private:
            raise InputError("folder_in_use", folder=str(settings.data)) from None
        link = _join_running(running, lan, words)
        if not no_browser:
            webbrowser.open(link)
        if share:
            _share_running(running, words)


def _join_running(running: RunningServer, lan: bool, words: Words) -> str:
    """Says where the running server is, and gives the link that opens it."""
    token = running.new_owner_token()
    if lan and (refusal := running.ask("POST", "/api/owner/invite-phones", token).get("error")):
        complain(words.say(refusal["phrase"]))
    info = running.ask("GET", "/api/server", token)
    print(words("serve.already_running", url=running.url))
    print(_phones_message(info, words))
    if not (token and info.get("owner")):
        return running.url
    return _print_owner_links(token, running.url, info["urls"][0] if info["public"] else None, words)


def _share_running(running: RunningServer, words: Words) -> None:
    """Has the running server open its tunnel, and waits until that has worked or failed."""
    print(words("serve.tunnel.notice"))
    token, say_news = running.new_owner_token(), _tunnel_reporter(words)
    tunnel = running.ask("POST", "/api/owner/tunnel", token, {"agree": True})
    if refusal := tunnel.get("error"):
        raise InputError(refusal["code"], refusal["phrase"])
    while tunnel and tunnel["state"] != "shut" and not (tunnel["url"] or tunnel["problem"]):
        say_news(tunnel)
        time.sleep(TUNNEL_CHECK_SECONDS)
        tunnel = running.ask("GET", "/api/server", token).get("tunnel") or {}
    if tunnel.get("problem"):
        raise InputError("no_tunnel", tunnel["problem"])
    if tunnel:
        say_news(tunnel)


def _tunnel_reporter(words: Words) -> Callable[[Mapping[str, Any]], None]:
    """Prints the tunnel's state, as the API gives it, whenever there is something new to say."""
    said = words("far.state.shut")

    def say_news(tunnel: Mapping[str, Any]) -> None:
        nonlocal said
        if (now := _tunnel_message(tunnel, words)) != said:
            said = now
            with suppress(OSError):  # The tunnel must outlast a closed terminal.
                print(now, file=sys.stderr if tunnel["problem"] else sys.stdout, flush=True)

    return say_news


def _tunnel_message(tunnel: Mapping[str, Any], words: Words) -> str:
    if tunnel["problem"]:
        retrying = [] if tunnel["state"] == "shut" else [words("far.retrying")]
        return " ".join([words.say(tunnel["problem"]), *retrying])
    if not tunnel["url"]:
        return words(f"far.state.{tunnel['state']}", percent=tunnel["percent"] // 25 * 25)
    lines = [
        words("serve.tunnel.open", link=_invited(tunnel["url"], tunnel["invitation"])),
        words("far.wait"),
    ]
    if tunnel["address_changed"]:
        lines.append(words("far.address_changed"))
    if names := [*dict.fromkeys(player["name"] for player in tunnel["players"])]:
        lines.append(words("serve.tunnel.new_links", names=names, button=phrase("far.invite")))
    return "\n".join(lines)


def _invited(url: str, secret: str | None) -> str:
    return f"{url}/#invite={secret}" if secret else url


def _print_owner_links(token: str, local_url: str, public_url: str | None, words: Words) -> str:
    print(words("serve.owner_link", link=(link := f"{local_url}/#owner={token}")))
    if public_url:
        print(words("serve.public_owner_link", link=f"{public_url}/#owner={token}"))
    return link


def _phones_message(access: Mapping[str, Any], words: Words) -> str:
    """`access` is as the API gives it."""
    if urls := access.get("urls"):
        return words("serve.phones_at", url=_invited(urls[0], access.get("invitation")))
    if access.get("open_to_network"):
        return words("serve.no_network")
    return words("serve.invite", button=phrase("share.invite_phones"))


def _follow_address(access: NetworkAccess, said: str, words: Words) -> None:
    while True:
        time.sleep(ADDRESS_CHECK_SECONDS)
        if (now := _phones_message(access.as_json(), words)) != said:
            print(said := now, flush=True)


def _wants_restore(error: DamagedDatabase, words: Words) -> bool:
    """Someone who started the game by a double click has no other way to run `restore`."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()):
        return False
    complain(words.say(error.phrase))
    try:
        return not input(f"{words('serve.mend_now')} ").strip().lower().startswith("n")
    except (EOFError, KeyboardInterrupt):
        return False
