"""An agent for client/conformance that raises to ten times the size of its batch, plus its table's rejections."""

from cardroom import Action, Observation, batched, run


@batched
def decide(turns: list[Observation]) -> list[Action]:
    return [{"type": "raise", "to": 10 * len(turns) + len(o["rejections"])} for o in turns if o["hand"] != 13]


run(decide, tables=8, turn_ms=500, process_hands=9, text=True, priced=True)
