// The one error of this package.

/** @import * as Declared from "../index.js" */

/** @implements {Declared.CardroomError} */
export class CardroomError extends Error {
  /** @param {Declared.Problem} problem */
  constructor(problem) {
    super(`${problem.code}: ${problem.detail}`);
    this.name = "CardroomError";
    this.code = problem.code;
    this.class = problem.class;
    this.detail = problem.detail;
    this.retryAfterMs = problem.retry_after_ms ?? 0;
  }
}

/**
 * Whether the same request is worth repeating.
 * @param {CardroomError} error
 */
export function isRetryable(error) {
  return error.class === "rate_limit" || error.class === "unavailable";
}

/**
 * @param {string} server
 * @param {string} why
 */
export function unreachable(server, why) {
  return new CardroomError({ code: "unreachable", class: "unavailable", detail: `cannot reach ${server}: ${why}` });
}

/**
 * @param {unknown} error
 * @returns {error is CardroomError}
 */
export function isNotFound(error) {
  return error instanceof CardroomError && error.code === "not_found";
}

export const GONE = "this Room or Session no longer exists: it was deleted, or the server lost it in a fail-over or a restore";

/**
 * Rewords not_found for a game that was there a moment ago, and so was not mistyped.
 * @param {unknown} error
 */
export function explainGone(error) {
  if (!isNotFound(error)) return error;
  return new CardroomError({ code: error.code, class: error.class, detail: GONE });
}

/** @param {string} detail */
export function wrongAddress(detail) {
  return new CardroomError({ code: "unreachable", class: "request", detail });
}

/**
 * Reads an HTTP error. It may come from a proxy, so its body can be anything.
 * @param {string} server
 * @param {number} status
 * @param {string} body
 */
export function refusal(server, status, body) {
  const problem = parse(body);
  if (problem?.code && problem.class && problem.detail) return new CardroomError(problem);
  if (status >= 500 || status === 429) return unreachable(server, `HTTP ${status}`);
  return wrongAddress(`${server} answered HTTP ${status}, but not as cardroom does; check the address`);
}

/**
 * @param {string} text
 * @returns {any} undefined if the text is not JSON
 */
export function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
