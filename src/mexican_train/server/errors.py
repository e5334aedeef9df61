"""How an error is answered over HTTP."""

from collections.abc import Mapping

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException

from ..game.errors import MexicanTrainError, phrase
from ..rooms import errors
from ..rooms.errors import status_of
from ..rooms.requests import first_fault

_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "30"}}


async def answer_error(request: Request, raised: Exception) -> Response:
    # A frame that holds its own error would keep a game in memory until the next collection.
    error = _as_ours(raised.with_traceback(None))
    status = status_of(error)
    headers: Mapping[str, str] | None = _HEADERS.get(status)
    if isinstance(raised, HTTPException):
        headers = raised.headers
    try:
        body = to_json({"error": errors.error_json(error)})
    except ValueError:  # The details quote half of a surrogate pair.
        body = to_json({"error": errors.error_json(errors.bad_request(phrase("request.not_unicode")))})
    return Response(body, status, headers, "application/json")


def _as_ours(error: Exception) -> MexicanTrainError:
    if isinstance(error, MexicanTrainError):
        return error
    if isinstance(error, RequestValidationError):
        return first_fault([{**fault, "loc": fault["loc"][1:]} for fault in error.errors()])
    status = getattr(error, "status_code", 0)
    if status == 405:
        return errors.Invalid("wrong_method")
    return errors.NotFound("not_found") if status == 404 else errors.bad_request(phrase("request.not_json"))
