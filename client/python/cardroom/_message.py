"""What playing over a socket and playing on stdin have in common."""

import json
import operator
from typing import Any

# These can differ between two Observations of one position.
INCIDENTAL = ("deadline", "remaining_ms", "text", "balance")


def encode(message: object) -> str:
    """Encode JSON, in which NumPy's integers count as integers."""
    return json.dumps(message, default=operator.index)


def is_same_position(one: Any, other: Any) -> bool:
    """Compare two Observations. A version is not enough, since a database that is restored uses its versions again."""
    if one.get("version") != other.get("version"):
        return False
    return all(one.get(name) == other.get(name) for name in one.keys() | other.keys() if name not in INCIDENTAL)
