# An agent that only checks and calls. Change it as you like: the demo never overwrites this file.
import json
import sys

for line in sys.stdin:
    observation = json.loads(line)  # also has "hole", "board", "pot", "seats" and "history"
    legal = [choice["type"] for choice in observation.get("legal", [])]
    if legal:
        # The other actions are {"type": "fold"} and {"type": "raise", "to": 300}.
        action = {"type": "check" if "check" in legal else "call"}
        print(json.dumps(action), flush=True)
