"""Requests and sockets that are retried while a server restarts."""

import http.client
import json
import logging
import random
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ._error import Error, is_retryable, not_cardroom, refusal, unreachable
from ._locate import is_loopback
from ._message import encode

log = logging.getLogger("cardroom")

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
    patience: float
    reached: bool = False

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
        time.sleep(error.retry_after_ms / 1000 + self._ceiling * random.SystemRandom().uniform(0.5, 1))
        self._ceiling = min(2 * self._ceiling, LONGEST_RETRY)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """urllib would carry the token to wherever a redirect points."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


@cache  # building one reads every trusted certificate
def _opener(direct: bool) -> urllib.request.OpenerDirector:
    return urllib.request.build_opener(urllib.request.ProxyHandler({} if direct else None), _NoRedirects)


def request(link: Link, method: str, path: str, body: object, key: str, repeatable: bool) -> Any:
    """Make a call. One whose answer was lost is made again only if it is repeatable."""
    headers = link.headers() | {"Content-Type": "application/json"}
    if key:
        headers["Idempotency-Key"] = key
    data = None if body is None else encode(body).encode()
    call = urllib.request.Request(link.server + path, data, headers, method=method)
    backoff = Backoff(link)
    while True:
        try:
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


class Socket:
    """A WebSocket that reconnects until the server says that it must not."""

    def __init__(self, link: Link, path: Callable[[], str]) -> None:
        self._link = link
        self._path = path
        self._connection: ClientConnection | None = None

    def send(self, text: str) -> None:
        """Send if connected. If not, `messages` finds out why."""
        if self._connection is not None:
            with suppress(ConnectionClosed):
                self._connection.send(text)

    def messages(self) -> Generator[Any, None, None]:
        """Yield the server's messages, and {"type": "connected"} before each socket's."""
        link = self._link
        backoff = Backoff(link)
        while True:
            try:
                with connect(
                    "ws" + link.server.removeprefix("http") + self._path(),
                    additional_headers=link.headers(),
                    proxy=None if link.is_direct() else True,
                    compression=None,
                    max_size=None,
                    max_queue=1024,
                    close_timeout=1,
                ) as self._connection:
                    link.reached = True
                    opened = time.monotonic()
                    yield {"type": "connected"}
                    try:
                        while True:
                            yield json.loads(self._connection.recv())
                            backoff.reset()
                    finally:
                        if time.monotonic() - opened > LONGEST_RETRY:  # it stayed open, so it was healthy
                            backoff.reset()
            except ConnectionClosed as closed:
                code = closed.rcvd.code if closed.rcvd else 1006
                reason = closed.rcvd.reason if closed.rcvd else ""
                if code == 1000:
                    return
                error = _close_error(link.server, code, reason)
            except InvalidStatus as refused:
                error = refusal(link.server, refused.response.status_code, bytes(refused.response.body))
            except (OSError, WebSocketException) as failure:
                error = unreachable(link.server, failure)
            backoff.wait(error)


def _close_error(server: str, code: int, reason: str) -> Error:
    # After 1009, a message too big, reconnecting would only send it again.
    if code >= 4000 or code == 1009:
        return Error("closed", "closed", f"the server closed the socket with {code}: {reason}")
    return unreachable(server, reason or "the connection was lost")
