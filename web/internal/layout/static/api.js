// Calls the same API as any client.

/**
 * @template T
 * @typedef {{items: T[], next: string | number | null}} Page
 */

/** The Owner that this page was opened for. The server refuses its calls if another signs in meanwhile. */
export const pageOwner = document.body.dataset.owner ?? "";

export const signedIn = pageOwner !== "";

const TIMEOUT_MS = 20_000;

/** How long a call goes on waiting for a busy server, in all. */
const MAX_WAIT_MS = 30_000;
const MIN_WAIT_MS = 250;

/** What the server refused, or `unavailable` if it did not answer. */
export class Refusal extends Error {
  /** @param {string} code @param {string} detail @param {number} [retryAfterMS] */
  constructor(code, detail, retryAfterMS = 0) {
    super(detail);
    this.code = code;
    this.retryAfterMS = retryAfterMS;
  }
}

/**
 * Makes a call. A busy server has done nothing with it, so it is repeated after the wait that the server asks for.
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @param {number} [timeoutMS] for the few calls that take a server long
 * @returns {Promise<any>}
 */
export async function call(method, path, body, timeoutMS = TIMEOUT_MS) {
  const deadline = performance.now() + MAX_WAIT_MS;
  for (;;) {
    try {
      return await callOnce(method, path, body, timeoutMS);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code !== "rate_limited") throw error;
      const wait = Math.max(error.retryAfterMS, MIN_WAIT_MS);
      if (performance.now() + wait > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }
}

/** @param {string} method @param {string} path @param {unknown} body @param {number} timeoutMS */
async function callOnce(method, path, body, timeoutMS) {
  let reply, answer;
  try {
    reply = await fetch(path, {
      method,
      headers: { "Cardroom-Page-Owner": pageOwner, ...(body !== undefined && { "Content-Type": "application/json" }) },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutMS),
    });
    answer = JSON.parse((await reply.text()) || "null");
  } catch {
    throw new Refusal("unavailable", "the server did not answer; check your connection and try again");
  }
  if (reply.ok) return answer;
  const detail = answer?.detail ?? `the server answered ${reply.status}; try again`;
  throw new Refusal(answer?.code ?? "unavailable", detail, answer?.retry_after_ms);
}

/**
 * A path with a query. Parameters that are empty are left out.
 * @param {string} path
 * @param {Record<string, string | number | null | undefined>} query
 */
export function withQuery(path, query) {
  const url = new URL(path, location.href);
  for (const [name, value] of Object.entries(query)) {
    if (value || value === 0) url.searchParams.set(name, String(value));
  }
  return url.pathname + url.search;
}

/** The address of a socket, which can send no header. @param {string} path */
export const socketURL = (path) => location.origin.replace(/^http/, "ws") + withQuery(path, { page_owner: pageOwner });

/** @param {string} path @param {Parameters<typeof withQuery>[1]} [query] */
export const get = (path, query = {}) => call("GET", withQuery(path, query));

/**
 * Calls `task` again and again while the page can be seen, never two at once.
 * @param {number} ms
 * @param {() => Promise<unknown>} task
 */
export function poll(ms, task) {
  setTimeout(async () => {
    try {
      if (!document.hidden) await task();
    } finally {
      poll(ms, task);
    }
  }, ms);
}
