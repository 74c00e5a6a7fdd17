"""Seat a Python function at a cardroom table.

An agent is one function from an Observation to an action. This package owns
sockets, versions, keys and retries, and knows no rule of any game.
"""

from typing import TYPE_CHECKING

from ._batch import batched
from ._error import Error
from ._run import run
from ._wire import (
    Action,
    BlackjackObservation,
    Choice,
    Event,
    Invitation,
    Observation,
    Rejection,
    Room,
    Session,
    Usage,
)

if TYPE_CHECKING:
    from ._client import Client
else:

    def __getattr__(name):
        """Load the network's libraries only for a program that uses a Client."""
        if name != "Client":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._client import Client

        return Client


__all__ = [
    "Action",
    "BlackjackObservation",
    "Choice",
    "Client",
    "Error",
    "Event",
    "Invitation",
    "Observation",
    "Rejection",
    "Room",
    "Session",
    "Usage",
    "batched",
    "run",
]
