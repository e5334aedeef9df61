"""Imports point one way where import-linter cannot look: in the client, and among the project's tools."""

import ast
import graphlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
WEB = ROOT / "src" / "mexican_train" / "web"

SCREEN_FOLDERS = set(re.findall(r'import\("\./(\w+)/', (WEB / "screens.js").read_text(encoding="utf-8")))
LAYERS = [
    {"vendor"},
    {"lib"},
    {"ui"},
    {"board"},
    {"rules"},
    SCREEN_FOLDERS - {"rules", "club"},
    {"club"},
    {"home"},
    {"screens.js"},
    {"main.js"},
]
"""From the bottom up. A folder imports from lower layers only, and so never from a screen beside it."""

IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.[^"']+)["']""")
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)


def client_imports(web):
    """For each script, the files that it loads. Types named in comments load nothing."""
    return {
        script.relative_to(web): {
            (script.parent / target).resolve().relative_to(web.resolve())
            for target in IMPORT.findall(COMMENT.sub("", script.read_text(encoding="utf-8")))
        }
        for script in web.rglob("*.js")
    }


def wrong_way(imports):
    height = {folder: index for index, layer in enumerate(LAYERS) for folder in layer}
    for script, targets in imports.items():
        own = script.parts[0]
        if own not in height:
            yield f"{own} is in no layer"
            continue
        for target in targets:
            if target.parts[0] != own and height.get(target.parts[0], -1) >= height[own]:
                yield f"{script.as_posix()} imports {target.as_posix()}"


def test_the_clients_imports_point_one_way():
    imports = client_imports(WEB)
    assert len(imports[Path("main.js")]) > 3
    assert sorted(wrong_way(imports)) == []
    graphlib.TopologicalSorter(imports).prepare()


@pytest.mark.parametrize(
    ("script", "source", "fault"),
    [
        ("lib/a.js", 'import { b } from "../ui/b.js";', "lib/a.js imports ui/b.js"),
        ("pad/a.js", 'export * from "../table/b.js";', "pad/a.js imports table/b.js"),
        ("ui/a.js", 'await import("../board/b.js");', "ui/a.js imports board/b.js"),
        ("stray/a.js", "", "stray is in no layer"),
    ],
)
def test_a_wrong_import_in_the_client_is_found(tmp_path, script, source, fault):
    (tmp_path / script).parent.mkdir()
    (tmp_path / script).write_text(source)
    assert list(wrong_way(client_imports(tmp_path))) == [fault]


def python_imports(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom) and not getattr(node, "level", 0):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                yield from ((path.relative_to(ROOT).as_posix(), start + name.name) for name in node.names)


@pytest.mark.parametrize(
    ("folder", "forbidden"),
    [
        ("src", "tests|benchmarks|training|scripts"),
        ("tests", "benchmarks|scripts"),
        ("tests/support", r"tests\.(?!support\b)\w+"),
        ("benchmarks", r"tests\.(?!support\b)\w+"),
        ("training", r"tests|benchmarks"),
    ],
)
def test_tests_and_benchmarks_share_nothing_but_the_support_folder(folder, forbidden):
    assert [found for found in python_imports(folder) if re.match(rf"({forbidden})\b", found[1])] == []
