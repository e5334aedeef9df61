"""The house rules of format 2, one position each, and how records tell the two formats apart."""

import json
import random

import numpy as np
import pytest

from mexican_train import MEXICAN, InputError, Match, Rules, Tile, dumps, loads
from mexican_train.game.rules import OPTIONS
from tests.game.positions import Table, stacked


def test_the_double_six_deals():
    assert [Rules(set=6).hand_size(players) for players in range(2, 11)] == [5, 5, 5, 4, 4, 3, 3, 2, 2]


@pytest.mark.parametrize(
    ("typed", "engines"),
    [
        ("9-5", (9, 8, 7, 6, 5)),
        ("0-2,2-0", (0, 1, 2, 2, 1, 0)),
        ("12,9,6", (12, 9, 6)),
        (" 12; 9 – 8 ", (12, 9, 8)),
        ("[12, 9]", (12, 9)),
        ("12-12 9-9", (12, 9)),
        ("7", (7,)),
        ("12-0", None),
        (np.array([3, 1]), (3, 1)),
    ],
)
def test_engines_as_people_type_them(typed, engines):
    rules = Rules().changed({"engines": typed})
    assert (rules.engines, rules.round_count) == (engines, len(engines or range(13)))


@pytest.mark.parametrize("typed", ["double-9", "Double 9", "duplo-9", "doble nueve", "9-9", " 9", np.int8(9)])
def test_a_set_as_people_type_it(typed):
    assert json.dumps(Rules().changed({"set": typed}).to_json()) == json.dumps(Rules(set=9).to_json())


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"engines": []}, "1 to 32 numbers from 0 to 12"),
        ({"engines": "0-12,12-0,0-12"}, "1 to 32 numbers"),
        ({"engines": "13"}, "from 0 to 12"),
        ({"engines": "down"}, "engines cannot be 'down'"),
        ({"engines": [True]}, "engines cannot be"),
        ({"engines": 5}, "engines cannot be 5"),
        ({"engines": "9,6", "rounds": 3}, "from 1 to 2"),
        ({"engines": "12-0", "engine": "highest"}, "cannot go with engines"),
        ({"finish": "never"}, "it takes at-once, lap"),
    ],
)
def test_a_bad_rule_says_what_is_allowed(changes, complaint):
    with pytest.raises(InputError, match=complaint):
        Rules().changed(changes)


def test_numpy_integers_serve_wherever_an_integer_does():
    def recorded(number):
        match = Match.new(number(3), Rules(set=number(9), hand=number(4), rounds=number(2))).deal(
            random.Random(1)
        )
        return dumps(match), repr(match.view(number(1))), repr(Tile(number(2), number(7)))

    assert recorded(np.int64) == recorded(int)


def test_the_highest_double_is_searched_for_in_whole_laps():
    rules = Rules(engine="highest", hand=1)
    played = Match.new(3, rules).deal(stacked("1-0 2-0 3-0  4-0 5-0 6-0  2-2 7-0 8-8  12-12")).round
    assert (played.board.engine, played.turn, played.board.searched) == (Tile(8, 8), 2, (2, 2, 2))


def test_a_last_lap_gives_first_turns_alone_and_several_may_go_out():
    table = Table("12-1 9-9", "12-2", "12-3 3-3", "12-4 8-8", finish="lap", doubles="cover")
    table.lay("12-1").end().lay("12-2").lay("12-3 3-3")
    assert table.legal == {"12-4 to 3"}
    table.lay("12-4").end()
    assert (table.round.scores, table.round.board.gone_out) == ((18, 0, 0, 16), (1, 2))


def test_a_starter_who_held_only_the_engine_is_skipped_in_the_lap():
    match = Match.new(2, Rules(hand=1, finish="lap")).deal(stacked("12-12 12-1"))
    assert (match.turn, match.apply(*match.legal).round.scores) == (1, (0, 0))


def test_a_round_that_ends_at_once_names_those_who_never_played():
    assert Table("12-1", "2-0", "3-0").lay("12-1").match.view().missed_first_turn == (1, 2)


def test_the_first_turn_keeps_to_ones_own_train_and_doubles_wait_for_the_last():
    table = Table("12-5 5-5 12-1 4-1", "12-4 4-4 9-0", own_only="first-turn", doubles="cover")
    assert table.legal == {"12-5 to 0", "12-1 to 0"}
    table.lay("12-5 5-5")
    assert table.legal == {"end"}
    table.end().lay("12-4 4-4").end()
    assert table.round.board.to_cover == (0, Tile(5, 5))


def test_an_unstarted_train_closes_the_others_but_not_a_double_to_cover():
    table = Table("12-5 5-5 9-9", "5-1 8-8", own_only="until-started", doubles="cover").lay("12-5 5-5").end()
    assert table.legal == {"5-1 to 0"}


def test_a_double_covered_later_frees_its_player_and_binds_the_next():
    table = Table("12-5 5-5 12-1 9-9", "12-4 5-2", doubles="cover-later").lay("12-5 5-5").lay("12-1", MEXICAN)
    assert table.legal == {"5-2 to 0"}


def test_a_plain_double_binds_nobody():
    table = Table("12-5 5-5 9-9", "12-4 5-2", doubles="plain").lay("12-5 5-5").end()
    assert (table.ends(0), table.legal) == ([(5, None)], {"12-4 to 1"})


def test_drawing_goes_on_until_a_tile_fits():
    table = Table("1-0", "2-0", yard="3-0 12-4 5-0", draw="until").draw()
    assert table.legal == {"draw"}
    assert table.draw().legal == {"12-4 to 0", "12-4 to mexican"}


def test_a_last_double_must_draw_unless_the_yard_is_empty():
    table = Table("12-5 5-5", "2-0", yard="5-1 3-0", out_on_double="no").lay("12-5 5-5")
    assert table.legal == {"draw"}
    assert table.draw().lay("5-1").round.went_out == 0
    assert Table("12-5 5-5", "2-0", out_on_double="no").lay("12-5 5-5").round.went_out == 0


def record_with(**rules):
    return json.loads(dumps(Match.new(2, Rules().changed(rules))))


def test_every_record_is_version_2_with_its_rules_in_full():
    record = record_with(engines="12-0")
    assert (record["version"], {*record["rules"]}) == (2, {*OPTIONS} - {"engines"})


def test_engines_are_written_whole():
    assert record_with(engines="9-5", rounds=2)["rules"]["engines"] == [9, 8, 7, 6, 5]


@pytest.mark.parametrize(
    "rules", [{"set": 6, "rounds": 7, "hand": 5}, {"doubles": "plain"}, {"finish": "at-once"}]
)
def test_version_1_holds_nothing_of_format_2(rules):
    record = record_with() | {"rules": rules}
    assert loads(json.dumps(record)).rules == Rules(**rules).for_players(2)
    with pytest.raises(InputError, match="needs version 2"):
        loads(json.dumps(record | {"version": 1}))
