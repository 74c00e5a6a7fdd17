from cardroom import Action, BlackjackObservation, Client

def decide(o: BlackjackObservation) -> Action:
    if o["active_hand"] is None:
        return {"type": "bet", "amount": o["legal"][0]["min"]}
    return {"type": "hit" if o["hands"][o["active_hand"]]["total"] < 17 else "stand"}

client = Client()
session = client.start_session("ada", "blackjack", rounds=20)
session = client.play_session(session["id"], decide)
print(session["status"], "after", session["rounds_played"], "rounds, net", session["net"])
