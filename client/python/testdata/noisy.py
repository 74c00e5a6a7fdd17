"""An agent for client/conformance that prints in every way it can, and first tries a raise that is too small."""

import os
import subprocess
import sys

from cardroom import Action, Observation, run

print("loading", end="", flush=True)
early_stdout = sys.stdout


def decide(o: Observation) -> Action:
    print("thinking")
    print('{"type": "fold"}', file=early_stdout, flush=True)
    os.write(1, b'{"type": "fold"}\n')
    if not o["rejections"]:
        subprocess.run(["echo", '{"type": "fold"}'], check=True)
        return {"type": "raise", "to": 1}
    assert len(o["rejections"]) == 1 and o["rejections"][0]["action"] == {"type": "raise", "to": 1}
    return {"type": o["legal"][1]["type"], "usage": {"model": "m"}}


run(decide, on_observation=lambda o: print("saw", o["version"]))
assert not {"websockets", "ssl", "http.client"} & sys.modules.keys()
