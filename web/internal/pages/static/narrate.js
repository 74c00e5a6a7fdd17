// Tells a hand's events in words.
import { el } from "/static/layout/dom.js";
import { number } from "/static/layout/format.js";
import { cards } from "./cards.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/** @typedef {import("./state.js").TableState} Before the table as it was before the event */

/** @type {Record<string, string>} */
const ENDINGS = {
  hands_played: "all its hands are played",
  closed: "its creator closed it",
  one_stack_left: "one stack is left",
  chip_limit: "a seat reached the limit on chips",
};

/** @param {RoomEvent} event @param {Before} before @returns {Child[]} nothing for an event that needs no line */
export function narrate(event, before) {
  if ("seat" in event) {
    const agent = "agent" in event ? event.agent : before.seats.get(event.seat)?.agent;
    return [el("b", `series-${event.seat}`, agent ?? `Seat ${event.seat}`), " ", ...deed(event, before)];
  }
  switch (event.type) {
    case "board_dealt": {
      const street = ["Flop", "Turn", "River"][before.board.length + event.cards.length - 3];
      return [el("b", "", street), " ", cards(event.cards, "inline")];
    }
    case "room_closing":
      return ["The Room closes after this hand."];
    case "room_finished":
      return [`The Room has finished: ${ENDINGS[event.reason] ?? event.reason}.`];
    case "engine_changed":
      return [`Play goes on under build ${event.build}.`];
  }
  return [];
}

/** @param {Extract<RoomEvent, {seat: number}>} event @param {Before} before @returns {Child[]} */
function deed(event, before) {
  switch (event.type) {
    case "seat_taken":
      return [`takes seat ${event.seat}`];
    case "seat_leaving":
      return ["will leave after this hand"];
    case "seat_removed":
      return [event.reason === "absent" ? "is removed after a long absence" : "is removed by the Room's creator"];
    case "seat_left":
      return ["leaves"];
    case "sat_out":
      return ["sits out"];
    case "sat_in":
      return ["is back"];
    case "ante_posted":
      return [`antes ${number(event.amount)}`];
    case "blind_posted":
      return [`posts a blind of ${number(event.amount)}`];
    case "bet_returned":
      return [`takes back ${number(event.amount)}, uncalled`];
    case "cards_shown":
      return ["shows ", cards(event.cards, "inline")];
    case "pot_awarded":
      return [el("strong", "", `wins ${number(event.amount)}`), event.pot > 0 && ` from side pot ${event.pot}`];
    case "acted":
      // A seat that has left a tournament or a league is timed out at once, with no time running out.
      if (event.timed_out) return [`does not act, so the server ${event.action.type}s for it`];
      return [move(event.action, event.seat, before)];
  }
}

/** @param {Action} action @param {number} index @param {Before} before */
function move({ type, to = 0, amount = 0 }, index, before) {
  if (type !== "call" && type !== "raise") return `${type}s`;
  const seat = before.seats.get(index);
  const allIn = seat && (type === "call" ? amount : to - seat.bet) === seat.stack ? ", all in" : "";
  if (type === "call") return `calls ${number(amount)}${allIn}`;
  return `${before.highestBet() === 0 ? "bets" : "raises to"} ${number(to)}${allIn}`;
}
