"""Compares what `cardroom verify --json` prints with the answers in a folder of PHH files.

A hand's own fields say what must happen: another variant is refused by name,
a hand marked _illegal is refused at its last action, and any other agrees. A
.jsonl file beside a .phhs file holds the legal actions at every decision.
"""

import json
import subprocess
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Fields = dict[str, Any]


def as_decision(answer: Fields) -> Fields:
    call = answer["check_or_call_amount"]
    legal: list[Fields] = [{"type": "fold"}, {"type": "call", "amount": call} if call else {"type": "check"}]
    if answer["max_raise_to"] is not None:
        legal.append({"type": "raise", "min": answer["min_raise_to"], "max": answer["max_raise_to"]})
    return {"player": int(answer["actor"].removeprefix("p")), "legal": legal}


def known_decisions(path: Path) -> dict[str, list[Fields]]:
    answers = path.with_suffix(".jsonl")
    lines = map(json.loads, answers.read_text().splitlines()) if answers.exists() else []
    return {str(line["hand"]): [as_decision(d) for d in line["decisions"]] for line in lines}


def exit_status(hand: Fields) -> int:
    return 2 if hand["variant"] != "NT" else 1 if "_illegal" in hand else 0


def faults(hand: Fields, verdict: Fields, decisions: list[Fields] | None) -> Iterator[str]:
    error = verdict.get("error", "")
    if verdict["ok"] != (exit_status(hand) == 0):
        yield error or "it was accepted"
    elif hand["variant"] != "NT":
        if hand["variant"] not in error:
            yield f"the variant is not named: {error}"
    elif "_illegal" in hand:
        if verdict.get("action") != len(hand["actions"]):
            yield f"refused before its last action: {error}"
    else:
        stacks = hand.get("_integer_finishing_stacks", hand.get("finishing_stacks"))
        if stacks is not None and verdict["finishing_stacks"] != stacks:
            yield f"the stacks are {verdict['finishing_stacks']}, not {stacks}"
        if ("_integer_finishing_stacks" in hand) != ("notes" in verdict):
            yield f"the notes are {verdict.get('notes')}"
        if decisions is not None and verdict["decisions"] != decisions:
            yield f"the decisions are {verdict['decisions']}, not {decisions}"


def check(cardroom: str, path: Path) -> bool:
    document = tomllib.loads(path.read_text())
    hands = document if path.suffix == ".phhs" else {"1": document}
    decisions = known_decisions(path)
    run = subprocess.run([cardroom, "verify", "--json", path], stdout=subprocess.PIPE, text=True, check=False)
    verdicts = [json.loads(line) for line in run.stdout.splitlines()]

    found = []
    if run.returncode != max(map(exit_status, hands.values())):
        found.append(f"the exit status is {run.returncode}")
    if [v["hand"] for v in verdicts] != list(hands) or not decisions.keys() <= hands.keys():
        found.append("the hands printed or answered are not those of the file")
    else:
        for verdict in verdicts:
            key = verdict["hand"]
            found += [f"hand {key}: {fault}" for fault in faults(hands[key], verdict, decisions.get(key))]
    print(f"{path.name}: {len(hands)} hands, {sum(map(len, decisions.values()))} legal sets, {len(found)} faults")
    for fault in found[:10]:
        print("   ", fault)
    return not found


if __name__ == "__main__":
    paths = sorted(p for p in Path(sys.argv[2]).rglob("*") if p.suffix in (".phh", ".phhs"))
    if not paths:
        sys.exit(f"{sys.argv[2]} holds no PHH file")
    passed = [check(sys.argv[1], path) for path in paths]
    sys.exit(0 if all(passed) else 1)
