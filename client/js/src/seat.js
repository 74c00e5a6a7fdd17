// One Agent's side of a Room or a Session: when to decide, and what a rejection calls for.

import { randomUUID } from "node:crypto";

import { CardroomError, isRetryable } from "./error.js";
import { Backoff } from "./link.js";
import { isSamePosition } from "./position.js";

/** @import { Action, PlayOptions, Problem, Rejection } from "../index.js" */

/**
 * Has one action in flight at a time. Nothing is decided until that action is
 * answered, and the answer queues behind every older Observation. So a slow
 * agent skips the turns that it has missed.
 *
 * It does no I/O: its socket sends what `takeOutgoing` gives.
 */
export class Seat {
  /** @type {any} */
  latest;

  #backoff;
  #options;
  #room;
  /** @type {string[]} */
  #outgoing = [];

  #latestAt = 0; // by the monotonic clock
  #sentAt = 0;
  #attached = false; // whether the present connection has delivered an Observation
  #stale = false; // after a conflict, until the next Observation
  #decided = -1; // the newest version that has had its decision
  /** @type {Rejection[]} the rejections at the latest version */
  #rejections = [];
  /** @type {{key: string, action: unknown, request: string} | undefined} */
  #inFlight;

  /**
   * @param {import("./link.js").Link} link
   * @param {PlayOptions<any>} options
   * @param {string} [room] on a shared socket, where every message names it
   */
  constructor(link, options, room) {
    this.#backoff = new Backoff(link);
    this.#options = options;
    this.#room = room;
  }

  /** Sends nothing until the next Observation, since only that shows whether an earlier decision still applies. */
  detach() {
    this.#attached = false;
  }

  /**
   * Takes a message. If something must be sent again, it gives the milliseconds to wait before `retry`.
   * @param {any} message
   * @param {number} arrived
   */
  async receive(message, arrived) {
    const { type, idempotency_key: key } = message;
    if (type === "observation") {
      await this.#observe(message, arrived);
    } else if (type === "accepted" && key === this.#inFlight?.key) {
      this.#inFlight = undefined;
      this.#backoff.reset();
    } else if (type === "rejected" && (key === this.#inFlight?.key || key === "")) {
      // The key is empty when the server could not read it, or refused an observe.
      const error = new CardroomError(message.error);
      if (isRetryable(error)) return this.#backoff.delay(error);
      this.#recover(message.error);
    }
    return undefined;
  }

  retry() {
    if (this.#inFlight) this.#send(this.#inFlight.request);
    else this.#askForObservation();
  }

  /** Whether a turn is waiting for a decision. */
  isDue() {
    if (this.#inFlight || this.#stale || !this.#attached) return false;
    return this.latest.legal?.length > 0 && this.latest.version > this.#decided;
  }

  /** Gives the turn that is due, as the agent is shown it. */
  turn() {
    const turn = { ...this.latest, rejections: [...this.#rejections] };
    if (turn.remaining_ms) {
      turn.remaining_ms = Math.max(turn.remaining_ms - Math.floor(performance.now() - this.#latestAt), 1);
    }
    return turn;
  }

  /**
   * Takes the decision on the turn that is due.
   * @param {Action} action
   */
  answer(action) {
    this.#decided = this.latest.version;
    let usage;
    if (action?.usage) {
      usage = action.usage;
      action = { ...action };
      delete action.usage;
    }
    const key = randomUUID();
    const request = JSON.stringify({ type: "act", room: this.#room, action, expected_version: this.#decided, idempotency_key: key, usage });
    this.#inFlight = { key, action, request };
    this.#sentAt = performance.now();
    this.#send(request);
  }

  takeOutgoing() {
    return this.#outgoing.splice(0);
  }

  /** @param {string} message */
  #send(message) {
    if (this.#attached) this.#outgoing.push(message);
  }

  #askForObservation() {
    this.#send(JSON.stringify({ type: "observe", room: this.#room }));
  }

  /**
   * @param {any} observation
   * @param {number} arrived
   */
  async #observe(observation, arrived) {
    const isNew = !isSamePosition(observation, this.latest);
    if (isNew && observation.version <= this.latest?.version) {
      // The server has lost the position that it showed last, so a decision made there is void.
      this.#inFlight = undefined;
      this.#decided = -1;
    }
    if (!this.#attached) this.#resume();
    this.latest = observation;
    this.#latestAt = Math.max(arrived, this.#sentAt); // The seat's next turn cannot begin before its last action.
    this.#stale = false;
    if (isNew) {
      this.#rejections = [];
      await this.#options.onObservation?.(observation);
    }
  }

  #resume() {
    this.#attached = true;
    if (this.#inFlight) {
      this.#send(this.#inFlight.request);
    } else {
      // If the seat is to act, the server has no action for this turn, whatever it once accepted.
      this.#decided = -1;
    }
  }

  /** @param {Problem} problem */
  #recover(problem) {
    const action = this.#inFlight?.action;
    this.#inFlight = undefined;
    this.#backoff.reset();
    if (["version_conflict", "not_your_turn", "finished"].includes(problem.code)) {
      this.#stale = true;
      this.#askForObservation();
    } else if (problem.class !== "illegal_action" && problem.class !== "schema") {
      throw new CardroomError(problem);
    } else if (this.latest.version === this.#decided) {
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
