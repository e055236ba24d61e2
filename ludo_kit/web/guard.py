"""Decides who may speak to the table, and tells browsers to trust nothing but its own files."""

import re
import socket
from dataclasses import dataclass
from hashlib import sha256
from ipaddress import ip_address
from secrets import compare_digest
from urllib.parse import unquote, urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ludo_kit.web.party import HOST, Visitor
from ludo_kit.web.wire import HttpError, error_response

_HEADERS = {
    "content-security-policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'; "
        "frame-ancestors 'none'"
    ),
    "cache-control": "no-store",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_INVITATION = re.compile("/join/([0-9a-f]+)-([0-9a-f]+)(/.*)?")


@dataclass(frozen=True)
class Access:
    """Without a secret, the table answers only to the names of the loopback interface."""

    secret: str = ""  # the first part of every path of the host's
    name: str = "localhost"
    address: str = ""  # on the network. This and the next end in a slash
    public_url: str = ""  # of a proxy in front of the table

    def knows(self, host: str) -> bool:
        """Any other name could be a stranger's, pointed at this machine to reach the table."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            if name in ("localhost", self.name.lower(), urlsplit(self.public_url).hostname):
                return True
            if name.endswith(".local") or name == socket.gethostname().lower():
                return bool(self.secret)
            return ip_address(name).is_loopback or bool(self.secret)
        except ValueError:
            return False

    def origins(self, host: str) -> list[str]:
        """Of the table's own page. A proxy may have put its own `Host` in place of the page's."""
        public = urlsplit(self.public_url)
        return [
            f"http://{host}",
            *([f"{public.scheme}://{public.netloc}"] if public.netloc else []),
        ]

    def address_for_others(self, host: str) -> str:
        """A network address that has led one device here is surer than a guess."""
        try:
            has_worked = not ip_address(urlsplit(f"//{host}").hostname or "").is_loopback
        except ValueError:
            has_worked = False
        return self.public_url or (self.address if not has_worked else "") or f"http://{host}/"

    @property
    def prefix(self) -> str:
        """The public address's path. A proxy may pass it on, or take it off."""
        return urlsplit(self.public_url).path.rstrip("/")


@dataclass(frozen=True)
class Guard:
    """Passes a request on with its `visitor`, and with the path that follows its secret."""

    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                for name, value in _HEADERS.items():
                    MutableHeaders(scope=message).setdefault(name, value)
            await send(message)

        headers = Headers(scope=scope)
        answer: ASGIApp
        try:
            self._check_sender(headers)
            visitor, door, path = self._let_in(scope["path"], headers)
        except HttpError as refusal:
            answer = error_response(refusal, headers)
        else:
            answer = self.app if path else RedirectResponse(f"{self.access.prefix}{door}/")
            scope = {**scope, "path": path, "visitor": visitor}
        await answer(scope, receive, send_with_headers)

    def _check_sender(self, headers: Headers) -> None:
        host = headers.get("host", "")
        if not self.access.knows(host):
            raise HttpError(403, "the table does not answer to this host name")
        is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
        is_link = headers.get("sec-fetch-dest") == "document"
        is_own = headers.get("origin") in (None, *self.access.origins(host))
        if not is_own or (is_foreign and not is_link):
            raise HttpError(403, "the table answers only its own page")

    def _let_in(self, whole_path: str, headers: Headers) -> tuple[Visitor, str, str]:
        """The visitor, the part of the path that lets them in, and the rest."""
        secret, address = self.access.secret, self.access.address_for_others(headers["host"])
        for path in whole_path, whole_path.removeprefix(unquote(self.access.prefix)):
            if invited := _INVITATION.fullmatch(path):
                game, key, rest = invited.groups(default="")
                guest = Visitor(_holder(headers), address, game, key)
                return guest, f"/join/{game}-{key}", rest
            if not secret:
                return Visitor(HOST, address), "", path
            given, slash, rest = path[1:].partition("/")
            if compare_digest(given.encode(errors="replace"), secret.encode()):
                return Visitor(HOST, address), f"/{secret}", slash + rest
        raise HttpError(
            403, "open the whole address that `ludo-kit serve` printed, or scan its code"
        )


def _holder(headers: Headers) -> str:
    """Only the hash of a device's token is ever kept, so not even the host's disk gives it away."""
    token = headers.get("x-device", "")
    return token and sha256(token.encode()).hexdigest()
