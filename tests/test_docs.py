"""The docs' examples run, their links resolve, and their tables agree with the code.

On each page, `python` blocks run and `pycon` blocks are doctests, in order and in one namespace.
A `python` block whose first line is `# name.py` is saved as that file instead.
"""

import doctest
import importlib
import json
import re
import runpy
import shlex
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from mexican_train import Rules, loads
from mexican_train.arena import BotResult, GameResult
from mexican_train.arena.view_json import view_from_json, view_to_json
from mexican_train.cli import main
from mexican_train.env import env
from mexican_train.game.refusals import REASONS
from mexican_train.game.rules import CHOICES, OPTIONS
from mexican_train.words import catalogue

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted(
    [*ROOT.glob("*.md")]
    + [
        page
        for folder in ("docs", "src", "tests", "benchmarks", "scripts")
        for page in (ROOT / folder).rglob("*.md")
    ]
)


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def blocks(page, *languages):
    return [token for token in tokens(page) if token.type == "fence" and token.info.strip() in languages]


def page_name(page):
    return page.relative_to(ROOT).as_posix()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for path in tmp_path.glob("*.py"):
        sys.modules.pop(path.stem, None)


def save_if_a_file(block):
    named = re.match(r"# (\w+\.py)\n", block.content)
    if named:
        Path(named[1]).write_text(block.content, encoding="utf-8")
        importlib.invalidate_caches()
    return named


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python", "pycon")], ids=page_name)
def test_python_examples_run(page, folder):
    names = {"__name__": "__main__"}
    for block in blocks(page, "python", "pycon"):
        line = block.map[0] + 1
        if block.content.startswith(">>>"):
            example = doctest.DocTestParser().get_doctest(block.content, names, page.name, str(page), line)
            assert doctest.DocTestRunner(verbose=False).run(example, clear_globs=False).failed == 0
            names = example.globs
        elif not save_if_a_file(block):
            exec(compile("\n" * line + block.content, str(page), "exec"), names)


def test_the_bot_tutorial_prints_what_it_shows_in_twenty_lines(folder, capsys):
    source, session = blocks(DOCS / "bots.md", "python", "console")[:2]
    command, shown = session.content.split("\n", 1)
    assert save_if_a_file(source)
    with pytest.raises(SystemExit, match="0"):
        main([*shlex.split(command.removeprefix("$ mexican-train")), "--jobs", "1"])
    assert capsys.readouterr().out == shown
    assert len(source.content.splitlines()) + 1 <= 20


def test_the_example_record_is_a_whole_legal_match():
    (example,) = blocks(DOCS / "record-format.md", "json")
    assert loads(example.content).winners == (0,)


def test_the_example_message_is_what_a_program_is_sent():
    (example,) = blocks(DOCS / "bots.md", "json")
    message = json.loads(example.content)
    assert (
        json.loads(json.dumps(view_to_json(view_from_json(example.content)))) | {"seed": message["seed"]}
        == message
    )


def links(page):
    for block in tokens(page):
        for token in [block, *(block.children or [])]:
            if token.type in ("link_open", "image"):
                yield token.attrs.get("href") or token.attrs["src"]
            elif token.type in ("html_block", "html_inline"):
                yield from re.findall(r'(?:href|src)="([^"]+)"', token.content)


def anchors(page):
    """The names that GitHub gives to a page's headings."""
    parsed, found = tokens(page), set()
    for index, token in enumerate(parsed):
        if token.type == "heading_open":
            words = "".join(child.content for child in parsed[index + 1].children)
            name = re.sub(r"[^\w\- ]", "", words.lower()).replace(" ", "-")
            found.add(
                next(free for free in (name, *(f"{name}-{n}" for n in range(1, 99))) if free not in found)
            )
    return found


def broken_links(page):
    for link in links(page):
        if not re.match(r"[a-z]+:|//", link):
            path, _, anchor = unquote(link).partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
                yield link


@pytest.mark.parametrize("page", PAGES, ids=page_name)
def test_relative_links_resolve(page):
    assert list(broken_links(page)) == []


def test_the_link_check_finds_broken_links(tmp_path):
    page = tmp_path / "page.md"
    page.write_text('# A `b`, c\n[1](#a-b-c) [2](#d) [3](page.md) ![4](x.png) <img src="y.png"> `[5](z)`')
    assert list(broken_links(page)) == ["#d", "x.png", "y.png"]


def test_the_readme_lists_every_page():
    assert {page_name(page) for page in DOCS.glob("*.md")} <= set(links(ROOT / "README.md"))


@pytest.mark.parametrize("page", ["CONTRIBUTING.md", "docs/architecture.md", "docs/algorithms.md"])
def test_the_files_that_the_internals_name_are_there(page):
    """A name may leave out the folders above it, as `game/round.py` does."""
    folders = ("src", "tests", "docs", "scripts", "benchmarks", "training", "examples", "deploy")
    paths = [*ROOT.iterdir(), *(path for folder in folders for path in (ROOT / folder).rglob("*"))]
    there = tuple(path.as_posix() for path in paths)
    text = (ROOT / page).read_text(encoding="utf-8")
    named = set(re.findall(r"`([a-z_/.-]+(?:\.py|\.js|\.ts|\.css|\.json|\.md|(?=/`)))/?`", text))
    assert len(named) > 10
    assert [name for name in named if not any(path.endswith(f"/{name}") for path in there)] == []


def table(page, first_heading):
    """The rows of the table whose first column has this heading."""
    text = (DOCS / page).read_text(encoding="utf-8")
    rows = text.split(f"\n| {first_heading} |")[1].split("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


def code_in(cell):
    return re.findall(r"`([^`]+)`", cell)


def test_the_public_names_are_exactly_those_listed():
    for module, names, _ in table("python-api.md", "Module"):
        assert sorted(code_in(names)) == sorted(importlib.import_module(*code_in(module)).__all__)


def test_every_refusal_is_listed_with_its_details():
    rows = table("python-api.md", "`IllegalAction.code`")
    listed = {code: set(code_in(details)) for codes, details, _ in rows for code in code_in(codes)}
    texts = catalogue("en")
    assert listed == {code: set(re.findall(r"{(\w+)}", texts[f"error.{code}"])) for code in REASONS}


def test_the_rules_page_has_every_option_preset_and_hand_size():
    page = (DOCS / "rules.md").read_text(encoding="utf-8")
    refreshed = runpy.run_path(ROOT / "scripts" / "rules_table.py")["refreshed"]
    assert refreshed(page) == page, "run scripts/rules_table.py"
    assert {*OPTIONS} == {*CHOICES} | {code_in(row[0])[0] for row in table("rules.md", "Number")}
    for name, *numbers in table("rules.md", "Set"):
        rules = Rules(set=int(name.removeprefix("Double-")))
        assert [*map(int, numbers)] == [len(rules.tiles), *map(rules.hand_size, (4, 6, 8, 10))]


def test_every_figure_of_a_simulation_is_listed():
    listed = [code_in(row[1])[0] for row in table("simulate.md", "In")]
    assert listed == [*BotResult._fields[1:], *GameResult._fields]


def test_every_part_of_an_observation_is_listed_with_its_shape():
    game = env(players=4)
    game.reset(seed=1)
    parts = game.parts(game.observe("player_0")["observation"])
    sizes = {"P": 4, "P + 1": 5, "N": 13, "T": 91, "1": 1, "3": 3}
    listed = [
        (code_in(name)[0], tuple(sizes[size] for size in code_in(shape)[0].split(", ")))
        for name, shape, _ in table("environment.md", "Part")
    ]
    assert listed == [(name, part.shape) for name, part in parts.items()]
