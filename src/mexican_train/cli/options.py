"""The options shared by commands that start games or run bots."""

import re
from pathlib import Path
from typing import Annotated

import platformdirs
import typer

from ..game.errors import InputError, quoted
from ..game.rules import HOUSE_RULES, PRESETS, Rules
from .usage import described

_RULES = [f"{rule.name}={'|'.join(map(str, rule.values)) or 'N'}" for rule in HOUSE_RULES.values()]

DataOption = Annotated[Path | None, typer.Option("--data", metavar="DIR", help=described("help.data"))]
PresetOption = Annotated[
    str | None, typer.Option("--preset", metavar="NAME", help=described("help.preset", presets=[*PRESETS]))
]
RuleOptions = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="OPTION=VALUE", help=described("help.rule", rules=_RULES)),
]
SecondsOption = Annotated[
    float | None, typer.Option("--seconds", metavar="S", help=described("help.seconds"))
]
SeedOption = Annotated[int | None, typer.Option("--seed", metavar="S", help=described("help.simulate.seed"))]
JobsOption = Annotated[int | None, typer.Option("--jobs", metavar="J", help=described("help.simulate.jobs"))]
RecordsOption = Annotated[
    Path | None, typer.Option("--records", metavar="DIR", help=described("help.simulate.records"))
]
DaskOption = Annotated[
    str | None, typer.Option("--dask", metavar="ADDRESS", help=described("help.simulate.dask"))
]
TimingOption = Annotated[bool, typer.Option("--timing", help=described("help.simulate.timing"))]
JsonOption = Annotated[bool, typer.Option("--json", help=described("help.simulate.json"))]

# A comma before a number goes on with a list, as in engines=12,9,6. A space parts two whole rules.
_BETWEEN_RULES = re.compile(r"[,;](?!\s*[0-9])")
_SPACE_BETWEEN_RULES = re.compile(r"([=:]\s*[^\s=:]+)\s+(?=[^\s=:,;]+\s*[=:])")


def data_folder(given: Path | None = None) -> Path:
    return (given or platformdirs.user_data_path("mexican-train", appauthor=False)).expanduser()


def preset_name(preset: str | None) -> str:
    return (preset or "railyard").strip().lower()


def rules_from(preset: str | None, changes: list[str] | None) -> Rules:
    """The rules that `--preset` and `--rule` ask for."""
    return Rules.preset(preset_name(preset)).changed(rule_changes(changes))


def rule_changes(texts: list[str] | None) -> dict[str, object]:
    changes: dict[str, object] = {}
    for text in texts or []:
        for part in filter(str.strip, _BETWEEN_RULES.split(_SPACE_BETWEEN_RULES.sub(r"\1,", text))):
            option, *value = re.split("[=:]", part, maxsplit=1)
            if not value:
                raise InputError("unreadable_rule", text=quoted(part))
            changes[option] = value[0]
    return changes


def as_typed(value: object) -> str:
    """A rule's value as `--rule` reads it."""
    return ",".join(map(str, value)) if isinstance(value, list) else str(value)
