"""Cloudflare's `cloudflared`: finding or fetching it, running a quick tunnel, and reading its log."""

import asyncio
import hashlib
import io
import os
import platform
import re
import shutil
import subprocess
import sys
import tarfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, NoReturn

import httpx

from ... import supervisor
from ...files import cause_of, write_atomically
from ...game.errors import MexicanTrainError

VERSION = "2026.9.1"
RELEASE_URL = f"https://github.com/cloudflare/cloudflared/releases/download/{VERSION}"
MIRROR_VARIABLE = "MEXICAN_TRAIN_CLOUDFLARED_URL"
INSTALL_URL = "https://github.com/cloudflare/cloudflared#installing-cloudflared"
ASSETS = {
    ("Linux", "x86_64"): "cloudflared-linux-amd64",
    ("Linux", "aarch64"): "cloudflared-linux-arm64",
    ("Darwin", "x86_64"): "cloudflared-darwin-amd64.tgz",
    ("Darwin", "arm64"): "cloudflared-darwin-arm64.tgz",
    ("Windows", "AMD64"): "cloudflared-windows-amd64.exe",
}
# Of each file as it is downloaded. For a .tgz, the release notes give the hash of the program inside instead.
SHA256 = {
    "cloudflared-linux-amd64": "03f1f25d1cc93b9ad6c60569d44060bc4f17ed97075760ed8cfca4b12dcd68cc",
    "cloudflared-linux-arm64": "3d97437c71848bd8df68041e12436b484a661d95073ea1937f01a845ce88faa3",
    "cloudflared-darwin-amd64.tgz": "ff0d3b51d5ff70eceef89d6b32145fee985018a2174596a5dbe405e2766e2ac4",
    "cloudflared-darwin-arm64.tgz": "c27ab8fd0aa489449e3d201eb02f957ef460a13b613662928b1b23394bf1bcfe",
    "cloudflared-windows-amd64.exe": "2837888cc0f5d58f15b6dc478376de90b4d3ba5241c7947455d1e0a0df429712",
}
MAX_BYTES = 150_000_000
DOWNLOAD_SILENCE_SECONDS = 30

START_SECONDS = 40
RECONNECT_SECONDS = 180
"""It retries by itself, up to a minute apart, and keeps its address. Starting it again would lose that."""

# The address stands alone in a box. Other lines name the terms of use and the service's own host.
_ADDRESS = re.compile(r"\|\s+(https://[\w.-]+(?::\d+)?)\s+\|", re.ASCII)
# A quick tunnel has a single connection, so these tell of the whole tunnel.
_CONNECTED = re.compile(r" INF Registered tunnel connection")
_DISCONNECTED = re.compile(
    r" [A-Z]{3} (Unregistered tunnel connection|Connection terminated|Retrying connection|Lost connection)"
)
_FORGOTTEN = re.compile(r' ERR Register tunnel error .*error="Unauthorized')
"""Cloudflare has dropped the tunnel, as it does after a long sleep. cloudflared would retry for ever."""
_LOG_PREFIX = re.compile(r"\S+ (DBG|INF|WRN|ERR|FTL) ")
_LONGEST_LINE = 10_000


class TunnelError(MexicanTrainError):
    """Why there is no tunnel, for the owner."""


def find(folder: Path) -> Path | None:
    found = shutil.which("cloudflared") or shutil.which(_fetched_path(folder))
    return Path(found) if found else None


def _fetched_path(folder: Path) -> Path:
    return folder / f"cloudflared-{VERSION}{'.exe' if sys.platform == 'win32' else ''}"


async def fetch(folder: Path, on_progress: Callable[[int], None]) -> Path:
    """Nothing reaches the disk until its hash has been checked. Progress is in percent."""
    asset = ASSETS.get((platform.system(), platform.machine()))
    if asset is None:
        raise TunnelError("tunnel_no_release", url=INSTALL_URL)
    content = await _download(f"{os.environ.get(MIRROR_VARIABLE) or RELEASE_URL}/{asset}", on_progress)
    if hashlib.sha256(content).hexdigest() != SHA256[asset]:
        raise TunnelError("tunnel_wrong_hash")
    try:
        await asyncio.to_thread(_install, content, asset, _fetched_path(folder))
    except OSError as error:
        raise TunnelError("tunnel_not_fetched", cause=cause_of(error)) from error
    return _fetched_path(folder)


async def _download(url: str, on_progress: Callable[[int], None]) -> bytes:
    content = bytearray()
    try:
        async with (
            httpx.AsyncClient(follow_redirects=True, timeout=DOWNLOAD_SILENCE_SECONDS) as client,
            client.stream("GET", url) as response,
        ):
            if not response.is_success:
                raise TunnelError("tunnel_not_fetched", cause=f"HTTP {response.status_code}")
            size = int(response.headers.get("content-length", 0)) or MAX_BYTES
            async for piece in response.aiter_bytes():
                content += piece
                if len(content) > MAX_BYTES:
                    raise TunnelError("tunnel_wrong_hash")
                on_progress(100 * response.num_bytes_downloaded // size)
    except (httpx.HTTPError, httpx.InvalidURL, ImportError) as error:  # The last for a SOCKS proxy.
        raise TunnelError("tunnel_not_fetched", cause=str(error) or type(error).__name__) from error
    return bytes(content)


def _install(content: bytes, asset: str, target: Path) -> None:
    if asset.endswith(".tgz"):
        with tarfile.open(fileobj=io.BytesIO(content)) as archive:
            program = archive.extractfile(next(it for it in archive if Path(it.name).name == "cloudflared"))
            assert program
            content = program.read()
    write_atomically(target, content, 0o700)


async def run(
    program: Path, folder: Path, origin: str, protocol: str, on_change: Callable[[str | None], None]
) -> NoReturn:
    """Runs one tunnel to `origin` until it is lost for good, and raises why.

    `on_change` is given the address whenever the tunnel connects, and None whenever it drops.
    """
    # With a file of ours, cloudflared ignores the user's own, whose rules would send visitors elsewhere.
    config = folder / "cloudflared.yml"
    command = [str(program), "tunnel", "--config", str(config), "--no-autoupdate"]
    try:
        config.write_text("loglevel: info\n")
        with _supervised([*command, "--protocol", protocol, "--url", origin]) as log:
            await _read_log(log, on_change)
    except TimeoutError:
        raise TunnelError("tunnel_hung") from None
    except OSError as error:
        raise TunnelError("tunnel_not_started", cause=cause_of(error)) from error


@contextmanager
def _supervised(command: list[str]) -> Iterator[IO[bytes]]:
    """Gives the program's log. The program ends with the block, or with this process, even after a kill."""
    process = subprocess.Popen(
        [sys.executable, "-P", supervisor.__file__, supervisor.ALL_STDERR, *command],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        # These variables are cloudflared's options too, and one of them would start a named tunnel.
        env={name: value for name, value in os.environ.items() if not name.startswith("TUNNEL_")},
        start_new_session=True,
    )
    assert process.stdin
    assert process.stdout

    def end() -> None:
        with process:  # Closes the pipes, and waits.
            pass

    try:
        yield process.stdout
    finally:
        process.stdin.close()
        asyncio.get_running_loop().run_in_executor(None, end)


async def _read_log(log: IO[bytes], on_change: Callable[[str | None], None]) -> NoReturn:
    address, connected, was_connected, complaint = None, False, False, ""
    async with asyncio.timeout(START_SECONDS) as deadline:
        while raw := await asyncio.to_thread(log.readline, _LONGEST_LINE):
            if raw.startswith(supervisor.NOT_STARTED):
                number = int(raw.removeprefix(supervisor.NOT_STARTED))
                raise OSError(number, os.strerror(number))
            line = raw.decode(errors="replace").strip()
            complaint = _complaint_in(line) or complaint
            if address is None and (found := _ADDRESS.search(line)):
                address = found[1]
            elif address and _CONNECTED.search(line):
                connected = was_connected = True
                deadline.reschedule(None)
                on_change(address)
            elif was_connected and _FORGOTTEN.search(line):
                break
            elif connected and _DISCONNECTED.search(line):
                connected = False
                deadline.reschedule(asyncio.get_running_loop().time() + RECONNECT_SECONDS)
                on_change(None)
    if was_connected or not complaint:
        raise TunnelError("tunnel_stopped")
    raise TunnelError("tunnel_refused", said=complaint)


def _complaint_in(line: str) -> str:
    """An error in the log, or the bare line that cloudflared prints as it gives up."""
    prefix = _LOG_PREFIX.match(line)
    if (prefix and prefix[1] not in ("ERR", "FTL")) or line.startswith(supervisor.ENDED.decode()):
        return ""
    return "".join(filter(str.isprintable, line[prefix.end() if prefix else 0 :]))[:200]
