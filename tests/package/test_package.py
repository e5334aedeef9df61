"""The installed package is the whole product. Each source is one test, so that it is installed only once."""

import json
import re
from urllib.parse import urljoin

import pytest

from mexican_train import __version__, loads
from tests.package.installing import ROOT, Installation, repository, wheel
from tests.server.serving import Screen
from tests.support.client import Player, play_until
from tests.support.process import ServerProcess

REFERENCES = {
    "text/html": r'(?:href|src)="([^"]+)"',
    "text/javascript": r'^(?!\s*/?\*).*?\b(?:from|import)\s*\(?"(\.[^"]+|preact[^"]*)"',
    "text/css": r"""url\(["']?([^#"')][^"')]*)""",
    "application/manifest+json": r'"src": "([^"]+)"',
}


@pytest.fixture(params=["wheel", "git URL"])
def installed(request, tmp_path):
    source = tmp_path / "source"
    wanted = wheel(source) if request.param == "wheel" else f"git+{repository(source).as_uri()}"
    installation = Installation(tmp_path, wanted)
    if request.param == "wheel":
        installation.make_read_only()
    yield installation
    installation.remove()


def test_it_serves_the_whole_game_and_plays_a_match(installed, request):
    assert installed.command("--version") == f"mexican-train {__version__}\n"
    check_files(installed)
    writable = installed.script(
        "import mexican_train as game, os; print(game.__path__[0], os.access(game.__path__[0], os.W_OK))"
    )
    assert writable == f"{installed.package} {request.node.callspec.id != 'wheel'}\n"

    with ServerProcess(installed.home / "data", python=installed.python, **installed.options) as server:
        check_client(server)
        ana = Player.host(server, bots=["easy", "medium"], rules={"rounds": 2}, pace="instant", coach=False)
        with Screen(ana) as screen:
            ana.do("start")
            assert screen.view(lambda view: view["round"])["seat"] == 0
        totals = play_until([ana], lambda view: view["finished"])["totals"]
        (installed.home / "online.json").write_bytes(ana.get("/record").content)
        assert server.log.read_text() == ""
    assert json.loads(installed.command("replay", "--json", "online.json"))["totals"] == totals

    options = ["--lang", "pt", "--rule", "rounds=1", "--record", "terminal.json"]
    assert "trem mexicano" in installed.command("play", *options, input="\n" * 200).lower()
    assert loads((installed.home / "terminal.json").read_bytes()).finished

    network = "from mexican_train.bots.expert.search import fitted_network; print(len(fitted_network()))"
    assert int(installed.script(network)) > 0


def names_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in files}


def check_files(installed):
    shipped = names_in(installed.package)
    assert shipped == names_in(ROOT / "src" / "mexican_train")
    assert {"py.typed", "bots/expert/network.json", "web/vendor/LICENSE"} <= shipped
    assert list(installed.package.parent.glob("mexican_train-*.dist-info/licenses/LICENSE"))


def check_client(server):
    """Follows every reference from the page, as a browser would."""
    waiting, loaded = ["/"], set()
    while waiting:
        path = waiting.pop()
        if path not in loaded:
            loaded.add(path)
            assert re.match("/[^/]|/$", path), f"{path} is on another host"
            answer = server.http.get(path).raise_for_status()
            if pattern := REFERENCES.get(answer.headers["content-type"].split(";")[0]):
                waiting += [urljoin(path, found) for found in re.findall(pattern, answer.text, re.MULTILINE)]
            if path.endswith("/main.js"):
                waiting.append(urljoin(path, "home/passphrase.js"))  # A locked server's page starts there.
    # A service worker must be served from the top, or it would control only its own folder.
    assert server.http.get("/push-worker.js").raise_for_status().text.count('"push"') > 0
    names = {"lib/push-worker.js"} | {path.split("/", 3)[-1] for path in loaded}
    scripts = {name for name in names_in(ROOT / "src" / "mexican_train" / "web") if name.endswith("js")}
    assert {"main.js", "vendor/preact.mjs"} <= scripts <= names
    assert {"style.css", "icons/icon.svg", "icons/icon-512.png"} <= names
