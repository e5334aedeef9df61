"""Batches of pictures, with the right answers, cut from a stock of rendered scenes."""

import numpy as np

from mexican_train.photo.detection import CELL, CROP, HALF, crop, shape_code
from mexican_train.photo.geometry import breadth, frame_of, outline_of, placed, within
from mexican_train.photo.native import PillowPixels

from .scenes import render

SIDE = 256
"""A scene's side. The finder sees it at half this size."""

_NUMBERS = np.array([1.3] + [1] * 9 + [1.3] * 3 + [0.6] * 3)


def scene(seed, number):
    rng = np.random.default_rng([seed, number])
    kind, clutter = rng.random(), 0.35
    # A few have tiles too large or too small, as most of the sizes that the finder looks at will have.
    size = (66, 170) if kind < 0.07 else (13, 26) if kind < 0.09 else (26, 64)
    count = int(rng.integers(1, 15))
    if kind > 0.9:
        count, clutter = int(rng.integers(3)), 0.9
    highest = 7 if rng.random() < 0.15 else len(_NUMBERS)
    pairs = rng.choice(highest, (count, 2), p=_NUMBERS[:highest] / _NUMBERS[:highest].sum())
    hand = [None if kind > 0.9 or rng.random() < 0.03 else pair for pair in pairs.tolist()]
    return render(rng, (SIDE, SIDE), float(np.exp(rng.uniform(*np.log(size)))), hand, clutter=clutter)


def recoloured(rng, pictures):
    """Each picture in other colours and light, so that a stock of scenes is never learnt by heart."""
    count = len(pictures)
    mixes = np.eye(3) + rng.normal(0, 0.06, (count, 3, 3))
    for mix in mixes[::3]:
        mix[:] = rng.permutation(mix)
    grey = rng.uniform(-0.25, 0.4, (count, 1, 1))
    mixes = (mixes * (1 - grey) + grey / 3) / mixes.sum(1, keepdims=True) * rng.uniform(0.75, 1.2, grey.shape)
    mixed = pictures.reshape(count, -1, 3).astype(np.float32) @ mixes.astype(np.float32)
    return mixed.clip(0, 255).reshape(pictures.shape)


def finder_batch(rng, scenes, count):
    """Pictures; and for each cell, whether a tile's centre is there, how much that counts, and the tile."""
    cells = SIDE // 2 // CELL
    middles = np.stack(np.meshgrid(np.arange(cells), np.arange(cells)), -1).reshape(-1, 2) + 0.5
    pictures, answers = [], np.zeros((count, cells * cells, 10), np.float32)
    for answer, place in zip(answers, rng.integers(len(scenes), size=count), strict=True):
        pixels, outlines = np.asarray(scenes[place].picture.reduce(2)), outline_of(scenes[place].halves) / 2
        for _ in range(rng.integers(4)):
            pixels, outlines = np.rot90(pixels), outlines[..., ::-1] * (1, -1) + (0, SIDE / 2)
        if rng.random() < 0.5:
            pixels, outlines = pixels[:, ::-1], outlines * (-1, 1) + (SIDE / 2, 0)
        pictures.append(pixels)
        answer[:, 1] = 1
        if len(outlines):
            tiles = frame_of(outlines) / CELL
            distances = np.linalg.norm(middles[:, None] - tiles[:, 0], axis=-1)
            nearest, distance = distances.argmin(1), distances.min(1)
            size = breadth(tiles)[nearest]
            known = (size * CELL > 11) & (size * CELL < 36)
            close, near = known & (distance < 0.72), distance < np.maximum(1.15, 0.4 * size)
            answer[:, 0], answer[:, 1], answer[:, 2] = close, close | ~near, known & near
            answer[:, 3:5], answer[:, 5:] = tiles[nearest, 0] - middles, shape_code(tiles * CELL)[nearest]
    return recoloured(rng, np.array(pictures)), answers.reshape(count, cells, cells, 10)


def readable_halves(scenes, first):
    """Which scene, tile and half, for each half that is large enough and has all its pips in view."""
    return [
        (place, tile, half)
        for place, scene in enumerate(scenes, first)
        for (tile, half), size in np.ndenumerate(breadth(frame_of(scene.halves)))
        if size > 19 and (np.abs(scene.halves[tile, half] - SIDE / 2) < SIDE / 2 + 0.1 * size).all()
    ]


def reader_batch(rng, scenes, halves, count):
    """Crops; and for each, its number (-1 if it is no half), its corners, and a map of its pips."""
    crops, numbers, corners = [], np.full(count, -1), np.zeros((count, 4, 2), np.float32)
    pips = np.full((count, 15, 2), 9, np.float32)
    errors = rng.normal(0, 1, (count, 3, 2)) * rng.choice([0.025, 0.05, 0.1], (count, 1, 1))
    for row, error in enumerate(errors):
        place, tile, half = halves[rng.integers(len(halves))]
        if rng.random() < 0.2:
            scene = scenes[place if rng.random() < 0.6 else rng.integers(len(scenes))]
            frame = _askew(_false_half(rng, scene), error)
        else:
            scene = scenes[place]
            frame = _askew(frame_of(scene.halves[tile, half]), error)
            numbers[row] = number = scene.numbers[tile, half]
            seen = within(np.vstack([scene.halves[tile, half], scene.pips[tile][half]]), frame)
            corners[row], pips[row, :number] = seen[:4], seen[4:]
        pixels = crop(PillowPixels(scene.picture), frame)
        if rng.random() < 0.5:
            pixels, corners[row] = pixels[:, ::-1], corners[row, [1, 0, 3, 2]] * (-1, 1)
            pips[row, :, 0] *= -1
        crops.append(pixels)
    middles = (np.arange(1, CROP, 2, dtype=np.float32) - CROP / 2) / HALF
    across, along = np.exp(-(((pips[..., None] - middles) * HALF / 2.2) ** 2).clip(0, 30)).transpose(
        2, 0, 1, 3
    )
    return recoloured(rng, np.array(crops)), numbers, corners, along.transpose(0, 2, 1) @ across


def _askew(frame, error):
    return np.vstack([placed(error[:1], frame), (np.eye(2) + error[1:]) @ frame[1:]])


def _false_half(rng, scene):
    """What the finder might take for a half: some table, part of a tile, or a half the wrong way up."""
    halves = frame_of(scene.halves).reshape(-1, 3, 2)
    while True:
        if len(halves) and rng.random() < 0.7:
            centre, across, along = halves[rng.integers(len(halves))]
            frame = [
                (centre, -across, -along),
                (centre, along, -across),
                (centre + along, across, along),
                (centre + across * rng.choice((-0.5, 0.5, -1, 1)), across, along),
                (centre + along * rng.choice((-0.5, 0.5)), across, along),
                (centre - along * 0.25, across * 0.5, along * 0.5),
                (centre + along * 0.5 + across * 0.5, across * 2, along * 2),
            ][rng.integers(7)]
        else:
            x, y = rng.uniform(24, 64) * np.array([np.cos(angle := rng.uniform(0, 7)), np.sin(angle)])
            frame = (rng.uniform(30, SIDE - 30, 2), (x, y), (-y, x))
        frame = np.array(frame)
        if not (np.linalg.norm(halves - frame, axis=-1).max(-1) < 0.35 * breadth(frame)).any():
            return frame
