"""A seat's `View` as plain text."""

from ..game.actions import MEXICAN
from ..game.trains import OpenEnd, Train
from ..game.view import View


def agent_name(seat: int) -> str:
    return f"player_{seat}"


def as_text(view: View) -> str:
    lines = [f"Round {view.board.round_index + 1}, engine {view.engine}, {view.yard_size} in the yard"]
    lines += [_train(train, view) for train in view.trains]
    if view.turn is None:
        lines.append(f"Round over. Totals: {' '.join(map(str, view.totals))}")
        return "\n".join(lines)
    if view.board.to_cover:
        lines.append(f"{view.board.to_cover[1]} must be covered")
    lines.append(f"{agent_name(view.turn)} to act, holding {' '.join(map(str, view.hand))}")
    return "\n".join(lines)


def _train(train: Train, view: View) -> str:
    if train.owner == MEXICAN:
        title = "mexican"
    else:
        marker = ", marker" if train.marked else ""
        title = f"{agent_name(train.owner)} (holds {view.hand_sizes[train.owner]}{marker})"
    tiles = " ".join(str(play.tile) for play in train.plays) or "empty"
    return f"{title:28} {tiles} | ends: {', '.join(map(_end, train.ends))}"


def _end(end: OpenEnd) -> str:
    return str(end.number) if end.reserved_for is None else f"{end.number} for {agent_name(end.reserved_for)}"
