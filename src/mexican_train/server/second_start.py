"""Finding the server that already has a data folder open, and becoming its owner."""

import json
import secrets
import sqlite3
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any

from ..rooms.identity import key_of
from .settings import LOOPBACK
from .store import owner_statements, schema
from .store.folder import is_locked

PORT_FILE = "server.port"
STARTING_SECONDS = 60
"""A server that is still starting keeps its first visitors waiting."""


def save_port(folder: Path, port: int) -> None:
    with suppress(OSError):
        (folder / PORT_FILE).write_text(str(port))


class RunningServer:
    def __init__(self, folder: Path, port: int) -> None:
        self._folder, self.port = folder, port
        self.url = f"http://{LOOPBACK}:{port}"
        self.private = self.has_passphrase = False

    def new_owner_token(self) -> str | None:
        """Whoever can write in the folder may be the owner. None if the token cannot be saved."""
        token = secrets.token_urlsafe(24)
        with (
            suppress(sqlite3.Error),
            closing(schema.connect(self._folder / schema.DATABASE_FILE, 5)) as database,
        ):
            for statement in owner_statements(key_of(token)):
                database.execute(*statement)
            return token
        return None

    def ask(self, method: str, path: str, token: str | None = None, body: object = None) -> dict[str, Any]:
        """The JSON answer. It is empty if nothing answers on the port, or another program does."""
        with (
            suppress(OSError, HTTPException, ValueError, TypeError, OverflowError),
            closing(HTTPConnection(LOOPBACK, self.port, STARTING_SECONDS)) as connection,
        ):
            headers = {"authorization": f"Bearer {token}"} if token else {}
            connection.request(method, path, None if body is None else json.dumps(body), headers)
            return dict(json.load(connection.getresponse()))
        return {}


def find_running(folder: Path, likely_port: int) -> RunningServer | None:
    if not is_locked(folder):
        return None
    ports = [likely_port]
    with suppress(OSError, ValueError):
        ports.insert(0, int((folder / PORT_FILE).read_text()))
    for port in filter(None, dict.fromkeys(ports)):
        server = RunningServer(folder, port)
        answer = server.ask("GET", "/api/server")
        refusal = answer.get("error")
        if isinstance(refusal, dict) and refusal.get("code") == "passphrase_needed":
            server.private, server.has_passphrase = True, not refusal.get("details")
        if server.private or "open_to_network" in answer:
            return server
    return None
