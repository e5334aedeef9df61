"""The browser client's files, held in memory under a path that changes whenever one of them does."""

import gzip
import hashlib
import html
import posixpath
import re
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

from starlette.responses import Response

from ..words import Words, client_modules, languages

# Never from the system's table: Windows may call JavaScript text/plain.
_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
}
_STATIC_IMPORT = re.compile(rb'(?:\bfrom|^import) ?"(\.[^"]+)"', re.MULTILINE)
_STYLE_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
FOREVER = "public, max-age=31536000, immutable"
ASK_FIRST = "no-cache"


class Asset:
    def __init__(self, name: str, body: bytes) -> None:
        self.type = _TYPES[PurePosixPath(name).suffix]
        self.body = body

    @cached_property
    def _compressed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    def response(self, accept_encoding: str, cache_control: str) -> Response:
        headers = {"cache-control": cache_control, "vary": "accept-encoding", "content-type": self.type}
        if "gzip" in accept_encoding and self.type != "image/png":
            return Response(self._compressed, headers={**headers, "content-encoding": "gzip"})
        return Response(self.body, headers=headers)


class Client:
    def __init__(self) -> None:
        found = _read_folder(files("mexican_train") / "web")
        # Preact's hooks import it by a bare name, which older phones cannot map.
        found["vendor/hooks.mjs"] = found["vendor/hooks.mjs"].replace(b'from"preact"', b'from"./preact.mjs"')
        found |= client_modules()
        found["style.css"] = _joined_styles(found)

        digest = hashlib.sha256(b"".join(name.encode() + body for name, body in sorted(found.items())))
        self.build = digest.hexdigest()[:12]
        root = f"/static/{self.build}"
        scripts = sorted(_needed_by("main.js", found, set()))
        self.screen_scripts = {name for name in found if name.endswith("js")} - {*scripts, *client_modules()}
        """Those that a page fetches later, when it first shows their screen."""
        preloads = "".join(f'<link rel="modulepreload" href="{root}/{name}">' for name in scripts)
        found["index.html"] = found["index.html"].replace(b"<!-- preloads -->", preloads.encode())
        notice = " · ".join(html.escape(Words(language)("serve.needs_scripts")) for language in languages())
        found["index.html"] = found["index.html"].replace(b"<!-- needs scripts -->", notice.encode())
        for name in ("index.html", "manifest.webmanifest"):
            found[name] = found[name].replace(b"/static/BUILD", root.encode())
        self.assets = {name: Asset(name, body) for name, body in found.items()}


@cache
def client() -> Client:
    return Client()


@lru_cache(maxsize=16)
def page_at(base: str, script: str = "main.js") -> Asset:
    """The one page, for an address from which `base` leads to the top of the site."""
    page = (
        client().assets["index.html"].body.replace(b'/main.js"></script>', f'/{script}"></script>'.encode())
    )
    return Asset("index.html", page.replace(b'="/', f'="{base}'.encode()))


def _joined_styles(found: dict[str, bytes]) -> bytes:
    """Takes every style sheet out of `found`: first those that style.css lists, then the rest by name."""
    listed = _STYLE_IMPORT.findall(found.pop("style.css").decode())
    others = sorted(name for name in found if name.endswith(".css") and name not in listed)
    return b"\n".join(found.pop(name) for name in [*listed, *others])


def _needed_by(script: str, found: dict[str, bytes], needed: set[str]) -> set[str]:
    """The script and all that it imports before it can run."""
    if script not in needed:
        needed.add(script)
        for target in _STATIC_IMPORT.findall(found[script]):
            _needed_by(
                posixpath.normpath(f"{posixpath.dirname(script) or '.'}/{target.decode()}"), found, needed
            )
    return needed


def _read_folder(folder: Traversable, prefix: str = "") -> dict[str, bytes]:
    found = {}
    for entry in folder.iterdir():
        if entry.is_dir():
            found.update(_read_folder(entry, f"{prefix}{entry.name}/"))
        elif PurePosixPath(entry.name).suffix in _TYPES:
            found[prefix + entry.name] = entry.read_bytes()
    return found
