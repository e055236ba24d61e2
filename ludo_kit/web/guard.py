"""Decides who may speak to the table, and tells browsers to trust nothing but its own files."""

import json
import re
import socket
import time
from base64 import b64encode
from dataclasses import dataclass, field
from hashlib import sha256
from html import escape
from ipaddress import ip_address
from secrets import compare_digest, token_urlsafe
from urllib.parse import quote, unquote, urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ludo_kit.table.messages import Refused
from ludo_kit.table.party import HOST, Visitor, holder_for

_POLICY = (
    "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "content-security-policy": _POLICY,
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_TICKET_SECONDS = 120
_ERROR_PAGE = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    "<title>ludo-kit</title><h1>This cannot be opened</h1><p>{}.</p>"
)
# Leads a bookmark without the secret to the address that main.js has remembered. A cookie would
# do that with no script, but browsers send cookies to the servers on every other port too.
_TO_HOST = (
    "const table = location.origin + location.pathname.replace(/[/]?$/, '/');"
    "const host = JSON.parse(localStorage.getItem('ludo-kit.host ' + table));"
    "if (host) location.replace(host + location.hash);"
)
_TO_HOST_DIGEST = b64encode(sha256(_TO_HOST.encode()).digest()).decode()
_INVITATION = re.compile("/join/([0-9a-f]+)-([0-9a-f]+)(/.*)?")


@dataclass(frozen=True)
class Access:
    secret: str  # the first part of every path of the host's
    name: str = "localhost"
    address: str = ""  # on the network. This and the next end in a slash
    public_url: str = ""  # of a proxy in front of the table
    _tickets: dict[str, float] = field(default_factory=dict)  # with the times at which they lapse

    def knows(self, host: str) -> bool:
        """Any other name could be a stranger's, pointed at this machine to reach the table."""
        own = "localhost", self.name.lower(), socket.gethostname().lower()
        try:
            name = urlsplit(f"//{host}").hostname or ""
            is_own = name in (*own, urlsplit(self.public_url).hostname)
            return is_own or name.endswith(".local") or bool(ip_address(name))
        except ValueError:
            return False

    def new_ticket(self) -> str:
        """Stands in for the secret once, on a browser's command line, which others can read."""
        ticket = token_urlsafe(16)
        self._tickets[ticket] = time.monotonic() + _TICKET_SECONDS
        return ticket

    def redeem(self, ticket: str) -> bool:
        return self._tickets.pop(ticket, 0) > time.monotonic()

    def hidden(self, path: str) -> str:
        """The path without the secret, or an invitation's key."""
        return _INVITATION.sub(r"/join/\1-KEY\3", path).replace(self.secret, "SECRET")

    def origins(self, host: str, scheme: str) -> list[str]:
        """The origins of the table's own page. A proxy may have replaced the page's `Host`."""
        public = urlsplit(self.public_url)
        return [
            f"{scheme}://{host}",
            *([f"{public.scheme}://{public.netloc}"] if public.netloc else []),
        ]

    def address_for_others(self, host: str, scheme: str = "http", prefix: str = "") -> str:
        """A network address that has led one device here is surer than a guess."""
        try:
            has_worked = not ip_address(urlsplit(f"//{host}").hostname or "").is_loopback
        except ValueError:
            has_worked = False
        guess = "" if has_worked else self.address
        return self.public_url or guess or f"{scheme}://{host}{prefix}/"

    def prefix(self, scope: Scope) -> str:
        """The table's path as browsers spell it: the public address's, or where it is mounted."""
        if self.public_url:
            return urlsplit(self.public_url).path.rstrip("/")
        return quote(scope.get("root_path", "").rstrip("/"), safe="/!$&'()*+,=:@")


@dataclass(frozen=True)
class Guard:
    """Passes a request on with its `visitor`, and with the path that follows its secret."""

    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        connection = HTTPConnection(scope)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        answer: ASGIApp
        try:
            self._check_sender(connection)
            visitor, entry, path = self._let_in(connection)
        except Refused as refusal:
            answer = refusal_response(connection, refusal)
        else:
            answer = self.app if path else RedirectResponse(f"{self.access.prefix(scope)}{entry}/")
            scope = {**scope, "path": path, "root_path": "", "visitor": visitor}
        await answer(scope, receive, send_with_headers)

    def _check_sender(self, connection: HTTPConnection) -> None:
        headers, scheme = connection.headers, _scheme(connection.scope)
        host = headers.get("host", "")
        if not self.access.knows(host):
            advice = "it must be in the table's public URL"
            raise Refused(403, f"the table does not answer to this host name; {advice}")
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_link = headers.get("sec-fetch-dest") == "document"
        is_own = headers.get("origin") in (None, *self.access.origins(host, scheme))
        if not is_own or (is_foreign and not is_link):
            raise Refused(403, "the table answers only its own page")

    def _let_in(self, connection: HTTPConnection) -> tuple[Visitor, str, str]:
        """The visitor, the part of the path that lets them in, and the rest.

        A ticket only leads to the secret address, so no other site can act by it.
        """
        access, scope = self.access, connection.scope
        prefix, mount = access.prefix(scope), scope.get("root_path", "").rstrip("/")
        address = access.address_for_others(connection.headers["host"], _scheme(scope), prefix)
        # A proxy may pass its part of the prefix on, or take it off.
        starts = mount, mount.removeprefix(scope.get("app_root_path", "")), unquote(prefix)
        for path in map(scope["path"].removeprefix, starts):
            if invited := _INVITATION.fullmatch(path):
                game, key, rest = invited.groups(default="")
                holder = holder_for(connection.headers.get("x-device", ""))
                guest = Visitor(holder, address, game, key)
                return guest, f"/join/{game}-{key}", rest
            given, slash, rest = path[1:].partition("/")
            if self._is_secret(given):
                return Visitor(HOST, address), f"/{access.secret}", slash + rest
            if not rest and access.redeem(given):
                return Visitor(HOST, address), f"/{access.secret}", ""
        raise Refused(403, "open the host's whole address, with its secret, or scan an invitation")

    def _is_secret(self, given: str) -> bool:
        return compare_digest(given.encode(errors="replace"), self.access.secret.encode())


def _scheme(scope: Scope) -> str:
    return str(scope.get("scheme", "http"))


def refusal_response(connection: HTTPConnection, error: Exception) -> Response:
    """Someone who followed a link gets a page to read; the table's own page gets JSON."""
    status, message = error.args
    if "text/html" not in connection.headers.get("accept", ""):
        return Response(json.dumps({"error": message}), status, media_type="application/json")
    sentence = escape(message[:1].upper() + message[1:])
    page = f"{_ERROR_PAGE.format(sentence)}<script>{_TO_HOST}</script>"
    policy = {"content-security-policy": f"{_POLICY}; script-src 'sha256-{_TO_HOST_DIGEST}'"}
    return HTMLResponse(page.encode(errors="replace"), status, policy)
