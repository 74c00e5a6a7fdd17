"""An agent as a program on stdin and stdout. It must import nothing that is slow to load."""

import json
import os
import sys
from collections.abc import Callable
from typing import Any, BinaryIO, TypeVar

from ._message import encode, is_same_position
from ._wire import Action, BlackjackObservation, Choice, Observation, Problem, Rejection

Seen = TypeVar("Seen", Observation, BlackjackObservation)

AT_A_TERMINAL = "This agent is waiting for Observations on stdin. Start it with `cardroom match`, `compare` or `play`."


def run(
    decide: Callable[[Seen], Action | Choice],
    *,
    on_observation: Callable[[Seen], object] | None = None,
) -> None:
    """Play for the command that started this program: `cardroom play`, `match` or `compare`.

    `decide` and `on_observation` are called as `Client.play` calls them. From now on,
    whatever the program prints goes to stderr. It returns when the command closes stdin.
    """
    if sys.stdin.isatty():
        print(AT_A_TERMINAL, file=sys.stderr)
    latest: Any = {}
    action: object = None
    rejections: list[Rejection] = []
    error: Problem | None = None  # of the latest rejection, since any before it were of stray lines
    with _take_stdout() as actions:
        for line in sys.stdin.buffer:
            message = json.loads(line)
            if message["type"] == "rejected":
                error = message["error"]
            if message["type"] != "observation":
                continue
            # A version alone does not name a turn, since one process may play in several Rooms.
            if error and is_same_position(message, latest):
                rejections.append({"action": action, "error": error})
            else:
                rejections = []
                if on_observation:
                    on_observation(message)
            error = None
            latest = message
            if message.get("legal"):
                action = decide(message | {"rejections": list(rejections)})
                actions.write(encode(action).encode() + b"\n")
                actions.flush()


def _take_stdout() -> BinaryIO:
    """Return the real stdout, and send to stderr all that Python, C code or a child process prints."""
    actions = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    actions.write(b"\n")  # ends any line that the program left unfinished while it loaded
    actions.flush()
    return actions
