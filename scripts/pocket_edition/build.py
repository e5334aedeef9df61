"""Writes the pocket edition: the server's own client, with Python where the server would be."""

import argparse
import base64
import hashlib
import json
import subprocess
from pathlib import Path

import runtime

from mexican_train.server.assets import client
from mexican_train.server.settings import PAGES

SCRIPTS = runtime.PACKAGE / "pocket" / "browser"
SERVICE_WORKER = "service-worker.js"
SECTIONS = sorted({page.split("/")[1] for page in PAGES})
POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; form-action 'self'"
NOTICE = """Mexican Train's pocket edition includes:
Pyodide, unchanged, under the Mozilla Public License 2.0. Its source is published by the Pyodide project.
CPython and its standard library, under the Python Software Foundation License.
ONNX Runtime Web, unchanged, copyright Microsoft Corporation, under the MIT License.
Preact, and these Python packages, whose licences are packed with them: {libraries}.
"""


def edition() -> dict[str, bytes]:
    """Every file by its path, in the order in which it is safe to publish them."""
    files, packs, photo = {}, {}, {}
    for name, body in runtime.packs().items():
        folder, group = ("photo", photo) if name in runtime.PHOTO_PACKS else ("python", packs)
        path = f"{folder}/{name}-{_digest(body)}.bin"
        files[path], group[name] = body, _described(path, body)

    static = {name: asset.body for name, asset in client().assets.items()}
    page, manifest = (static.pop(name).decode() for name in ("index.html", "manifest.webmanifest"))
    static |= {f"pocket/{path.name}": path.read_bytes() for path in sorted(SCRIPTS.glob("*.js"))}
    service_worker = static.pop(f"pocket/{SERVICE_WORKER}")
    given = {"lock": runtime.LOCK, "packs": packs, "photo": photo}
    static["pocket/python.js"] = _with_constant("RUNTIME", given, static["pocket/python.js"])
    # Some hosts do not know that .mjs is a script.
    static = {name.replace(".mjs", ".js"): body.replace(b'.mjs"', b'.js"') for name, body in static.items()}
    build = _digest(page.encode(), manifest.encode(), *static.values())
    files |= {f"static/{build}/{name}": body for name, body in static.items()}

    page = _pocket_page(page.replace('.mjs"', '.js"').replace(client().build, build))
    kept = {
        "page": page,
        "sections": [*SECTIONS, "index.html"],
        "files": [_described(path, body) for path, body in files.items() if not path.startswith("photo/")],
        "photo": [*photo.values()],
    }
    files["manifest.webmanifest"] = manifest.replace(client().build, build).encode()
    files["NOTICE.txt"] = NOTICE.format(libraries=", ".join([*runtime.LIBRARIES, "numpy"])).encode()
    for section in SECTIONS:
        top = "../" if section else "./"
        files[f"{section}/index.html".lstrip("/")] = page.replace('="/', f'="{top}').encode()
    return files | {SERVICE_WORKER: _with_constant("EDITION", kept, service_worker)}


def _pocket_page(page: str) -> str:
    policy = f'<meta http-equiv="content-security-policy" content="{POLICY}">'
    return page.replace("<html", '<html data-edition="pocket"').replace("<title>", f"{policy}<title>")


def _with_constant(name: str, value: object, script: bytes) -> bytes:
    return f"const {name} = {json.dumps(value)};\n".encode() + script


def _described(path: str, body: bytes) -> dict[str, object]:
    integrity = "sha256-" + base64.b64encode(hashlib.sha256(body).digest()).decode()
    return {"path": path, "size": len(body), "integrity": integrity}


def _digest(*bodies: bytes) -> str:
    return hashlib.sha256(b"".join(bodies)).hexdigest()[:12]


def write(files: dict[str, bytes], folder: Path) -> None:
    """An earlier version's own files stay, for the pages that are still loading it."""
    for name, body in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{path.name}.part")
        unfinished.write_bytes(body)
        unfinished.replace(path)


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/pocket", description=__doc__)
    parser.add_argument("folder", metavar="DIR", type=Path)
    folder = parser.parse_args().folder
    try:
        if (folder / "index.html").exists() and not (folder / SERVICE_WORKER).exists():
            parser.error(f"{folder} holds another site, whose index.html would be lost")
        folder.mkdir(parents=True, exist_ok=True)
        files = edition()
        write(files, folder)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.error(str(error))
    print(f"Wrote the pocket edition to {folder}: {sum(map(len, files.values())) / 1e6:.1f} MB.")


if __name__ == "__main__":
    main()
