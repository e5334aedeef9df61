"""The seventeen rules of the default game."""

import random

import pytest

from mexican_train import MEXICAN, Draw, End, Match, Rules, Tile
from mexican_train.game.scoring import leaders, ranks
from tests.game.positions import Table, random_play, stacked


def hands_of(match):
    return [" ".join(map(str, hand)) for hand in match.round.hands]


def test_rule_1_the_91_tiles_are_shuffled():
    one, other = (Match.new(4).deal(random.Random(seed)).round.shuffle for seed in (1, 2))
    assert len(one) == 91
    assert set(one) == set(other) == {Tile(high, low) for high in range(13) for low in range(13)}
    assert one != other


@pytest.mark.parametrize(
    ("players", "size"), [(2, 15), (3, 15), (4, 15), (5, 12), (6, 12), (7, 10), (8, 10), (9, 8), (10, 8)]
)
def test_rule_2_the_deal(players, size):
    shuffle = stacked("12-12")
    match = Match.new(players).deal(shuffle)
    assert match.view().hand_sizes == (size - 1, *[size] * (players - 1))
    assert set(match.view(1).hand) == set(shuffle[size : 2 * size])
    assert match.round.yard == tuple(shuffle[players * size :])
    assert match.view().hand == ()


def test_rule_3_the_engine_counts_down_from_12_to_0():
    *_, match = random_play(Match.new(4, Rules(hand=2)), seed=1)
    assert [played.board.engine for played in match.rounds] == [Tile(n, n) for n in range(12, -1, -1)]


def test_rule_4_everyone_draws_until_someone_has_the_engine():
    match = Match.new(3, Rules(hand=1)).deal(stacked("1-0 2-0 3-0  1-1 2-1 3-1  2-2 12-12 3-2  4-4"))
    assert hands_of(match) == ["2-2 1-1 1-0", "2-1 2-0", "3-2 3-1 3-0"]
    assert match.round.yard[0] == Tile(4, 4)
    assert (match.turn, match.round.board.searched) == (1, (2, 2, 2))


def test_rule_4_the_last_lap_goes_as_far_as_the_yard_lasts():
    match = Match.new(4).deal(Rules().tiles)  # 12-12 is the last of 31 tiles in the yard.
    assert (match.round.board.searched, match.round.yard, match.turn) == ((8, 8, 8, 7), (), 2)


def test_rule_4_each_round_the_search_begins_one_seat_further_on():
    match = Match.new(3, Rules(hand=1)).deal(stacked("12-12")).deal(stacked("1-0 2-0 3-0  11-11 5-5 6-6"))
    assert hands_of(match) == ["6-6 1-0", "2-0", "5-5 3-0"]
    assert match.turn == 1


def test_rule_5_the_holder_lays_the_engine_and_play_goes_clockwise():
    match = Match.new(3, Rules(hand=2)).deal(stacked("12-1 1-0  2-1 2-0  12-12 3-0"))
    assert hands_of(match)[2] == "3-0"
    assert match.round.board.laid() == [Tile(12, 12)]
    assert (match.round.board.starter, match.turn, match.apply(End(2)).turn) == (2, 2, 0)


def test_rule_6_a_tile_goes_on_an_end_that_shows_one_of_its_numbers():
    table = Table("12-5 5-9 7-3", "1-0")
    assert [table.ends(owner) for owner in (0, 1, MEXICAN)] == [[(12, None)]] * 3
    assert table.refusal(table.play("7-3", on="12-12")).code == "does_not_fit"
    assert table.lay("12-5").ends(0) == [(5, None)]
    assert table.lay("5-9").ends(0) == [(9, None)]


def test_rule_7_the_mexican_train_and_marked_trains_are_open_even_if_empty():
    table = Table("12-1 12-2 6-3", "4-0", "12-6 7-0").lay("12-1").end().end().lay("12-6").end()
    assert (table.marked, table.legal) == ({1}, {"12-2 to 1", "12-2 to mexican"})
    assert table.refusal(table.play("6-3", 2)).code == "train_closed"


def test_rule_8_your_own_train_comes_first():
    table = Table("12-5 5-3 12-1", "4-0").lay("12-5").end().end()
    assert table.legal == {"5-3 to 0"}
    assert table.lay("5-3").turn == 1


def test_rule_8_playing_on_your_own_train_takes_the_marker_off():
    table = Table("7-3 9-9", "12-1 12-7 4-4").end().lay("12-1").end().end().lay("12-7", 0)
    assert table.marked == {0, 1}
    assert table.lay("7-3").marked == {1}


def test_rule_9_who_cannot_is_marked_and_lays_one_tile_elsewhere():
    table = Table("12-5 12-1 1-2", "12-4 0-0").lay("12-5").end().lay("12-4").end()
    assert (table.legal, table.marked) == ({"12-1 to mexican"}, set())
    assert (table.lay("12-1", MEXICAN).turn, table.marked) == (1, {0})


def test_rule_9_with_nothing_to_lay_you_pass_and_draw_nothing():
    table = Table("1-0", "12-4 0-0", yard="12-1")
    assert table.legal == {"end"}
    assert table.refusal(Draw(0)).code == "no_drawing"
    assert (table.end().marked, table.turn, table.round.hands[0]) == ({0}, 1, (Tile(1, 0),))


def test_rule_10_only_the_starter_may_begin_the_mexican_train_instead():
    table = Table("12-5 12-6 1-0", "12-4 5-4")
    assert table.legal == {"12-5 to 0", "12-6 to 0", "12-5 to mexican", "12-6 to mexican"}
    assert table.lay("12-5", MEXICAN).end().marked == set()
    assert table.legal == {"12-4 to 1"}


def test_rule_10_the_starter_has_that_choice_once():
    assert Table("12-5 12-6 5-1", "3-0").lay("12-5", MEXICAN).end().end().legal == {"12-6 to 0"}


def test_rule_11_an_opening_goes_on_along_one_train_and_stops_at_will():
    table = Table("12-5 5-3 3-1 12-2", "4-0").lay("12-5 5-3")
    assert table.legal == {"3-1 to 0", "end"}
    assert (table.end().turn, table.marked) == (1, set())


def test_rule_11_an_opening_is_closed_by_end_even_when_nothing_more_fits():
    table = Table("12-5 1-0", "4-0").lay("12-5")
    assert (table.turn, table.legal) == (0, {"end"})
    assert table.end().marked == set()


def test_rule_11_an_opening_may_run_on_any_open_train():
    table = Table("12-5 1-0", "5-3 3-2 2-1 9-9").lay("12-5", MEXICAN).end().lay("5-3 3-2", MEXICAN)
    assert (table.legal, table.marked) == ({"2-1 to mexican", "end"}, {1})


def test_rule_11_a_pass_spends_the_opening():
    table = Table("7-3 3-2 9-9", "12-1 12-7 4-4").end().lay("12-1").end().end().lay("12-7", 0)
    assert table.lay("7-3").turn == 1


def test_rule_12_a_double_earns_an_ordinary_turn():
    table = Table("12-5 5-5 9-9", "12-4 4-1 8-8").lay("12-5").end().lay("12-4").end()
    assert (table.lay("5-5").turn, table.legal, table.marked) == (0, {"end"}, set())
    assert table.end().marked == {0}


def test_rule_12_that_turn_may_bring_another_double():
    table = Table("12-6 12-5 5-5 6-6 6-1 9-9", "1-0").lay("12-6", MEXICAN).end().end().lay("12-5").end()
    assert table.lay("5-5").legal == {"6-6 to mexican", "6-1 to mexican"}
    assert (table.lay("6-6", MEXICAN).turn, table.marked) == (0, {0, 1})
    assert table.lay("6-1", MEXICAN).turn == 1


def test_rule_12_in_an_opening_a_double_must_be_followed_on_the_same_train():
    table = Table("12-5 5-5 5-3 3-1 12-2", "4-0").lay("12-5 5-5", MEXICAN)
    assert table.legal == {"5-3 to mexican"}
    assert table.lay("5-3", MEXICAN).legal == {"3-1 to mexican", "end"}


def test_rule_12_that_tile_may_go_on_any_end_of_the_train():
    table = Table("12-5 5-5 5-3 3-3 5-1 9-9", "4-0").lay("12-5 5-5 5-3 3-3")
    assert table.match.legal == (table.play("5-1", on="5-5"),)
    assert table.lay("5-1").legal == {"end"}


def test_rule_12_a_double_that_cannot_be_followed_ends_the_opening():
    table = Table("12-5 5-5 12-2 2-1", "4-0").lay("12-5 5-5")
    assert table.legal == {"12-2 to mexican"}
    assert (table.lay("12-2", MEXICAN).turn, table.marked) == (1, {0})

    table = Table("12-5 5-5 12-2 2-1", "4-0").lay("12-5 5-5", MEXICAN)
    assert table.legal == {"12-2 to 0"}
    assert (table.lay("12-2").turn, table.marked) == (1, set())


def test_rule_13_a_double_forks_for_its_player_alone():
    table = Table("12-5 5-5 5-3 5-1 9-9", "5-4 3-2 8-8").lay("12-5 5-5", MEXICAN)
    assert table.ends(MEXICAN) == [(5, 0), (5, 0)]
    assert table.lay("5-3", MEXICAN).ends(MEXICAN) == [(5, 0), (3, None)]
    assert table.end().legal == {"3-2 to mexican"}
    table.lay("3-2", MEXICAN).end()
    assert table.lay("5-1", MEXICAN).ends(MEXICAN) == [(2, None), (1, None)]


def test_rule_13_another_players_double_can_lock_your_own_train():
    table = Table("5-3 9-9", "12-1 12-5 8-8", "12-2 12-11 5-5 5-0").end().lay("12-1").end().lay("12-2").end()
    table.end().lay("12-5", 0)
    table.lay("5-5", 0).lay("12-11", MEXICAN)
    assert table.refusal(table.play("5-3")).code == "end_reserved"
    assert table.legal == {"end"}


def test_rule_13_a_reserved_end_is_out_of_reach_while_its_train_is_closed():
    table = Table("3-2 9-9", "12-5 5-5 5-3 5-1 8-8", choice="free").end().lay("12-5", 0).end()
    table.lay("5-5 5-3", 0).lay("3-2")
    assert (table.ends(0), table.marked) == ([(5, 1), (2, None)], set())
    assert table.legal == {"end"}


def test_rule_13_the_engine_reserves_nothing():
    assert Table("1-0", "12-4 3-3").end().legal == {"12-4 to 1"}


@pytest.mark.parametrize("hand", ["12-5", "12-5 5-3", "12-5 5-5"])
def test_rule_14_the_round_ends_the_moment_a_hand_is_empty(hand):
    table = Table(hand, "12-4").lay(hand)
    assert (table.turn, table.round.went_out, table.round.blocked, table.legal) == (None, 0, False, set())


def test_rule_14_even_if_the_last_tile_was_the_engine():
    match = Match.new(2, Rules(hand=1)).deal(stacked("3-1 12-12"))
    assert (match.round.went_out, match.sheet) == (1, ((4, 0),))


def test_rule_15_blocked_once_all_are_marked_and_nobody_can_lay():
    table = Table("1-0", "2-0", "3-0", yard="12-1").end().end()
    assert table.turn == 2
    assert (table.end().turn, table.round.blocked, table.round.scores) == (None, True, (1, 2, 3))


def test_rule_15_not_while_someone_holds_a_tile_they_could_lay():
    table = Table("12-1 6-0 9-9", "12-6 8-8").lay("12-1").end().lay("12-6").end().end().end()
    assert (table.marked, table.legal) == ({0, 1}, {"6-0 to 1"})
    assert table.lay("6-0", 1).round.blocked


def test_rule_15_a_tile_for_anothers_reserved_end_does_not_count():
    table = Table("12-5 5-5 9-9", "5-4").lay("12-5 5-5").end().end()
    assert table.round.blocked


def test_rule_15_is_tested_after_every_action_even_inside_an_opening():
    table = Table("12-5 5-5 12-2 9-9", "2-1 8-8").lay("12-5 5-5").lay("12-2", MEXICAN)
    assert table.lay("2-1", MEXICAN).round.blocked


def test_rule_16_each_scores_the_pips_left():
    assert Table("12-5", "12-11 3-0", "0-0").lay("12-5").round.scores == (0, 26, 0)


def test_rule_17_after_thirteen_rounds_the_lowest_total_wins():
    states = list(random_play(Match.new(3, Rules(hand=2)), seed=2))
    match = states[-1]
    assert len(match.sheet) == 13
    assert all(sorted(played.shuffle) == list(Rules().tiles) for played in match.rounds)
    assert match.totals == tuple(map(sum, zip(*match.sheet, strict=True)))
    assert match.winners == (match.totals.index(min(match.totals)),)
    assert (states[-2].winners, states[-2].totals) == (
        (),
        tuple(map(sum, zip(*match.sheet[:-1], strict=True))),
    )


def test_rule_17_a_tie_is_shared_and_totals_are_numbers():
    sheet = [(0, 4, 85, 100), (9, 5, 0, 0)]
    assert leaders(sheet, 4, Rules()) == (0, 1)
    assert ranks(sheet, 4, Rules()) == (1, 1, 3, 4)
