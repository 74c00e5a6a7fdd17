"""One Agent's side of a Room or a Session: when to decide, and what a rejection calls for."""

import uuid
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any

from ._error import Error, is_retryable
from ._link import Backoff, Link, Socket
from ._message import encode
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
        self._stale = False  # after a conflict, until the next Observation
        self._decided = -1  # the newest version that has had its decision
        self._rejections: list[Rejection] = []  # at the latest version
        # The action in flight. The key is empty when there is none.
        self._key = ""
        self._action: object = None
        self._request = ""

    def play(self) -> Any:
        """Play to the end, and return the last Observation."""
        with closing(self._socket.messages()) as messages:
            while message := self._next(messages):
                self._receive(message)
                if not self._key and not self._stale and self._is_turn():
                    self._act()
        return self._latest

    def _next(self, messages: Iterator[Any]) -> Any:
        try:
            return next(messages, None)
        except Error as error:
            if self._latest and error.code == "not_found":  # the Agent left while its socket was down
                return None
            raise

    def _is_turn(self) -> bool:
        return bool(self._latest and self._latest.get("legal") and self._latest["version"] > self._decided)

    def _receive(self, message: Any) -> None:
        match message["type"]:
            case "connected" if self._key:
                self._socket.send(self._request)
            case "observation":
                self._observe(message)
            case "accepted" if message["idempotency_key"] == self._key:
                self._key = ""
                self._backoff.reset()
            # The key is empty when the server could not read it, or refused an observe.
            case "rejected" if message["idempotency_key"] in (self._key, ""):
                self._recover(message["error"])

    def _observe(self, observation: Any) -> None:
        is_new = self._latest is None or observation["version"] > self._latest["version"]
        self._latest = observation
        self._stale = False
        if is_new:
            self._rejections = []
            if self._on_observation:
                self._on_observation(observation)

    def _act(self) -> None:
        self._decided = self._latest["version"]
        action = self._decide(self._latest | {"rejections": list(self._rejections)})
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
