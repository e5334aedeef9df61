from typing import get_args

from mexican_train.bots.story import MomentKind

KEYS = {f"story.moment.{kind}{you}" for kind in get_args(MomentKind) for you in ("", ".you")}
