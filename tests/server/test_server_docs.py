"""The server's pages in docs/ agree with the code."""

import ast
import re
import runpy
from dataclasses import asdict
from pathlib import Path

import mexican_train
from mexican_train.rooms import errors
from mexican_train.rooms.errors import status_of
from mexican_train.server.settings import Limits
from mexican_train.server.store import faults
from tests.test_docs import DOCS, blocks, code_in, table


def test_every_limit_is_listed_with_its_default():
    rows = table("hosting.md", "Limit")
    assert {code_in(row[0])[0]: int(row[1].replace(",", "")) for row in rows} == asdict(Limits())


def raised_errors():
    """One for each place in the source that makes a `RequestError`, and two of the counter's."""
    yield from map(errors.Unavailable, faults.FAULTS.values())
    yield from (mexican_train.InputError(code, "") for code in ("photo_too_many_bytes", "photo_unavailable"))
    kinds = {kind.__name__: kind for kind in errors.RequestError.__subclasses__()}
    for path in Path(mexican_train.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and (kind := kinds.get(ast.unparse(node.func).rpartition(".")[2])):
                codes = [it.value for it in ast.walk(node.args[0]) if isinstance(it, ast.Constant)]
                yield from (kind(code, "") for code in codes)


def test_every_refusal_is_listed_with_its_status():
    listed = {(code, int(status)) for status, codes in table("api.md", "Status") for code in code_in(codes)}
    assert listed == {(error.code, status_of(error)) for error in raised_errors()}


def test_every_route_is_listed(server):
    listed = set()
    for cell in re.findall(r"^\| (`[A-Z]+ /.*?) \|", (DOCS / "api.md").read_text(encoding="utf-8"), re.M):
        for name in code_in(cell):
            if " " in name:  # A whole route. The bare names after it share its method and folder.
                folder, _, name = name.rpartition("/")
            listed.add(f"{folder}/{name}")
    paths = server.http.get("/openapi.json").json()["paths"]
    assert listed == {f"{method.upper()} {path}" for path in paths for method in paths[path]}


def test_the_example_script_plays_a_match(server, tmp_path, monkeypatch, capsys):
    (example,) = blocks(DOCS / "api.md", "python")
    (script := tmp_path / "example.py").write_text(example.content, encoding="utf-8")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("sys.argv", [script.name, server.url])
    view = runpy.run_path(str(script))["view"]
    assert (len(view["sheet"]), capsys.readouterr().out) == (13, f"{view['totals']}\n")
