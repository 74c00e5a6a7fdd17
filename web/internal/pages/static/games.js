// How an audit draws each game. A game that is not here is shown as its JSON.
import { el } from "/static/layout/dom.js";
import { number, words } from "/static/layout/format.js";
import { cards } from "./cards.js";
import { narrate } from "./narrate.js";
import { TableState } from "./state.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/**
 * @typedef {object} Game
 * @property {(table: any) => Child} table draws the game's part of an Observation
 * @property {(events: any[], before: any) => Child[][]} tell gives a line for each event; `before` is a table, if there was one
 */

/** Why a Session ended, to follow "because". */
export const REASONS = {
  rounds_played: "all its rounds were played",
  out_of_points: "the Agent ran out of points",
  owner: "its Owner abandoned it",
  idle: "it was left idle",
};

const BY_SERVER = "The server plays for it: ";

/** @param {string} label @param {Card[]} codes @param {boolean} [active] */
const spot = (label, codes, active) => el("div", active ? "spot active" : "spot", cards(codes), el("span", "", label));

/** @param {RoomEvent & {passive?: boolean}} event @param {TableState} before @returns {Child[]} */
function holdemLine(event, before) {
  if (event.type === "hand_started") return [el("b", "", `Round ${number(event.hand)} is dealt`)];
  // A Session has no turn clock, but earlier builds stored passive play as timed out.
  if (event.type === "acted" && (event.passive || event.timed_out)) return [`${BY_SERVER}${words(event.action.type)}`];
  return narrate(event, before);
}

/** @type {Game} */
const holdem = {
  /** @param {HoldemTable} table */
  table({ hole, board, street, pot, seats }) {
    const line = (/** @type {Seat} */ s) =>
      `${s.agent} ${number(s.stack)}${s.status === "active" ? "" : `, ${words(s.status).toLowerCase()}`}${s.bet ? `, bet ${number(s.bet)}` : ""}`;
    return el(
      "div",
      "stack tight",
      el(
        "div",
        "baize",
        hole.length > 0 ? spot("Its cards", hole) : spot("Still secret", ["??", "??"]),
        spot(`${words(street)} · pot ${number(pot)}`, board),
      ),
      el("p", "fine", seats.map(line).join(" · ")),
    );
  },

  /** @param {RoomEvent[]} events @param {HoldemTable} [before] */
  tell(events, before) {
    const state = TableState.of(before ?? {});
    return events.map((event) => {
      const line = holdemLine(event, state);
      state.apply(event);
      return line;
    });
  },
};

/** @type {Game} */
const blackjack = {
  /** @param {BlackjackTable} table */
  table({ phase, dealer, dealer_total, hands, active_hand }) {
    if (phase === "bet") return el("div", "baize", el("span", "", "No cards yet: the round waits for a bet."));
    const own = hands.map((hand, i) =>
      spot(
        `${hand.soft ? "Soft " : ""}${hand.total} · bet ${number(hand.bet)}`,
        hand.cards,
        hands.length > 1 && i === active_hand,
      ),
    );
    return el("div", "baize", ...own, spot(`Dealer ${dealer_total}`, phase === "play" ? [...dealer, "??"] : dealer));
  },

  /** @param {BlackjackEvent[]} events */
  tell: (events) =>
    events.map((event) => {
      const which = event.hand ? ` (hand ${event.hand + 1})` : "";
      const points = number(event.amount ?? 0);
      switch (event.type) {
        case "acted":
          return [
            `${event.passive ? BY_SERVER : ""}${words(event.action)}${event.amount ? ` ${points}` : ""}${which}`,
          ];
        case "hand_settled":
          return [el("strong", "", words(event.outcome)), which, event.amount ? `, ${points} back` : ""];
        default:
          return [
            event.type === "cards_dealt" ? `Dealt${which} ` : "Dealer shows ",
            cards(event.cards, "inline"),
            `, making ${event.total}`,
          ];
      }
    }),
};

/** @type {Game} */
const unknown = {
  table: (table) => el("pre", "", JSON.stringify(table, null, 1)),
  tell: (events) => events.map((event) => [el("code", "", JSON.stringify(event))]),
};

/** @param {string} name */
export const gameOf = (name) => ({ holdem, blackjack })[name] ?? unknown;
