"""One Agent's side of a Room or a Session: when to decide, and what a rejection calls for."""

import os
import time
from collections.abc import Callable
from typing import Any

from ._error import Error, is_retryable
from ._link import Backoff, Link
from ._message import encode, is_same_position
from ._wire import Problem, Rejection


class Seat:
    """Has one action in flight at a time. It does no I/O: its socket sends what `take_outgoing` returns.

    Nothing is decided until that action is answered, and the answer queues behind
    every older Observation. So a slow agent skips the turns that it has missed.
    """

    def __init__(self, link: Link, on_observation: Callable[[Any], object] | None, repairs: int, room: str = "") -> None:
        self._backoff = Backoff(link)
        self._on_observation = on_observation
        self._repairs = repairs
        self._address = {"room": room} if room else {}  # On a shared socket, every message names its Room.
        self._outgoing: list[str] = []

        self.latest: Any = None
        self._latest_at = 0.0  # by the monotonic clock
        self._attached = False  # whether the present connection has delivered an Observation
        self._stale = False  # after a conflict, until the next Observation
        self._decided = -1  # the newest version that has had its decision
        self._rejections: list[Rejection] = []  # at the latest version
        # The action in flight. The key is empty when there is none.
        self._key = ""
        self._action: object = None
        self._request = ""
        self._sent_at = 0.0

    def detach(self) -> None:
        """Send nothing until the next Observation, since only that shows whether an earlier decision still applies."""
        self._attached = False

    def receive(self, message: Any, arrived: float) -> float | None:
        """Take a message. If something must be sent again, return how many seconds to wait before `retry`."""
        match message["type"]:
            case "observation":
                self._observe(message, arrived)
            case "accepted" if message["idempotency_key"] == self._key:
                self._key = ""
                self._backoff.reset()
            # The key is empty when the server could not read it, or refused an observe.
            case "rejected" if message["idempotency_key"] in (self._key, ""):
                error = Error._of(message["error"])
                if is_retryable(error):
                    return self._backoff.delay(error)
                self._recover(message["error"])
        return None

    def retry(self) -> None:
        if self._key:
            self._send(self._request)
        else:
            self._ask_for_observation()

    def is_due(self) -> bool:
        """Whether a turn is waiting for a decision."""
        if self._key or self._stale or not self._attached:
            return False
        return bool(self.latest.get("legal") and self.latest["version"] > self._decided)

    def turn(self) -> Any:
        """Return the turn that is due, as the agent is shown it."""
        turn = self.latest | {"rejections": list(self._rejections)}
        if "remaining_ms" in turn:
            spent_ms = int(1000 * (time.monotonic() - self._latest_at))
            turn["remaining_ms"] = max(turn["remaining_ms"] - spent_ms, 1)
        return turn

    def answer(self, action: object) -> None:
        """Take the decision on the turn that is due."""
        self._decided = self.latest["version"]
        self._key = os.urandom(8).hex()
        request = {"type": "act", **self._address, "action": action, "expected_version": self._decided, "idempotency_key": self._key}
        if isinstance(action, dict) and "usage" in action:
            action = dict(action)
            request["usage"] = action.pop("usage")
            request["action"] = action
        self._action = action
        self._request = encode(request)
        self._sent_at = time.monotonic()
        self._send(self._request)

    def take_outgoing(self) -> list[str]:
        messages = self._outgoing
        self._outgoing = []
        return messages

    def _send(self, message: str) -> None:
        if self._attached:
            self._outgoing.append(message)

    def _ask_for_observation(self) -> None:
        self._send(encode({"type": "observe", **self._address}))

    def _observe(self, observation: Any, arrived: float) -> None:
        is_new = self.latest is None or not is_same_position(observation, self.latest)
        if is_new and self.latest and observation["version"] <= self.latest["version"]:
            # The server has lost the position that it showed last, so a decision made there is void.
            self._key = ""
            self._decided = -1
        if not self._attached:
            self._resume()
        self.latest = observation
        self._latest_at = max(arrived, self._sent_at)  # The seat's next turn cannot begin before its last action.
        self._stale = False
        if is_new:
            self._rejections = []
            if self._on_observation:
                self._on_observation(observation)

    def _resume(self) -> None:
        self._attached = True
        if self._key:
            self._send(self._request)
        else:  # If the seat is to act, the server has no action for this turn, whatever it once accepted.
            self._decided = -1

    def _recover(self, problem: Problem) -> None:
        self._key = ""
        self._backoff.reset()
        if problem["code"] in ("version_conflict", "not_your_turn", "finished"):
            self._stale = True
            self._ask_for_observation()
        elif problem["class"] not in ("illegal_action", "schema"):
            raise Error._of(problem)
        elif self.latest["version"] == self._decided:
            self._ask_again(problem)

    def _ask_again(self, problem: Problem) -> None:
        self._rejections.append({"action": self._action, "error": problem})
        if len(self._rejections) > self._repairs:
            detail = f"{problem['detail']} (rejection {len(self._rejections)} on one turn; giving up)"
            raise Error(problem["code"], problem["class"], detail)
        self._decided -= 1
