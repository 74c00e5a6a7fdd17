"""Seat a Python function at a cardroom table.

An agent is one function from an Observation to an action. This package owns
sockets, versions, keys and retries, and knows no rule of any game.
"""

from ._client import Client
from ._error import Error
from ._wire import (
    Action,
    BlackjackObservation,
    Choice,
    Event,
    Observation,
    Rejection,
    Room,
    Session,
    Usage,
)

__all__ = [
    "Action",
    "BlackjackObservation",
    "Choice",
    "Client",
    "Error",
    "Event",
    "Observation",
    "Rejection",
    "Room",
    "Session",
    "Usage",
]
