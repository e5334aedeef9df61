"""The large-screen layout, as a pure function, over many simulated games."""

import json
from itertools import combinations, islice

import pytest

from mexican_train import Play, Rules, Tile
from mexican_train.bots.solver import best_train
from mexican_train.game.trains import OpenEnd, Train
from mexican_train.rooms.table.view import round_view, train_view
from tests.support.positions import positions

SCREENS = [(704, 500), (820, 900), (1366, 570), (1560, 980), (900, 4000)]
LAY_OUT = """async ([tables, screens]) => {
    const root = document.querySelector("script").src.replace("main.js", "");
    const { fitHub } = await import(`${root}board/hub-layout.js`);
    const units = { least: 22, usual: 48 };
    return JSON.stringify(tables.map((trains, index) => {
        const [width, height] = screens[index % screens.length];
        return fitHub(trains, { width, height }, units);
    }));
}"""


def lay_out(page, tables):
    return json.loads(page.evaluate(LAY_OUT, [tables, SCREENS]))


def gaps(one, other):
    """How far apart two boxes are, across and down; negative where they overlap."""
    return [
        max(one[at] - other[at] - other[size], other[at] - one[at] - one[size])
        for at, size in (("x", "width"), ("y", "height"))
    ]


def half_of(piece, number):
    """The half of a tile that shows `number`; all of a double."""
    if piece["numbers"][0] == piece["numbers"][1]:
        return piece
    at, size = ("x", "width") if piece["width"] > piece["height"] else ("y", "height")
    return {**piece, at: piece[at] + piece["numbers"].index(number), size: 1}


def check(layout):
    boxes = [layout["hub"], *(box for lane in layout["lanes"] for box in (lane["plate"], *lane["pieces"]))]
    boxes += [lane["stack"] for lane in layout["lanes"] if lane["stacked"]]
    for one, other in combinations(boxes, 2):
        assert max(gaps(one, other)) > -1e-6, (one, other)
    for box in boxes:
        assert -1e-6 < box["x"] < layout["width"] - box["width"] + 1e-6
        assert -1e-6 < box["y"] < layout["height"] - box["height"] + 1e-6
    for lane in layout["lanes"]:
        check_train(lane)


def check_train(lane):
    train = lane["train"]
    tiles = {piece["tile"]: piece for piece in lane["pieces"] if "tile" in piece}
    assert len(lane["pieces"]) == len(train["tiles"]) - lane["stacked"] + len(train["ends"])
    ends = [piece["end"] for piece in lane["pieces"] if "end" in piece]
    assert sorted(ends, key=str) == sorted(train["ends"], key=str)
    if "rows" in lane:
        check_branches(train, tiles)
        return
    for laid in train["tiles"][lane["stacked"] + 1 :]:
        piece, parent = tiles[laid["tile"]], tiles[laid["on"]]
        (number,) = set(piece["numbers"]) & set(parent["numbers"])
        own_half = half_of(piece, number)
        touches = max(gaps(own_half, half_of(parent, number))) < 1e-6
        joined = any(
            parent["x"] < spur["x"] < parent["x"] + parent["width"]
            and own_half["x"] < spur["x"] < own_half["x"] + own_half["width"]
            and own_half["y"] < spur["bottom"] < own_half["y"] + own_half["height"]
            for spur in lane["spurs"]
        )
        assert touches or joined, laid
        if Tile.parse(laid["tile"]).is_double:
            assert (piece["width"] > piece["height"]) != (parent["width"] > parent["height"]), "not crosswise"


def check_branches(train, tiles):
    """In a folded train, two tiles touch end to end only where they join on the table."""
    joins = {frozenset((laid["tile"], laid["on"])) for laid in train["tiles"]}
    for one, other in combinations(tiles.values(), 2):
        across, down = gaps(one, other)
        if across < 1e-6 and down < -1e-6:
            assert {one["tile"], other["tile"]} in joins
            (number,) = set(one["numbers"]) & set(other["numbers"])
            assert gaps(half_of(one, number), half_of(other, number))[0] < 1e-6


@pytest.mark.parametrize("doubles", ["fork", "spur", "cover"])
def test_no_tiles_overlap_and_each_joins_its_neighbour_in_simulated_games(device, doubles):
    tables = []
    for players in (2, 3, 4, 7, 10):
        for highest, bot in ((12, "planner"), (15, "greedy")):
            rules = Rules(set=highest, doubles=doubles, draw="one", rounds=3)
            for match in islice(positions(players, players, rules, bot), 0, None, 19):
                tables.append(round_view(match.view())["trains"])
    assert len(tables) > 100
    for layout in lay_out(device(), tables):
        check(layout)


@pytest.mark.parametrize("doubles", ["fork", "cover"])
def test_no_tiles_overlap_on_a_train_of_fifty_or_of_the_whole_set(device, doubles):
    rules, engine = Rules(doubles=doubles), Tile(12, 12)
    plan = best_train([tile for tile in rules.tiles if tile != engine], [12], forks=doubles == "fork")
    empty = train = Train(0, (OpenEnd(engine, 12),))
    tables = []
    for step in plan.plays:
        train = train.extended(Play(0, step.tile, 0, step.on), rules)
        if len(train.plays) in (50, 51, plan.tiles):
            tables += [[train_view(train), train_view(empty), train_view(train)]] * len(SCREENS)
    assert plan.tiles > 80
    for layout in lay_out(device(), tables):
        check(layout)
