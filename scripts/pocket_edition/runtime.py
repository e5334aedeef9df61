"""Python for the browser: Pyodide as npm installed it, wheels from pip, and the game, compiled and packed."""

import gzip
import hashlib
import json
import pickle
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from contextlib import suppress
from pathlib import Path

from mexican_train.words import languages

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
PACKAGE = ROOT / "src" / "mexican_train"
PYODIDE = ROOT / "node_modules" / "pyodide"
LOCK = {"info": json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"], "packages": {}}

AS_INSTALLED = {"loader": "pyodide.mjs", "glue": "pyodide.asm.mjs", "wasm": "pyodide.asm.wasm"}
LIBRARIES = (
    "annotated-types",
    "babel",
    "charset-normalizer",
    "defusedxml",
    "et-xmlfile",
    "openpyxl",
    "openskill",
    "pydantic",
    "pydantic-core",
    "segno",
    "typing-extensions",
    "typing-inspection",
    "tzdata",
)
"""All that rooms/ and pocket/ need, each at the version in requirements-dev.txt."""
GAME = ("__init__.py", "files.py", "game", "words", "kernel/__init__.py", "bots", "rooms", "photo", "pocket")
NUMPY = "numpy==2.6.0"
"""The one in requirements-dev.txt, which Numba limits, has no wheel for browsers."""
ONNX_RUNTIME = "onnxruntime-web@1.31.1"
ONNX_FILES = {"ort": "ort.wasm.bundle.min.mjs", "ort-wasm": "ort-wasm-simd-threaded.wasm"}
PHOTO_PACKS = (*ONNX_FILES, "numpy", "models")
"""These are fetched only by a device that counts from a photograph."""
NEVER_RUN = re.compile(
    r"__pycache__|bots/(expert|fast)/|pocket/browser/|pydantic/(v1/|mypy)|\.pyi$|/sboms/|/RECORD$"
    r"|babel/(messages/|localtime/|dates|support|units|util)|charset_normalizer/(cli/|.*\.so$)|^bin/"
    r"|photo/(models/|native|picture|heic)"
    r"|^numpy/(.*/)?(tests|testing|f2py|include|random|fft|_pyinstaller)/|^numpy/.*(_tests\.|\.a$)"
)
BABEL_DATA = {
    "months",
    "days",
    "number_symbols",
    "decimal_formats",
    "plural_form",
    "list_patterns",
    "parent_exceptions",
}
"""What the game asks of Babel. The whole of its data would take three times the edition's size."""


def packs() -> dict[str, bytes]:
    """All but the game's own are made once for each set of versions, and kept in the virtual environment."""
    recipe = [(HERE / name).read_bytes() for name in ("runtime.py", "compile.py")]
    recipe += [(PYODIDE / "package.json").read_bytes(), " ".join([*_pins(), *languages()]).encode()]
    kept = Path(sys.prefix, "pocket", hashlib.sha256(b"".join(recipe)).hexdigest()[:12])
    kept.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
        work = Path(folder)
        _copy_game(work / "game" / "mexican_train")
        if kept.exists():
            _compile(work, kept / "stdlib.zip")
        else:
            _make_lasting_packs(work, kept)
        lasting = {
            name: (kept / name).read_bytes()
            for name in (*AS_INSTALLED, *ONNX_FILES, "stdlib", "libraries", "numpy")
        }
        return lasting | {"game": _packed(work / "game"), "models": _packed(PACKAGE / "photo" / "models")}


def _pins() -> list[str]:
    lines = (ROOT / "requirements-dev.txt").read_text(encoding="utf-8").splitlines()
    pinned = {line.partition("==")[0]: line.split()[0] for line in lines if "==" in line}
    return [pinned[name] for name in LIBRARIES]


def _copy_game(target: Path) -> None:
    for part in GAME:
        for path in [PACKAGE / part, *(PACKAGE / part).rglob("*")]:
            name = path.relative_to(PACKAGE).as_posix()
            if path.is_file() and not NEVER_RUN.search(name):
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, target / name)


def _install(pins: list[str], libraries: Path) -> None:
    info = LOCK["info"]
    install = ["install", "--quiet", "--disable-pip-version-check", "--no-deps", "--no-compile"]
    platform = [
        "--platform",
        f"pyemscripten_{info['abi_version']}_wasm32",
        "--python-version",
        info["python"],
        # An older pip checks a wheel's oldest Python against its own, and not against the browser's.
        "--ignore-requires-python",
    ]
    wheels = ["--only-binary", ":all:", "--target", str(libraries), *pins]
    subprocess.run([sys.executable, "-m", "pip", *install, *platform, *wheels], check=True)
    for path in [*libraries.rglob("*")]:
        name = path.relative_to(libraries).as_posix()
        if path.is_file() and NEVER_RUN.search(name):
            path.unlink()


def _onnx_runtime(work: Path) -> dict[str, bytes]:
    """Only two files of this large package are needed, so it is not among the tools in package.json."""
    packing = ["npm", "pack", "--silent", "--ignore-scripts", ONNX_RUNTIME]
    archive = subprocess.run(packing, check=True, cwd=work, stdout=subprocess.PIPE, text=True).stdout.strip()
    with tarfile.open(work / archive) as package:
        wanted = {f"package/dist/{file}": name for name, file in ONNX_FILES.items()}
        found = ((wanted[it.name], package.extractfile(it)) for it in package if it.name in wanted)
        return {name: file.read() for name, file in found if file}


def _make_lasting_packs(work: Path, kept: Path) -> None:
    libraries, made = work / "libraries", work / "made"
    _install(_pins(), libraries)
    _install([NUMPY], work / "numpy")
    _trim_babel(libraries / "babel")
    _compile(work)

    made.mkdir()
    for name, file in AS_INSTALLED.items():
        (made / name).write_bytes(_compressed((PYODIDE / file).read_bytes()))
    (made / "stdlib").write_bytes(_compressed((work / "stdlib.zip").read_bytes()))
    (made / "libraries").write_bytes(_packed(libraries))
    (made / "numpy").write_bytes(_packed(work / "numpy"))
    for name, body in _onnx_runtime(work).items():
        (made / name).write_bytes(_compressed(body))
    (work / "stdlib.zip").rename(made / "stdlib.zip")
    with suppress(OSError):  # Another build has got there first.
        made.rename(kept)


def _trim_babel(folder: Path) -> None:
    for path in [*folder.rglob("*.dat")]:
        if path.stem in ("global", "root", *languages()):
            data = pickle.loads(path.read_bytes())
            path.write_bytes(
                pickle.dumps({key: value for key, value in data.items() if key in BABEL_DATA}, 4)
            )
        else:
            path.unlink()


def _compile(work: Path, *stdlib: Path) -> None:
    subprocess.run(["node", HERE / "in_pyodide.mjs", work, HERE / "compile.py", *stdlib], check=True)


def _packed(folder: Path) -> bytes:
    """As pocket/browser/python.js unpacks it."""
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    heading = json.dumps([[name, len(body)] for name, body in files.items()])
    return _compressed(b"".join([heading.encode(), b"\n", *files.values()]))


def _compressed(body: bytes) -> bytes:
    return gzip.compress(body, 9, mtime=0)
