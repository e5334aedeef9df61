from typing import get_args

from mexican_train.rooms.table.state import NoticeKind
from mexican_train.rooms.table.talk import Saying

KEYS = {f"notice.{kind}" for kind in get_args(NoticeKind)} | {f"saying.{name}" for name in get_args(Saying)}
KEYS |= {f"notice.{kind}.you" for kind in ("ended", "lengthened", "shortened", "took_back")}
