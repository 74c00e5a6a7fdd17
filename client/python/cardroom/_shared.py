"""Plays many seats of one Agent on one socket."""

import math
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

from ._batch import Batched, decide_all
from ._error import Error, gone
from ._link import Link, log
from ._message import encode
from ._seat import Seat
from ._socket import CONNECTED, IDLE, Socket

# A frame is well within what a server takes, and still holds more than a hundred actions.
FRAME_BYTES = 16_000


class SharedSocket:
    """Reads all that has arrived before each decision, so that it never decides a turn that it could know has passed."""

    def __init__(
        self, link: Link, path: str, new_seat: Callable[[str], Seat], decide: Callable[[Any], object], accept_known_seed: bool
    ) -> None:
        self._socket = Socket(link, lambda: path)
        self._new_seat = new_seat
        self._decide = decide
        self._accept_known_seed = accept_known_seed

        # All of these are by the code of the Room.
        self._seats: dict[str, Seat] = {}  # those that have not ended
        self._due: dict[str, Seat] = {}  # those that wait for a decision, the longest first
        self._retry_at: dict[str, float] = {}  # by the monotonic clock
        self._last: dict[str, Any] = {}  # the last Observations of those that have ended, if the Rooms were named

        self._is_named = False
        self._connections = 0
        self._first_loss: Error | None = None
        self._outgoing: list[str] = []

    def play(self, rooms: list[str] | None, register: Callable[[], object]) -> dict[str, Any]:
        """Play in the Rooms until all have ended, or with None for as long as the server allows."""
        self._is_named = rooms is not None
        self._seats = {room: self._new_seat(room) for room in rooms or []}
        while not self._is_over() and not self._follow():
            register()  # The server may have lost the Agent in a fail-over or a restore.
        if self._first_loss and self._is_named:
            raise self._first_loss
        return self._last

    def _is_over(self) -> bool:
        return self._is_named and not self._seats

    def _follow(self) -> bool:
        """Return True when play is over, and False if a reconnection gets not_found."""
        connections_before = self._connections
        with closing(self._socket.messages(self._next_work_at)) as frames:
            while not self._is_over():
                try:
                    frame = next(frames, None)
                except Error as error:
                    if self._connections > connections_before and error.code == "not_found":
                        return False
                    raise
                if frame is None:
                    break
                if frame is CONNECTED:
                    self._sit_everywhere()
                elif frame is IDLE:
                    self._retry()
                    self._answer()
                else:
                    for message in frame:
                        self._receive(message)
                self._flush()
        return True

    def _next_work_at(self) -> float:
        return 0.0 if self._due else min(self._retry_at.values(), default=math.inf)

    def _sit_everywhere(self) -> None:
        """Ask also for the seats that the server would attach by itself, since it would not mention one that has ended."""
        self._connections += 1
        self._due.clear()
        self._retry_at.clear()
        for room, seat in self._seats.items():
            seat.detach()
            sit: dict[str, object] = {"type": "sit", "room": room}
            if self._accept_known_seed:
                sit["accept_known_seed"] = True
            if seat.latest or not self._is_named:
                # An Agent that has left in the meantime stays away, but one whose seat the server has lost sits again.
                sit |= {"sit": False, "rejoin": True}
            self._outgoing.append(encode(sit))

    def _receive(self, message: Any) -> None:
        room = message.get("room")
        if message["type"] == "seat_opened":
            if room not in self._seats:
                self._seats[room] = self._new_seat(room)
            self._seats[room].detach()
            self._retry_at.pop(room, None)
        seat = self._seats.get(room)
        if not seat:
            return
        if message["type"] == "seat_ended":
            self._end(room, message)
            return
        delay = seat.receive(message, self._socket.arrived)
        if delay is not None:
            self._retry_at[room] = time.monotonic() + delay
        self._outgoing += seat.take_outgoing()
        if seat.is_due():
            self._due[room] = seat
        else:
            self._due.pop(room, None)

    def _end(self, room: str, message: Any) -> None:
        seat = self._seats.pop(room)
        self._due.pop(room, None)
        self._retry_at.pop(room, None)
        if self._is_named and seat.latest:
            self._last[room] = seat.latest
        if message["code"] == 1000:
            return
        if "error" in message:
            error = Error._of(message["error"])
        else:
            error = Error("closed", "closed", f"the server ended the seat with {message['code']}: {message['reason']}")
        is_refusal = self._is_named and not seat.latest
        if error.code == "finished" and not is_refusal:
            return
        if error.code == "not_found" and not is_refusal:
            error = gone(error)
        error = Error(error.code, error.class_, f"Room {room}: {error.detail}")
        if is_refusal:
            raise error
        # The other seats play on, or their turns would time out.
        log.warning("%s", error.detail)
        self._first_loss = self._first_loss or error

    def _retry(self) -> None:
        now = time.monotonic()
        for room in [room for room, at in self._retry_at.items() if at <= now]:
            del self._retry_at[room]
            self._seats[room].retry()
            self._outgoing += self._seats[room].take_outgoing()
        self._flush()

    def _answer(self) -> None:
        if not self._due:
            return
        rooms = list(self._due) if isinstance(self._decide, Batched) else [next(iter(self._due))]
        seats = [self._due.pop(room) for room in rooms]
        for seat, action in zip(seats, decide_all(self._decide, [seat.turn() for seat in seats])):
            seat.answer(action)
            self._outgoing += seat.take_outgoing()

    def _flush(self) -> None:
        frame: list[str] = []
        size = 0
        for message in self._outgoing:
            if frame and size + len(message) > FRAME_BYTES:
                self._socket.send(f"[{','.join(frame)}]")
                frame = []
                size = 0
            frame.append(message)
            size += len(message) + 1
        if frame:
            self._socket.send(f"[{','.join(frame)}]")
        self._outgoing = []
