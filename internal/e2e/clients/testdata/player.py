"""Decides as decide.mjs does."""

import itertools
import sys

from cardroom import Action, Client, Observation

picks = itertools.cycle([0, 1, 2, 1, 0, 1, 0])


def decide(o: Observation) -> Action:
    choice = o["legal"][min(next(picks), len(o["legal"]) - 1)]
    to = choice.get("min", 0)
    print("decided", o["version"], choice["type"], to, file=sys.stderr)
    return {"type": "raise", "to": to} if to else {"type": choice["type"]}


Client().play(sys.argv[1], "python", decide)
