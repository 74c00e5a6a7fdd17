// Plays many seats of one Agent on one socket.

import { decideAll, isBatched } from "./batch.js";
import { CardroomError, GONE, isNotFound } from "./error.js";
import { Seat } from "./seat.js";
import { CONNECTED, IDLE, Socket } from "./socket.js";

/** @import { Decide, Observation, PlayAllOptions, Problem } from "../index.js" */

// A frame is well within what a server takes, and still holds a hundred actions.
const FRAME_BYTES = 16_000;

/** Reads all that has arrived before each decision, so that it never decides a turn that it could know has passed. */
export class SharedSocket {
  #link;
  #socket;
  #decide;
  #options;

  // All of these are by the code of the Room.
  /** @type {Map<string, Seat>} those that have not ended */
  #seats = new Map();
  /** @type {Map<string, Seat>} those that wait for a decision, the longest first */
  #due = new Map();
  /** @type {Map<string, number>} by the monotonic clock */
  #retryAt = new Map();
  /** @type {Record<string, Observation>} the last Observations of those that have ended, if the Rooms were named */
  #last = {};

  #isNamed = false;
  #connections = 0;
  /** @type {CardroomError | undefined} */
  #firstLoss;
  /** @type {string[]} */
  #outgoing = [];

  /**
   * @param {import("./link.js").Link} link
   * @param {string} path
   * @param {Decide} decide
   * @param {PlayAllOptions} options
   */
  constructor(link, path, decide, options) {
    this.#link = link;
    this.#socket = new Socket(link, () => path, options.signal);
    this.#decide = decide;
    this.#options = options;
  }

  /**
   * Plays in the Rooms until all have ended, or with none named for as long as the server allows.
   * @param {string[] | undefined} rooms
   * @param {() => Promise<unknown>} register
   */
  async play(rooms, register) {
    if (rooms?.length === 0) return {};
    this.#isNamed = rooms !== undefined;
    for (const room of rooms ?? []) this.#addSeat(room);
    for await (const frame of this.#frames(register)) {
      if (frame === CONNECTED) {
        this.#sitEverywhere();
      } else if (frame === IDLE) {
        this.#retry();
        await this.#answer();
      } else {
        for (const message of frame) await this.#receive(message);
      }
      this.#flush();
      if (this.#isNamed && this.#seats.size === 0) break;
    }
    if (this.#firstLoss && this.#isNamed) throw this.#firstLoss;
    return this.#last;
  }

  /** @param {() => Promise<unknown>} register */
  async *#frames(register) {
    while (true) {
      const connectionsBefore = this.#connections;
      try {
        return yield* this.#socket.messages(() => (this.#due.size > 0 ? 0 : Math.min(...this.#retryAt.values())));
      } catch (error) {
        if (this.#connections === connectionsBefore || !isNotFound(error)) throw error;
      }
      await register(); // The server may have lost the Agent in a fail-over or a restore.
    }
  }

  /** @param {string} room */
  #addSeat(room) {
    this.#seats.set(room, new Seat(this.#link, this.#options, room));
  }

  /** Asks also for the seats that the server would attach by itself, since it would not mention one that has ended. */
  #sitEverywhere() {
    this.#connections++;
    this.#due.clear();
    this.#retryAt.clear();
    for (const [room, seat] of this.#seats) {
      seat.detach();
      // An Agent that has left in the meantime stays away, but one whose seat the server has lost sits again.
      const back = seat.latest || !this.#isNamed ? { sit: false, rejoin: true } : {};
      this.#outgoing.push(JSON.stringify({ type: "sit", room, accept_known_seed: this.#options.acceptKnownSeed || undefined, ...back }));
    }
  }

  /** @param {any} message */
  async #receive(message) {
    const { type, room } = message;
    if (type === "seat_opened" && !this.#seats.has(room)) this.#addSeat(room);
    const seat = this.#seats.get(room);
    if (!seat) return;
    if (type === "seat_ended") {
      this.#end(seat, message);
      return;
    }
    if (type === "seat_opened") {
      seat.detach();
      this.#retryAt.delete(room);
    }
    const delay = await seat.receive(message, this.#socket.arrived);
    if (delay !== undefined) this.#retryAt.set(room, performance.now() + delay);
    this.#outgoing.push(...seat.takeOutgoing());
    if (seat.isDue()) this.#due.set(room, seat);
    else this.#due.delete(room);
  }

  /**
   * @param {Seat} seat
   * @param {{room: string, code: number, reason: string, error?: Problem}} message
   */
  #end(seat, { room, code, reason, error }) {
    for (const map of [this.#seats, this.#due, this.#retryAt]) map.delete(room);
    if (this.#isNamed && seat.latest) this.#last[room] = seat.latest;
    const isRefusal = this.#isNamed && !seat.latest;
    if (code === 1000 || (error?.code === "finished" && !isRefusal)) return;
    const problem = error ?? { code: "closed", class: "closed", detail: `the server ended the seat with ${code}: ${reason}` };
    const detail = `Room ${room}: ${problem.code === "not_found" && !isRefusal ? GONE : problem.detail}`;
    const failure = new CardroomError({ ...problem, detail });
    if (isRefusal) throw failure;
    // The other seats play on, or their turns would time out.
    console.warn(detail);
    this.#firstLoss ??= failure;
  }

  #retry() {
    for (const [room, at] of this.#retryAt) {
      const seat = this.#seats.get(room);
      if (!seat || at > performance.now()) continue;
      this.#retryAt.delete(room);
      seat.retry();
      this.#outgoing.push(...seat.takeOutgoing());
    }
    this.#flush();
  }

  async #answer() {
    const seats = [];
    for (const [room, seat] of this.#due) {
      this.#due.delete(room);
      seats.push(seat);
      if (!isBatched(this.#decide)) break;
    }
    if (seats.length === 0) return;
    const actions = await decideAll(this.#decide, seats.map((seat) => seat.turn()));
    for (const [i, seat] of seats.entries()) {
      seat.answer(actions[i]);
      this.#outgoing.push(...seat.takeOutgoing());
    }
  }

  #flush() {
    let frame = "";
    for (const message of this.#outgoing.splice(0)) {
      if (frame && frame.length + message.length > FRAME_BYTES) {
        this.#socket.send(`[${frame}]`);
        frame = "";
      }
      frame += frame ? `,${message}` : message;
    }
    if (frame) this.#socket.send(`[${frame}]`);
  }
}
