// One Agent's side of a Room or a Session: when to decide, and what a rejection calls for.

import { randomUUID } from "node:crypto";

import { CardroomError, isNotFound, isRetryable } from "./error.js";
import { Backoff } from "./link.js";
import { isSamePosition } from "./position.js";
import { Socket } from "./socket.js";

/** @import { Decide, PlayOptions, Problem, Rejection } from "../index.js" */

const OBSERVE = '{"type": "observe"}';

/**
 * Has one action in flight at a time. Nothing is decided until that action is
 * answered, and the answer queues behind every older Observation. So a slow
 * agent skips the turns that it has missed.
 */
export class Seat {
  #socket;
  #backoff;
  #decide;
  #options;

  /** @type {any} */
  #latest;
  #latestAt = 0; // by the monotonic clock
  #opening = false; // whether this socket has yet to deliver an Observation
  #stale = false; // after a conflict, until the next Observation
  #decided = -1; // the newest version that has had its decision
  /** @type {Rejection[]} the rejections at the latest version */
  #rejections = [];
  /** @type {{key: string, action: unknown, request: string} | undefined} */
  #inFlight;

  /**
   * @param {import("./link.js").Link} link
   * @param {string} path
   * @param {string} rejoin the path of every later socket
   * @param {Decide<any>} decide
   * @param {PlayOptions<any>} options
   */
  constructor(link, path, rejoin, decide, options) {
    this.#socket = new Socket(link, () => (this.#latest ? rejoin : path), options.signal);
    this.#backoff = new Backoff(link, options.signal);
    this.#decide = decide;
    this.#options = options;
  }

  /**
   * Plays to the end, and gives the last Observation.
   * @param {() => Promise<unknown>} checkExists is called when a reconnection gets not_found, and fails if the game is gone
   */
  async play(checkExists) {
    for await (const message of this.#messages(checkExists)) {
      await this.#receive(message);
      const isTurn = this.#latest?.legal?.length > 0 && this.#latest.version > this.#decided;
      if (isTurn && !this.#inFlight && !this.#stale && !this.#opening) await this.#act();
    }
    return this.#latest;
  }

  /** @param {() => Promise<unknown>} checkExists */
  async *#messages(checkExists) {
    while (true) {
      const before = this.#latest;
      try {
        return yield* this.#socket.messages();
      } catch (error) {
        if (!this.#latest || !isNotFound(error)) throw error;
      }
      if (this.#latest === before) return; // It was refused twice in a row, so the Agent has left.
      await checkExists();
    }
  }

  /** @param {any} message */
  async #receive(message) {
    const { type, idempotency_key: key } = message;
    if (type === "connected") {
      this.#opening = true;
    } else if (type === "observation") {
      await this.#observe(message);
    } else if (type === "accepted" && key === this.#inFlight?.key) {
      this.#inFlight = undefined;
      this.#backoff.reset();
    } else if (type === "rejected" && (key === this.#inFlight?.key || key === "")) {
      // The key is empty when the server could not read it, or refused an observe.
      await this.#recover(message.error);
    }
  }

  /** @param {any} observation */
  async #observe(observation) {
    const isNew = !isSamePosition(observation, this.#latest);
    if (isNew && observation.version <= this.#latest?.version) {
      // The server has lost the position that it showed last, so a decision made there is void.
      this.#inFlight = undefined;
      this.#decided = -1;
    }
    if (this.#opening) this.#resume();
    this.#latest = observation;
    this.#latestAt = performance.now();
    this.#stale = false;
    if (isNew) {
      this.#rejections = [];
      await this.#options.onObservation?.(observation);
    }
  }

  /** Runs on a socket's first Observation, since only that shows whether an earlier decision still applies. */
  #resume() {
    this.#opening = false;
    if (this.#inFlight) {
      this.#socket.send(this.#inFlight.request);
    } else {
      // If the seat is to act, the server has no action for this turn, whatever it once accepted.
      this.#decided = -1;
    }
  }

  async #act() {
    this.#decided = this.#latest.version;
    const turn = { ...this.#latest, rejections: [...this.#rejections] };
    if (turn.remaining_ms) {
      turn.remaining_ms = Math.max(turn.remaining_ms - Math.floor(performance.now() - this.#latestAt), 1);
    }
    let action = await this.#decide(turn);
    let usage;
    if (action?.usage) {
      usage = action.usage;
      action = { ...action };
      delete action.usage;
    }
    const key = randomUUID();
    const request = JSON.stringify({ type: "act", action, expected_version: this.#decided, idempotency_key: key, usage });
    this.#inFlight = { key, action, request };
    this.#socket.send(request);
  }

  /** @param {Problem} problem */
  async #recover(problem) {
    const error = new CardroomError(problem);
    if (isRetryable(error)) {
      await this.#backoff.wait(error);
      this.#socket.send(this.#inFlight?.request ?? OBSERVE);
      return;
    }
    const action = this.#inFlight?.action;
    this.#inFlight = undefined;
    this.#backoff.reset();
    if (["version_conflict", "not_your_turn", "finished"].includes(error.code)) {
      this.#stale = true;
      this.#socket.send(OBSERVE);
    } else if (error.class !== "illegal_action" && error.class !== "schema") {
      throw error;
    } else if (this.#latest.version === this.#decided) {
      this.#askAgain({ action, error: problem });
    }
  }

  /** @param {Rejection} rejection */
  #askAgain(rejection) {
    this.#rejections.push(rejection);
    const count = this.#rejections.length;
    if (count > (this.#options.repairs ?? 3)) {
      const { error } = rejection;
      throw new CardroomError({ ...error, detail: `${error.detail} (rejection ${count} on one turn; giving up)` });
    }
    this.#decided--;
  }
}
