from typing import get_args

from mexican_train.rooms.club.state import Movement

KEYS = [
    *(f"night.way.{way}{part}" for way in (*get_args(Movement), "final") for part in ("", ".text")),
    *(f"night.share.{who}" for who in ("watch", "organise")),
]
