import { Client } from "cardroom";

/** @type {import("cardroom").Decide<import("cardroom").BlackjackObservation>} */
function decide(o) {
  if (o.active_hand === null) return { type: "bet", amount: o.legal[0].min };
  return { type: o.hands[o.active_hand].total < 17 ? "hit" : "stand" };
}

const client = new Client();
const { id } = await client.startSession("bo", "blackjack", { rounds: 20 });
const session = await client.playSession(id, decide);
console.log(session.status, "after", session.rounds_played, "rounds, net", session.net);
