import sys
from importlib.resources import files

import numpy as np
import pytest
from PIL import ExifTags, Image, ImageFilter

from mexican_train import photo
from mexican_train.game.errors import InputError
from mexican_train.game.tiles import Tile, full_set
from mexican_train.photo import native
from tests.support.photos import HAND, photograph, saved, scene
from training.photo.scenes import render


def tiles_of(count):
    return sorted(seen.tile for seen in count.tiles)


def as_tiles(pairs):
    return sorted(Tile(*pair) for pair in pairs)


def refusal(picture, highest=12):
    with pytest.raises(InputError) as raised:
        photo.count(saved(picture, "PNG"), highest)
    return raised.value.code


def test_each_number_is_in_its_own_half_of_a_clockwise_outline():
    made = scene()
    count = photo.count(saved(made.picture))
    assert (count.width, count.height, count.total, tiles_of(count)) == (800, 600, 46, as_tiles(HAND))
    middles = made.halves.mean(2).reshape(-1, 2)
    for seen in count.tiles:
        assert not seen.doubtful
        a, b, c, d = np.array(seen.outline)
        assert np.linalg.det([b - a, c - b]) > 0
        for number, middle in zip(seen.numbers, (3 * (a + b) + c + d, a + b + 3 * (c + d)), strict=True):
            distances = np.linalg.norm(middles - middle / 8, axis=1)
            assert distances.min() < 7
            assert made.numbers.flat[distances.argmin()] == number


def test_48_megapixels_on_their_side_are_outlined_in_upright_pixels():
    made, exif = scene(), Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    large = made.picture.transpose(Image.Transpose.ROTATE_90).resize((6000, 8000), Image.Resampling.NEAREST)
    count = photo.count(saved(large, exif=exif))
    assert (count.width, count.height, tiles_of(count)) == (8000, 6000, as_tiles(HAND))
    for seen in count.tiles:
        assert np.linalg.norm(made.halves.mean((1, 2)) * 10 - np.mean(seen.outline, 0), axis=1).min() < 70


@pytest.mark.parametrize(("size", "breadth"), [((1600, 1200), 36), ((700, 700), 220), ((240, 180), 50)])
def test_far_and_near(size, breadth):
    assert tiles_of(photo.count(photograph([(11, 4)], seed=2, size=size, breadth=breadth))) == [Tile(11, 4)]


def test_worn_pips_under_a_shadow_are_read_right_or_doubted():
    (seen,) = photo.count(photograph([(11, 4)], size=(240, 180), breadth=50)).tiles
    assert seen.tile == Tile(11, 4) or seen.doubtful


def test_every_number_of_the_largest_set():
    hand = [(number, 15 - number) for number in range(8)]
    assert tiles_of(photo.count(photograph(hand, size=(1000, 800)))) == as_tiles(hand)


def test_most_totals_are_exact_on_sets_and_tables_that_training_never_drew():
    exact = 0
    for seed in range(20):
        rng = np.random.default_rng([2024, seed])
        hand = rng.permutation(full_set(12))[:5].tolist()
        made = render(rng, (480, 400), 52, hand, whole=True)
        try:
            exact += photo.count(saved(made.picture, quality=95), 12).total == made.numbers.sum()
        except InputError:
            continue
    assert exact >= 17


def test_no_tile_comes_twice_and_both_of_a_pair_read_alike_are_doubtful():
    count = photo.count(photograph([(6, 2), (6, 2), (4, 3)]))
    assert len(set(tiles_of(count))) == 3
    assert [seen.tile for seen in count.tiles if not seen.doubtful] == [Tile(4, 3)]


def test_a_tile_cut_off_by_the_edge_is_doubtful():
    made = scene([(8, 2)])
    corners = made.halves.reshape(-1, 2)
    (seen,) = photo.count(saved(made.picture.crop((0, 0, int(corners[:, 0].max()) - 28, 600)))).tiles
    assert seen.doubtful


def test_zero_is_never_confident():
    (seen,) = photo.count(photograph([(0, 0)])).tiles
    assert (seen.numbers, seen.doubtful) == ((0, 0), True)


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (640, 480)])
def test_a_plain_picture_has_no_tiles(size):
    assert refusal(Image.new("RGB", size, "white")) == "photo_no_tiles"


def test_a_cluttered_table_has_no_tiles():
    for seed in range(4):
        made = render(np.random.default_rng(seed), (640, 480), 30, [], clutter=1)
        assert refusal(made.picture) == "photo_no_tiles"


def test_dim_light_is_read_but_darkness_is_refused():
    picture = scene().picture
    assert tiles_of(photo.count(saved(picture.point(lambda value: value * 0.3)))) == as_tiles(HAND)
    assert refusal(picture.point(lambda value: value * 0.06)) == "photo_too_dark"
    assert refusal(Image.new("RGB", (640, 480))) == "photo_too_dark"


@pytest.mark.parametrize("radius", [6, 10, 25])
def test_blur_is_refused(radius):
    assert refusal(scene().picture.filter(ImageFilter.GaussianBlur(radius))) == "photo_too_blurred"


def test_a_shaken_picture_is_refused():
    assert refusal(scene().picture.filter(ImageFilter.BoxBlur((14, 0)))) == "photo_too_blurred"


def test_a_set_must_exist_and_hold_the_tiles():
    assert refusal(scene().picture, 1) == "photo_too_many_tiles"
    assert refusal(scene().picture, 16) == "photo_bad_set"


def test_a_computer_without_the_runtime_is_told_so(monkeypatch):
    native._session.cache_clear()
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert refusal(scene().picture) == "photo_unavailable"


def test_the_models_are_under_3_megabytes():
    assert 0 < sum(len(model.read_bytes()) for model in (files(photo) / "models").iterdir()) < 3_000_000


@pytest.mark.parametrize(("highest", "too_high"), [(12, []), (9, [12]), (6, [7, 9, 12])])
def test_a_tile_from_a_larger_set_is_doubtful_and_says_what_it_shows(highest, too_high):
    beyond = [seen for seen in photo.count(saved(scene().picture), highest).tiles if seen.too_high]
    assert sorted(seen.too_high for seen in beyond) == too_high
    assert all(seen.doubtful for seen in beyond)
