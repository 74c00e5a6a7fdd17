// Calls the same API as any client, and gives each call its loading and error states.
import { button, el, fill, link } from "./dom.js";
import { sentence } from "./format.js";

/** @typedef {import("./dom.js").Child} Child */
/**
 * @template T
 * @typedef {{items: T[], next: string | number | null}} Page
 */

export const signedIn = "signedIn" in document.body.dataset;

const PATIENCE_MS = 20_000;

/** What the server refused, or `unavailable` if it did not answer. */
export class Refusal extends Error {
  /** @param {string} code @param {string} detail */
  constructor(code, detail) {
    super(detail);
    this.code = code;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function call(method, path, body) {
  let reply, answer;
  try {
    reply = await fetch(path, {
      method,
      headers: body === undefined ? {} : { "Content-Type": "application/json" },
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    answer = JSON.parse((await reply.text()) || "null");
  } catch {
    throw new Refusal("unavailable", "the server did not answer; check your connection and try again");
  }
  if (reply.ok) return answer;
  throw new Refusal(answer?.code ?? "unavailable", answer?.detail ?? `the server answered ${reply.status}; try again`);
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

/** @param {string} path @param {Parameters<typeof withQuery>[1]} [query] */
export const get = (path, query = {}) => call("GET", withQuery(path, query));

const signInURL = () => withQuery("/signin", { next: location.pathname + location.search });

/**
 * Says what went wrong. An error that is not a Refusal is a fault of the page, and is also reported.
 * @param {unknown} error
 * @returns {Child[]}
 */
export function explain(error) {
  if (!(error instanceof Refusal)) {
    reportError(error);
    return ["This page ran into a fault. Reload it to try again."];
  }
  if (error.code === "unauthenticated") return ["You are no longer signed in. ", link(signInURL(), "Sign in again")];
  return [sentence(error.message)];
}

/**
 * Fills a node with what `draw` gives, or with why it failed and a way to try again.
 * @param {HTMLElement} node
 * @param {() => Promise<Child[]>} draw
 */
export async function load(node, draw) {
  if (!node.hasChildNodes()) fill(node, el("p", "loading", "Loading…"));
  node.setAttribute("aria-busy", "true");
  try {
    fill(node, ...(await draw()));
  } catch (error) {
    const again = button("Try again", "small", () => load(fill(node), draw));
    fill(node, el("div", { class: "note bad row apart", role: "alert" }, el("span", "", ...explain(error)), again));
  }
  node.removeAttribute("aria-busy");
}

/**
 * Shows a paged list, with a button for more while there is more.
 * @template T
 * @param {HTMLElement} node
 * @param {string} path
 * @param {(items: T[]) => Child} draw is given every item so far
 */
export function list(node, path, draw) {
  /** @param {T[]} before @param {Page<T>["next"]} after @returns {Promise<void>} */
  const show = (before, after) =>
    load(node, async () => {
      /** @type {Page<T>} */
      const page = await get(path, { after });
      const items = [...before, ...page.items];
      return [
        draw(items),
        page.next !== null &&
          el(
            "p",
            "",
            button("Show more", "small", () => show(items, page.next)),
          ),
      ];
    });
  return show([], null);
}

/**
 * Runs `submit` when a form is sent. If it fails, the form keeps what was entered and says why.
 * @param {HTMLFormElement} form
 * @param {(fields: FormData) => Promise<unknown>} submit
 */
export function onSubmit(form, submit) {
  const alert = form.appendChild(el("p", { class: "note bad", role: "alert" }));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    fill(alert);
    await submit(new FormData(form)).catch((error) => fill(alert, ...explain(error)));
    form.removeAttribute("aria-busy");
  });
}

/** @param {FormData} fields @param {string} name */
export const textOf = (fields, name) => String(fields.get(name) ?? "").trim();

/**
 * Reads a whole number as people type it: "10,000" and "10 000" are fine, "1,5" is not.
 * @param {string} text
 * @param {string} what
 */
export function wholeNumber(text, what) {
  const digits = text
    .normalize("NFKC")
    .trim()
    .replace(/[,\s_'](?=\d{3}(\D|$))/g, "");
  if (!/^\d{1,15}$/.test(digits)) throw new Refusal("invalid_request", `${what} must be a whole number, not “${text}”`);
  return Number(digits);
}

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
