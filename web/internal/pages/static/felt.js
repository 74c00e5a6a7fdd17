// Draws a TableState: seats round a felt, with the board and the pots in the middle.
import { el, fill, refill, setText } from "/static/layout/dom.js";
import { capital, number, short, words } from "/static/layout/format.js";
import { card, cards, handName } from "./cards.js";
import { tallPlace, widePlace } from "./places.js";
import { inHand } from "./state.js";

/** @typedef {import("./state.js").TableState} TableState */
/** @typedef {import("./state.js").SeatState} SeatState */
/**
 * What the events do not tell.
 * @typedef {object} Extras
 * @property {Shown[]} [hole] the viewer's own cards
 * @property {number} [own] the seat to put nearest the viewer
 * @property {Set<string>} [away] Agents that are not connected
 * @property {import("/static/layout/dom.js").Child[]} [message] said in place of how the hand ended
 */

/** @param {number} chips */
const amount = (chips) => (chips < 10_000_000 ? number(chips) : short(chips));

/** @param {number} seconds */
const countdown = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/**
 * A little pile whose size and colour hint at its worth in big blinds.
 * @param {number} chips
 * @param {number} bigBlind
 */
function pile(chips, bigBlind) {
  const worth = [1, 2.5, 8, 25].filter((blinds) => chips > blinds * bigBlind).length;
  return el("span", "pile", ...[worth - 2, worth - 1, worth].map((n) => n >= 0 && el("i", `chip worth-${n}`)));
}

/**
 * What a seat's tag says, and in what tone.
 * @param {SeatState} seat
 * @param {TableState} state
 */
function tagOf(seat, state) {
  const made =
    seat.shown.length > 0 && state.board.length === 5 ? handName([...seat.shown, ...state.board]).split(",")[0] : "";
  if (seat.won) return [`Wins ${amount(seat.won)}`, "wins"];
  if (made) return [capital(made), ""];
  if (seat.last?.timed_out && state.toAct !== seat.seat) return ["Timed out", "late"];
  if (seat.status === "all_in") return ["All in", "bold"];
  if (seat.status !== "active") return [words(seat.status), ""];
  if (state.toAct === seat.seat) return ["To act", "turn"];
  return [words(seat.last?.type ?? ""), seat.last?.to ? "bold" : ""];
}

class SeatView {
  hole = el("div", "hole");
  name = el("span", "name");
  stack = el("span", "chips");
  tag = el("span", "tag");
  seconds = el("span", "seconds");
  bet = el("div", "bet");
  away = el("span", { class: "away", title: "Not connected" }, "away");
  dealer = el("span", { class: "dealer", role: "img", "aria-label": "button" }, "D");
  plate = el(
    "div",
    "plate",
    this.name,
    el("span", "line", this.stack, this.away, this.seconds),
    el("i", "clock"),
    this.dealer,
  );

  /** @param {number} index */
  constructor(index) {
    this.node = el(
      "li",
      { class: `place series-${index}`, "data-seat": index },
      el("div", "seat", this.plate, this.hole, this.tag),
      this.bet,
    );
  }

  /** @param {number} place @param {number} seats */
  moveTo(place, seats) {
    this.node.classList.toggle("nearest", place === 0);
    for (const [shape, at] of Object.entries({ wide: widePlace(place, seats), tall: tallPlace(place, seats) })) {
      for (const [name, value] of Object.entries(at)) this.node.style.setProperty(`--${shape}-${name}`, `${value}%`);
    }
  }

  /** @param {number} index @param {TableState} state @param {Extras} extras */
  draw(index, state, extras) {
    const seat = state.seats.get(index);
    const [tag, tone] = seat ? tagOf(seat, state) : ["", ""];
    const own = extras.hole?.find((hole) => hole.seat === index)?.cards;
    const hole = seat?.shown.length
      ? seat.shown
      : own?.length
        ? own
        : seat && inHand(seat) && !state.over
          ? ["??", "??"]
          : [];
    this.node.dataset.status = seat?.status ?? "empty";
    this.node.classList.toggle("acting", state.toAct === index);
    this.node.classList.toggle("winner", Boolean(seat?.won));
    this.name.title = seat?.agent ?? "";
    this.tag.dataset.tone = tone;
    this.dealer.hidden = !seat || state.hand === 0 || state.button !== index;
    this.away.hidden = !seat || !extras.away?.has(seat.agent);
    setText(this.name, seat?.agent ?? `Seat ${index}`);
    setText(this.stack, seat ? amount(seat.stack) : "Empty");
    setText(this.tag, tag);
    refill(this.hole, [hole, state.hand], () => [cards(hole)]);
    const { bet = 0, won = 0 } = seat ?? {};
    refill(this.bet, [bet, won], () => [
      bet > 0 && el("span", "", el("span", "unseen", "bet"), pile(bet, state.config.big_blind), amount(bet)),
      won > 0 && el("span", "won", pile(won, state.config.big_blind)),
    ]);
  }
}

export class Felt {
  #slots = Array.from({ length: 5 }, () => el("span", "slot"));
  #pots = el("div", "pots");
  #message = el("p", "message");
  #own = -1;
  #seats;

  /** @param {HTMLElement} node @param {number} seats */
  constructor(node, seats) {
    this.#seats = Array.from({ length: seats }, (_, i) => new SeatView(i));
    const board = el("div", { class: "board", role: "group", "aria-label": "Board" }, ...this.#slots);
    const places = el("ol", { "aria-label": "Seats" }, ...this.#seats.map((seat) => seat.node));
    this.node = el("div", "felt", el("div", "cloth"), el("div", "middle", this.#pots, board, this.#message), places);
    fill(node, this.node);
  }

  /** @param {TableState} state @param {Extras} extras */
  draw(state, extras) {
    const own = extras.own ?? 0;
    const n = this.#seats.length;
    this.#seats.forEach((seat, i) => {
      if (own !== this.#own) seat.moveTo((i - own + n) % n, n);
      seat.draw(i, state, extras);
    });
    this.#own = own;
    this.#slots.forEach((slot, i) => refill(slot, state.board[i], () => [state.board[i] && card(state.board[i])]));
    this.#drawPots(state);
    const message = extras.message?.length ? extras.message : [outcome(state)];
    refill(this.#message, [message, state.hand], () => message);
  }

  /** @param {TableState} state */
  #drawPots(state) {
    const pots = state.pots();
    refill(this.#pots, [pots, state.pot, state.over], () => [
      state.pot > 0 &&
        el(
          "span",
          "pot",
          !state.over && pile(state.pot, state.config.big_blind),
          el("small", "", "Pot"),
          amount(state.pot),
        ),
      pots.length > 1 &&
        el("span", "sides", ...pots.map((chips, i) => el("span", "", `${i === 0 ? "Main" : "Side"} ${amount(chips)}`))),
    ]);
  }

  /**
   * Shows the time that the seat to act has left.
   * @param {number | null} leftMS
   * @param {number} turnMS
   */
  clock(leftMS, turnMS) {
    for (const { node, seconds, plate } of this.#seats) {
      const running = leftMS !== null && node.classList.contains("acting");
      const left = running ? Math.min(Math.max(leftMS, 0), turnMS) : turnMS;
      setText(seconds, running ? countdown(Math.ceil(left / 1000)) : "");
      plate.style.setProperty("--left", String(left / turnMS));
      plate.classList.toggle("urgent", left < turnMS / 4);
    }
  }
}

/** Who won the hand, once it is over. @param {TableState} state */
function outcome(state) {
  const winners = [...state.seats.values()].filter((seat) => seat.won > 0);
  if (!state.over || winners.length === 0) return "";
  if (winners.length > 1) return `${winners.length} seats share the chips`;
  const [{ shown }] = winners;
  return shown.length > 0 ? capital(handName([...shown, ...state.board])) : "Won without a showdown";
}
