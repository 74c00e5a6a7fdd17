"""A language model as a program on stdin and stdout, to start your own from. It needs: pip install openai

    cardroom match --text --turn-ms 400000 'mine=python3 llm.py MODEL' house:solid

OPENAI_API_KEY and OPENAI_BASE_URL say which endpoint it calls.
"""

import json
import sys
from typing import Any

import openai  # type: ignore[import-not-found, unused-ignore]

MODEL = sys.argv[1]
INSTRUCTIONS = "You are playing cards for points. Answer with one of the legal actions as JSON, and nothing else."
# The library's own retries would wait while the turn's clock runs.
client: Any = openai.OpenAI(max_retries=0, timeout=120)


def ask(prompt: str) -> dict[str, Any]:
    messages = [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": prompt}]
    try:
        completion = client.chat.completions.create(model=MODEL, messages=messages, response_format={"type": "json_object"})
    except openai.APIError as error:
        # The endpoint's failure is never the model's move. With no retry_after_ms, play pauses.
        status = getattr(error, "status_code", 503)  # A lost connection has none.
        passes = status >= 500 or (status == 429 and error.code != "insufficient_quota")
        detail = str(error).replace(client.api_key, "[key]")
        return {"type": "unavailable", "detail": detail} | ({"retry_after_ms": 5000} if passes else {})
    answer = completion.choices[0].message.content or ""
    usage = {"model": MODEL, "input_tokens": completion.usage.prompt_tokens, "output_tokens": completion.usage.completion_tokens}
    return {"action": action_in(answer), "usage": usage, "note": {"prompt": prompt, "answer": answer}}


def action_in(answer: str) -> dict[str, Any]:
    """Take only the action's own members, so that the model's words stay here. The server rejects an empty action."""
    try:
        found = json.loads(answer)
        return {name: found[name] for name in ("type", "to", "amount") if name in found}
    except (ValueError, TypeError):
        return {}


rejection = ""
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "rejected":
        rejection = "\nYour last answer was rejected: " + message["error"]["detail"]
    elif "legal" not in message:
        rejection = ""
    elif message.get("hand") == 0:  # This turn does not count, so it is not worth a call.
        print(json.dumps({"type": "fold"}), flush=True)
    else:
        reply = ask(message["text"] + rejection)
        if "action" in reply:
            rejection = ""
        print(json.dumps(reply), flush=True)
