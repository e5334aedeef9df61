"""Runs in Pyodide, whose bytecode no other Python writes. Compiling is most of what a start would cost."""

import importlib.util
import marshal
import re
import sys
import zipfile
from pathlib import Path

WORK = Path("/work")
NEVER_RUN = re.compile(
    r"(_pyrepl|bdb|doctest|imaplib|mailbox|multiprocessing|optparse|pdb|pickletools|pydoc|smtplib|unittest"
    r"|wsgiref|xmlrpc)[./]|encodings/(cp(?!1252|437)|iso8859|koi8|mac_)"
)
"""Parts of the standard library that a game has no use for, and that would lengthen a first visit."""


def bytecode(source: bytes, name: str, optimize: int) -> bytes:
    code = compile(source, name, "exec", dont_inherit=True, optimize=optimize)
    return importlib.util.MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def compile_folder(folder: Path, optimize: int) -> None:
    for path in [*folder.rglob("*.py")]:
        path.with_suffix(".pyc").write_bytes(
            bytecode(path.read_bytes(), str(path.relative_to(folder)), optimize)
        )
        path.unlink()


def compile_standard_library() -> None:
    """Only what the game imports: bytecode is larger than source, and the rest may never be needed."""
    sys.path += [str(WORK / "game"), str(WORK / "libraries")]
    importlib.import_module("mexican_train.pocket.host")
    importlib.import_module("mexican_train").words.catalogue("en")
    used = {getattr(module, "__file__", None) for module in sys.modules.values()}
    archive = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(archive) as old, zipfile.ZipFile(WORK / "stdlib.zip", "w") as new:
        for name in old.namelist():
            if f"{archive}/{name}" in used and name.endswith(".py"):
                # Pyodide's own modules read their docstrings. The others are smaller without.
                optimize = 0 if "pyodide" in name else 2
                new.writestr(zipfile.ZipInfo(f"{name}c"), bytecode(old.read(name), name, optimize))
            elif not NEVER_RUN.match(name):
                new.writestr(zipfile.ZipInfo(name), old.read(name))


compile_folder(WORK / "game", 2)
if (WORK / "libraries").exists():
    compile_folder(WORK / "libraries", 2)
    compile_folder(WORK / "numpy", 2)
    compile_standard_library()
