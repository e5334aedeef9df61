"""How an error is answered over HTTP."""

from collections.abc import Mapping

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic_core import to_json
from starlette.exceptions import HTTPException
from starlette.types import Receive, Scope, Send

from ..game.errors import MexicanTrainError, phrase
from ..rooms import errors
from ..rooms.errors import status_of
from ..rooms.requests import first_fault

_HEADERS = {401: {"www-authenticate": "Bearer"}, 429: {"retry-after": "30"}}


async def answer_error(request: Request, raised: Exception) -> Response:
    error = _as_game_error(raised)
    status = status_of(error)
    headers: Mapping[str, str] | None = _HEADERS.get(status)
    if isinstance(raised, HTTPException):
        headers = raised.headers
    try:
        body = to_json({"error": errors.error_json(error)})
    except ValueError:  # The details quote half of a surrogate pair.
        body = to_json({"error": errors.error_json(errors.bad_request(phrase("request.not_unicode")))})
    return Response(body, status, headers, "application/json")


async def send_error(scope: Scope, receive: Receive, send: Send, error: errors.RequestError) -> None:
    """For a guard, which refuses a request or a WebSocket before FastAPI sees it."""
    if scope["type"] == "websocket":
        return await send({"type": "websocket.close", "code": 1008})
    status = status_of(error)
    headers = {"retry-after": "1"} if status == 429 else None
    response = Response(to_json({"error": errors.error_json(error)}), status, headers, "application/json")
    return await response(scope, receive, send)


def _as_game_error(error: Exception) -> MexicanTrainError:
    if isinstance(error, MexicanTrainError):
        return error
    if isinstance(error, RequestValidationError):
        return first_fault([{**fault, "loc": fault["loc"][1:]} for fault in error.errors()])
    status = getattr(error, "status_code", 0)
    if status == 405:
        return errors.Invalid("wrong_method")
    return errors.NotFound("not_found") if status == 404 else errors.bad_request(phrase("request.not_json"))
