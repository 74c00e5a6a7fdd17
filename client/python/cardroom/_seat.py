"""One Agent's side of a Room or a Session: when to decide, and what a rejection calls for."""

import time
import uuid
from collections.abc import Callable
from contextlib import closing
from typing import Any

from ._error import Error, is_retryable
from ._link import Backoff, Link, Socket
from ._message import encode, is_same_position
from ._wire import Problem, Rejection

OBSERVE = '{"type": "observe"}'


class Seat:
    """Has one action in flight at a time.

    Nothing is decided until that action is answered, and the answer queues behind
    every older Observation. So a slow agent skips the turns that it has missed.
    """

    def __init__(
        self,
        link: Link,
        path: str,
        rejoin: str,
        decide: Callable[[Any], object],
        on_observation: Callable[[Any], object] | None,
        repairs: int,
    ) -> None:
        self._socket = Socket(link, lambda: rejoin if self._latest else path)
        self._backoff = Backoff(link)
        self._decide = decide
        self._on_observation = on_observation
        self._repairs = repairs

        self._latest: Any = None
        self._latest_at = 0.0  # by the monotonic clock
        self._opening = False  # whether this socket has yet to deliver an Observation
        self._stale = False  # after a conflict, until the next Observation
        self._decided = -1  # the newest version that has had its decision
        self._rejections: list[Rejection] = []  # at the latest version
        # The action in flight. The key is empty when there is none.
        self._key = ""
        self._action: object = None
        self._request = ""

    def play(self, check_exists: Callable[[], object]) -> Any:
        """Play to the end, and return the last Observation.

        `check_exists` is called when a reconnection gets not_found. It raises if the game is gone.
        """
        while True:
            before = self._latest
            if self._follow():
                return self._latest
            if self._latest is before:  # It was refused twice in a row, so the Agent has left.
                return self._latest
            check_exists()

    def _follow(self) -> bool:
        """Return True when play is over, and False if a reconnection gets not_found."""
        with closing(self._socket.messages()) as messages:
            while True:
                try:
                    message = next(messages, None)
                except Error as error:
                    if self._latest and error.code == "not_found":
                        return False
                    raise
                if message is None:
                    return True
                self._receive(message)
                if not self._key and not self._stale and not self._opening and self._is_turn():
                    self._act()

    def _is_turn(self) -> bool:
        return bool(self._latest and self._latest.get("legal") and self._latest["version"] > self._decided)

    def _receive(self, message: Any) -> None:
        match message["type"]:
            case "connected":
                self._opening = True
            case "observation":
                self._observe(message)
            case "accepted" if message["idempotency_key"] == self._key:
                self._key = ""
                self._backoff.reset()
            # The key is empty when the server could not read it, or refused an observe.
            case "rejected" if message["idempotency_key"] in (self._key, ""):
                self._recover(message["error"])

    def _observe(self, observation: Any) -> None:
        is_new = self._latest is None or not is_same_position(observation, self._latest)
        if is_new and self._latest and observation["version"] <= self._latest["version"]:
            # The server has lost the position that it showed last, so a decision made there is void.
            self._key = ""
            self._decided = -1
        if self._opening:
            self._resume()
        self._latest = observation
        self._latest_at = time.monotonic()
        self._stale = False
        if is_new:
            self._rejections = []
            if self._on_observation:
                self._on_observation(observation)

    def _resume(self) -> None:
        """Run on a socket's first Observation, since only that shows whether an earlier decision still applies."""
        self._opening = False
        if self._key:
            self._socket.send(self._request)
        else:  # If the seat is to act, the server has no action for this turn, whatever it once accepted.
            self._decided = -1

    def _act(self) -> None:
        self._decided = self._latest["version"]
        turn = self._latest | {"rejections": list(self._rejections)}
        if "remaining_ms" in turn:
            spent_ms = int(1000 * (time.monotonic() - self._latest_at))
            turn["remaining_ms"] = max(turn["remaining_ms"] - spent_ms, 1)
        action = self._decide(turn)
        request: dict[str, object] = {"type": "act", "action": action, "expected_version": self._decided}
        if isinstance(action, dict) and "usage" in action:
            action = dict(action)
            request["usage"] = action.pop("usage")
            request["action"] = action
        self._key = uuid.uuid4().hex
        self._action = action
        self._request = encode(request | {"idempotency_key": self._key})
        self._socket.send(self._request)

    def _recover(self, problem: Problem) -> None:
        error = Error._of(problem)
        if is_retryable(error):
            self._backoff.wait(error)
            self._socket.send(self._request if self._key else OBSERVE)
            return
        self._key = ""
        self._backoff.reset()
        if error.code in ("version_conflict", "not_your_turn", "finished"):
            self._stale = True
            self._socket.send(OBSERVE)
        elif error.class_ not in ("illegal_action", "schema"):
            raise error
        elif self._latest["version"] == self._decided:
            self._ask_again(problem)

    def _ask_again(self, problem: Problem) -> None:
        self._rejections.append({"action": self._action, "error": problem})
        if len(self._rejections) > self._repairs:
            detail = f"{problem['detail']} (rejection {len(self._rejections)} on one turn; giving up)"
            raise Error(problem["code"], problem["class"], detail)
        self._decided -= 1
