"""What a run plays, and what it reports."""

from collections import Counter
from functools import partial
from statistics import mean

import pytest

from mexican_train import Rules, load
from mexican_train.arena import batch, simulate
from mexican_train.arena.estimates import no_counts
from mexican_train.arena.plan import Plan
from mexican_train.arena.run import batches_in_order
from mexican_train.arena.runners import BatchRunner
from mexican_train.bots import fast
from mexican_train.bots.chance import Chance, derive_seed

SHORT = Rules(rounds=2)


def records_in(folder):
    return [load(path) for path in sorted(folder.iterdir())]


def test_each_deal_is_played_with_the_bots_in_every_seat(tmp_path):
    report = simulate(["greedy", "random", "random"], 7, rules=SHORT, seed=1, records=tmp_path)
    matches = records_in(tmp_path)

    assert (report.matches, report.deals, len(matches)) == (7, 3, 7)
    assert [match.players for match in matches[:4]] == [
        ("greedy", "random 1", "random 2"),
        ("random 2", "greedy", "random 1"),
        ("random 1", "random 2", "greedy"),
        ("greedy", "random 1", "random 2"),
    ]
    assert matches[1].bots == ("random", "greedy", "random")
    deals = [tuple(played.shuffle for played in match.rounds) for match in matches]
    assert list(Counter(deals).values()) == [3, 3, 1]
    assert deals[0] == deals[1] == deals[2]
    assert deals[0][0] != deals[0][1]


@pytest.mark.parametrize("ties", ["shared", "zero-rounds"])
def test_every_figure_is_what_the_records_hold(tmp_path, ties):
    rules = Rules(set=9, hand=1, rounds=2, engine="set-aside", ties=ties)
    report = simulate(["random", "greedy", "random"], 600, rules=rules, seed=2, records=tmp_path)
    matches = records_in(tmp_path)
    rounds = [played for match in matches for played in match.rounds]
    tied = [match for match in matches if match.totals.count(min(match.totals)) > 1]
    assert len(tied) > 3
    assert any(len(match.winners) == 1 for match in tied) == (ties == "zero-rounds")

    everyones = sum(sum(match.totals) for match in matches)
    for bot, label in zip(report.bots, ["random 1", "greedy", "random 2"], strict=True):
        seated = [(match, match.players.index(label)) for match in matches]
        points = sum(match.totals[seat] for match, seat in seated)
        wins = mean((seat in match.winners) / len(match.winners) for match, seat in seated)
        assert bot.win_share.value == pytest.approx(wins)
        assert bot.points_per_round.value == pytest.approx(points / len(rounds))
        assert bot.points_ratio.value == pytest.approx(points / ((everyones - points) / 2))

    game = report.game
    starters = sum(played.scores[played.board.starter] for played in rounds)
    seats_in_turn = [[action.seat for action in played.actions] for played in rounds]
    turns = [1 + sum(map(int.__ne__, seats, seats[1:])) for seats in seats_in_turn]
    assert game.turns_per_round.value == pytest.approx(mean(turns))
    assert game.actions_per_round.value == pytest.approx(mean(map(len, seats_in_turn)))
    assert game.blocked_share.value == pytest.approx(mean(played.blocked for played in rounds))
    assert game.points_per_round.value == pytest.approx(everyones / 3 / len(rounds))
    assert game.starter_points_per_round.value == pytest.approx(starters / len(rounds))
    assert game.starter_points_ratio.value == pytest.approx(starters / ((everyones - starters) / 2))


@pytest.mark.parametrize(
    ("rules", "bots"),
    [
        (SHORT, ["greedy", "random", "greedy", "random"]),
        (Rules.preset("classic", rounds=2), ["random", "greedy"]),
        (Rules.preset("club", rounds=2, set=15), ["random"] * 9 + ["greedy"]),
        (Rules(hand=1, doubles="spur", double_blank=50, rounds=5), ["greedy", "random", "random"]),
    ],
)
def test_the_kernel_and_the_game_give_the_same_report(tmp_path, monkeypatch, rules, bots):
    with monkeypatch.context() as patch:
        patch.delattr(batch, "play_match")
        in_kernel = simulate(bots, 11, rules=rules, seed=3)
    monkeypatch.delattr(fast, "play_matches")
    assert simulate(bots, 11, rules=rules, seed=3, records=tmp_path) == in_kernel


def test_threads_do_not_change_the_result():
    run = partial(simulate, ["greedy", "random", "random"], 1000, rules=SHORT)
    assert run(seed=4, jobs=1) == run(seed=4, jobs=3)
    assert run(seed=4).bots != run(seed=5).bots


def test_processes_change_neither_the_result_nor_the_records(tmp_path):
    run = partial(simulate, ["steady", "random", "greedy"], 8, rules=SHORT, seed=4)
    assert run(jobs=1, records=tmp_path / "one") == run(jobs=2, records=tmp_path / "two")
    assert records_in(tmp_path / "one") == records_in(tmp_path / "two")


def test_a_run_without_a_seed_reports_one_that_repeats_it():
    first, second = (simulate(["random", "random"], 10, rules=SHORT) for _ in range(2))
    assert first.seed != second.seed
    assert simulate(["random", "random"], 10, rules=SHORT, seed=first.seed) == first


def test_copies_of_a_bot_without_chance_come_out_exactly_level():
    for bot in simulate(["greedy"] * 4, 200, rules=SHORT, seed=6).bots:
        assert bot.win_share.value == 0.25
        assert bot.points_ratio == (1, (1, 1))


def test_a_ratio_to_no_points_is_left_out():
    reports = [simulate(["greedy"] * 2, 1, rules=Rules(hand=1, rounds=1), seed=seed) for seed in range(60)]
    went_out = next(report for report in reports if report.bots[0].points_per_round.value == 0)
    assert went_out.bots[1].points_ratio is None
    assert went_out.to_json()["bots"][1]["points_ratio_interval"] is None


def test_records_already_in_the_folder_are_kept(tmp_path):
    run = partial(simulate, matches=2, rules=SHORT, seed=7, records=tmp_path)
    run(["greedy", "greedy"])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    run(["greedy", "greedy"])
    assert set(tmp_path.iterdir()) == set(before)
    run(["random", "greedy"])
    assert len(list(tmp_path.iterdir())) == 4
    assert {path: path.read_bytes() for path in before} == before


def test_a_match_has_the_same_fixture_in_any_batch():
    plan = Plan.checked(["random"] * 3, 20, SHORT, 8, keeps_records=False)

    def listed(numbers):
        return [*map(plan.fixtures(numbers).at, range(len(numbers)))]

    whole = listed(range(20))
    assert [*listed(range(4)), *listed(range(4, 5)), *listed(range(5, 20))] == whole
    chance = Chance(derive_seed(plan.seed, 1))
    assert [whole[plan.players].deal_seed, *whole[plan.players].bot_seeds] == [
        chance.next() for _ in range(1 + plan.players)
    ]
    assert len({seed for fixture in whole for seed in fixture.bot_seeds}) == 60


def test_a_long_run_has_only_a_few_batches_at_once():
    started = []

    def start(numbers):
        started.append(numbers)
        return lambda: batch.Batch(no_counts(len(numbers), 2), None, [], None, seconds=1e-6 * len(numbers))

    for taken, _ in enumerate(batches_in_order(BatchRunner(start, lambda: 2), range(3_000_001))):
        assert len(started) - taken <= 8
    assert [numbers.start for numbers in started] == [0, *(numbers.stop for numbers in started[:-1])]
    assert started[-1].stop == 3_000_001
    assert max(map(len, started)) == 20_000
