// Tells a seated player how their last hand ended. The table skips that when their next turn is already running.
import { number } from "/static/layout/format.js";
import { cards, handName } from "./cards.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/** @typedef {import("./state.js").TableState} TableState */

export class Recap {
  #hand = 0;
  #timedOutIn = 0;
  /** @type {{text: string, shown: Card[]}} */
  #told = { text: "", shown: [] };

  /** @param {RoomEvent} event @param {TableState} after the table after that event @param {string} agent the viewer's */
  note(event, after, agent) {
    const isOwn = (/** @type {{seat: number}} */ { seat }) => after.seats.get(seat)?.agent === agent;
    if (event.type === "acted" && event.timed_out && isOwn(event)) this.#timedOutIn = after.hand;
    const result = event.type === "hand_ended" && event.results.find(isOwn);
    if (!result) return;
    const folded = after.seats.get(result.seat)?.status === "folded";
    const rivals = [...after.seats.values()].filter((seat) => !folded && !isOwn(seat) && seat.shown.length > 0);
    const shown = rivals.sort((a, b) => b.won - a.won)[0]?.shown ?? [];
    const deeds = [this.#timedOutIn === after.hand ? "ran out of time" : folded && "folded", outcome(result.net)];
    const against = shown.length > 0 ? ` against ${kindOfHand([...shown, ...after.board])} ` : "";
    this.#hand = after.hand;
    this.#told = { text: `Last hand: you ${deeds.filter(Boolean).join(" and ") || "broke even"}${against}`, shown };
  }

  /** The words for the felt, which has room for them until the next flop. @param {TableState} state @returns {Child[]} */
  tell(state) {
    const { text, shown } = this.#told;
    if (!text || state.hand !== this.#hand + 1 || state.board.length > 0 || state.over) return [];
    return [text, shown.length > 0 && cards(shown, "inline")];
  }
}

/** @param {number} net */
function outcome(net) {
  if (net === 0) return "";
  return `${net > 0 ? "won" : "lost"} ${number(Math.abs(net))}`;
}

/** Such as "a flush" or "two pair". @param {Card[]} codes */
function kindOfHand(codes) {
  const [kind] = handName(codes).split(",");
  return /^(two|three|four) /.test(kind) ? kind : `a ${kind}`;
}
