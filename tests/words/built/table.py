import re
from importlib.resources import files
from typing import get_args

from mexican_train.game.reasons import StuckCode
from mexican_train.rooms.table.timing import PAUSES
from mexican_train.rooms.table.view import Drawback


def found(pattern, path):
    return re.findall(
        pattern, files("mexican_train").joinpath(path).read_text(encoding="utf-8"), re.MULTILINE
    )


KEYS = [
    *(f"stuck.{code}" for code in get_args(StuckCode)),
    *(f"warning.{code}" for code in get_args(Drawback)),
    *(f"pace.{pace}" for pace in PAUSES),
    *(f"reason.{code}" for code in found(r'(?:"code":|else) "(\w+)"', "bots/coach.py")),
    *(f"tip.{name}" for name in found(r"^    (\w+): ", "web/table/play/ticker.js")),
    *(f"tool.{name}" for name in found(r'tool\("([\w-]+)"', "web/table/play/tray.js")),
    *(f"{key}.you" for key in (*found(r'"(log\.[\w.]+)"', "web/board/sentences.js"), "round.went_out")),
]
