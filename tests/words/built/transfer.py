from typing import get_args

from mexican_train.rooms.transfer.importing import Outcome
from mexican_train.words import catalogue

KEYS = [
    *(f"transfer.outcome.{outcome}" for outcome in get_args(Outcome)),
    *(f"transfer.keep.{which}" for which in ("here", "file", "both")),
    # The pocket edition's own wording of a text.
    *(f"pocket.{key}" for key in catalogue("en") if f"pocket.{key}" in catalogue("en")),
]
