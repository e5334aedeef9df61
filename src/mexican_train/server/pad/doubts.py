"""Reasons to ask before saving a score. The scorekeeper can always insist."""

from typing import Any

from ...game.scoring import tile_score
from .state import Entry, Pad


def doubt_about(pad: Pad, round_index: int, seat: int, entry: Entry) -> dict[str, Any] | None:
    others = {index: other for index, other in enumerate(pad.entries[round_index]) if other and index != seat}
    engine = pad.rules.engine_of(round_index)
    if str(engine) in entry.tiles:
        return {"doubt": "engine_tile", "tile": str(engine)}
    for index, other in others.items():
        if entry.out and other.out:
            return {"doubt": "two_out", "other": index}
        if twice := set(entry.tiles) & set(other.tiles):
            return {"doubt": "tile_twice", "tile": min(twice), "other": index}
    if entry.out:
        return None

    claimed = {tile for other in others.values() for tile in other.tiles}
    free = [
        tile_score(tile, pad.rules) for tile in pad.rules.tiles if tile != engine and str(tile) not in claimed
    ]
    if not entry.tiles and not _some_hand_makes(entry.score, free):
        return {"doubt": "no_hand", "score": entry.score}
    if entry.score + sum(other.score for other in others.values() if not other.tiles) > sum(free):
        return {"doubt": "round_too_high", "score": entry.score}
    dealt = pad.rules.hand_size(len(pad.names))
    if not entry.tiles and entry.score > sum(sorted(free, reverse=True)[:dealt]):
        return {"doubt": "above_deal", "score": entry.score, "dealt": dealt}
    return None


def _some_hand_makes(score: int, tile_scores: list[int]) -> bool:
    # Bit n is set when one or more of the tiles so far add up to n.
    sums = 0
    for points in tile_scores:
        sums |= (sums | 1) << points
    return bool(sums >> score & 1)
