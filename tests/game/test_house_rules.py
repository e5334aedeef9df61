"""Each house rule, the presets, and rules that cannot be."""

import random

import pytest

from mexican_train import MEXICAN, InputError, Match, Rules, Tile
from mexican_train.game.scoring import leaders
from tests.game.positions import Table, random_play, stacked


@pytest.mark.parametrize(
    ("highest", "tiles", "hands"),
    [(9, 55, [9, 9, 9, 7, 7, 6, 6, 5, 5]), (15, 136, [18, 18, 18, 16, 16, 14, 14, 12, 12])],
)
def test_set(highest, tiles, hands):
    match = Match.new(4, Rules(set=highest)).deal(random.Random(1))
    assert len(match.round.shuffle) == tiles
    assert (match.view().engine, match.rules.rounds) == (Tile(highest, highest), highest + 1)
    assert [Match.new(players, Rules(set=highest)).rules.hand for players in range(2, 11)] == hands


def test_hand_may_take_the_whole_set_less_an_engine_set_aside():
    assert Match.new(7, Rules(hand=13)).deal(random.Random(1)).round.yard == ()
    assert Match.new(10, Rules(hand=9, engine="set-aside")).deal(random.Random(1)).round.yard == ()
    with pytest.raises(InputError, match="need 91 tiles, but a double-12 set has only 90"):
        Match.new(7, Rules(hand=13, engine="set-aside"))


def test_rounds_stop_a_match_early():
    *_, match = random_play(Match.new(4, Rules(rounds=2)), seed=1)
    assert [str(played.board.engine) for played in match.rounds] == ["12-12", "11-11"]
    assert match.winners


def test_engine_set_aside_is_not_dealt_and_the_starter_rotates():
    new = Match.new(3, Rules(engine="set-aside", hand=1, rounds=5))
    assert new.deal(stacked("1-0 12-12 2-0 3-0")).round.hands == ((Tile(1, 0),), (Tile(2, 0),), (Tile(3, 0),))
    *_, match = random_play(new, seed=1)
    assert [played.actions[0].seat for played in match.rounds] == [0, 1, 2, 0, 1]


def test_opening_starter_is_long_for_the_starter_alone():
    table = Table("12-5 5-3 9-9", "12-4 4-2 8-8", opening="starter").lay("12-5 5-3").end()
    assert table.lay("12-4").turn == 0


def test_opening_single_is_one_tile_and_rule_10_still_holds():
    table = Table("12-5 5-3 9-9", "12-4 4-2 8-8", opening="single")
    assert (table.lay("12-5", MEXICAN).turn, table.marked) == (1, set())
    assert table.lay("12-4").turn == 0


def test_draw_only_when_nothing_fits_anywhere():
    table = Table("12-5 12-1 9-9", "12-4 8-8", yard="5-0", draw="one").lay("12-5").end().lay("12-4").end()
    assert table.legal == {"12-1 to mexican"}


@pytest.mark.parametrize(
    ("drawn", "legal", "marked"),
    [("5-0", "5-0 to 0", set()), ("12-0", "12-0 to mexican", {0}), ("1-0", "end", {0})],
)
def test_draw_one_lays_it_if_it_fits_and_then_judges_the_marker(drawn, legal, marked):
    table = Table("12-5 9-9", "12-4 8-8", yard=f"{drawn} 2-2", draw="one").lay("12-5").end().lay("12-4").end()
    assert table.legal == {"draw"}
    assert (table.draw().legal, table.marked) == ({legal}, set())
    table.match = table.match.apply(*table.match.legal)
    assert (table.turn, table.marked) == (1, marked)


def test_draw_again_in_each_extra_turn():
    table = Table("12-5 9-9", "12-4 8-8", yard="5-5 5-1", draw="one").lay("12-5").end().lay("12-4").end()
    assert table.draw().lay("5-5").legal == {"draw"}
    assert table.draw().lay("5-1").turn == 1


def test_draw_may_begin_the_opening():
    table = Table("5-3 9-9", "8-8", yard="12-5", draw="one").draw()
    assert table.legal == {"12-5 to 0", "12-5 to mexican"}
    assert table.lay("12-5").legal == {"5-3 to 0", "end"}


def test_draw_after_an_openings_double_does_not_bring_the_opening_back():
    table = Table("12-5 5-5 3-1", "8-8", yard="5-3", draw="one").lay("12-5 5-5").draw()
    assert table.lay("5-3").turn == 1


def test_draw_keeps_a_round_alive_until_the_last_tile_is_drawn():
    table = Table("1-0", "2-0", yard="3-0 4-0 5-0", draw="one").draw().end().draw().end()
    assert (table.marked, table.legal) == ({0, 1}, {"draw"})
    assert (table.draw().round.blocked, table.round.scores) == (True, (9, 6))


def test_choice_free_lets_any_open_train_be_chosen_and_marks_only_a_pass():
    table = Table("12-5 5-3 12-1 9-9", "8-8", choice="free").lay("12-5").end().end()
    assert table.legal == {"5-3 to 0", "12-1 to 1", "12-1 to mexican"}
    assert table.lay("12-1", 1).marked == {1}


def test_choice_free_keeps_the_marker_until_you_play_on_your_own_train():
    table = Table("7-3 6-2 9-9", "12-7 12-6 12-1 8-8", choice="free").end().lay("12-7", MEXICAN)
    assert table.lay("7-3", MEXICAN).marked == {0}
    assert table.lay("12-6", 0).lay("6-2").marked == set()


def test_choice_free_spends_the_opening_on_a_first_tile_elsewhere():
    table = Table("12-5 5-3 12-1 1-0", "8-8", choice="free")
    assert table.lay("12-5", MEXICAN).turn == 1
    assert table.end().lay("12-1").turn == 1


def test_doubles_spur_gives_the_first_tile_to_anyone_and_the_second_to_its_player():
    table = Table("12-5 5-5 9-9", "5-4 5-3 8-8", doubles="spur").lay("12-5 5-5", MEXICAN).end()
    assert table.ends(MEXICAN) == [(5, None), (5, 0)]
    assert table.lay("5-4", MEXICAN).ends(MEXICAN) == [(5, 0), (4, None)]
    assert table.round.blocked


def test_doubles_spur_the_players_own_first_tile_takes_the_unreserved_end():
    table = Table("12-5 5-5 5-1 5-2 9-9", "5-4", doubles="spur").lay("12-5 5-5 5-1", MEXICAN).end()
    assert (table.ends(MEXICAN), table.legal) == ([(5, 0), (1, None)], {"end"})
    assert table.end().legal == {"5-2 to mexican"}


def covering(*others, **rules):
    """Seat 0 has laid 5-5 on its own train and passed."""
    return Table("12-5 5-5 9-9", *others, doubles="cover", **rules).lay("12-5 5-5").end()


def test_doubles_cover_is_the_only_play_for_anyone():
    table = covering("12-4 8-8", "12-3 5-1 7-7")
    assert (table.ends(0), table.legal) == ([(5, None)], {"end"})
    assert table.end().legal == {"5-1 to 0"}
    assert (table.lay("5-1", 0).marked, table.ends(0)) == ({0, 1}, [(1, None)])


def test_doubles_cover_comes_before_its_players_other_tiles():
    table = Table("12-5 5-5 12-1", "8-8", doubles="cover").lay("12-5 5-5", MEXICAN)
    assert table.legal == {"end"}


def test_doubles_cover_keeps_a_first_turn_waiting():
    table = covering("5-1 12-4 4-3 8-8").lay("5-1", 0)
    assert table.turn == 0
    assert table.end().lay("12-4").legal == {"4-3 to 1", "end"}


def test_doubles_cover_on_your_own_train_takes_the_marker_off():
    table = Table("12-5 5-5 9-9", "8-8", yard="1-0 2-0 5-3", doubles="cover", draw="one").lay("12-5 5-5")
    assert table.draw().end().draw().end().draw().lay("5-3").marked == {1}


def test_doubles_cover_only_covering_tiles_count_for_a_blocked_round():
    assert covering("12-4 8-8").end().round.blocked


FIVES = "12-5 5-0 0-1 1-5 5-2 2-3 3-5 5-4 4-6 6-5 5-7 7-8 8-5 5-9 9-10 10-5"


def test_doubles_cover_lapses_when_every_covering_tile_is_on_the_table():
    table = Table(f"{FIVES} 5-5 9-9", "12-11 11-5 12-2 8-8", doubles="cover", choice="free")
    table.lay(FIVES).end().lay("12-11 11-5").end().lay("5-5").end()
    assert table.legal == {"12-2 to mexican"}


def test_doubles_cover_holds_while_one_is_left_even_in_the_yard():
    table = Table(f"{FIVES} 5-5 9-9", "12-2 8-8", yard="11-5", doubles="cover").lay(f"{FIVES} 5-5").end()
    assert table.legal == {"end"}


@pytest.mark.parametrize("value", [0, 25, 50])
def test_double_blank(value):
    assert Table("12-5", "0-0 1-0", double_blank=value).lay("12-5").round.scores == (0, value + 1)


@pytest.mark.parametrize(
    ("one", "other", "winners"),
    [
        ((0, 0, 9), (0, 4, 5), (0,)),
        ((0, 4, 5), (0, 2, 7), (1,)),
        ((0, 2, 7), (7, 0, 2), (0, 1)),
        ((0, 0, 0), (0, 0, 0), (0, 1)),
        ((0, 0, 9), (2, 3, 3), (1,)),
    ],
)
def test_ties_zero_rounds(one, other, winners):
    assert leaders(list(zip(one, other, strict=True)), 2, Rules(ties="zero-rounds")) == winners


def test_the_presets():
    assert Rules.preset("railyard").for_players(4).to_json() == {
        "set": 12,
        "hand": 15,
        "rounds": 13,
        "engine": "search",
        "opening": "everyone",
        "draw": "none",
        "choice": "own-first",
        "doubles": "fork",
        "double_blank": 0,
        "ties": "shared",
        "finish": "at-once",
        "own_only": "never",
        "out_on_double": "yes",
    }
    boxed = {"draw": "one", "choice": "free", "doubles": "cover"}
    assert Rules.preset("classic") == Rules(engine="set-aside", ties="zero-rounds", **boxed)
    assert Rules.preset("club") == Rules(opening="single", **boxed)


def test_rules_are_read_as_people_type_them():
    typed = Rules.preset(" Club ").changed(
        {"Double-Blank": " 50", "ENGINE": "Set Aside", "choice": "own_first"}
    )
    assert typed == Rules.preset("club", double_blank=50, engine="set-aside", choice="own-first")


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"colour": "red"}, "no rule 'colour'"),
        ({"set": 7}, "set cannot be 7: it takes 12, 9, 15, 6"),
        ({"set": 12.0}, "set cannot be 12.0"),
        ({"double_blank": False}, "double_blank cannot be False"),
        ({"hand": 0}, "hand cannot be 0"),
        ({"hand": "-1"}, "hand cannot be '-1'"),
        ({"rounds": 14}, "from 1 to 13"),
        ({"set": 9, "rounds": 11}, "from 1 to 10"),
        ({"doubles": ["fork"]}, "doubles cannot be"),
    ],
)
def test_a_rule_that_cannot_be_is_named(changes, complaint):
    with pytest.raises(InputError, match=complaint):
        Rules().changed(changes)


def test_an_impossible_table_is_named():
    for players in (0, 1, 11, ["Ana"]):
        with pytest.raises(InputError, match="2 to 10 players"):
            Match.new(players)
    with pytest.raises(InputError, match="no preset 'boxed'"):
        Rules.preset("boxed")
