from cardroom import Action, Observation, batched, run

@batched
def decide(turns: list[Observation]) -> list[Action]:
    # One call of your model, on all the turns, goes here.
    is_free = [any(choice["type"] == "check" for choice in o["legal"]) for o in turns]
    return [{"type": "check" if free else "call"} for free in is_free]

run(decide, tables=64)
