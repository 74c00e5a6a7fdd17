"""Makes one call of the client for client/conformance, which decides every action.

The argument is the order, as JSON. Each line of output reports one thing, and
each "turn" is answered by a line of input.
"""

import json
import sys
import time
from typing import Any

from cardroom import Client, Error, Observation, batched


def report(kind: str, value: object) -> None:
    print(json.dumps({"kind": kind, "value": value}), flush=True)


def decide(o: Observation) -> Any:
    report("turn", o)
    return json.loads(sys.stdin.readline())


@batched
def decide_batch(turns: list[Observation]) -> list[Any]:
    report("batch", len(turns))
    return [decide(o) for o in turns]


def try_address(address: str) -> str:
    try:
        return Client(address, "token").server
    except Error as error:
        return error.detail


def run(order: dict[str, Any]) -> object:
    if order["call"] == "addresses":
        return [try_address(address) for address in order["addresses"]]
    client = Client(**order.get("client", {}))
    options = order.get("options", {})
    hooks: dict[str, Any] = {"decide": decide, "on_observation": lambda o: report("seen", o)}
    match order["call"]:
        case "play":
            return client.play(order["code"], order["agent"], **hooks, **options)
        case "all":
            return client.play_all(order["agent"], **hooks, **options)
        case "batch":
            return client.play_all(order["agent"], decide_batch, **options)
        case "session":
            session = client.start_session(order["agent"], order["game"], **order["config"])
            return client.play_session(session["id"], **hooks, **options)
        case "watch":
            for event in client.watch(order["code"], **options):
                report("event", event)
        case "create":
            return client.create_room(**order["config"])
        case "leave":
            client.leave(order["code"], order["agent"])
        case "invite":
            return client.invite(order["code"], *order["names"])
        case "accept":
            return client.accept_invitation(order["link"])
        case "start":
            return client.start_room(order["code"])
        case "publish":
            return client.publish_session(order["code"])
        case "withdraw":
            return client.withdraw_session(order["code"])
        case "register":
            client.register(order["agent"])
    return None


order = json.loads(sys.argv[1])
if order.get("skip_pauses"):
    setattr(time, "sleep", lambda seconds: report("pause", seconds * 1000))
try:
    report("done", run(order))
except Error as error:
    report("error", {"code": error.code, "class": error.class_, "detail": error.detail})
