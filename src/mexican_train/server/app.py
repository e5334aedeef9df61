"""The web application: rooms/ and the server's own routes, behind its guards."""

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from .. import __version__
from ..game.errors import MexicanTrainError
from ..rooms.directory import GameDirectory
from ..rooms.errors import ErrorAnswer
from .admission import PassphraseGate
from .errors import answer_error
from .guards import BodyLimits, RateLimiter, RequestGuard
from .network import NetworkAccess
from .routes import device, general, live, owner, pages, photo
from .routes.operations import add_operations
from .settings import Settings
from .store import Store

HOUR = 3600


def create_app(
    games: GameDirectory,
    store: Store,
    access: NetworkAccess,
    connections: live.Connections,
    settings: Settings,
) -> ASGIApp:
    app = with_routes()
    app.state.games, app.state.store, app.state.access = games, store, access
    app.state.connections, app.state.coach_requests = connections, 0
    app.state.photos = photo.Queue()
    app.state.new_games, app.state.wrong_codes = RateLimiter(HOUR), RateLimiter(HOUR)
    for kind in (MexicanTrainError, RequestValidationError):
        app.add_exception_handler(kind, answer_error)
    app.add_exception_handler(HTTPException, pages.page_or_error)
    app.state.settings = settings
    # A request meets these in the opposite order.
    guarded = BodyLimits(app, settings.limits)
    return RequestGuard(PassphraseGate(guarded, access.admission), settings, access.tunnel)


def with_routes() -> FastAPI:
    """The routes alone, which are enough to describe the API and to generate the client's types."""
    app = FastAPI(
        title="Mexican Train",
        version=__version__,
        # The stock documentation pages load scripts from another host.
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},
        responses={
            "4XX": {"model": ErrorAnswer, "description": "Refused; nothing was changed."},
            "5XX": {"model": ErrorAnswer, "description": "The change could not be saved."},
        },
    )
    # Routes are tried in order, and a page asks for a hundred of these files.
    app.add_route("/static/{build}/{name:path}", pages.static_file, include_in_schema=False)
    add_operations(app.router)
    for module in (live, device, general, owner, photo, pages):
        app.include_router(module.router)
    return app
