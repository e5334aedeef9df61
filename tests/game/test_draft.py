"""Openings laid out in private."""

import itertools
import random

import pytest

from mexican_train import MEXICAN, End, IllegalAction, Play, Tile
from mexican_train.game.draft import opening_view, preview
from tests.game.positions import Table, mixed_match, random_play


def chain(seat, tiles, train=None, on="12-12"):
    tiles = [Tile.parse(tile) for tile in f"{on} {tiles}".split()]
    return [Play(seat, tile, seat if train is None else train, on) for on, tile in itertools.pairwise(tiles)]


def test_an_empty_draft_offers_first_tiles_and_no_batch():
    table = Table("12-5 5-3 9-9", "8-8")
    draft = preview(table.match.view(0), [])
    assert (draft.follows, draft.batch) == (table.match.legal, ())


def test_a_draft_made_while_waiting_is_laid_as_one_batch():
    table, plays = Table("1-0", "12-5 5-3 3-2 9-9"), chain(1, "12-5 5-3")
    draft = preview(table.match.view(1), plays)
    assert draft.follows == tuple(chain(1, "3-2", on="5-3"))
    assert draft.batch == (*plays, End(1))
    assert table.end().match.apply(*draft.batch).round.hands[1] == draft.view.hand


def test_a_draft_cannot_stop_on_a_double_that_it_can_follow():
    draft = preview(Table("12-5 5-5 5-3 9-9", "8-8").match.view(0), chain(0, "12-5 5-5"))
    assert (draft.follows, draft.batch) == (tuple(chain(0, "5-3", on="5-5")), ())


@pytest.mark.parametrize("hand", ["12-5 5-5 12-1", "12-5 5-5"])
def test_a_draft_that_ends_the_opening_by_itself_needs_no_end(hand):
    plays = chain(0, "12-5 5-5")
    draft = preview(Table(hand, "8-8").match.view(0), plays)
    assert (draft.follows, draft.batch) == ((), tuple(plays))


def test_a_draft_keeps_its_plays_up_to_the_first_that_fails():
    view = Table("12-5 5-5 12-1 3-2", "8-8").match.view(0)
    draft = preview(view, chain(0, "12-5 3-2 5-5"))
    assert (draft.plays, draft.refused.code) == (tuple(chain(0, "12-5")), "does_not_fit")
    assert preview(view, chain(0, "12-5 5-5") + chain(0, "12-1", MEXICAN)).refused.code == "no_opening"


def test_an_opening_already_begun_can_be_drafted_on():
    view = Table("12-5 5-3 9-9", "8-8").lay("12-5").match.view(0)
    assert preview(view, []).batch == (End(0),)
    assert preview(view, chain(0, "5-3", on="12-5")).batch == (*chain(0, "5-3", on="12-5"), End(0))


def test_a_double_to_cover_does_not_hinder_a_draft():
    table = Table("12-5 5-5 9-9", "12-4 5-1", doubles="cover").lay("12-5 5-5")
    assert preview(table.match.view(1), []).follows == tuple(chain(1, "12-4"))


@pytest.mark.parametrize(("seat", "opening"), [(None, "everyone"), (1, "starter"), (0, "single")])
def test_without_a_long_opening_there_is_no_draft(seat, opening):
    with pytest.raises(IllegalAction, match="no opening"):
        preview(Table("12-5 9-9", "12-4 8-8", opening=opening).match.view(seat), [])


def test_a_batch_drafted_on_turn_is_legal_under_any_rules():
    laid = 0
    for seed in range(60):
        chance = random.Random(seed)
        for match in random_play(mixed_match(seed), seed):
            if match.turn is None or not (match.round.board.unopened or match.round.board.turn.first):
                break
            view = match.view(match.turn)
            if not (view.board.turn.first and opening_view(view)):
                continue
            draft = preview(view, [])
            while draft.follows and (not draft.batch or chance.random() < 0.8):
                draft = preview(view, [*draft.plays, chance.choice(draft.follows)])
            after = match.apply(*draft.batch)
            assert after.round.hands[match.turn] == draft.view.hand
            assert after.round.over or not draft.batch or opening_view(after.view(match.turn)) is None
            laid += bool(draft.batch)
    assert laid > 50
