"""Where the server listens, and what the players type to get there."""

import errno
import re
import socket
from collections.abc import Iterable
from ipaddress import ip_address

import ifaddr

from gmscreen.errors import Misuse, Refusal
from gmscreen.store.links import LOOPBACK
from gmscreen.words import clip

_LAST_PORT = 65535
_CURES = {
    errno.EADDRINUSE: "Port {port} is in use, perhaps by another gmscreen. "
    "Stop that, or choose another port.",
    errno.EACCES: "Port {port} is not for ordinary users. Choose one from 1024 up.",
}
_NOT_OURS = "Give one of this computer's addresses as the host, or 0.0.0.0 for all of them."


def listening(host: str, port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise Misuse(f"A port is a number from 0 to {_LAST_PORT}.", about=str(port))
    # To a socket, no host means every address.
    if not (host := host.strip().strip("[]")):
        raise Misuse(f"The host is blank. {_NOT_OURS}")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        known = _CURES.get(getattr(error, "errno", 0), "").format(port=port)
        raise Refusal(known or f"Can't listen on '{clip(host)}'. {_NOT_OURS}") from None


def public_address(listener: socket.socket, host: str, url: str) -> str:
    """How each link begins, up to its token."""
    if url:
        if not re.fullmatch(r"https?://[^\s/?#]+[^\s?#]*", url):
            raise Misuse(f"'{clip(url)}' is no address. Write it as https://example.org/table.")
        return url.rstrip("/") + "/"
    bound, port, *_ = listener.getsockname()
    if ip_address(bound).is_unspecified:
        own = [each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips]
        if listener.family == socket.AF_INET:
            host = likeliest((ip for ip in own if isinstance(ip, str)), LOOPBACK)
        else:
            host = likeliest((ip[0] for ip in own if isinstance(ip, tuple)), "::1")
    host = host.strip().strip("[]")
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def likeliest(own: Iterable[str], otherwise: str) -> str:
    """Home routers give out 192.168 or 10, and containers' bridges take 172."""
    usable = (ip for ip in own if not (ip_address(ip).is_loopback or ip_address(ip).is_link_local))
    return min(
        usable,
        key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172.")),
        default=otherwise,
    )


def reach(listener: socket.socket, url: str) -> str:
    if not ip_address(listener.getsockname()[0]).is_loopback:
        return "The traffic is not encrypted, so use a network that you trust. Ctrl+C stops it."
    if url:
        return "Ctrl+C stops it."
    return "Only this computer can open these. For phones, add --host 0.0.0.0. Ctrl+C stops it."
