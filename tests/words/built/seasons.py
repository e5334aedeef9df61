from typing import get_args

from mexican_train.rooms.season.cells import Heading
from mexican_train.rooms.season.history import Outcome
from mexican_train.rooms.season.standings import RecordKind
from mexican_train.rooms.season.state import Holder, Order
from mexican_train.rooms.season.view import RESULTS_COLUMNS, STANDINGS_COLUMNS

KEYS = [
    *(f"import.outcome.{outcome}" for outcome in get_args(Outcome)),
    *(f"typed.heading.{heading}" for heading in get_args(Heading)),
    *(f"import.no_column.{heading}" for heading in ("date", "name", "total")),
    *(f"season.{text}.{order}" for text in ("after", "order") for order in get_args(Order)),
    *(f"csv.{column}" for column in (*STANDINGS_COLUMNS, *RESULTS_COLUMNS, "rounds_in_total")),
    *(f"season.record.{kind}" for kind in get_args(RecordKind)),
    *(f"season.seat.{holder}" for holder in get_args(Holder) if holder != "person"),
    *(f"season.share.{who}" for who in ("read", "private", "keep")),
]
