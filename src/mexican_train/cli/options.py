"""The options shared by commands that start games."""

import re
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from ..game.errors import InputError, quoted
from ..game.rules import OPTIONS, PRESETS, Rules

PresetOption = Annotated[
    str | None, typer.Option("--preset", metavar="NAME", help=f"{', '.join(PRESETS)}. Default: railyard.")
]
RuleOptions = Annotated[
    list[str] | None,
    typer.Option(
        "--rule",
        metavar="OPTION=VALUE",
        help=f"A house rule; may be repeated. Options: {', '.join(OPTIONS)}.",
    ),
]


def data_folder() -> Path:
    return platformdirs.user_data_path("mexican-train", appauthor=False)


def rules_from(preset: str | None, changes: list[str] | None) -> Rules:
    """The rules that `--preset` and `--rule` ask for."""
    pairs: dict[str, object] = {}
    for change in changes or []:
        for part in filter(str.strip, re.split("[,;]", change)):
            option, *value = re.split("[=:]", part, maxsplit=1)
            if not value:
                message = f"cannot read the rule {quoted(part)}: write OPTION=VALUE, like draw=one"
                raise InputError("unreadable_rule", message)
            pairs[option] = value[0]
    return Rules.preset(preset or "railyard").changed(pairs)
