// Gives whatever a page reads its loading and failed states.
import { get } from "./api.js";
import { button } from "./button.js";
import { arrange, el, fill } from "./dom.js";
import { explain } from "./errors.js";
import { controlsOf, focusWithin, keepFocus } from "./focus.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * The latest load into each node. An earlier one that is answered later is dropped.
 * @type {WeakMap<HTMLElement, symbol>}
 */
const latest = new WeakMap();

/**
 * Fills a node with what `draw` gives, or with why it failed and a way to try again.
 * A child that is drawn again, such as a keyed table, is left in place.
 * @param {HTMLElement} node
 * @param {() => Promise<Child[]>} draw
 * @param {{keep?: boolean}} [options] with `keep`, a failure leaves what was shown before, which suits a refresh
 */
export async function load(node, draw, options = {}) {
  const ticket = Symbol();
  latest.set(node, ticket);
  if (!node.hasChildNodes()) fill(node, el("p", "loading", "Loading…"));
  node.setAttribute("aria-busy", "true");
  let children;
  try {
    children = await draw();
  } catch (error) {
    const again = button("Try again", "small", () => load(node, draw, options));
    const note = el("div", { class: "note bad row apart failed", role: "alert" }, el("span", "", ...explain(error)), again);
    const before = [...node.childNodes].filter((child) => !(child instanceof Element && child.matches(".loading, .failed")));
    children = options.keep ? [note, ...before] : [note];
  }
  if (latest.get(node) !== ticket) return;
  keepFocus(node, () => arrange(node, ...children));
  node.removeAttribute("aria-busy");
}

/**
 * Shows a paged list, with a button for more while there is more.
 * @template T
 * @param {HTMLElement} node
 * @param {string} path
 * @param {(items: T[]) => Child} draw is given every item so far
 * @returns {() => Promise<void>} reads again as many pages as are shown
 */
export function list(node, path, draw) {
  /** @type {import("./api.js").Page<T>[]} */
  let shown = [];
  let wanted = 1;
  let reads = 0;
  /** Where the button was when it was pressed, until the page that it asked for is on show. @type {number | undefined} */
  let pressedAt;
  const showMore = button("Show more", "small", () => {
    pressedAt = controlsOf(node).indexOf(showMore);
    wanted = shown.length + 1;
    return show(shown);
  });
  const more = el("p", "", showMore);

  /** @param {typeof shown} known the pages that need not be read again */
  async function read(known) {
    const ticket = ++reads;
    const pages = [...known];
    while (pages.length < wanted && pages.at(-1)?.next !== null) {
      pages.push(await get(path, { after: pages.at(-1)?.next }));
    }
    if (ticket !== reads) return [];
    shown = pages;
    return [draw(pages.flatMap((page) => page.items)), pages.at(-1)?.next !== null && more];
  }

  /** A refresh may overtake the button's own read, so either may be what brings its page. @param {typeof shown} known */
  async function show(known) {
    await load(node, () => read(known), { keep: true });
    if (pressedAt === undefined || node.hasAttribute("aria-busy")) return;
    // After the last page the button goes, and the first new item takes its place.
    if (!showMore.isConnected && node.contains(document.activeElement)) focusWithin(node, pressedAt);
    pressedAt = undefined;
  }

  fill(node);
  show([]);
  return () => show([]);
}
