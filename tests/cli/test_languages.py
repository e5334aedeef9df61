import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from mexican_train.cli import terminal
from mexican_train.cli.terminal.answers import COMMANDS, command_in
from mexican_train.cli.terminal.language import LANGUAGES, Words
from mexican_train.game.refusals import REASONS
from mexican_train.game.rules import CHOICES

ENGLISH = Words("en").messages
TERMINAL = Path(terminal.__file__).parent


def fields(message):
    return {field for _, field, _, _ in Formatter().parse(message) if field}


def has(key):
    return key in ENGLISH or {f"{key}.one", f"{key}.other"} <= ENGLISH.keys()


def texts_passed_to(function, *paths):
    """The literal first arguments in calls of `function`."""
    for path in paths:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and node.args and ast.unparse(node.func).split(".")[-1] == function:
                first = node.args[0]
                choices = [first.body, first.orelse] if isinstance(first, ast.IfExp) else [first]
                yield from (choice.value for choice in choices if isinstance(choice, ast.Constant))


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_message_is_translated_with_the_same_fields(language):
    messages = Words(language).messages
    assert {key: fields(text) for key, text in messages.items()} == {
        key: fields(text) for key, text in ENGLISH.items()
    }
    assert not [key for key, text in messages.items() if text == ENGLISH[key] and len(text) > 12]


def test_every_message_that_the_code_asks_for_exists():
    keys = {*texts_passed_to("words", *TERMINAL.parent.rglob("*.py"))}
    assert len(keys) > 30
    codes = texts_passed_to("InputError", TERMINAL / "answers.py", TERMINAL / "prompt.py")
    keys |= {f"refusal.{code}" for code in (*REASONS, *codes)}
    keys |= {f"error.{code}" for code in texts_passed_to("InputError", TERMINAL / "seating.py")}
    keys |= {f"{group}.{command}" for command in COMMANDS for group in ("command", "help")}
    for option in ("opening", "draw", "choice", "doubles", "ties"):
        keys |= {f"rules.{option}.{value}" for value in CHOICES[option]}
    assert [key for key in keys if not has(key)] == []


def test_a_refusal_uses_only_the_details_that_it_comes_with():
    for code, sentence in REASONS.items():
        details = fields(sentence)
        details |= {"where"} if "train" in details else set()
        details |= {"name"} if details & {"turn", "reserved_for"} else set()
        assert fields(ENGLISH[f"refusal.{code}"]) <= details


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_command_has_a_key_of_its_own(language):
    words = Words(language)
    for command in COMMANDS:
        word = words(f"command.{command}").split()[0]
        assert {command_in(typed, words) for typed in (word[0], word.upper(), command)} == {command}


def test_plurals():
    assert [Words("pt")("tiles", count=count) for count in (0, 1, 2)] == ["0 pedras", "1 pedra", "2 pedras"]
    assert [Words("es")("points", count=count) for count in (0, 1, 2)] == ["0 puntos", "1 punto", "2 puntos"]


@pytest.mark.parametrize(
    ("environment", "options", "expected"),
    [
        ({"LANG": "pt_BR.UTF-8"}, [], "Trem mexicano.*Pátio ferroviário"),
        ({"LANG": "pt_BR.UTF-8", "LC_ALL": "es_MX"}, [], "Tren mexicano"),
        ({"LANGUAGE": "fr:es:en"}, [], "Tren mexicano"),
        ({"LANG": "Portuguese_Brazil"}, [], "Trem mexicano"),
        ({"LANG": "de_DE.UTF-8"}, [], "Mexican train"),
        ({"LANG": "C"}, [], "Mexican train"),
        ({"LANG": "es_ES"}, ["--lang", "PT-br"], "Trem mexicano"),
        ({}, ["--lang", "Español"], "Tren mexicano"),
    ],
)
def test_play_follows_the_locale(run, monkeypatch, environment, options, expected):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    assert re.search(expected, run("play", "--seed", 1, *options).prose)


def test_an_unknown_language_is_refused(run):
    outcome = run("play", "--lang", "tlh")
    assert outcome.status == 2
    assert "no language 'tlh'" in outcome.err
