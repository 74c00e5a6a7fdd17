// The viewer's own seat: sitting down as one of their Agents, acting, and leaving.
import { Refusal, call, get, signedIn, withQuery } from "/static/layout/api.js";
import { byId, el, fill, refill, setText } from "/static/layout/dom.js";
import { explain } from "/static/layout/errors.js";
import { onSubmit, textOf } from "/static/layout/form.js";
import { Controls } from "./controls.js";
import { Socket } from "./socket.js";

/** @typedef {import("./state.js").TableState} TableState */

/** The table may be shown a few hands behind the seat's socket. */
const HANDS_KEPT = 8;

/** @type {Record<number, string>} */
const ENDINGS = {
  4000: "Another connection has taken over this seat.",
  4001: "You were signed out, so this page no longer plays the seat.",
};

/** @type {Record<string, string>} */
const IDLE = {
  waiting: "You are dealt in when the big blind reaches you",
  sitting_out: "You ran out of time too often, and are sitting out",
  out: "You have no chips left",
};

export class OwnSeat {
  /** The Agent that this page plays as, if any. */
  agent = "";
  /** @type {Observation | undefined} */
  #observation;
  /** @type {Socket | undefined} */
  #socket;
  /** @type {Map<number, Card[]>} */
  #holes = new Map();
  #answered = -1;
  #controls = new Controls((action) => this.#act(action));
  #title = document.title;
  #path;
  #size;
  #changed;

  /** @param {Room} room @param {() => void} changed */
  constructor(room, changed) {
    this.#path = `/v1/rooms/${room.code}`;
    this.#size = room.config.seats;
    this.#changed = changed;
    if (!signedIn || room.status === "finished") return;
    onSubmit(byId("sit", HTMLFormElement), (fields) => this.#sit(fields));
    byId("leave").addEventListener("click", () => this.#leave());
    // Any call for a seat brings it back.
    byId("sit-in").addEventListener("click", () => this.#checkSeat().catch((error) => this.#alert(error)));
    this.#offerAgents(room).catch((error) => this.#alert(error));
    // Only a reload takes a seat back unasked: it might be a program's by now.
    const before = sessionStorage.getItem(this.#path);
    if (before && room.seats.some((seat) => seat.agent === before)) this.#connect(before);
  }

  /** @param {Room} room */
  async #offerAgents(room) {
    /** @type {Agent[]} */
    const agents = (await get("/v1/me/agents")).items;
    fill(byId("own-agents"), ...agents.map(({ name }) => el("option", { value: name })));
    const free = agents.find(({ name }) => !room.seats.some((seat) => seat.agent === name));
    byId("sit-agent", HTMLInputElement).value ||= free?.name ?? "";
  }

  /**
   * Sits down over HTTP first, because a browser cannot read why a socket was refused.
   * @param {FormData} fields
   */
  async #sit(fields) {
    const seat = textOf(fields, "seat");
    /** @type {Agent} */
    const agent = await call("POST", "/v1/agents", { name: textOf(fields, "agent") });
    await call("POST", `${this.#path}/seats`, {
      agent: agent.name,
      seat: seat === "" ? undefined : Number(seat),
      accept_known_seed: fields.has("accept_known_seed"),
    });
    this.#connect(agent.name);
    this.#changed();
  }

  /** @param {string} agent */
  #connect(agent) {
    this.agent = agent;
    sessionStorage.setItem(this.#path, agent);
    fill(byId("seat-alert"));
    let tries = 0;
    this.#socket = new Socket({
      path: async () => {
        if (tries++ > 0) await this.#checkSeat();
        return withQuery(`${this.#path}/play`, { agent, sit: "false" });
      },
      message: (message) => message.type === "observation" && this.#observe(message),
      connected: (connected) => {
        setText(byId("seat-link"), connected ? "" : "Reconnecting; your seat is kept.");
        if (!connected) this.#forgetTurn();
      },
      ended: ({ code }) => this.#stand(ENDINGS[code]),
    });
  }

  /** The server may come back without the position on show, so no action is offered until it has said where play stands. */
  #forgetTurn() {
    if (this.#observation) this.#observation = { ...this.#observation, legal: undefined };
    this.#answered = -1;
    this.#changed();
  }

  /** Stops reconnecting to a seat that is no longer the viewer's to play. */
  async #checkSeat() {
    try {
      await get(`${this.#path}/observation`, { agent: this.agent });
    } catch (error) {
      if (!(error instanceof Refusal) || ["unavailable", "rate_limited"].includes(error.code)) throw error;
      this.#stand();
      this.#alert(error);
    }
  }

  /** @param {Observation} observation */
  #observe(observation) {
    if (observation.version < this.#answered) this.#answered = -1;
    this.#observation = observation;
    this.#holes.set(observation.hand, observation.hole);
    for (const hand of this.#holes.keys()) {
      if (hand <= observation.hand - HANDS_KEPT || hand > observation.hand) this.#holes.delete(hand);
    }
    document.title = observation.legal ? `Your turn · ${this.#title}` : this.#title;
    this.#changed();
  }

  /** The key names the decision, so trying again after a lost reply cannot act twice. @param {Action} action */
  async #act(action) {
    const version = this.#observation?.version ?? 0;
    const request = {
      action,
      expected_version: version,
      idempotency_key: `page-${version}-${action.type}${action.to ?? ""}`,
    };
    this.#answered = version;
    fill(byId("seat-alert"));
    this.#changed();
    try {
      await call("POST", withQuery(`${this.#path}/actions`, { agent: this.agent }), request);
    } catch (error) {
      this.#answered = -1;
      this.#alert(error);
      this.#changed();
    }
  }

  async #leave() {
    try {
      await call("DELETE", withQuery(`${this.#path}/seats`, { agent: this.agent }));
      this.#stand();
    } catch (error) {
      this.#alert(error);
    }
  }

  /** @param {string} [why] */
  #stand(why) {
    this.#socket?.close();
    this.agent = "";
    document.title = this.#title;
    sessionStorage.removeItem(this.#path);
    fill(byId("seat-alert"), why);
    this.#changed();
  }

  /** @param {unknown} error */
  #alert(error) {
    fill(byId("seat-alert"), ...explain(error));
  }

  /**
   * What the felt shows only to this viewer.
   * @param {TableState} state
   * @returns {import("./felt.js").Extras}
   */
  extras(state) {
    if (!this.#observation) return {};
    const { seat } = this.#observation;
    return { own: seat, hole: state.seats.has(seat) ? [{ seat, cards: this.#holes.get(state.hand) ?? [] }] : [] };
  }

  /** @param {TableState} state */
  draw(state) {
    byId("own-seat").hidden = state.finished;
    byId("standing").hidden = Boolean(this.agent);
    byId("seated").hidden = !this.agent;
    if (!this.agent) return drawChoices(state, this.#size);
    const seen = this.#observation;
    // A turn is offered once the table has caught up with it.
    const turn =
      seen?.legal && seen.version === state.version && state.toAct === seen.seat && seen.version !== this.#answered;
    const status = seen && state.seats.get(seen.seat)?.status;
    const other = state.toAct === null || state.toAct === seen?.seat ? "" : state.seats.get(state.toAct)?.agent;
    const why = status === "waiting" && state.status !== "playing" ? "Waiting for play to begin" : IDLE[status ?? ""];
    const idle = why ?? (other ? `Waiting for ${other}` : "Waiting");
    byId("sit-in").hidden = status !== "sitting_out";
    setText(byId("playing-as"), this.agent);
    setText(byId("prompt"), turn ? "Your turn" : idle);
    this.#controls.offer(turn ? seen : undefined);
  }
}

/** @param {TableState} state @param {number} size */
function drawChoices(state, size) {
  const select = byId("sit-seat", HTMLSelectElement);
  const closed = state.config.stacks === "tournament" && state.hand > 0;
  const free = Array.from({ length: closed ? 0 : size }, (_, i) => i).filter((i) => !state.seats.has(i));
  const chosen = select.value;
  byId("vacant").hidden = free.length === 0;
  byId("full").hidden = free.length > 0;
  refill(select, free, () => [
    new Option(free.length > 0 ? "Any" : "None free", ""),
    ...free.map((i) => new Option(`Seat ${i}`, String(i), false, chosen === String(i))),
  ]);
}
