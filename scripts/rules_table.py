"""Writes the tables of house rules and presets in docs/rules.md, from the rules' own data and texts."""

import re
from pathlib import Path

from mexican_train.game.rules import CHOICES, HOUSE_RULES, PRESETS
from mexican_train.words import Words

PAGE = Path(__file__).parents[1] / "docs" / "rules.md"


def options_table() -> list[str]:
    words = Words("en")
    rows = ["| Option | Value | Meaning |", "|---|---|---|"]
    for option, values in CHOICES.items():
        for value in values:
            name = f"`{option}`" if value == values[0] else ""
            default = " (default)" if value == HOUSE_RULES[option].default else ""
            rows.append(f"| {name} | `{value}`{default} | {words(f'rule.{option}.{value}')} |")
    return rows


def presets_table() -> list[str]:
    rows = ["| Preset | On screen | Changes from the default |", "|---|---|---|"]
    for name, changes in PRESETS.items():
        listed = ", ".join(f"`{option}={value}`" for option, value in changes.items())
        rows.append(f"| `{name}` | {Words('en')(f'preset.{name}')} | {listed or 'None'} |")
    return rows


def refreshed(page: str) -> str:
    for rows in (options_table(), presets_table()):
        old = re.search(rf"^{re.escape(rows[0])}\n(\|.*\n)*", page, re.MULTILINE)
        if old is None:
            raise SystemExit(f"{PAGE.name} has no table headed {rows[0]}")
        page = page.replace(old[0], "\n".join(rows) + "\n")
    return page


if __name__ == "__main__":
    PAGE.write_text(refreshed(PAGE.read_text(encoding="utf-8")), encoding="utf-8")
