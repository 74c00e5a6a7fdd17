"""Finds the server, and a token that belongs to that very server."""

import ipaddress
import os
import sys
from pathlib import Path
from urllib.parse import quote, urlsplit

from ._error import Error
from ._local import local_address


def locate(server: str | None, token: str | None, data: str | os.PathLike[str] | None) -> tuple[str, str]:
    """Return the server's origin and the token, which is empty if there is none."""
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
        raise Error("unreachable", "request", why_not)
    server = _origin(server or local)

    if not token and local and _server_key(_origin(local)) == _server_key(server):
        token = _read(folder / "token")
    token = token or _read(_config_folder() / "tokens" / _server_key(server))  # from `cardroom login`
    if not all("!" <= c <= "~" for c in token):
        raise Error("unauthenticated", "authorization", "the token has a space or a character that no token has")
    return server, token


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _origin(typed: str) -> str:
    """Read an address as people type it. With no scheme it is https, except on loopback."""
    address = _trim(typed).lower()
    try:
        url = urlsplit(address if "://" in address else "//" + address)
        host = url.hostname or ""
        port = url.port
        scheme = url.scheme or ("http" if is_loopback(host) else "https")
        if host and " " not in host and scheme in ("http", "https"):
            shown = f"[{host}]" if ":" in host else host
            usual = port in (None, 80 if scheme == "http" else 443)
            return f"{scheme}://{shown}" if usual else f"{scheme}://{shown}:{port}"
    except ValueError:
        pass
    raise Error("unreachable", "request", f"{typed!r} is not a server's address, such as https://cards.example.com")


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
