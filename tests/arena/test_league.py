"""Leagues: who meets whom, the ratings and their intervals, and the command."""

import json
import math
from collections import Counter
from statistics import mean
from xml.etree import ElementTree

import numpy as np
import pytest

from mexican_train import Rules, load
from mexican_train.arena import batch, play_league
from mexican_train.arena.league_chart import as_svg, short_names
from mexican_train.arena.ratings import SCALE, Ratings
from mexican_train.words import Words

SHORT = Rules(rounds=1, set=9)
FIVE = ["random", "greedy", "casual", "random", "steady"]


def test_every_bot_plays_every_hand_and_the_figures_are_what_the_records_hold(tmp_path):
    league = play_league(FIVE, 6, players=3, rules=SHORT, seed=1, records=tmp_path)
    matches = [load(path) for path in sorted(tmp_path.iterdir())]

    hands = Counter((match.round.shuffle, *seat) for match in matches for seat in enumerate(match.players))
    assert (league.matches, len(hands), set(hands.values())) == (30, 6 * 3 * 5, {1})
    assert len({frozenset(match.players) for match in matches}) > 5
    for bot in league.bots:
        seated = [(match, match.players.index(bot.name)) for match in matches if bot.name in match.players]
        wins = mean((seat in match.winners) / len(match.winners) for match, seat in seated)
        assert bot.win_share.value == pytest.approx(wins)
        assert bot.points_per_round.value == pytest.approx(mean(match.totals[seat] for match, seat in seated))
    for bot, following in zip(league.bots, league.bots[1:], strict=False):
        assert 0 <= bot.lead.value == pytest.approx(bot.rating.value - following.rating.value, abs=0.02)


def test_tables_that_fit_the_kernel_play_there_with_the_same_result(tmp_path, monkeypatch):
    league = {"bots": FIVE, "deals": 8, "players": 2, "rules": SHORT, "seed": 2}
    expected, play_match, in_game = play_league(**league, records=tmp_path), batch.play_match, []
    assert play_league(**league, jobs=2) == expected

    def watched(plan, fixture, *rest):
        in_game.append({FIVE[index] for index in fixture.seating})
        return play_match(plan, fixture, *rest)

    monkeypatch.setattr(batch, "play_match", watched)
    assert play_league(**league) == expected
    assert 0 < len(in_game) < 40
    assert all(names & {"casual", "steady"} for names in in_game)


def test_a_lead_is_the_odds_of_finishing_ahead():
    seatings, points = (
        np.array([[0, 1], [1, 0]] * 550),
        np.array([[0, 1], [1, 0]] * 500 + [[1, 0], [0, 1]] * 50),
    )
    assert Ratings(seatings, points, 2).lead(0, 1).value == pytest.approx(400, abs=1)


@pytest.mark.parametrize("deals", [10, 60])
def test_intervals_hold_the_true_ratings_though_a_deals_matches_are_alike(deals):
    """With Gumbel noise the model is exact. Each bot keeps one draw of it for a whole deal."""
    chance, strengths, held = np.random.default_rng(deals), np.linspace(-1, 1, 6), []
    for _ in range(150):
        circles = chance.permuted(np.tile(np.arange(6), (deals, 1)), axis=1)
        seatings = circles[:, (np.arange(6)[:, None] + np.arange(4)) % 6]
        form = strengths + chance.gumbel(size=(deals, 6))
        points = -form[np.arange(deals)[:, None, None], seatings]
        ratings = Ratings(seatings.reshape(-1, 4), points.reshape(-1, 4), 6)
        intervals = [ratings.of(bot).interval for bot in range(6)]
        held += [low < SCALE * true < high for true, (low, high) in zip(strengths, intervals, strict=True)]
    assert 0.92 < np.mean(held) < 0.98


def test_a_bot_that_never_loses_has_a_finite_rating_and_a_warning(run):
    line = "--bots random,steady --deals 3 --seed 1 --preset classic --jobs 1"
    best, last = json.loads(run(line, "--json", command="league")[1])["bots"]
    assert (best["name"], best["win_share"], best["out_of_reach"], last["lead"]) == ("steady", 1, True, None)
    assert best["lead_interval"][0] < best["lead"] - 100 < best["lead_interval"][1] < math.inf
    assert "No bot below steady ever caught up" in run(line, command="league")[1]


def test_the_command_shows_a_table_and_charts_in_the_order_of_the_json(run, folder):
    line = "--bots random,greedy,random,greedy,greedy --deals 40 --seed 3 --rule rounds=3"
    status, output, _ = run(line, "--json", "--chart", "new/Ratings.SVG", command="league")
    bots, text = json.loads(output)["bots"], run(line, command="league")[1]
    picture = ElementTree.parse(folder / "new/Ratings.SVG")

    assert status == 0
    assert [bot["name"].split()[0] for bot in bots] == ["greedy"] * 3 + ["random"] * 2
    assert text.startswith("5 bots at tables of 4: 200 matches on 40 deals, seed 3, railyard with rounds=3\n")
    assert "{:+.0f} ({:+.0f} to {:+.0f})".format(bots[0]["rating"], *bots[0]["rating_interval"]) in text
    ratings = [bot["rating"] for bot in bots]
    for places, error in [
        ([row.index("●") for row in text.splitlines() if "●" in row], 0.03),
        ([float(dot.get("cx")) for dot in picture.findall("{*}circle")], 0.001),
    ]:
        assert (places - np.min(places)) / np.ptp(places) == pytest.approx(
            (ratings - np.min(ratings)) / np.ptp(ratings), abs=error
        )


def test_a_name_stays_text_in_the_picture_and_one_deal_can_be_drawn():
    odd = type("<a>&\x01", (), {"choose": lambda self, view: view.legal[0]})
    picture = ElementTree.fromstring(
        as_svg(play_league([odd, "greedy"], 1, rules=SHORT, seed=1), "railyard", Words("pt"))
    )
    assert "<a>& " in [text.text for text in picture.findall("{*}text")]


def test_long_names_keep_the_part_in_which_they_differ():
    names = [f"{'a' * 40}{middle}{'z' * 40}" for middle in "12"] + ["b" * 80]
    bots = [type(name, (), {"choose": lambda self, view: view.legal[0]}) for name in names]
    assert sorted(short_names(play_league(bots, 1, rules=SHORT, seed=1))) == [
        *(f"...{'a' * 15}{middle}{'z' * 15}..." for middle in "12"),
        f"{'b' * 16}...{'b' * 16}",
    ]


def test_a_bot_that_fails_late_does_not_cost_the_deals_before(run, write, folder):
    write(
        "tiring.py",
        """
        class Bot:
            matches = 0

            def __init__(self):
                Bot.matches += 1

            def choose(self, view):
                return view.legal[0] if Bot.matches < 100 else 1 / 0
        """,
    )
    line = "--bots tiring:Bot,greedy --deals 200 --seed 1 --rule rounds=1 --jobs 1 --chart so-far.svg --json"
    status, output, errors = run(line, command="league")
    assert (status, (folder / "so-far.svg").exists()) == (2, True)
    assert "raised ZeroDivisionError" in errors
    assert 0 < json.loads(output)["deals"] < 50


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("--bots greedy", "2 to 64 bots, not 1"),
        ("--bots " + "greedy," * 65, "2 to 64 bots, not 65"),
        ("--bots easy,easy --deals 0", "number of deals is from 1 to 2500000"),
        ("--bots easy,easy --players 3", "a table of 3 needs at least as many bots, not 2"),
        ("--bots easy,easy --players 11", "not 11"),
        ("--bots easy,easy --chart ratings.png", "must end in .svg"),
        ("--bots easy,easy --chart notes.txt/ratings.svg", "cannot write the chart"),
    ],
)
def test_bad_input_is_named_before_anything_is_played(run, write, line, complaint):
    write("notes.txt", "mine")
    status, output, errors = run(line, command="league")
    assert (status, output) == (2, "")
    assert complaint in errors
