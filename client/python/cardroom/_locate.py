"""Finds the server, and a token that belongs to that very server."""

import ipaddress
import os
import sys
from pathlib import Path
from urllib.parse import quote, urlsplit

from ._error import Error
from ._local import local_address

SCHEMES = {"http": "http", "https": "https", "ws": "http", "wss": "https"}


def locate(server: str | None, token: str | None, data: str | os.PathLike[str] | None) -> tuple[str, str, Path, bool]:
    """Return the server's origin, the token or "", the data folder, and whether the server was found on that folder."""
    folder = Path(data or os.environ.get("CARDROOM_DATA") or _data_folder()).expanduser()
    server = server or os.environ.get("CARDROOM_SERVER")
    token = _trim(token or os.environ.get("CARDROOM_TOKEN", ""))
    local = ""
    why_not = f"no server is running on {folder}; start `cardroom serve`, or set CARDROOM_SERVER"
    if not server or not token:
        try:
            local = local_address(folder)
        except OSError as failure:
            why_not = f"cannot tell whether a server is running on {folder}: {failure}"
    if not server and not local:
        raise _wrong_address(why_not)
    server = _origin(server or local)

    is_local = bool(local) and is_same_server(local, server)
    if not token and is_local:
        token = _read(folder / "token")
    token = token or _read(_config_folder() / "tokens" / _server_key(server))  # from `cardroom login`
    if not all("!" <= c <= "~" for c in token):
        raise Error("unauthenticated", "authorization", "the token has a space or a character that no token has")
    return server, token, folder, is_local


def is_same_server(one: str, other: str) -> bool:
    return _server_key(_origin(one)) == _server_key(_origin(other))


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _origin(typed: str) -> str:
    """Read an address as people type it. With no scheme it is https, except on loopback."""
    address = _trim(typed)
    if "@" in address:  # The address is not shown, since it may hold a password.
        raise _wrong_address("the server's address has a user name or a password; leave that out, and give a token")
    unreadable = _wrong_address(f"{address.partition('?')[0]!r} is not a server's address, such as https://cards.example.com")
    try:
        url = urlsplit(address if "://" in address else "//" + address)
        port = url.port
    except ValueError:
        raise unreadable from None
    host = url.hostname or ""
    scheme = SCHEMES.get(url.scheme or ("http" if is_loopback(host) else "https"))
    if not host or not scheme or port == 0 or any(c.isspace() or c == "\\" for c in address):
        raise unreadable
    origin = f"{scheme}://[{host}]" if ":" in host else f"{scheme}://{host}"
    if port not in (None, 80 if scheme == "http" else 443):
        origin += f":{port}"

    if url.path.rstrip("/") not in ("", "/v1"):
        unusable = f"the path {url.path}"
    elif url.query:
        unusable = "a query (after ?)"
    elif url.fragment:
        unusable = "a fragment (after #)"
    else:
        return origin
    raise _wrong_address(f"the server's address has {unusable}, which cannot be used; if the server is at {origin}, give only that")


def _wrong_address(detail: str) -> Error:
    return Error("unreachable", "request", detail)


def _server_key(origin: str) -> str:
    """Name a server in a way that is the same for localhost and 127.0.0.1. A saved token's file has this name."""
    return quote(origin.replace("://localhost", "://127.0.0.1", 1), safe="")


def _data_folder() -> Path:
    return _xdg("XDG_DATA_HOME", "~/.local/share") / "cardroom"


def _config_folder() -> Path:
    if sys.platform == "darwin":
        return Path(os.path.expanduser("~/Library/Application Support/cardroom"))
    return _xdg("XDG_CONFIG_HOME", "~/.config") / "cardroom"


def _xdg(variable: str, usual: str) -> Path:
    base = os.environ.get(variable, "")
    return Path(base if os.path.isabs(base) else os.path.expanduser(usual))


def _read(path: Path) -> str:
    try:
        return _trim(path.read_text(encoding="utf-8"))
    except OSError:
        return ""


def _trim(text: str) -> str:
    return text.strip("\ufeff \t\r\n")
