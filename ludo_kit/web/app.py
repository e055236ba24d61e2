"""Turns HTTP requests into the table's, and serves the page's files."""

import asyncio
import json
import mimetypes
from concurrent.futures import Future
from threading import Thread

from sse_starlette import EventSourceResponse
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from ludo_kit.authoring.fields import Json
from ludo_kit.table import bounds, messages
from ludo_kit.table.api import Table
from ludo_kit.table.messages import Refused
from ludo_kit.web.change_stream import ChangeStreams
from ludo_kit.web.guard import Access, Guard, refusal_response

_RULEBOOK_POLICY = "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'self'"
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def create_app(table: Table, streams: ChangeStreams, access: Access) -> ASGIApp:
    for suffix, media_type in _TYPES.items():  # Windows' registry often calls `.js` plain text
        mimetypes.add_type(media_type, suffix)
    files = StaticFiles(packages=[("ludo_kit.web", "static")], html=True)

    async def ask(request: Request, *path: str) -> messages.Response:
        method, body = request.method.replace("HEAD", "GET"), await _read_body(request)
        asked = messages.Request(method, path, body, request.scope["visitor"])
        answer = await _on_own_thread(table, asked)
        if answer.status != 200:
            raise Refused(answer.status, json.loads(answer.text)["error"])
        return answer

    async def api(request: Request) -> Response:
        answer = await ask(request, *request.path_params["path"].split("/"))
        response = Response(answer.text.encode(errors="replace"), media_type=answer.media_type)
        if answer.media_type == "text/html":
            response.headers["content-security-policy"] = _RULEBOOK_POLICY
        return response

    async def changes(request: Request) -> Response:
        game = request.path_params["game"]
        await ask(request, "games", game, "access")
        return EventSourceResponse(streams.open(game), shutdown_grace_period=3)

    async def static_file(request: Request) -> Response:
        if not (visitor := request.scope["visitor"]).is_host:
            await ask(request, "games", visitor.game, "access")
        try:
            return await files.get_response(files.get_path(request.scope), request.scope)
        except HTTPException:
            raise Refused(404, "there is no such page") from None

    routes = [
        Route("/api/games/{game}/changes", changes),
        Route("/api/{path:path}", api, methods=["GET", "POST", "DELETE"]),
        Route("/{path:path}", static_file),
    ]
    return Guard(Starlette(routes=routes, exception_handlers={Refused: refusal_response}), access)


async def _read_body(request: Request) -> Json:
    if request.method != "POST":
        return {}
    # Another site's form cannot send this type without asking first.
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise Refused(415, "the body must be sent as application/json")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > bounds.BODY_BYTES:
                raise Refused(413, f"this is over the limit of {bounds.BODY_BYTES // 10**6} MB")
        parsed = json.loads(body)
    except (ValueError, RecursionError, ClientDisconnect):
        raise Refused(400, "the body is not JSON") from None
    if not isinstance(parsed, dict):
        raise Refused(400, "the body must be a JSON object")
    return parsed


async def _on_own_thread(table: Table, request: messages.Request) -> messages.Response:
    """A thread from a pool would keep other requests waiting, and would outlive Ctrl+C."""
    outcome: Future[messages.Response] = Future()
    outcome.set_running_or_notify_cancel()

    def run() -> None:
        try:
            outcome.set_result(table.answer(request))
        except BaseException as error:
            outcome.set_exception(error)

    Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(outcome)
