// A list whose rows outlive a refresh, and with them the focus, a selection or a question half answered.
import { arrange, el } from "./dom.js";
import { controlsOf, focusWithin, keepFocus } from "./focus.js";

/** @typedef {import("./dom.js").Child} Child */

/**
 * Each part as it was first drawn, before anybody used it.
 * @type {WeakMap<Node, Node>}
 */
const asDrawn = new WeakMap();

/**
 * Replaces those children of a node that are now drawn differently, and keeps the others. A kept child keeps its
 * listeners too, so they must not depend on anything that changes without showing.
 * @param {HTMLElement} node
 * @param {Child[]} children
 */
export function update(node, ...children) {
  const spare = [...node.childNodes];
  const parts = [...el("div", "", ...children).childNodes].map((part) => {
    const same = spare.findIndex((old) => asDrawn.get(old)?.isEqualNode(part));
    if (same >= 0) return spare.splice(same, 1)[0];
    asDrawn.set(part, part.cloneNode(true));
    return part;
  });
  keepFocus(node, () => arrange(node, ...parts));
  return node;
}

/**
 * Makes a function that shows items as the rows of a node, and returns the node. Rows are brought up to date by
 * `update`, so give a row's buttons a part of their own, apart from its changing figures.
 * @template T
 * @param {HTMLElement} node
 * @param {(item: T) => string | number} key
 * @param {(item: T) => Child[]} parts
 * @param {(item: T) => HTMLElement} [newRow] makes an empty row
 * @returns {(items: T[]) => HTMLElement}
 */
export function keyedList(node, key, parts, newRow = () => el("li")) {
  /** @type {Map<string | number, HTMLElement>} */
  let rows = new Map();
  return (items) => {
    const before = rows;
    rows = new Map();
    for (const item of items) rows.set(key(item), update(before.get(key(item)) ?? newRow(item), ...parts(item)));
    replaceRows(node, [...before.values()], [...rows.values()]);
    return node;
  };
}

/**
 * If the focused row goes, the focus moves to the same control of the next row that stays, or else of the last.
 * @param {HTMLElement} node
 * @param {HTMLElement[]} before
 * @param {HTMLElement[]} after
 */
function replaceRows(node, before, after) {
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const at = before.findIndex((row) => row.contains(focused));
  if (at < 0 || after.includes(before[at])) {
    keepFocus(node, () => arrange(node, ...after));
    return;
  }
  const index = controlsOf(before[at]).indexOf(focused);
  arrange(node, ...after);
  focusWithin(before.slice(at).find((row) => after.includes(row)) ?? after.at(-1) ?? node, index);
}
