"""A WebSocket that reconnects while a server restarts, and notices one that has fallen silent."""

import json
import math
import socket
import threading
import time
from collections.abc import Callable, Generator
from contextlib import AbstractContextManager, suppress
from typing import Any

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from ._error import Error, refusal, unreachable
from ._link import LONGEST_RETRY, USER_AGENT, Backoff, Link

# Silence counts only while we wait for the server, so an agent may think for as long as it likes.
PING_AFTER = 2.0
SILENCE = 5.0
LONGEST_SILENCE = 80.0
# A wait is made of steps, so that a process that was suspended is charged for only one.
STEP = 1.0

CONNECTED = {"type": "connected"}
IDLE = {"type": "idle"}


class Socket:
    """A WebSocket that reconnects until the server says that it must not."""

    def __init__(self, link: Link, path: Callable[[], str]) -> None:
        self._link = link
        self._path = path
        self._connection: ClientConnection | None = None
        self._silence_allowed = SILENCE
        self._silence = 0.0
        self._pong: threading.Event | None = None
        # The latest message arrived no earlier than this, by the monotonic clock.
        self.arrived = 0.0

    def send(self, text: str) -> None:
        """Send if connected. If not, `messages` finds out why."""
        if self._connection is not None:
            with suppress(ConnectionClosed):
                self._connection.send(text)

    def messages(self, idle_at: Callable[[], float] = lambda: math.inf) -> Generator[Any, None, None]:
        """Yield the server's messages, and CONNECTED before each socket's.

        Yield IDLE if none is waiting once the monotonic clock has reached `idle_at()`.
        """
        link = self._link
        backoff = Backoff(link)
        while True:
            try:
                with self._connect() as self._connection:
                    link.reached = True
                    opened = time.monotonic()
                    self.arrived = opened
                    self._note_life()
                    yield CONNECTED
                    try:
                        while True:
                            text = self._receive(self._connection, idle_at())
                            if text is None:
                                yield IDLE
                                continue
                            self._note_life()
                            self._silence_allowed = SILENCE
                            backoff.reset()
                            yield json.loads(text)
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

    def _connect(self) -> AbstractContextManager[ClientConnection]:
        link = self._link
        link.confirm_address()
        return connect(
            "ws" + link.server.removeprefix("http") + self._path(),
            additional_headers=link.headers(),
            user_agent_header=USER_AGENT,
            proxy=None if link.is_direct() else True,
            compression=None,
            max_size=None,
            max_queue=1024,
            ping_interval=None,
            close_timeout=1,
        )

    def _receive(self, connection: ClientConnection, idle_at: float) -> str | bytes | None:
        """Return the next message, or None if there is none by `idle_at`."""
        with suppress(TimeoutError):
            return connection.recv(0)  # It may have waited ever since we last found none.
        while True:
            self.arrived = time.monotonic()
            step = min(STEP, idle_at - self.arrived)
            if step <= 0:
                return None
            with suppress(TimeoutError):
                text = connection.recv(step)
                self.arrived = time.monotonic()
                return text
            self._note_silence(connection, step)

    def _note_life(self) -> None:
        self._silence = 0.0
        self._pong = None

    def _note_silence(self, connection: ClientConnection, seconds: float) -> None:
        if self._pong and self._pong.is_set():
            self._note_life()
            self._silence_allowed = SILENCE
        self._silence += seconds
        if self._silence >= self._silence_allowed:
            # A pong cannot overtake a long message on a slow network, so the next socket is given longer.
            self._silence_allowed = min(2 * self._silence_allowed, LONGEST_SILENCE)
            connection.socket.shutdown(socket.SHUT_RDWR)  # A polite close would wait for an answer.
            raise ConnectionError(f"it has been silent for {self._silence:.0f} seconds")
        if self._silence >= PING_AFTER and not self._pong:
            self._pong = connection.ping()


def _close_error(server: str, code: int, reason: str) -> Error:
    # After 1009, a message too big, reconnecting would only send it again.
    if code >= 4000 or code == 1009:
        return Error("closed", "closed", f"the server closed the socket with {code}: {reason}")
    return unreachable(server, reason or "the connection was lost")
