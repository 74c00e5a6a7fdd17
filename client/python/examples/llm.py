"""Seats a language model from any OpenAI-compatible chat endpoint.

    OPENAI_BASE_URL=http://localhost:11434/v1 python llm.py --model MODEL --room CODE
"""

import argparse
import http.client
import json
import os
import re
import sys
import time
import urllib.error
import urllib.request
from dataclasses import dataclass, field
from typing import Any, cast

from cardroom import Action, Client, Error, Observation, Usage

INSTRUCTIONS = (
    "You are playing cards for points, and want to win as many as you can. "
    "Each message describes the table and lists your legal actions. "
    "End your answer with one of them, as JSON, with a whole number in place of any N."
)
TRIES = 3  # calls of the endpoint for one answer
TIMEOUT = 120.0  # seconds for each call

Message = dict[str, str]


class NoAnswer(Exception):
    """The endpoint failed in a way that may have passed by the next turn."""


@dataclass
class Endpoint:
    url: str
    key: str = field(repr=False)
    model: str

    def complete(self, messages: list[Message], deadline: float) -> tuple[str, Usage]:
        """Return the model's answer, calling again after a temporary failure while there is time."""
        why = "the turn's time is up"
        for tried in range(TRIES):
            left = deadline - time.monotonic()
            if left <= 0:
                break
            pause = 0.25 * 2**tried
            try:
                return self._call(messages, min(left, TIMEOUT))
            except urllib.error.HTTPError as refusal:
                why = f"HTTP {refusal.code}"
                if refusal.code < 500 and refusal.code not in (408, 429):  # a wrong key, model or address
                    sys.exit(f"{self.url} refused with {why}: {refusal.read(500).decode(errors='replace')}")
                asked = refusal.headers.get("Retry-After", "")
                if asked.isdigit():
                    pause = min(int(asked), TIMEOUT)
            except (OSError, http.client.HTTPException) as failure:
                why = str(failure)
            except (ValueError, LookupError, TypeError, AttributeError):
                why = "its answer is not a chat completion"
            if tried + 1 == TRIES or time.monotonic() + pause >= deadline:
                break
            time.sleep(pause)
        raise NoAnswer(f"{self.url} failed: {why}")

    def _call(self, messages: list[Message], timeout: float) -> tuple[str, Usage]:
        body = json.dumps({"model": self.model, "messages": messages}).encode()
        request = urllib.request.Request(self.url, body, {"Content-Type": "application/json"})
        if self.key:
            request.add_unredirected_header("Authorization", f"Bearer {self.key}")
        with urllib.request.urlopen(request, timeout=timeout) as response:
            reply = json.load(response)
        counts = reply.get("usage") or {}
        return str(reply["choices"][0]["message"]["content"] or ""), {
            "model": self.model,
            "input_tokens": int(counts.get("prompt_tokens") or 0),
            "output_tokens": int(counts.get("completion_tokens") or 0),
        }


@dataclass
class Player:
    endpoint: Endpoint
    repairs: int
    conversation: list[Message] = field(default_factory=list)  # of the current turn

    def decide(self, o: Observation) -> Action:
        rejections = o["rejections"]
        if len(rejections) > self.repairs:
            return give_up(o, "the model found no legal action")
        if rejections:
            prompt = f"That was rejected: {rejections[-1]['error']['detail']}. Answer with one legal action, as JSON."
        else:
            self.conversation = [{"role": "system", "content": INSTRUCTIONS}]
            prompt = o["text"]
        self.conversation.append({"role": "user", "content": prompt})
        try:
            answer, usage = self.endpoint.complete(self.conversation, deadline_of(o))
        except NoAnswer as failure:
            return give_up(o, str(failure))
        self.conversation.append({"role": "assistant", "content": answer})
        # Right or wrong, it is submitted, so that the audit shows the model's mistakes.
        return cast(Action, action_in(answer) | {"usage": usage})


def action_in(answer: str) -> dict[str, Any]:
    """Find the last JSON object with a type, whatever prose or code fence surrounds it.

    Only the action's own members are taken: the model's reasoning stays here.
    """
    for candidate in reversed(re.findall(r"\{[^{}]{1,2000}\}", answer)):
        try:
            found = json.loads(candidate)
        except (ValueError, RecursionError):
            continue
        if "type" in found:
            return {name: found[name] for name in ("type", "to", "amount") if name in found}
    return {}


def deadline_of(o: Observation) -> float:
    """Leave a tenth of the time for acting without the model. A Session has no deadline."""
    if "remaining_ms" not in o:
        return float("inf")
    return time.monotonic() + 0.9 * o["remaining_ms"] / 1000


def give_up(o: Observation, why: str) -> Action:
    """Risk as little as the rules allow. The action has no usage, so the audit shows that the model did not choose it."""
    legal = {choice["type"]: choice for choice in o["legal"]}
    kind = next(kind for kind in ("check", "fold", "stand", "bet") if kind in legal)
    print(f"{why}; playing {kind}", file=sys.stderr)
    return {"type": "bet", "amount": legal["bet"]["min"]} if kind == "bet" else {"type": kind}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    where = parser.add_mutually_exclusive_group(required=True)
    where.add_argument("--room", metavar="CODE", help="sit in this Room")
    where.add_argument("--game", choices=["holdem", "blackjack"], help="or play a Session of this game")
    parser.add_argument("--rounds", type=int, default=20, help="of a Session (default: 20)")
    parser.add_argument("--model", required=True)
    parser.add_argument("--agent", default="llm", help="the Agent's name (default: llm)")
    parser.add_argument("--repairs", type=int, default=2, help="rejections handed back in one turn (default: 2)")
    args = parser.parse_args()
    base = os.environ.get("OPENAI_BASE_URL", "").strip().rstrip("/").removesuffix("/chat/completions")
    if not base.startswith(("http://", "https://")):
        parser.error("set OPENAI_BASE_URL to the endpoint, such as http://localhost:11434/v1")

    endpoint = Endpoint(base + "/chat/completions", os.environ.get("OPENAI_API_KEY", "").strip(), args.model)
    decide = Player(endpoint, args.repairs).decide
    client = Client()
    repairs = args.repairs + 1  # the last is for give_up
    if args.room:
        last = client.play(args.room, args.agent, decide, text=True, repairs=repairs)
        print(last["status"], "after", last["hand"], "hands")
    else:
        session = client.start_session(args.agent, args.game, rounds=args.rounds)
        session = client.play_session(session["id"], decide, text=True, repairs=repairs)
        print("Session", session["id"], session["status"], "with net", session["net"])


if __name__ == "__main__":
    try:
        main()
    except Error as error:
        sys.exit(str(error))
