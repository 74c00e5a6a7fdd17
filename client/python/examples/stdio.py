import json, sys

for line in sys.stdin:
    legal = [choice["type"] for choice in json.loads(line).get("legal", [])]
    if legal:
        print(json.dumps({"type": "check" if "check" in legal else "call"}), flush=True)
