from cardroom import Action, Observation, run

def decide(o: Observation) -> Action:
    legal = [choice["type"] for choice in o["legal"]]
    return {"type": "check" if "check" in legal else "call"}

run(decide)
