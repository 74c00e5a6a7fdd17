"""An agent as a program on stdin and stdout. It must import nothing that is slow to load."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from io import BufferedReader
from typing import Any, BinaryIO, cast

from ._batch import Batched, Seen, decide_all
from ._message import encode, is_same_position
from ._wire import Action, Choice, Problem, Rejection

AT_A_TERMINAL = "This agent is waiting for Observations on stdin. Start it with `cardroom match`, `compare` or `play`."


def run(
    decide: Callable[[Seen], Action | Choice],
    *,
    on_observation: Callable[[Seen], object] | None = None,
    tables: int | None = None,
    turn_ms: int | None = None,
    process_hands: int | None = None,
    text: bool = False,
    priced: bool = False,
) -> None:
    """Play for the command that started this program: `cardroom play`, `match` or `compare`.

    `decide` and `on_observation` are called as `Client.play` calls them. From now on,
    whatever the program prints goes to stderr. It returns when the command closes stdin.

    The other options are told to the command, whose own flags win. `tables` is how many
    tables this process can play at once, `turn_ms` is the time that a turn needs,
    `process_hands` is how many hands of a match the process should live for, `text` asks
    for each Observation in words too, and `priced` says that every `usage` has a `cost`.
    """
    if sys.stdin.isatty():
        print(AT_A_TERMINAL, file=sys.stderr)
    wishes = {"tables": tables, "turn_ms": turn_ms, "process_hands": process_hands, "text": text, "priced": priced}
    hello = {name: wish for name, wish in wishes.items() if wish}
    with _take_stdout() as stdout:
        program = _Program(decide, on_observation, stdout)
        if hello:
            program.write([{"type": "hello", **hello}])
        for lines in _arriving_lines():
            for line in lines:
                program.receive(json.loads(line))
            program.answer()


class _Table:
    """What is remembered of one table until its hand ends."""

    def __init__(self, latest: Any) -> None:
        self.latest = latest
        self.action: object = None
        self.rejections: list[Rejection] = []
        self.error: Problem | None = None  # of the latest rejection, since any before it were of stray lines


class _Program:
    """Answers turns in the order in which they came."""

    def __init__(self, decide: Callable[[Any], object], on_observation: Callable[[Any], object] | None, stdout: BinaryIO) -> None:
        self._decide = decide
        self._on_observation = on_observation
        self._stdout = stdout
        self._tables: dict[object, _Table] = {}
        self._due: dict[object, _Table] = {}  # the tables whose turns have no answer yet, in order

    def receive(self, message: Any) -> None:
        name = message.get("table")
        if name in self._due:
            self.answer()
        table = self._tables.get(name)
        if message["type"] == "rejected" and table:
            table.error = message["error"]
        if message["type"] != "observation":
            return
        # A version alone does not name a turn, since one process may play in several Rooms.
        if table and table.error and is_same_position(message, table.latest):
            table.rejections.append({"action": table.action, "error": table.error})
            table.error = None
            table.latest = message
        else:
            table = _Table(message)
            self._tables[name] = table
            if self._on_observation:
                self._on_observation(message)
        if message.get("legal"):
            self._due[name] = table
            # An answer that was held back would be charged for the time of the next one.
            if not isinstance(self._decide, Batched):
                self.answer()
        elif "result" in message:
            del self._tables[name]

    def answer(self) -> None:
        if not self._due:
            return
        due = self._due
        self._due = {}
        actions = decide_all(self._decide, [table.latest | {"rejections": list(table.rejections)} for table in due.values()])
        answers = []
        for (name, table), action in zip(due.items(), actions):
            table.action = action
            answers.append(_with_table(action, name))
        self.write(answers)

    def write(self, messages: list[object]) -> None:
        self._stdout.write(("\n".join(map(encode, messages)) + "\n").encode())
        self._stdout.flush()


def _with_table(action: object, name: object) -> object:
    """Name the table, if there is one, so that the command can play the action without waiting for the others."""
    if name is None:
        return action
    return action | {"table": name} if isinstance(action, dict) else {"action": action, "table": name}


def _arriving_lines() -> Iterator[list[str]]:
    """Yield all the whole lines that are waiting on stdin, each time that there are some."""
    stdin = cast(BufferedReader, sys.stdin.buffer)
    unfinished = b""
    while chunk := stdin.read1(1 << 16):
        whole, _, unfinished = (unfinished + chunk).rpartition(b"\n")
        if whole:
            yield whole.decode().split("\n")
    if unfinished:
        yield [unfinished.decode()]


def _take_stdout() -> BinaryIO:
    """Return the real stdout, and send to stderr all that Python, C code or a child process prints."""
    actions = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout.flush()
    sys.stdout = sys.stderr
    actions.write(b"\n")  # ends any line that the program left unfinished while it loaded
    actions.flush()
    return actions
