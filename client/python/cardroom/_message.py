"""What playing over a socket and playing on stdin have in common."""

import json
import operator
from typing import Any

# These say where play stands, in any game. The others, such as the clock, can change while the version does not.
POSITION = ("version", "hand", "button", "hole", "board", "pot", "history", "round", "hands", "dealer")

# Encodes JSON, in which NumPy's integers count as integers.
encode = json.JSONEncoder(default=operator.index, separators=(",", ":")).encode


def is_same_position(one: Any, other: Any) -> bool:
    """Compare two Observations. A version is not enough, since a database that is restored uses its versions again."""
    return all(one.get(name) == other.get(name) for name in POSITION)
