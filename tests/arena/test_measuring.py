"""Labels, arguments and thinking times, and a report that says what was asked for."""

import json
import time
from pathlib import Path

import pytest

from mexican_train import InputError, Rules, load
from mexican_train.arena import play_league, simulate
from mexican_train.arena.commands import split_bots
from mexican_train.arena.entrants import entrant_for
from mexican_train.arena.report import as_text, thinking_table
from mexican_train.cli import main
from mexican_train.words import Words

ONE_ROUND = Rules(rounds=1)
PICKY = """
class Bot:
    def __init__(self, index=0, note=None):
        self.index = index

    def choose(self, view):
        return view.legal[self.index]
"""


def printed(capsys, *arguments):
    with pytest.raises(SystemExit, match="0"):
        main([*arguments, "--lang", "en"])
    return capsys.readouterr().out


@pytest.mark.parametrize(
    ("text", "bots"),
    [
        ("a=mine:Bot(index=-1, note='x, y'),easy", ["a=mine:Bot(index=-1, note='x, y')", "easy"]),
        ("mine:Bot(index=1, note=(1, 2)) b=easy", ["mine:Bot(index=1, note=(1, 2))", "b=easy"]),
        ("easy js=cmd:node a.js --depth=2", ["easy", "js=cmd:node a.js --depth=2"]),
    ],
)
def test_a_list_keeps_each_bot_whole(text, bots):
    assert split_bots(text) == bots


@pytest.mark.parametrize("options", [{}, {"jobs": 2}, {"seconds": 30}])
def test_a_class_gets_its_arguments_wherever_it_plays(write, options):
    write("mine.py", PICKY)
    write("last.py", PICKY.replace("index=0", "index=-1"))
    report = simulate(
        [" Last one = mine:Bot (index=-1, note=fast)", "mine:Bot()"], 4, rules=ONE_ROUND, seed=1, **options
    )
    alike = simulate(["last:Bot", "mine:Bot"], 4, rules=ONE_ROUND, seed=1)
    assert [bot.name for bot in report.bots] == ["Last one", "mine:Bot"]
    assert [bot[1:] for bot in report.bots] == [bot[1:] for bot in alike.bots]
    assert report.bots[0].points_per_round != report.bots[1].points_per_round


def test_a_record_has_the_label_as_the_player_and_the_arguments_with_the_bot(write):
    write("mine.py", PICKY)
    simulate(["one=easy", "mine:Bot(index=-1)"], 1, rules=ONE_ROUND, records="kept")
    match = load(next(Path("kept").iterdir()))
    assert (match.players, match.bots) == (("one", "mine:Bot(index=-1)"), ("greedy", "mine:Bot(index=-1)"))


def test_the_expert_takes_its_effort():
    assert entrant_for("deep=hard(effort=4)").build(0)._effort == 4


def test_a_folder_with_an_equals_sign_is_no_label(write, folder):
    (folder / "rate=0.1").mkdir()
    write("rate=0.1/tuned.py", PICKY)
    assert entrant_for("rate=0.1/tuned.py:Bot").label is None


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("greedy(depth=2)", "takes no arguments"),
        ("expert(efort=2)", "no argument efort, only .*effort"),
        ("expert(effort=-1)", "effort"),
        ("expert(effort=lots)", r"expert\(effort='lots'\)"),
        ("expert(4)", r"NAME=VALUE"),
        ("expert(effort=4", r"NAME=VALUE"),
        ("expert(effort=1, effort=2)", r"NAME=VALUE"),
        ("expert(effort=open('x'))", r"NAME=VALUE"),
        ("mine:Bot(depth=2)", "no argument depth, only index, note"),
    ],
)
def test_bad_arguments_are_refused_before_any_match(write, name, complaint):
    write("mine.py", PICKY)
    with pytest.raises(InputError, match=complaint):
        simulate([name, "greedy"])


def test_thinking_time_is_each_bots_own_and_changes_no_result(monkeypatch, folder):
    now = [0.0]
    monkeypatch.setattr(time, "perf_counter", lambda: now[0])

    class Slow:
        def choose(self, view):
            now[0] += 0.25
            return view.legal[0]

    report = simulate(["greedy", Slow], 2, rules=ONE_ROUND, seed=1)
    quick, slow = (each.to_json() for each in report.thinking)
    assert (quick["longest_seconds"], slow["mean_seconds"], slow["longest_seconds"]) == (0, 0.25, 0.25)
    assert quick["decisions"] + slow["decisions"] == 2 * report.game.actions_per_round.value
    assert "250.00" in thinking_table(["greedy", "Slow"], report.thinking, Words("en"))
    league = play_league(["random", Slow, "planner"], 2, rules=ONE_ROUND, seed=1, records="kept")
    assert {bot.name: each.longest for bot, each in zip(league.bots, league.thinking, strict=True)} == {
        "random": 0,
        "Slow": 0.25,
        "planner": 0,
    }


@pytest.mark.parametrize("command", ["simulate --matches 2", "league --deals 1"])
def test_the_rules_are_reported_from_the_preset_that_was_asked_for(capsys, command):
    line = (
        f"{command} --bots casual,casual --jobs 1 --preset Classic --rule opening=single,ties=shared,rounds=1"
    )
    assert "classic with rounds=1, opening=single, ties=shared" in printed(capsys, *line.split())


def test_only_a_run_that_asked_for_part_of_a_deal_is_told_to_ask_for_a_multiple():
    report = simulate(["casual", "casual"], 3, rules=ONE_ROUND)
    asked, stopped = (as_text(report, matches, "railyard", Words("en")) for matches in (3, 64))
    assert "multiple of 2" in asked
    assert "not played from every seat" in stopped
    assert "multiple" not in stopped


def test_play_calls_a_bot_by_its_label_or_its_class(write, capsys):
    write("mine.py", PICKY)
    bots = "Vovó=easy,mine:Bot,mine:Bot(index=-1),easy"
    printed(capsys, "play", "--humans", "0", "--bots", bots, "--rule", "rounds=1", "--record", "m.json")
    assert json.loads(Path("m.json").read_bytes())["players"] == ["Vovó", "Bot", "Bot 3", "Bot 4"]


@pytest.mark.parametrize("command", ["simulate --matches 2", "league --deals 1"])
def test_thinking_times_are_shown_and_join_the_results_only_on_request(capsys, command):
    line = f"{command} --bots casual,steady --jobs 1 --rule rounds=1 --lang en".split()
    with pytest.raises(SystemExit, match="0"):
        main(line)
    results, errors = capsys.readouterr()
    assert ("Thinking" in results, "Thinking" in errors) == (False, True)
    assert "Thinking" in printed(capsys, *line, "--timing")
    timed = json.loads(printed(capsys, *line, "--json", "--timing"))["thinking"]
    assert [0 < each["mean_seconds"] <= each["longest_seconds"] for each in timed] == [True, True]
