import sys
from cardroom import Client

for event in Client().watch(sys.argv[1], after=0):
    if event["type"] == "pot_awarded":
        print("hand", event["hand"], "seat", event["seat"], "wins", event["amount"])
