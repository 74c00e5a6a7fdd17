// The page of a Room: follows its stream, and has each part of the page drawn from that.
import { get } from "/static/layout/api.js";
import { byId, setText } from "/static/layout/dom.js";
import { count } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { AboutRoom } from "./about-room.js";
import { Felt } from "./felt.js";
import { RoomHost } from "./host.js";
import { Log } from "./log.js";
import { OwnAgents } from "./own-agents.js";
import { Pacer } from "./pacer.js";
import { Recap } from "./recap.js";
import { Results } from "./results.js";
import { OwnSeat } from "./seat.js";
import { TableState } from "./state.js";
import { Tournament } from "./tournament.js";
import { watch } from "./watch.js";

const CLOCK_MS = 250;

/**
 * What the parts of the page are drawn from.
 * @typedef {object} Scene
 * @property {Room} room the latest public view, which is up to a few seconds old
 * @property {TableState} state the table as the felt shows it. On the viewer's turn it may come from an Observation, which has no nets
 * @property {TableState} paced the table after the events that have been shown, which is otherwise the same
 * @property {TableState} latest the table after every event so far, which may be ahead of that
 * @property {string} agent the Agent that this page plays as, or ""
 * @property {string[]} [ownAgents] the viewer's Agents, once they have been read
 * @property {boolean} open whether the page offers seats. A finished Room has none, and neither has a scheduled one
 * @property {Set<string>} away the seated Agents that are not connected
 * @property {boolean} connected whether the public stream is
 * @property {boolean} gone the Room no longer exists
 * @property {number} handsPerSecond 0 unless the Room is too fast for every hand to be shown
 */

class TablePage {
  #pacer = new Pacer((event) => this.#show(event));
  #recap = new Recap();
  #ownAgents = new OwnAgents(() => this.#redraw());
  /** The latest turn that the server has told of, and when it ends by this browser's clock. */
  #turn = { version: -1, ends: 0 };
  #pace = { at: performance.now(), hand: 0, perSecond: 0 };
  #connected = true;
  #gone = false;
  #frame = 0;
  #room;
  /** Whether a match or a league seats the players. A person in one of those seats would spoil its results. */
  #scheduled;
  #paced;
  #latest;
  #felt;
  #log;
  #results;
  #seat;
  /** @type {{draw: (scene: Scene) => void, note?: (event: RoomEvent) => void}[]} */
  #parts;

  /** @param {Room} room @param {HTMLElement} stage */
  constructor(room, stage) {
    this.#room = room;
    this.#scheduled = Boolean(room.league) || "match" in stage.dataset;
    this.#paced = TableState.of(room);
    this.#latest = TableState.of(room);
    this.#pace.hand = room.hand;
    this.#felt = new Felt(stage, room.config.seats);
    this.#log = new Log(byId("log"), room.code);
    this.#results = new Results(room, () => this.#redraw());
    this.#seat = new OwnSeat(room, () => this.#seatChanged());
    this.#parts = [new AboutRoom(room), this.#seat, this.#log, this.#results];
    if (document.getElementById("host")) this.#parts.push(new RoomHost(room, () => this.#redraw()));
    if (room.tournament) this.#parts.push(new Tournament());
    byId("pause").addEventListener("click", () => {
      this.#pacer.pause(!this.#pacer.paused);
      this.#redraw();
    });
    setInterval(() => this.#drawClock(), CLOCK_MS);
    this.#view(room);
    watch(room, {
      view: (view) => this.#view(view),
      start: (view, past) => this.#start(view, past),
      events: (events) => this.#receive(events),
      connected: (connected) => {
        this.#connected = connected;
        this.#redraw();
      },
      reset: () => this.#reset(),
      gone: () => {
        this.#gone = true;
        this.#pacer.clear();
        this.#seat.close();
      },
    });
  }

  /** Forgets all that was told of a history that the server has lost. */
  #reset() {
    this.#recap = new Recap();
    this.#turn = { version: -1, ends: 0 };
    this.#log.restart("The server lost its latest moves. Play goes on from the last that it kept.");
  }

  /** @param {Room} room */
  #view(room) {
    const now = performance.now();
    const perSecond = (1000 * (room.hand - this.#pace.hand)) / (now - this.#pace.at || 1);
    this.#room = room;
    this.#pace = { at: now, hand: room.hand, perSecond };
    if (room.version >= this.#turn.version && room.remaining_ms) {
      this.#turn = { version: room.version, ends: now + room.remaining_ms };
    }
    this.#seat.view(room);
    this.#ownAgents.check(room.seats.map((seat) => seat.agent));
    this.#redraw();
  }

  /** @param {Room} room @param {RoomEvent[]} past */
  #start(room, past) {
    const from = past.findIndex((event) => event.seq === 1 || event.type === "hand_started");
    this.#pacer.clear();
    this.#latest = TableState.of(room);
    // The hand last shown is kept, so that the log can say how many went by.
    const { hand } = this.#paced;
    this.#paced = from < 0 ? TableState.of(room) : Object.assign(new TableState(room.config), { hand });
    if (from >= 0) past.slice(from).forEach((event) => this.#show(event));
    this.#results.restart();
  }

  /** @param {RoomEvent[]} events */
  #receive(events) {
    const ends = performance.now() + this.#room.config.turn_ms;
    for (const event of events) {
      this.#latest.apply(event);
      for (const part of this.#parts) part.note?.(event);
      this.#recap.note(event, this.#latest, this.#seat.agent);
      if (event.version) this.#turn = { version: event.version, ends };
    }
    this.#pacer.push(events);
    this.#keepUpWithSeat();
  }

  /** @param {RoomEvent} event */
  #show(event) {
    this.#log.tell(event, this.#paced);
    this.#paced.apply(event);
    this.#redraw();
  }

  #seatChanged() {
    this.#keepUpWithSeat();
    this.#redraw();
  }

  /** Neither a pause nor the pacing may use up any of the viewer's turn. */
  #keepUpWithSeat() {
    if (this.#seat.agent) this.#pacer.pause(false);
    if (this.#seat.noticeTurn(this.#latest)) this.#pacer.catchUp();
  }

  /** The table to show. The viewer's turn does not wait for a public stream that is behind the seat's socket. */
  #state() {
    const seen = this.#seat.turn?.observation;
    return seen && seen.version > this.#paced.version ? TableState.of({ ...seen, config: this.#room.config }) : this.#paced;
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  /** @returns {Scene} */
  #scene() {
    const { agent } = this.#seat;
    const absent = this.#room.seats.filter((seat) => !seat.present && seat.agent !== agent);
    return {
      room: this.#room,
      state: this.#state(),
      paced: this.#paced,
      latest: this.#latest,
      agent,
      ownAgents: this.#ownAgents.names,
      open: !this.#paced.finished && !this.#gone && !this.#scheduled,
      away: new Set(this.#latest.finished ? [] : absent.map((seat) => seat.agent)),
      connected: this.#connected,
      gone: this.#gone,
      handsPerSecond: this.#pacer.sampling && !this.#pacer.paused ? this.#pace.perSecond : 0,
    };
  }

  #draw() {
    const scene = this.#scene();
    const { state, away } = scene;
    const notice = noticeOf(scene);
    const message = notice ? [notice] : this.#recap.tell(state);
    this.#felt.node.classList.toggle("still", this.#pacer.sampling);
    this.#felt.draw(state, { away, message, ...this.#seat.extras(state) });
    this.#drawClock();
    setText(byId("pause"), this.#pacer.paused ? "Resume" : "Pause");
    byId("pause").hidden = state.finished || scene.gone || Boolean(scene.agent);
    for (const part of this.#parts) part.draw(scene);
  }

  #drawClock() {
    const running = this.#connected && !this.#gone && this.#paced.version === this.#turn.version;
    const ends = this.#seat.turn?.ends ?? (running ? this.#turn.ends : null);
    this.#felt.clock(ends === null ? null : ends - performance.now(), this.#room.config.turn_ms);
  }
}

/** Why no hand is being played, if none is. @param {Scene} scene */
function noticeOf({ room, state, gone }) {
  const { finished, status, hand, seats } = state;
  if (gone) return "This Room no longer exists";
  if (finished) return `Finished after ${count(hand, "hand")}`;
  const missing = room.config.min_players - seats.size;
  if (hand === 0 && missing > 0) return `Waiting for ${count(missing, "more player")}`;
  if (hand === 0 && room.config.start === "host") return "Waiting for the host to start";
  return status === "waiting" ? "Waiting for players" : "";
}

const stage = byId("stage");
load(stage, async () => {
  new TablePage(await get(`/v1/rooms/${stage.dataset.code}`), stage);
  return [...stage.children];
});
