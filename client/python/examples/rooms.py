import sys
from cardroom import Action, Client, Observation

def decide(o: Observation) -> Action:
    legal = [choice["type"] for choice in o["legal"]]
    return {"type": "check" if "check" in legal else "call"}

for code, last in Client().play_all("ada", decide, rooms=sys.argv[1:]).items():
    print(code, last["status"], "after", last["hand"], "hands")
