import json
import re
from pathlib import Path

import pytest

from mexican_train import dumps
from mexican_train.cli import COMMANDS, declared
from mexican_train.cli.play import answers
from mexican_train.words import Words, languages
from tests.cli.matches import played_out

ENGLISH = re.compile(
    r"\b(the|is|not|cannot|Usage|Default|Error|Missing|Invalid|Show|Try|required|default|FILE)\b"
)


@pytest.mark.parametrize("language", languages())
def test_each_command_has_a_key_of_its_own(language):
    words = Words(language)
    for command in answers.COMMANDS:
        word = words(f"terminal.command.{command}").split()[0]
        assert {answers.command_in(typed, words) for typed in (word[0], word.upper(), command)} == {command}


@pytest.mark.parametrize("language", languages()[1:])
@pytest.mark.parametrize("command", ["", *COMMANDS])
def test_help_lists_every_option_in_the_language(run, command, language):
    outcome = run(*command.split(), "--help", "--lang", language)
    assert (outcome.status, outcome.err, ENGLISH.findall(outcome.out)) == (0, "", [])
    options = (
        [flag for each in declared(command).params for flag in each.opts if "-" in flag]
        if command
        else COMMANDS
    )
    assert [option for option in (*options, "--lang") if f"  {option} " not in outcome.out] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("plya", "não existe o comando 'plya'. Você quis dizer play?"),
        ("play --nmes Ana", "não existe a opção '--nmes'. Você quis dizer --names?"),
        ("play --names Ana Bia", "'Bia' não pertence a nenhuma opção"),
        ("play --players dois", "--players não pode ser 'dois': aceita um número inteiro"),
        ("play --seed", "--seed precisa de um valor"),
        ("--port 70000", "de 0 a 65535"),
        ("replay", "falta ARQUIVO..."),
        ("replay --json=yes a", "--json não aceita valor"),
        ("solve 1-2", "falta --from N"),
        ("solve --from 1 --most fun 1-2", "aceita pips ou tiles"),
        ("solve --from 1 --budget=-1 1-2", "de 0 para cima"),
        ("solve --from 1 1-2 2-1", "2-1"),
        ("replay absent.json", "O arquivo ou a pasta não existe"),
        ("replay .", "É uma pasta"),
        ("replay tampered.json", "rodada 2"),
        ("play --record tampered.json", "rodada 2"),
        ("play --rule rounds=99", "número inteiro"),
    ],
)
def test_every_kind_of_error_is_said_in_the_language(run, line, cause):
    record = json.loads(dumps(played_out()))
    record["rounds"][1]["actions"][2]["seat"] += 1
    Path("tampered.json").write_text(json.dumps(record), encoding="utf-8")
    outcome = run("--lang=pt", *line.split())
    assert (outcome.status, outcome.out, ENGLISH.findall(outcome.err)) == (2, "", [])
    assert cause in outcome.err


@pytest.mark.parametrize("language", languages())
def test_a_language_is_known_by_its_own_name(run, language):
    words = Words(language)
    assert words("usage.options") in run("--lang", words("language.name").upper(), "--help").out


@pytest.mark.parametrize(
    ("environment", "options", "expected"),
    [
        ({"LANG": "pt_BR.UTF-8"}, [], "Trem mexicano.*Pátio ferroviário"),
        ({"LANG": "pt_BR.UTF-8", "LC_ALL": "es_MX"}, [], "Tren mexicano"),
        ({"LANGUAGE": "tlh:es:en"}, [], "Tren mexicano"),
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
