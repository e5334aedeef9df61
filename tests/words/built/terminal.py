import re
from pathlib import Path
from typing import get_args

from mexican_train.cli import COMMANDS, declared
from mexican_train.cli.play import answers
from mexican_train.cli.usage import PLACEHOLDER
from mexican_train.game.reasons import StuckCode

LAUNCHERS = "".join(path.read_text() for path in Path(__file__).parents[3].glob("Play-on-*"))
METAVARS = " ".join(each.metavar or "" for name in COMMANDS for each in declared(name).params)

KEYS = [
    *(f"help.{name}" for name in COMMANDS),
    *(f"usage.word.{word}" for word in PLACEHOLDER.findall(METAVARS)),
    *(f"terminal.{family}.{name}" for family in ("command", "help") for name in answers.COMMANDS),
    *(f"stuck.{code}" for code in get_args(StuckCode)),
    *re.findall(r"\blauncher\.\w+", LAUNCHERS),
]
