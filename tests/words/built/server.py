from typing import get_args

from mexican_train.server.store.faults import FAULTS
from mexican_train.server.tunnel import State

KEYS = {f"error.{code}" for code in FAULTS.values()} | {f"far.state.{state}" for state in get_args(State)}
