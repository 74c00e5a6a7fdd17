// What somebody who is only watching is offered: a free seat, or one that an Agent of theirs has.
import { Refusal, call } from "/static/layout/api.js";
import { button, twice } from "/static/layout/button.js";
import { byId, el, refill } from "/static/layout/dom.js";
import { onSubmit, textOf } from "/static/layout/form.js";
import { nameOf } from "/static/layout/format.js";
import { keyedList } from "/static/layout/keyed.js";
import { isSparringName, newSparringName } from "./own-agents.js";

/** @typedef {import("./state.js").TableState} TableState */
/** @typedef {import("./seat-link.js").Terms} Terms */

export class SeatForm {
  /** Whether each player was connected in the last view. @type {Map<string, boolean>} */
  #present = new Map();
  /** Whether something else plays each seat: the latest news, from a view or from this page's socket. */
  #played = new Map();
  #name = byId("sit-agent", HTMLInputElement);
  #showIdle = keyedList(byId("idle-seats"), String, (/** @type {string} */ agent) => this.#idleSeat(agent));
  #showPlayed = keyedList(byId("played-seats"), String, (/** @type {string} */ agent) => this.#playedSeat(agent));
  #unusedName = newSparringName();
  #room;
  #play;

  /** @param {Room} room @param {(agent: string, terms: Terms) => void} play */
  constructor(room, play) {
    this.#room = room;
    this.#play = play;
    onSubmit(byId("sit", HTMLFormElement), (fields) => this.#sit(fields));
  }

  /** @param {Room} room */
  view(room) {
    this.#room = room;
    for (const { agent, present } of room.seats) {
      if (this.#present.get(agent) !== present) this.#played.set(agent, present);
    }
    this.#present = new Map(room.seats.map(({ agent, present }) => [agent, present]));
  }

  /** Takes what the seat's socket has found out, which is newer than any view. @param {string} agent @param {boolean} played */
  notePlayed(agent, played) {
    this.#played.set(agent, played);
  }

  /** @param {FormData} fields */
  async #sit(fields) {
    const seat = textOf(fields, "seat");
    /** @type {Agent} */
    const { name } = await call("POST", "/v1/agents", { name: textOf(fields, "name") });
    await call("POST", `/v1/rooms/${this.#room.code}/seats`, {
      agent: name,
      seat: seat === "" ? undefined : Number(seat),
      accept_known_seed: fields.has("accept_known_seed"),
    }).catch(withoutSettingNames);
    this.#play(name, {});
  }

  /** @param {string} agent */
  #idleSeat(agent) {
    return [
      el("span", "", "You have a seat as ", nameOf(agent), "."),
      button("Resume playing", "small primary", () => this.#play(agent, { sit: true })),
    ];
  }

  /** @param {string} agent */
  #playedSeat(agent) {
    const takeOver = async () => this.#play(agent, { sit: true, takeOver: true });
    return [nameOf(agent), twice("Take over", "Disconnect what plays it?", takeOver)];
  }

  /** @param {TableState} state @param {string[]} own the viewer's Agents */
  draw(state, own) {
    const seated = [...state.seats.values()].map((seat) => seat.agent).filter((agent) => own.includes(agent));
    const played = seated.filter((agent) => this.#played.get(agent));
    this.#showIdle(seated.filter((agent) => !played.includes(agent)));
    this.#showPlayed(played);
    byId("played").hidden = played.length === 0;
    this.#suggest(own, seated);
    this.#drawFreeSeats(state);
  }

  /** Suggests a name that was used for sparring before, or else a new one. @param {string[]} own @param {string[]} seated */
  #suggest(own, seated) {
    if (seated.includes(this.#unusedName)) this.#unusedName = newSparringName();
    const name = own.find((agent) => isSparringName(agent) && !seated.includes(agent)) ?? this.#unusedName;
    // A field follows its default only until somebody types in it.
    if (this.#name.defaultValue !== name) this.#name.defaultValue = name;
  }

  /** @param {TableState} state */
  #drawFreeSeats(state) {
    const select = byId("sit-seat", HTMLSelectElement);
    const closed = state.config.stacks === "tournament" && state.hand > 0;
    const seats = Array.from({ length: this.#room.config.seats }, (_, i) => i);
    const free = closed ? [] : seats.filter((i) => !state.seats.has(i));
    const chosen = select.value;
    byId("vacant").hidden = free.length === 0;
    byId("full").hidden = free.length > 0 || closed;
    byId("begun").hidden = !closed;
    byId("sit").hidden = closed;
    refill(select, free, () => [
      new Option("Any", ""),
      ...free.map((i) => new Option(`Seat ${i}`, String(i), false, chosen === String(i))),
    ]);
  }
}

/** A refusal may cite a setting, as in "(seats_per_owner)", for which this form has no field. @param {unknown} error */
function withoutSettingNames(error) {
  if (error instanceof Refusal) error.message = error.message.replace(/ \(\w+_\w+\)/g, "");
  throw error;
}
