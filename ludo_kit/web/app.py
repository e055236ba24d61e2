"""Serves the routes and the page's files."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from threading import Thread

from starlette import routing
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp

from ludo_kit.errors import LudoKitError
from ludo_kit.web.api import Api
from ludo_kit.web.guard import Access, Guard
from ludo_kit.web.routing import Route
from ludo_kit.web.wire import HttpError, Json, error_response, json_response, read_body

_STATIC = Path(__file__).with_name("static")
# Windows takes these from its registry, where `.js` is often plain text.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(api: Api, access: Access) -> ASGIApp:
    files = {path.relative_to(_STATIC).as_posix(): path for path in _STATIC.rglob("*.*")}
    routes = [*api.routes(), Route("GET", "/{name:path}", partial(_static_file, files))]
    return Guard(Starlette(routes=list(map(_mounted, routes))), access)


def _mounted(route: Route) -> routing.Route:
    async def endpoint(request: Request) -> Response:
        try:
            body = {"body": await read_body(request)} if route.method == "POST" else {}
            work = partial(route.answer, **request.path_params, **body)
            result = await _on_own_thread(work)
        except (LudoKitError, OSError) as error:
            return error_response(error)
        return result if isinstance(result, Response) else json_response(result)

    return routing.Route(route.path, endpoint, methods=[route.method])


async def _on_own_thread(work: Callable[[], Json | Response]) -> Json | Response:
    """Unlike a pool's, the thread keeps no other request waiting and does not outlive Ctrl+C."""
    outcome: Future[Json | Response] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)


def _static_file(files: dict[str, Path], name: str) -> Response:
    path = files.get(name or "index.html")
    if path is None or path.suffix not in _TYPES:
        raise HttpError(404, "there is no such page")
    return Response(path.read_bytes(), media_type=_TYPES[path.suffix])
