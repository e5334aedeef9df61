import json
import subprocess
import sys
from pathlib import Path

import pytest

from mexican_train import Match, dumps, save
from tests.cli.matches import played_out

MATCH = played_out()
RESULT = {"finished": True, "totals": [*MATCH.totals], "winners": [*MATCH.winners]}


def lines_of(outcome):
    return [json.loads(line) for line in outcome.out.splitlines()]


def test_one_json_line_a_file_in_order(run):
    save(MATCH, "done.json")
    save(Match.new(2), "new.json")
    Path("cut.json").write_text(dumps(MATCH)[:-300], encoding="utf-8")
    outcome = run("replay", "--json", "done.json", "cut.json", "absent.json", ".", "new.json")
    done, cut, absent, folder, new = lines_of(outcome)
    assert outcome.status == 2
    assert done == RESULT
    assert new == {"finished": False, "totals": [0, 0], "winners": []}
    assert "cut off" in cut["error"]
    assert "cannot open" in absent["error"]
    assert "cannot open" in folder["error"]
    assert "absent.json" in outcome.err


def test_a_tampered_record_names_the_round_and_the_action(run):
    record = json.loads(dumps(MATCH))
    record["rounds"][1]["actions"][2]["seat"] += 1
    Path("a.json").write_text(json.dumps(record), encoding="utf-8")
    outcome = run("replay", "a.json")
    assert (outcome.status, outcome.out) == (2, "")
    assert "a.json: round 2, action 3" in outcome.err


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-16"),
        lambda text: text.replace(",", ",\r\n").encode("utf-8-sig"),
        lambda text: text.replace('"play"', '" Play"').replace('"mexican"', '"MEXICAN"').encode(),
        lambda text: json.dumps(json.loads(text, parse_int=float)).encode(),
    ],
    ids=["utf-16", "bom-crlf", "case-and-spaces", "whole-numbers-with-a-point"],
)
def test_a_record_as_other_tools_save_it(run, saved):
    Path("a.json").write_bytes(saved(dumps(MATCH)))
    assert lines_of(run("replay", "--json", "a.json")) == [RESULT]


def test_a_fraction_is_no_whole_number(run):
    Path("a.json").write_text(dumps(MATCH).replace('"version":2', '"version":1.50'), encoding="utf-8")
    assert "not 1.5" in run("replay", "a.json").err


def test_it_shows_the_sheet_and_the_winner_and_on_request_the_moves(run):
    save(MATCH, "a.json")
    (winner,) = MATCH.winners
    name, scores = MATCH.players[winner], " ".join(str(row[winner]) for row in MATCH.sheet)
    brief, full = run("replay", "a.json"), run("replay", "--moves", "a.json")
    for outcome in (brief, full):
        assert outcome.status == 0
        assert f"1. {name} {scores} {MATCH.totals[winner]}" in outcome.prose
        assert f"{name} wins the match" in outcome.out
    assert "Round 2 of 2, engine 11-11" in full.out
    assert " laid " in full.out
    assert " laid " not in brief.out


def test_a_narrow_terminal_loses_no_score(run, monkeypatch):
    match = played_out(rounds=13)
    save(match, "a.json")
    monkeypatch.setenv("COLUMNS", "32")
    rows = [line.split()[2:] for line in run("replay", "a.json").out.splitlines() if ". Bia" in line]
    assert len(rows) > 1
    assert [int(cell) for row in rows for cell in row] == [*(row[1] for row in match.sheet), match.totals[1]]


def test_names_stay_text(run):
    save(played_out(["[red]x[/]", "\x1b[2Jy", ":smile:", "{name}", "", ""], rounds=1), "a.json")
    shown = run("replay", "--moves", "a.json").out
    assert "\x1b" not in shown
    for name in ("[red]x[/]", "?[2Jy", ":smile:", "{name}", "#5", "#6"):
        assert f". {name} " in shown


@pytest.mark.parametrize("arguments", [["--help"], ["replay", "a.json"], ["solve", "--from", "1", "1-0"]])
def test_numba_is_never_loaded(tmp_path, arguments):
    save(MATCH, tmp_path / "a.json")
    command = [sys.executable, "-X", "importtime", "-m", "mexican_train", *arguments]
    imports = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stderr.decode()
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in modules
    assert not modules & {"numba", "numpy"}
