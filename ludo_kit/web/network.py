"""Opens the table's socket, and works out the addresses that lead to it."""

import errno
import re
import secrets
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Interface, IPv6Interface, ip_address, ip_interface
from pathlib import Path
from urllib.parse import quote, urlsplit

import ifaddr
from filelock import FileLock

from ludo_kit.documents.text import write_atomically
from ludo_kit.errors import UsageError, quoted

_USUAL_PORTS = range(8765, 8785)  # so that bookmarks and invitations outlast a restart
_LINUX_ROUTES = Path("/proc/net/route")
_SCHEMES = {"http": 80, "https": 443}


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, takes the first of the usual ones that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in [*_USUAL_PORTS, 0] if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family)
        except (OSError, TypeError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                raise UsageError(f"cannot listen on {host}: {error}") from None
        else:
            # Else a kept connection holds each answer's body back until its head is acknowledged.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise UsageError(f"port {port} is in use; choose another with --port")


def is_private(listener: socket.socket) -> bool:
    """Whether only this machine can reach it."""
    return ip_address(listener.getsockname()[0]).is_loopback


def addresses(listener: socket.socket, host: str) -> list[str]:
    """The table's addresses. The one most likely to work from a phone comes first."""
    bound, port = listener.getsockname()[:2]
    hosts = [host]
    if ip_address(bound).is_unspecified:
        is_ipv4 = listener.family == socket.AF_INET
        hosts = [*_interfaces(), "127.0.0.1"] if is_ipv4 else ["::1"]
    return [f"http://{f'[{name}]' if ':' in name else name}:{port}/" for name in hosts]


def public_address(url: str, option: str = "--public-url") -> str:
    """The URL as a browser will spell it, so that its requests can be told from others'."""
    refusal = UsageError(
        f"{option} must be an address such as https://example.org/ludo, not {quoted(url)}"
    )
    try:
        parts = urlsplit(url.strip())
        name, port = (parts.hostname or "").encode("idna").decode(), parts.port
        path = quote(parts.path.rstrip("/"), safe="/%!$&'()*+,;=:@")
    except ValueError:
        raise refusal from None
    has_more = parts.query or parts.fragment or "@" in parts.netloc
    if parts.scheme not in _SCHEMES or has_more or not re.fullmatch(r"[\w.:-]+", name):
        raise refusal
    host = f"[{name}]" if ":" in name else name
    is_usual = port in (None, _SCHEMES[parts.scheme])
    return f"{parts.scheme}://{host if is_usual else f'{host}:{port}'}{path}/"


def kept_secret(file: Path) -> str:
    """The host's secret. It outlasts a restart, so that the host's phone stays connected."""
    # The processes of one server all start at once.
    with FileLock(file.with_name(".lock-secret"), mode=0o600):
        file.touch(mode=0o600)
        file.chmod(0o600)
        secret = file.read_text(encoding="ascii", errors="replace").strip()
        if not re.fullmatch("[A-Za-z0-9_-]{22,}", secret):
            secret = secrets.token_urlsafe(16)
            write_atomically(file, f"{secret}\n")
    return secret


def _interfaces() -> list[str]:
    """This machine's IPv4 addresses: the default route's, and then those usual for a home."""
    ips = [ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    found, gateway = [ip_interface(f"{ip.ip}/{ip.network_prefix}") for ip in ips], _gateway()

    def rank(it: IPv4Interface | IPv6Interface) -> tuple[bool, ...]:
        is_routed = gateway is not None and gateway in it.network
        return is_routed, str(it).startswith("192.168."), str(it).startswith("10.")

    return [str(it.ip) for it in sorted(found, key=rank, reverse=True) if not it.ip.is_loopback]


def _gateway() -> IPv4Address | None:
    """The default route's gateway, from the system's routing table. Nothing is sent anywhere."""
    with suppress(OSError, subprocess.SubprocessError):
        if _LINUX_ROUTES.exists():
            return gateway_in(_LINUX_ROUTES.read_text(encoding="ascii", errors="replace"))
        printed = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=5, check=False)
        return gateway_in(printed.stdout.decode("ascii", errors="replace"))
    return None


def gateway_in(routes: str) -> IPv4Address | None:
    """Reads Linux's table, or what `netstat -rn` prints on macOS and on Windows."""
    if found := re.search(r"(?m)^\S+\t0{8}\t(?!0{8})([0-9A-F]{8})\t", routes):
        return IPv4Address(int(found[1], 16).to_bytes(4, sys.byteorder))
    found = re.search(r"(?m)^\s*(?:default|0\.0\.0\.0\s+0\.0\.0\.0)\s+(\d+(?:\.\d+){3})", routes)
    return IPv4Address(found[1]) if found else None
