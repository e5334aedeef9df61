"""`mexican-train serve`."""

import logging
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from ..server.network import Door
from ..server.settings import DEFAULT_PORT, Settings, read_limit, read_public_url
from .options import data_folder


def command(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The port to listen on.")
    ] = DEFAULT_PORT,
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where games are saved. Default: your data folder.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on the home network join.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the browser.")] = False,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address that a reverse proxy serves.")
    ] = None,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="One more host name to answer to; may be repeated."),
    ] = None,
    limit: Annotated[
        list[str] | None, typer.Option(metavar="NAME=N", help="Change a limit; may be repeated.")
    ] = None,
) -> None:
    """Start the table server and open the browser."""
    from ..server.runner import serve

    settings = Settings(
        data=(data or data_folder()).expanduser(),
        port=port,
        lan=lan,
        public_url=read_public_url(public_url) if public_url else None,
        hosts=tuple(name for names in allow_host or [] for name in names.replace(",", " ").split()),
        limit_changes=dict(map(read_limit, limit or [])),
    )

    def welcome(door: Door, owner_token: str | None) -> None:
        link = f"{door.local_url}/#owner={owner_token}" if owner_token else door.local_url
        print(f"Mexican Train is running at {door.local_url}")
        if urls := door.invitation_urls():
            print(f"Phones join at {urls[0]}")
        elif door.is_open:
            print("This computer is on no network, so phones cannot join yet.")
        else:
            print('To let phones join, press "Invite phones" in the browser.')
        if owner_token:
            print(f"Your own link as the server's owner (keep it to yourself): {link}")
            if door.public_url:
                print(f"The same through the proxy: {door.public_url}/#owner={owner_token}")
        print(f"Games are saved in {settings.data}\nPress Ctrl-C to stop; nothing is lost.", flush=True)
        if not no_browser:
            # A text-mode browser would not return until it was closed.
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    serve(settings, welcome)
