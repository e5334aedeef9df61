"""The Mac launcher, run by this system's shell. scripts/wine.py runs the one for Windows."""

import functools
import os
import platform
import signal
import subprocess
import sys
import tarfile
import threading
import tomllib
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from packaging.requirements import Requirement

from mexican_train.words import Words, catalogue, languages
from tests.support.checkout import ROOT, downloaded_copy
from tests.support.process import wait_for


@pytest.mark.parametrize("language", languages())
def test_the_launchers_texts_are_plain_enough_for_a_shell_to_read(language):
    texts = [text for key, text in catalogue(language).items() if key.startswith("launcher.")]
    assert texts
    assert [text for text in texts if {*text} & {*'"\\%?*&|<>^(){}'}] == []


def test_every_line_of_the_windows_launcher_ends_as_its_labels_need():
    source = (ROOT / "Play-on-Windows.bat").read_bytes()
    assert source.isascii()
    assert source.count(b"\n") == source.count(b"\r\n")


@pytest.fixture
def uv_release(tmp_path):
    """This environment's uv, packed as its makers publish it, and served on loopback."""
    name = f"uv-{platform.machine()}-unknown-linux-gnu"
    (tmp_path / "site").mkdir()
    with tarfile.open(tmp_path / "site" / f"{name}.tar.gz", "w:gz", compresslevel=1) as archive:
        archive.add(pytest.importorskip("uv").find_uv_bin(), f"{name}/uv")
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would write to the user's own folders")
def test_a_double_click_installs_and_starts_and_a_second_opens_the_same_game(tmp_path, uv_release):
    words, opened, browser = Words("pt"), tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" >>"{opened}"\n')
    browser.chmod(0o700)
    opened.touch()
    launcher = downloaded_copy(tmp_path / "Dominó (1)") / "Play-on-Mac.command"
    environment = {name: value for name, value in os.environ.items() if not name.startswith("LC_")} | {
        "XDG_DATA_HOME": str(tmp_path / "data"),
        "LANG": "pt_BR.UTF-8",
        "BROWSER": str(browser),
        "UV_PYTHON": os.path.realpath(sys.executable),
        "UV_PYTHON_PREFERENCE": "system",
        "MEXICAN_TRAIN_UV_URL": f"{uv_release}/nothing",
    }
    options = {
        "env": environment,
        "stdin": subprocess.DEVNULL,
        "stdout": subprocess.PIPE,
        "encoding": "utf-8",
    }

    failed = subprocess.run([launcher, "--port", "0"], **options)
    assert failed.returncode == 1
    assert words("launcher.cannot_fetch") in failed.stdout

    environment["MEXICAN_TRAIN_UV_URL"] = uv_release
    with subprocess.Popen([launcher, "--port", "0"], start_new_session=True, **options) as first:
        try:
            shown = [first.stdout.readline().strip() for _ in range(5)]
            steps = ("first_time", "fetching_uv", "fetching_python", "fetching_libraries", "starting")
            assert shown == [words(f"launcher.{step}") for step in steps]
            port = wait_for(opened.read_text, 120).split(":")[2].partition("/")[0]
            second = subprocess.run([launcher, "--port", port], timeout=120, **options)
            assert (second.returncode, second.stdout.splitlines()[0]) == (0, words("launcher.starting"))
            wait_for(lambda: opened.read_text().count(f":{port}") == 2)
        finally:
            os.killpg(first.pid, signal.SIGKILL)


@pytest.mark.parametrize(
    ("system", "machine", "release", "wanted"),
    [
        *(("darwin", "x86_64", release, False) for release in ("19.6.0", "20.6.0", "21.6.0")),
        ("darwin", "arm64", "21.1.0", False),
        ("darwin", "x86_64", "22.6.0", True),
        ("darwin", "arm64", "25.0.0", True),
        ("linux", "x86_64", "6.1.0-13-amd64", True),
        ("win32", "AMD64", "10", True),
    ],
)
def test_onnx_runtime_is_asked_for_only_where_it_has_a_wheel(system, machine, release, wanted):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (onnx,) = (it for it in map(Requirement, listed) if it.name == "onnxruntime")
    computer = {"sys_platform": system, "platform_machine": machine, "platform_release": release}
    assert onnx.marker.evaluate({**computer, "python_version": "3.13"}) == wanted


@pytest.mark.skipif(sys.platform != "linux", reason="it stands in for a Mac's own commands")
@pytest.mark.parametrize(
    ("release", "has_tools", "said"),
    [("18.7.0", False, "too_old"), ("19.6.0", False, "cannot_fetch"), ("24.0.0", True, "cannot_fetch")],
)
def test_a_mac_is_told_if_it_is_too_old_and_never_offered_the_developer_tools(
    tmp_path, release, has_tools, said
):
    tools = tmp_path / "Library/Application Support/mexican-train/launcher"
    tools.mkdir(parents=True)
    programs = {
        tmp_path / "uname": f"case $1 in -s) echo Darwin ;; -m) echo x86_64 ;; -r) echo {release} ;; esac",
        tmp_path / "xcode-select": "true" if has_tools else "exit 2",
        tmp_path / "install_name_tool": "echo Apple was called",
        tools / "uv": "install_name_tool; exit 2",
    }
    for path, line in programs.items():
        path.write_text(f"#!/bin/sh\n{line}\n")
        path.chmod(0o700)
    environment = {"HOME": str(tmp_path), "PATH": f"{tmp_path}:/usr/bin:/bin"}
    done = subprocess.run(
        [ROOT / "Play-on-Mac.command"], env=environment, input="", capture_output=True, text=True
    )
    assert Words("en")(f"launcher.{said}") in done.stdout
    assert ("Apple was called" in done.stdout) == has_tools
