// The viewer's own seat: the panel under the felt, which offers a seat or plays one.
import { signedIn } from "/static/layout/api.js";
import { byId, fill, setText } from "/static/layout/dom.js";
import { explain } from "/static/layout/errors.js";
import { announceTurn } from "/static/layout/turns.js";
import { Controls } from "./controls.js";
import { keepPageOpen } from "./links.js";
import { Reminder } from "./reminder.js";
import { SeatForm } from "./seat-form.js";
import { SeatLink } from "./seat-link.js";
import { rememberAgent, rememberedAgent } from "./tab.js";

/** @typedef {import("./state.js").TableState} TableState */

/** The table may be shown a few hands behind the seat's socket. */
const HANDS_KEPT = 8;

/** @type {Record<string, string>} */
const IDLE = {
  waiting: "Waiting for the big blind",
  sitting_out: "You are sitting out",
  out: "You have no chips left",
};

export class OwnSeat {
  /** @type {SeatLink | undefined} */
  #link;
  /** The seat that is drawn nearest the viewer. It stays there after the viewer has left it. */
  #nearest = 0;
  /** The seat's cards, by hand. @type {Map<number, Card[]>} */
  #holes = new Map();
  /** The version of the turn that the error on show is about, if it is about one. */
  #errorVersion = -1;
  #title = document.title;
  #reminder = new Reminder();
  #room;
  #changed;
  #controls;
  #form;

  /** @param {Room} room @param {() => void} changed */
  constructor(room, changed) {
    this.#room = room;
    this.#changed = changed;
    this.#controls = new Controls(room.config.turn_ms, {
      act: (action) => this.#link?.act(action),
      error: (error) => this.#showError(error),
      changed,
    });
    if (!signedIn || room.status === "finished") return;
    this.#form = new SeatForm(room, (agent, terms) => this.#play(agent, terms));
    byId("leave").addEventListener("click", () => this.#link?.leave());
    byId("sit-in").addEventListener("click", () => this.#link?.sitIn());
    const before = rememberedAgent(room.code);
    if (room.seats.some((seat) => seat.agent === before)) this.#play(before, {});
  }

  /** The Agent that this page plays as, or "". */
  get agent() {
    return this.#link?.observation ? this.#link.agent : "";
  }

  /** The Observation that the viewer must answer now, and when its turn ends. */
  get turn() {
    const link = this.#link;
    return link?.turn && { observation: link.turn, ends: link.turnEnds };
  }

  /** @param {Room} room */
  view(room) {
    this.#form?.view(room);
  }

  /**
   * Reports whether the public stream has come to the viewer's turn. If so, the seat's socket is held to bringing it too.
   * @param {TableState} latest
   */
  noticeTurn(latest) {
    const toAct = latest.toAct !== null && latest.toAct === this.#link?.observation?.seat;
    if (toAct) this.#link?.expectTurn(latest.version);
    return toAct;
  }

  /** Stops playing. The Agent keeps its seat. */
  close() {
    this.#link?.close();
    this.#link = undefined;
    this.#holes.clear();
    rememberAgent(this.#room.code, "");
    this.#update();
  }

  /** @param {string} agent @param {import("./seat-link.js").Terms} terms */
  #play(agent, terms) {
    this.#link?.close();
    this.#showError(undefined);
    rememberAgent(this.#room.code, agent);
    this.#link = new SeatLink(this.#room, agent, terms, {
      changed: () => this.#update(),
      rejected: (error) => this.#showError(error),
      ended: ({ replaced = false, error }) => {
        this.#form?.notePlayed(agent, replaced);
        this.close();
        this.#showError(error);
      },
    });
  }

  /** This cannot wait for the next drawing, since a hidden tab is not drawn. */
  #update() {
    const seen = this.#link?.observation;
    if (seen) this.#noteCards(seen);
    if (this.#errorVersion >= 0 && this.#errorVersion !== this.#link?.turn?.version) this.#showError(undefined);
    document.title = this.turn ? `Your turn · ${this.#title}` : this.#title;
    announceTurn(this.turn ? this.turn.ends - performance.now() : 0);
    keepPageOpen(Boolean(this.agent));
    this.#changed();
  }

  /** @param {Observation} seen */
  #noteCards(seen) {
    this.#nearest = seen.seat;
    this.#holes.set(seen.hand, seen.hole);
    for (const hand of this.#holes.keys()) {
      if (hand <= seen.hand - HANDS_KEPT || hand > seen.hand) this.#holes.delete(hand);
    }
  }

  /** @param {unknown} error or undefined to take the last one away */
  #showError(error) {
    this.#errorVersion = error ? (this.#link?.turn?.version ?? -1) : -1;
    fill(byId("seat-alert"), ...(error ? explain(error) : []));
  }

  /**
   * What the felt shows only to this viewer.
   * @param {TableState} state
   * @returns {import("./felt.js").Extras}
   */
  extras(state) {
    const seat = this.#nearest;
    const cards = state.seats.get(seat)?.agent === this.agent ? this.#holes.get(state.hand) : undefined;
    return { own: seat, hole: cards ? [{ seat, cards }] : [] };
  }

  /** @param {import("./table.js").Scene} scene */
  draw({ state, latest, ownAgents = [], open }) {
    byId("own-seat").hidden = !open;
    const hadFocus = byId("seated").contains(document.activeElement);
    byId("standing").hidden = Boolean(this.agent);
    byId("seated").hidden = !this.agent;
    if (!this.agent) this.#form?.draw(latest, ownAgents);
    if (!this.agent && hadFocus) byId("standing").focus({ preventScroll: true });
    // A turn is offered only while the felt shows that very position.
    const turn = this.#link?.turn;
    this.#controls.offer(turn?.version === state.version && turn.seat === state.toAct ? turn : undefined);
    this.#reminder.draw(Boolean(turn));
    byId("sit-in").hidden = latest.seats.get(this.#nearest)?.status !== "sitting_out";
    setText(byId("playing-as"), this.agent);
    setText(byId("prompt"), this.#prompt(state));
  }

  /** @param {TableState} state */
  #prompt(state) {
    if (!this.#link?.connected) return "Reconnecting; your seat is kept";
    if (this.#link.leaving) return "Leaving…";
    if (this.#link.sending) return "Sending…";
    if (this.#controls.ready) return "Your turn";
    if (state.toAct === this.#nearest) return "…";
    const status = state.seats.get(this.#nearest)?.status ?? "";
    if (status === "waiting" && state.status !== "playing") return "Waiting for play to begin";
    const other = state.seats.get(state.toAct ?? -1);
    return IDLE[status] ?? (other ? `Waiting for ${other.agent}` : "Waiting");
  }
}
