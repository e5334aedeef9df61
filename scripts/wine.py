"""Try the Windows launcher, the server and `play` under Wine: `python -m scripts.wine FOLDER`.

It needs Debian's wine, wine64 and binutils-mingw-w64-x86-64, and micromamba for a Windows Python.
FOLDER gets about 2 GB, and is used again by a later run. docs/architecture.md says what this cannot show.
"""

import functools
import io
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import zipfile
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from pathlib import Path
from types import SimpleNamespace

import httpx

from mexican_train import load
from mexican_train.words import Words
from tests.support.checkout import downloaded_copy
from tests.support.client import Player, play_until
from tests.support.process import wait_for

PYTHON = "3.12"
FOR_WINDOWS = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
UV = [sys.executable, "-m", "uv", "--quiet"]
PORTUGUESE = Words("pt")

# Windows has these two programs and Wine has not. Each stand-in does just what the launcher asks.
STAND_INS = {
    "curl": "import sys, urllib.request as r; r.urlretrieve(sys.argv[-1], sys.argv[-2])",
    "tar": "import sys, zipfile; zipfile.ZipFile(sys.argv[-1]).extractall()",
}
BROWSER = "import sys; open('C:/opened.txt', 'a').write(sys.argv[1] + '\\n')"
HOLD_AND_SAVE = """
import sys, threading, mexican_train as game
held = open(sys.argv[1])
threading.Timer(0.5, held.close).start()
game.save(game.Match.new(7), sys.argv[1])
"""


def run(*command, **options):
    subprocess.run([*map(str, command)], check=True, **options)


def as_windows(path):
    return "Z:" + str(path).replace("/", "\\")


class Windows:
    """A Wine prefix whose user speaks Portuguese."""

    def __init__(self, folder):
        self.folder, self.drive, conda = folder, folder / "prefix" / "drive_c", folder / "python"
        self.python = as_windows(conda / "python.exe")
        self.environment = os.environ | {
            "WINEPREFIX": str(self.drive.parent),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
            "WINEPATH": f"{as_windows(conda)};{as_windows(conda / 'Library' / 'bin')}",
            "LC_ALL": "C.UTF-8",
            "PYTHONUTF8": "1",
            "UV_PYTHON": self.python,
            "UV_PYTHON_PREFERENCE": "system",
            "UV_NO_INDEX": "1",
            "UV_FIND_LINKS": as_windows(folder / "wheels"),
            "BROWSER": "C:/windows/system32/browser.exe",
        }
        self.environment.pop("PYTHONPATH", None)
        if not (folder / "ready").exists():
            self._install(conda)
            (folder / "ready").touch()
        key = r"HKCU\Control Panel\Desktop"
        self.run("reg", "add", key, "/v", "PreferredUILanguages", "/t", "REG_MULTI_SZ", "/d", "pt-BR", "/f")

    def _install(self, conda):
        system = self.drive / "windows" / "system32"
        shutil.rmtree(conda, ignore_errors=True)
        wanted = ["--platform", "win-64", "-c", "conda-forge", f"python={PYTHON}"]
        run("micromamba", "create", "-q", "-y", "-p", conda, *wanted)
        # Beside Lib, it would hide the standard library from a system that ignores case.
        shutil.rmtree(conda / "lib", ignore_errors=True)
        # Wine 8 crashes in WMI, and lacks a library that Rust programs load.
        (conda / "DLLs" / "_wmi.pyd").unlink()
        self.run("wineboot", "-i")
        self.run("winecfg", "-v", "win10")
        exports = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        (self.folder / "random.def").write_text(exports)
        run("x86_64-w64-mingw32-as", os.devnull, "-o", "empty.o", cwd=self.folder)
        link = ["--shared", "-e", 0, "-o", system / "bcryptprimitives.dll", "empty.o", "random.def"]
        run("x86_64-w64-mingw32-ld", *link, cwd=self.folder)
        for name, source in (STAND_INS | {"browser": BROWSER}).items():
            (system / f"{name}.exe").write_bytes(self._program(source))

    def _program(self, source):
        """A script as an .exe, the way that pip makes one."""
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w") as archive:
            archive.writestr("__main__.py", source)
        stub = files("pip._vendor.distlib").joinpath("t64.exe").read_bytes()
        return stub + f'#!"{self.python}"\n'.encode() + packed.getvalue()

    def start(self, *command, **options):
        """Wine's Python needs pipes for its streams, not files."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        options = {"env": self.environment, "encoding": "utf-8", "errors": "replace", **pipes, **options}
        return subprocess.Popen(["wine", *map(str, command)], **options)

    def run(self, *command, status=0, **options):
        process = self.start(*command, **options)
        shown = process.communicate("\n", timeout=600)[0]
        assert process.returncode == status, f"status {process.returncode}: {shown}"
        return shown

    def shut_down(self):
        """Ends the processes of this prefix, and no others."""
        for flag in ("--kill", "--wait"):
            subprocess.run(["wineserver", flag], env=self.environment)


def fetch_downloads(folder, checkout):
    """What the launcher will ask for: uv as its makers pack it, and the libraries' Windows wheels."""
    run(*UV, "pip", "install", *FOR_WINDOWS, "--target", folder / "uv", "uv")
    (folder / "site" / "release").mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(folder / "site" / "release" / "uv-x86_64-pc-windows-msvc.zip", "w") as archive:
        archive.write(next((folder / "uv").rglob("uv.exe")), "uv.exe")
    pins = ["--constraints", "requirements-dev.txt", "--output-file", folder / "wanted.txt"]
    run(*UV, "pip", "compile", *FOR_WINDOWS, "pyproject.toml", *pins, cwd=checkout)
    wheels = ["--platform=win_amd64", f"--python-version={PYTHON}", "--only-binary=:all:", "--no-deps"]
    run(
        sys.executable,
        "-m",
        "pip",
        "download",
        "-qq",
        *wheels,
        "-r",
        "wanted.txt",
        "-d",
        "wheels",
        cwd=folder,
    )


def read_until(process, text):
    shown = ""
    while text not in shown:
        shown += (line := process.stdout.readline())
        assert line, shown
    return shown


def try_the_launcher(windows, site):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    launch = ["cmd", "/c", "Play-on-Windows.bat", "--port", port]
    opened = windows.drive / "opened.txt"
    opened.write_text("")

    windows.environment["MEXICAN_TRAIN_UV_URL"] = f"{site}/nothing"
    assert PORTUGUESE("launcher.cannot_fetch") in windows.run(*launch, status=1)
    yield "a failed download is explained in Portuguese"

    windows.environment["MEXICAN_TRAIN_UV_URL"] = f"{site}/release"
    shown = read_until(windows.start(*launch), "Ctrl-C")
    for key in ("launcher.fetching_uv", "launcher.fetching_libraries", "launcher.starting"):
        assert PORTUGUESE(key) in shown, shown
    wait_for(lambda: f":{port}/#owner=" in opened.read_text())
    yield "the first start installs everything and opens the browser"

    server = SimpleNamespace(
        http=httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60)
    )
    ana = Player.host(
        server, bots=["easy", "medium", "hard"], rules={"rounds": 1}, pace="instant", start=True
    )
    totals = play_until([ana], lambda view: view["finished"])["totals"]
    yield "the server plays a match"

    assert PORTUGUESE("launcher.first_time") not in windows.run(*launch)
    wait_for(lambda: len(re.findall(f":{port}", opened.read_text())) == 2)
    yield "a second start opens the running game"

    windows.shut_down()
    read_until(windows.start(*launch), "Ctrl-C")
    assert ana.view()["totals"] == totals
    yield "the match is there after a kill"


def try_records(windows, checkout):
    python = next(windows.drive.glob("users/*/AppData/Local/mexican-train/launcher/env/Scripts/python.exe"))
    windows.environment["PYTHONPATH"] = as_windows(checkout / "src")
    record = windows.drive / "match.json"
    record.unlink(missing_ok=True)
    play = [python, "-u", "-m", "mexican_train", "play", "--lang", "pt", "--record", r"C:\match.json"]

    read_until(windows.start(*play), "match.json")
    refused = windows.run(*play[:-1], r"C:\MATCH.json", status=2)
    assert PORTUGUESE("error.record_in_use", path=r"C:\MATCH.json") in refused
    windows.shut_down()
    windows.run(*play)
    yield "a second `play` is refused, and a killed one leaves no lock"

    windows.run(python, "-c", HOLD_AND_SAVE, r"C:\match.json")
    assert len(load(record).players) == 7
    yield "a record is saved while another program has it open for a moment"


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    checkout = folder / "Dominó (1) & co"
    shutil.rmtree(checkout, ignore_errors=True)
    fetch_downloads(folder, downloaded_copy(checkout))
    os.chdir(checkout)
    windows = Windows(folder)
    for earlier in windows.drive.glob("users/*/AppData/Local/mexican-train"):
        shutil.rmtree(earlier)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=folder / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        try:
            address = f"http://127.0.0.1:{site.server_port}"
            for trial in (try_the_launcher(windows, address), try_records(windows, checkout)):
                for passed in trial:
                    print(f"ok: {passed}", flush=True)
        finally:
            windows.shut_down()


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
