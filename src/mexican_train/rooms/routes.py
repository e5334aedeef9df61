"""Every operation in one list. The server mounts them, and the pocket edition looks them up."""

from collections.abc import Iterable
from urllib.parse import parse_qsl, unquote

from . import lists
from .club import api as club_api
from .errors import NotFound
from .operation import Answer, Caller, Operation
from .pad import api as pad_api
from .season import api as season_api
from .solo import api as solo_api
from .table import api as table_api
from .table import coach, seating_api, slow_api
from .transfer import api as transfer_api

OPERATIONS: tuple[Operation, ...] = (
    *table_api.operations,
    *seating_api.operations,
    *slow_api.operations,
    *coach.operations,
    *pad_api.operations,
    *season_api.operations,
    *club_api.operations,
    *solo_api.operations,
    *transfer_api.operations,
    *lists.operations,
    *lists.owner_operations,
)


def find_operation(
    method: str, address: str, among: Iterable[Operation] = OPERATIONS
) -> tuple[Operation, dict[str, str]]:
    """The operation at a path, which may have a query, and the values that the address gives it."""
    path, _, query = address.partition("?")
    for operation in among:
        if operation.method == method and (values := operation.match(unquote(path))) is not None:
            return operation, dict(parse_qsl(query)) | values
    raise NotFound("not_found")


async def dispatch(caller: Caller, method: str, address: str, body: bytes = b"") -> Answer | None:
    """Perform an operation with no server in between."""
    operation, values = find_operation(method, address)
    return await operation.perform(caller, values, body)
