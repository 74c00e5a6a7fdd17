"""Plays one seat on a socket of its own."""

import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

from ._error import Error
from ._link import Link
from ._seat import Seat
from ._socket import CONNECTED, Socket


def play(link: Link, path: str, rejoin: str, seat: Seat, decide: Callable[[Any], object], check_exists: Callable[[], object]) -> Any:
    """Play to the end, and return the last Observation. Every socket after the first is opened at `rejoin`.

    `check_exists` is called when a reconnection gets not_found. It raises if the game is gone.
    """
    socket = Socket(link, lambda: rejoin if seat.latest else path)
    while True:
        before = seat.latest
        if _follow(socket, seat, decide):
            return seat.latest
        if seat.latest is before:  # It was refused twice in a row, so the Agent has left.
            return seat.latest
        check_exists()


def _follow(socket: Socket, seat: Seat, decide: Callable[[Any], object]) -> bool:
    """Return True when play is over, and False if a reconnection gets not_found."""
    with closing(socket.messages()) as messages:
        while True:
            try:
                message = next(messages, None)
            except Error as error:
                if seat.latest and error.code == "not_found":
                    return False
                raise
            if message is None:
                return True
            if message is CONNECTED:
                seat.detach()
            delay = seat.receive(message, socket.arrived)
            if delay is not None:
                time.sleep(delay)
                seat.retry()
            if seat.is_due():
                seat.answer(decide(seat.turn()))
            for text in seat.take_outgoing():
                socket.send(text)
