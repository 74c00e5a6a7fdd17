// One rotation of a deal in words: who held what, and what they did on each street.
import { badge, el, link } from "/static/layout/dom.js";
import { net } from "/static/layout/format.js";
import { cards } from "/static/pages/cards.js";
import { narrate } from "/static/pages/narrate.js";
import { TableState } from "/static/pages/state.js";

/** @typedef {Schemas["ListedHand"]} ListedHand */

/** The events that say something which the other rotations may not. */
const TOLD = ["acted", "board_dealt"];

/** @param {ListedHand} hand */
const eventsOf = (hand) => /** @type {RoomEvent[]} */ (hand.events);

/** @param {ListedHand} hand */
const actionsOf = (hand) => eventsOf(hand).filter((event) => event.type === "acted");

/** The first action that was not the same in another hand, if there is one. @param {ListedHand} hand @param {ListedHand} other */
export function firstDifference(hand, other) {
  const others = actionsOf(other);
  return actionsOf(hand).find(({ action }, i) => action.type !== others[i]?.action.type || action.to !== others[i].action.to);
}

/** @param {ListedHand} hand */
function seatsOf(hand) {
  const { button } = hand.events[0];
  const rows = hand.seats.map(({ seat, agent, net: chips }) => {
    const hole = hand.hole.find((held) => held.seat === seat)?.cards ?? ["??", "??"];
    const name = el("span", "", el("b", `series-${seat}`, agent), " ", seat === button && badge("Button"));
    return el("li", "", cards(hole, "inline"), name, net(chips));
  });
  return el("ul", "seats", ...rows);
}

/** @param {ListedHand} hand @param {Schemas["Match"]} match @param {RoomEvent | undefined} marked */
function linesOf(hand, match, marked) {
  const state = new TableState({ big_blind: match.big_blind, stacks: "reset" });
  const lines = [];
  for (const event of eventsOf(hand)) {
    const mark = event === marked && badge("First difference", "warn");
    if (TOLD.includes(event.type)) lines.push(el("li", event.type, ...narrate(event, state), mark && " ", mark));
    state.apply(event);
    if (event.type !== "hand_started") continue;
    // An entrant's name at the table may not be the one that the results give it.
    for (const { seat, agent } of hand.seats) Object.assign(state.seats.get(seat) ?? {}, { agent });
  }
  return el("ol", "actions", ...lines);
}

/** @param {ListedHand} hand @param {Schemas["Match"]} match @param {RoomEvent} [marked] an action to point out */
export function rotationOf(hand, match, marked) {
  const replay = link(`/rooms/${hand.room}/hands/${hand.hand}`, "Replay this hand");
  return el("article", "rotation", seatsOf(hand), linesOf(hand, match, marked), el("p", "", replay));
}
