from typing import get_args

from mexican_train.rooms.pad.scores import Kind
from mexican_train.rooms.pad.state import LARGEST_SET, Missed

HELPER_CHOICES = {"moment": ("start", "later"), "doubles": ("fork", "cover"), "most": ("pips", "tiles")}

KEYS = [
    *(f"{text}.set.{LARGEST_SET}" for text in ("rule", "example")),
    *(f"doubt.{kind}" for kind in get_args(Kind)),
    *(f"{use}.{way}" for use in ("pad.missed", "pad.counted", "csv.missed") for way in get_args(Missed)),
    *(f"pad.share.{who}" for who in ("watch", "write")),
    *(f"helper.{name}" for name in HELPER_CHOICES),
    *(f"helper.{name}.{value}" for name, values in HELPER_CHOICES.items() for value in values),
]
