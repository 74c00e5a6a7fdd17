// HTTP requests that are retried while a server restarts.

import { setTimeout as sleep } from "node:timers/promises";

import { parse, isRetryable, refusal, unreachable } from "./error.js";

/** @import { CardroomError } from "./error.js" */

/**
 * A server's address, the credentials for it, and how long to wait for it.
 * @typedef {object} Link
 * @property {string} server
 * @property {Record<string, string>} headers
 * @property {number} patienceMs
 * @property {boolean} reached whether the server has ever answered
 */

const FIRST_RETRY_MS = 50;
export const LONGEST_RETRY_MS = 1000;
// A server that has never answered is more likely mistyped than restarting.
const FIRST_CONTACT_MS = 5000;
// Longer than any wait_ms that the server grants.
const REQUEST_TIMEOUT_MS = 90_000;

/** Waits between tries, for as long as the Link's patience lasts. */
export class Backoff {
  #link;
  #signal;
  #failures = 0;
  #since = 0;

  /**
   * @param {Link} link
   * @param {AbortSignal} [signal]
   */
  constructor(link, signal) {
    this.#link = link;
    this.#signal = signal;
  }

  reset() {
    this.#failures = 0;
  }

  /**
   * Sleeps until the next try, or throws the error if there should be none.
   * @param {CardroomError} error
   */
  async wait(error) {
    const link = this.#link;
    const signal = this.#signal;
    signal?.throwIfAborted();
    link.reached ||= error.code !== "unreachable";
    const patience = link.reached ? link.patienceMs : Math.min(link.patienceMs, FIRST_CONTACT_MS);
    if (this.#failures === 0) this.#since = performance.now();
    if (!isRetryable(error) || performance.now() - this.#since >= patience) throw error;
    if (this.#failures === 0) console.warn(`${error.detail}; trying again`);
    const ceiling = Math.min(FIRST_RETRY_MS * 2 ** this.#failures, LONGEST_RETRY_MS);
    this.#failures++;
    const pause = error.retryAfterMs + ceiling * (0.5 + Math.random() / 2);
    await sleep(pause, undefined, { signal }).catch(() => signal?.throwIfAborted());
  }
}

/**
 * Makes a call. One whose answer was lost is made again only if it is repeatable.
 * @param {Link} link
 * @param {string} method
 * @param {string} path
 * @param {{body?: unknown, key?: string, repeatable: boolean, signal?: AbortSignal}} call
 * @returns {Promise<any>}
 */
export async function request(link, method, path, { body, key, repeatable, signal }) {
  /** @type {Record<string, string>} */
  const headers = { ...link.headers, "Content-Type": "application/json" };
  if (key) headers["Idempotency-Key"] = key;
  const init = { method, headers, body: JSON.stringify(body) };
  const backoff = new Backoff(link, signal);
  while (true) {
    const { reply, error, mayHaveRun } = await exchange(link, path, init, signal);
    if (!error) return reply;
    if (mayHaveRun && !repeatable) throw error;
    await backoff.wait(error);
  }
}

/**
 * @param {Link} link
 * @param {string} path
 * @param {RequestInit} init
 * @param {AbortSignal} [signal]
 * @returns {Promise<{reply?: unknown, error?: CardroomError, mayHaveRun?: boolean}>}
 */
async function exchange(link, path, init, signal) {
  const limit = AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(signal ? [signal] : [])]);
  const call = new Request(link.server + path, { ...init, redirect: "manual", signal: limit });
  try {
    const response = await fetch(call);
    const text = await response.text();
    const reply = parse(text || "null");
    if (response.ok && reply !== undefined) {
      link.reached = true;
      return { reply };
    }
    const error = refusal(link.server, response.status, text);
    return { error, mayHaveRun: error.code === "unreachable" };
  } catch (/** @type {any} */ failure) {
    const why = failure?.cause ?? failure;
    return { error: unreachable(link.server, why?.message || why?.code), mayHaveRun: why?.code !== "ECONNREFUSED" };
  }
}
