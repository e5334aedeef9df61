"""The browser client: one page for every screen, and its files."""

from fastapi import APIRouter, Request, Response

from ...rooms.errors import NotFound
from ..assets import ASK_FIRST, FOREVER, client, page_at
from ..errors import answer_error
from ..settings import PAGES

router = APIRouter(include_in_schema=False)


def _serve(request: Request, name: str, cache_control: str) -> Response:
    asset = client().assets.get(name)
    if asset is None:
        raise NotFound("not_found")
    return asset.response(request.headers.get("accept-encoding", ""), cache_control)


async def page(request: Request) -> Response:
    return page_at(request.scope["base"]).response(request.headers.get("accept-encoding", ""), ASK_FIRST)


async def page_or_error(request: Request, raised: Exception) -> Response:
    """A browser at a mistyped address gets Home, and not an error written for programs."""
    error = await answer_error(request, raised)
    wants_page = "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith(
        "/api/"
    )
    if error.status_code != 404 or not wants_page:
        return error
    home = await page(request)
    home.status_code = 404
    return home


for path in PAGES:
    router.add_api_route(path, page, methods=["GET", "HEAD"])


@router.get("/manifest.webmanifest")
async def manifest(request: Request) -> Response:
    return _serve(request, "manifest.webmanifest", ASK_FIRST)


@router.get("/push-worker.js")
async def push_worker(request: Request) -> Response:
    """A service worker's address must outlast versions, and its folder is the scope that it may have."""
    return _serve(request, "lib/push-worker.js", ASK_FIRST)


async def static_file(request: Request) -> Response:
    build, name = request.path_params["build"], request.path_params["name"]
    # A page of another version must load itself again, and not mix these scripts with its own.
    if build != client().build and name in client().screen_scripts:
        raise NotFound("not_found")
    return _serve(request, name, FOREVER if build == client().build else ASK_FIRST)
