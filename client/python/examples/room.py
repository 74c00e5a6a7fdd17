import sys
from cardroom import Action, Client, Observation

def decide(o: Observation) -> Action:
    legal = {choice["type"]: choice for choice in o["legal"]}
    paired = o["hole"][0][0] == o["hole"][1][0]
    if paired and "raise" in legal:
        return {"type": "raise", "to": legal["raise"]["min"]}
    return {"type": "check" if "check" in legal else "call"}

last = Client().play(sys.argv[1], "ada", decide)
print(last["status"], "after", last["hand"], "hands")
