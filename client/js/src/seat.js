// One Agent's side of a Room or a Session: when to decide, and what a rejection calls for.

import { randomUUID } from "node:crypto";

import { CardroomError, isRetryable } from "./error.js";
import { Backoff } from "./link.js";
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

  /** Plays to the end, and gives the last Observation. */
  async play() {
    for await (const message of this.#messages()) {
      await this.#receive(message);
      const isTurn = this.#latest?.legal?.length > 0 && this.#latest.version > this.#decided;
      if (isTurn && !this.#inFlight && !this.#stale) await this.#act();
    }
    return this.#latest;
  }

  async *#messages() {
    try {
      yield* this.#socket.messages();
    } catch (error) {
      const leftWhileAway = this.#latest && error instanceof CardroomError && error.code === "not_found";
      if (!leftWhileAway) throw error;
    }
  }

  /** @param {any} message */
  async #receive(message) {
    const { type, idempotency_key: key } = message;
    if (type === "connected" && this.#inFlight) {
      this.#socket.send(this.#inFlight.request);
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
    const isNew = !this.#latest || observation.version > this.#latest.version;
    this.#latest = observation;
    this.#stale = false;
    if (isNew) {
      this.#rejections = [];
      await this.#options.onObservation?.(observation);
    }
  }

  async #act() {
    this.#decided = this.#latest.version;
    let action = await this.#decide({ ...this.#latest, rejections: [...this.#rejections] });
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
