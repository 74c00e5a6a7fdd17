"""Requests that are retried while a server restarts."""

import http.client
import json
import logging
import random
import time
import urllib.error
import urllib.parse
import urllib.request
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ._error import Error, is_retryable, not_cardroom, refusal, unreachable
from ._local import local_address
from ._locate import is_loopback, is_same_server
from ._message import encode

log = logging.getLogger("cardroom")

USER_AGENT = "cardroom-python/1.0.0"

FIRST_RETRY = 0.05
LONGEST_RETRY = 1.0
# A server that has never answered is more likely mistyped than restarting.
FIRST_CONTACT = 5.0
# Longer than any wait_ms that the server grants.
REQUEST_TIMEOUT = 90.0


@dataclass
class Link:
    """A server's address, the token for it, and how long to wait for it."""

    server: str
    token: str = field(repr=False)
    folder: Path  # the data folder
    is_local: bool  # whether the server is known to be that folder's own
    patience: float
    reached: bool = False

    def confirm_address(self) -> None:
        """Call this before each connection. It raises ConnectionRefusedError while the folder's server is down.

        Any program may take the port of a local server that has died, and must not be sent the token.
        """
        if not self.is_local and (self.reached or not self.is_direct()):
            return
        found = ""
        with suppress(OSError):
            found = local_address(self.folder)
        if found and is_same_server(found, self.server):
            self.is_local = True
        elif found and self.is_local:
            self.server = found
        elif self.is_local:
            raise ConnectionRefusedError(f"no server answers on {self.folder}")

    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.token}"} if self.token else {}

    def is_direct(self) -> bool:
        """A proxy named in the environment must not see a local server's token."""
        return is_loopback(urllib.parse.urlsplit(self.server).hostname or "")


class Backoff:
    """Waits between tries, for as long as the Link's patience lasts."""

    def __init__(self, link: Link) -> None:
        self._link = link
        self.reset()

    def reset(self) -> None:
        self._since: float | None = None
        self._ceiling = FIRST_RETRY

    def wait(self, error: Error) -> None:
        """Sleep until the next try, or raise the error if there should be none."""
        time.sleep(self.delay(error))

    def delay(self, error: Error) -> float:
        """Return the seconds until the next try, or raise the error if there should be none."""
        if not is_retryable(error):
            raise error from None
        self._link.reached |= error.code != "unreachable"
        patience = self._link.patience
        if not self._link.reached:
            patience = min(patience, FIRST_CONTACT)
        if self._since is None:
            self._since = time.monotonic()
            log.warning("%s; trying again", error.detail)
        if time.monotonic() - self._since >= patience:
            raise error from None
        seconds = error.retry_after_ms / 1000 + self._ceiling * random.SystemRandom().uniform(0.5, 1)
        self._ceiling = min(2 * self._ceiling, LONGEST_RETRY)
        return seconds


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """urllib would carry the token to wherever a redirect points."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


@cache  # building one reads every trusted certificate
def _opener(direct: bool) -> urllib.request.OpenerDirector:
    return urllib.request.build_opener(urllib.request.ProxyHandler({} if direct else None), _NoRedirects)


def request(link: Link, method: str, path: str, body: object, key: str, repeatable: bool) -> Any:
    """Make a call. One whose answer was lost is made again only if it is repeatable."""
    headers = link.headers() | {"Content-Type": "application/json", "User-Agent": USER_AGENT}
    if key:
        headers["Idempotency-Key"] = key
    data = None if body is None else encode(body).encode()
    backoff = Backoff(link)
    while True:
        try:
            link.confirm_address()
            call = urllib.request.Request(link.server + path, data, headers, method=method)
            status, answer = _exchange(_opener(link.is_direct()), call)
        except (OSError, http.client.HTTPException) as failure:
            why = getattr(failure, "reason", failure)
            error = unreachable(link.server, why)
            may_have_run = not isinstance(why, ConnectionRefusedError)
        else:
            if status < 300:
                return _decode(link, status, answer)
            error = refusal(link.server, status, answer)
            may_have_run = error.code == "unreachable"
        if may_have_run and not repeatable:
            raise error
        backoff.wait(error)


def _exchange(opener: urllib.request.OpenerDirector, call: urllib.request.Request) -> tuple[int, bytes]:
    try:
        with opener.open(call, timeout=REQUEST_TIMEOUT) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as response:
        with response:
            return response.code, response.read()


def _decode(link: Link, status: int, answer: bytes) -> Any:
    link.reached = True
    try:
        return json.loads(answer or b"null")
    except ValueError:
        raise not_cardroom(link.server, status) from None
