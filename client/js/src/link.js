// HTTP requests that are retried while a server restarts.

import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

import { parse, isRetryable, refusal, unreachable } from "./error.js";
import { askLocalServer } from "./local.js";
import { isLoopback, isSameServer } from "./locate.js";

/** @import { CardroomError } from "./error.js" */

/**
 * A server's address, the credentials for it, and how long to wait for it.
 * @typedef {object} Link
 * @property {string} server
 * @property {string} token empty for a spectator
 * @property {string} folder the data folder
 * @property {boolean} isLocal whether the server is known to be that folder's own
 * @property {number} patienceMs
 * @property {boolean} reached whether the server has ever answered
 */

const USER_AGENT = "cardroom-js/1.0.0";

const FIRST_RETRY_MS = 50;
export const LONGEST_RETRY_MS = 1000;
// A server that has never answered is more likely mistyped than restarting.
const FIRST_CONTACT_MS = 5000;
// Longer than any wait_ms that the server grants.
const REQUEST_TIMEOUT_MS = 90_000;

/**
 * @param {Link} link
 * @returns {Record<string, string>}
 */
export function headersOf({ token }) {
  return token ? { "User-Agent": USER_AGENT, Authorization: `Bearer ${token}` } : { "User-Agent": USER_AGENT };
}

/**
 * Call this before each connection, and make none if it gives an error. Any program
 * may take the port of a local server that has died, and must not be sent the token.
 * @param {Link} link
 */
export async function confirmAddress(link) {
  if (!link.isLocal && (link.reached || !isLoopback(link.server))) return undefined;
  const found = await askLocalServer(link.folder);
  if (found && isSameServer(found, link.server)) link.isLocal = true;
  else if (found && link.isLocal) link.server = found;
  else if (link.isLocal) return unreachable(link.server, `no server answers on ${link.folder}`);
  return undefined;
}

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
    this.#signal?.throwIfAborted();
    await pause(this.delay(error), this.#signal);
  }

  /**
   * Gives the milliseconds until the next try, or throws the error if there should be none.
   * @param {CardroomError} error
   */
  delay(error) {
    const link = this.#link;
    link.reached ||= error.code !== "unreachable";
    const patience = link.reached ? link.patienceMs : Math.min(link.patienceMs, FIRST_CONTACT_MS);
    if (this.#failures === 0) this.#since = performance.now();
    if (!isRetryable(error) || performance.now() - this.#since >= patience) throw error;
    if (this.#failures === 0) console.warn(`${error.detail}; trying again`);
    const ceiling = Math.min(FIRST_RETRY_MS * 2 ** this.#failures, LONGEST_RETRY_MS);
    this.#failures++;
    return error.retryAfterMs + ceiling * (0.5 + Math.random() / 2);
  }
}

/**
 * Sleeps, or throws the signal's reason.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 */
export async function pause(ms, signal) {
  await sleep(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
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
  const headers = { ...headersOf(link), "Content-Type": "application/json" };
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
 * @param {{method: string, headers: Record<string, string>, body?: string}} init
 * @param {AbortSignal} [signal]
 * @returns {Promise<{reply?: unknown, error?: CardroomError, mayHaveRun?: boolean}>}
 */
async function exchange(link, path, { method, headers, body }, signal) {
  const absent = await confirmAddress(link);
  if (absent) return { error: absent };
  // These load in a fraction of the time that fetch takes. Each call has a connection of its own, which no restart can have spoilt.
  const { request: open } = await (link.server.startsWith("https:") ? import("node:https") : import("node:http"));
  const limit = AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(signal ? [signal] : [])]);
  if (body !== undefined) headers["Content-Length"] = String(Buffer.byteLength(body));
  const call = open(link.server + path, { method, headers, agent: false, signal: limit });
  try {
    /** @type {import("node:http").IncomingMessage} */
    const response = await new Promise((resolve, reject) => call.on("response", resolve).on("error", reject).end(body));
    const status = response.statusCode ?? 0;
    const answer = await text(response);
    const reply = parse(answer || "null");
    if (status < 300 && reply !== undefined) {
      link.reached = true;
      return { reply };
    }
    const error = refusal(link.server, status, answer);
    return { error, mayHaveRun: error.code === "unreachable" };
  } catch (/** @type {any} */ why) {
    return { error: unreachable(link.server, why?.message || why?.code), mayHaveRun: why?.code !== "ECONNREFUSED" };
  }
}
