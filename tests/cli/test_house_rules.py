"""House rules and names as people type them, and what `play` says under each rule."""

import json
from pathlib import Path

import pytest

from mexican_train import MEXICAN, Draw, End, Match, Play, Rules, Tile, load, save
from mexican_train.cli.options import rules_from
from mexican_train.game.rules import HOUSE_RULES, PRESETS
from mexican_train.words import Words, languages
from tests.cli.matches import dealt


def lay(seat, tile, train, on):
    return Play(seat, Tile.parse(tile), train, Tile.parse(on))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("set=double-9", {"set": 9}),
        ("Set = Double 6; Double Blank: 50", {"set": 6, "double_blank": 50}),
        ("engines=0-12,12-0", {"engines": [*range(13), *range(12, -1, -1)]}),
        ("draw=one,engines=12,9,6,finish=lap", {"draw": "one", "engines": [12, 9, 6], "finish": "lap"}),
        ("engines=12, 9, 6, rounds=2,", {"engines": [12, 9, 6], "rounds": 2}),
        ("draw=until engine=set-aside", {"draw": "until", "engine": "set-aside"}),
        ("engine=set aside", {"engine": "set-aside"}),
    ],
)
def test_rules_as_people_type_them(typed, meant):
    assert rules_from(None, [typed]) == Rules(**meant)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ana,Smith, Jr.,Bia", ["Ana", "Smith, Jr.", "Bia"]),
        ("Ana, Smith, jr, Ford, III", ["Ana", "Smith, jr", "Ford, III"]),
        ('Ana, "Lima, Bia", Caio', ["Ana", "Lima, Bia", "Caio"]),
        ("Lima, Ana; Lima, Bia", ["Lima, Ana", "Lima, Bia"]),
        ("Ana,Bia;Caio,", ["Ana", "Bia", "Caio"]),
        ('Ana, Junior, Ivo, Sri, O"Neil', ["Ana", "Junior", "Ivo", "Sri", 'O"Neil']),
    ],
)
def test_names_as_people_type_them(run, typed, meant):
    run("play", "--names", typed, "--record", "m.json")
    match = load("m.json")
    assert [name for name, bot in zip(match.players, match.bots, strict=True) if not bot] == meant


@pytest.mark.parametrize("preset", PRESETS)
def test_the_rules_that_replay_shows_can_be_typed_back_and_resume_the_match(run, monkeypatch, preset):
    monkeypatch.setenv("COLUMNS", "300")
    options = ["--preset", preset, "--rule", "set=6,engines=6,2", "--record", "m.json"]
    assert run("play", *options, "--humans", 0).status == 0
    shown = run("replay", "--moves", "m.json").out
    assert "Round 2 of 2, engine 2-2" in shown
    assert rules_from(None, [shown.splitlines()[1]]) == load("m.json").rules
    assert run("play", *options).status == 0
    assert json.loads(Path("m.json").read_bytes())["version"] == 2


@pytest.mark.parametrize(
    ("rule", "cause"),
    [("finish=lap", "finish=at-once, not lap"), ("engines=3,2", "1,0, not 3,2"), ("set=6", "set=12, not 6")],
)
def test_a_new_rule_cannot_be_laid_on_a_saved_match(run, rule, cause):
    save(Match.new(2), "m.json")
    assert cause in run("play", "--record", "m.json", "--rule", rule).err


@pytest.mark.parametrize("language", languages())
def test_the_rules_command_gives_every_house_rule(resume, language):
    match = dealt({"Ana": "12-5 2-0", "Bia": "12-8 8-7"}, draw="until", finish="lap", doubles="plain")
    shown = resume(match, "rules", options=["--lang", language])[0]
    for rule in (rule for rule in HOUSE_RULES.values() if rule.values):
        assert " ".join(Words(language)(f"{rule.key}.{getattr(match.rules, rule.name)}").split()) in shown


def test_a_waiting_double_is_the_reason_and_other_ends_are_not_shown_as_open(resume):
    hands = {"Ana": "12-5 12-1 5-3", "Bia": "12-7 7-7 9-2"}
    match = dealt(hands, draw="one", choice="free", doubles="cover", opening="single")
    match = match.apply(
        lay(0, "12-5", 0, "12-12"), lay(1, "12-7", 1, "12-12"), lay(0, "12-1", MEXICAN, "12-12")
    )
    shown = resume(match.apply(lay(1, "7-7", 1, "12-7"), Draw(1), End(1)))[0]
    assert "The double 7-7 must be covered, and you cannot: draw a tile." in shown
    assert "[12|5] → 5 (closed to you for now)" in shown
    assert "→ 7 (must be covered)" in shown


def test_a_forced_pass_is_explained_to_its_player_alone(resume):
    hands = {"Ana": "9-5 11-0 2-0 3-0", "Bia": "12-5 5-5 5-1 8-1"}
    moves = [End(0), lay(1, "12-5", 1, "12-12"), lay(1, "5-5", 1, "12-5"), lay(1, "5-1", 1, "5-5"), End(1)]
    assert "Bia's train takes 9-5" in resume(dealt(hands).apply(*moves))[0]
    assert "Bia's train takes 9-5" not in resume(dealt(hands, bots=[None, None]).apply(*moves), "")[0]


def test_a_move_warns_of_the_marker_and_of_a_double_that_cannot_be_followed(resume):
    match = dealt({"Ana": "12-5 2-0 4-4", "Bia": "12-4 8-7 9-9"}, bots=[None, None], opening="single")
    match = match.apply(lay(0, "12-5", MEXICAN, "12-12"), lay(1, "12-4", 1, "12-12"), End(0), End(1))
    assert "<4|4> on Bia's train You have no tile to build on this double." in resume(match, "")[0]
    match = dealt({"Ana": "12-5 2-0", "Bia": "5-4 8-7"}, bots=[None, None], opening="single")
    shown = resume(match.apply(lay(0, "12-5", MEXICAN, "12-12")), "")[0]
    assert "You cannot play on your own train. Lay a tile. This puts your marker on." in shown


def test_a_round_that_ends_before_a_first_turn_says_so_and_names_the_remedy(resume):
    hands = {"Ana": "12-5 5-3", "Bia": "12-8 8-7", "Caio": "9-9 1-0"}
    shown = resume(dealt(hands), "all")[0]
    assert "before Bia and Caio had" in shown
    assert "--rule finish=lap" in shown
    shown = resume(dealt(hands, finish="lap"), "all")[0]
    assert "Ana and Bia have no tiles left" in shown
    assert "finish=lap" not in shown


def test_a_last_double_draws(resume):
    shown, match = resume(dealt({"Ana": "12-5 5-5", "Bia": "12-8 9-7"}, out_on_double="no"), "all", "")
    assert "You cannot go out on a double" in shown
    assert "You draw <0|0>" in shown
    assert match.round.went_out is None


def test_without_numba_the_medium_bot_plays_for_the_hard_one(run, monkeypatch):
    monkeypatch.setattr("mexican_train.bots.has_numba", lambda: False)
    outcome = run("play", "--humans", 0, "--bots", "hard", "--rule", "rounds=1", "--record", "m.json")
    assert "needs Numba" in outcome.prose
    assert load("m.json").finished
