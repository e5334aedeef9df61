"""The errors with which rooms refuse a request, and their HTTP statuses, which both editions use.

An error code needs no declaration: raise `Conflict("table_full")`, and add its text to the catalogues.
"""

from typing import Any

from typing_extensions import TypedDict

from ..game.errors import MexicanTrainError, Phrase, phrase

# HTTP has a more exact status for these than their kind's.
_BY_CODE = {
    "bad_host": 400,
    "wrong_method": 405,
    "too_slow": 408,
    "body_too_large": 413,
    "photo_too_many_bytes": 413,
    "photo_unavailable": 503,
    "disk_full": 507,
}


class RequestError(MexicanTrainError):
    """A request was turned down, and nothing changed."""


class Invalid(RequestError):
    """It cannot be read, or names something that cannot be."""


class UnknownToken(RequestError):
    """It needs a token that the caller lacks."""


class Forbidden(RequestError):
    """The caller is known, and may not."""


class NotFound(RequestError):
    """There is no such game or operation."""


class Conflict(RequestError):
    """It does not suit the game as it is now."""


class Damaged(RequestError):
    """What was saved cannot be read."""


class Busy(RequestError):
    """A limit has been reached for now."""


class Unavailable(RequestError):
    """The store or a bot runner failed. It may work later."""


class PhraseView(TypedDict):
    key: str
    values: dict[str, Any]


class ErrorView(TypedDict):
    code: str
    message: str
    details: dict[str, Any]
    phrase: PhraseView


class ErrorAnswer(TypedDict):
    error: ErrorView


def bad_request(problem: Phrase) -> Invalid:
    return Invalid("bad_request", phrase("error.bad_request", problem=problem))


def error_json(error: MexicanTrainError) -> ErrorView:
    return {"code": error.code, "message": str(error), "details": error.details, "phrase": error.phrase}


_BY_KIND: dict[type, int] = {
    UnknownToken: 401,
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    Damaged: 410,
    Busy: 429,
    Unavailable: 503,
    RequestError: 409,
}


def status_of(error: MexicanTrainError) -> int:
    return _BY_CODE.get(error.code) or _BY_KIND.get(type(error), 422)
