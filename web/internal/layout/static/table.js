// Tables. A heading that starts with # is over a column of numbers, and the kind "records" becomes a list on a phone.
import { el } from "./dom.js";
import { keyedList } from "./keyed.js";

/** @typedef {import("./dom.js").Child} Child */

/** @param {string[]} headings @param {string} kind */
function emptyTable(headings, kind) {
  const columns = headings.map((heading) => ({
    class: heading[0] === "#" && "number",
    "data-label": heading.replace(/^#/, ""),
  }));
  const head = columns.map((column) => el("th", { scope: "col", class: column.class }, column["data-label"]));
  const body = el("tbody");
  return {
    node: el("div", "scroll", el("table", kind, el("thead", "", el("tr", "", ...head)), body)),
    body,
    cellsOf: (/** @type {Child[]} */ row) => row.map((cell, i) => el("td", columns[i], cell)),
  };
}

/**
 * A table that is drawn once.
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {string} [kind]
 */
export function table(headings, rows, kind = "") {
  const { node, body, cellsOf } = emptyTable(headings, kind);
  body.append(...rows.map((row) => el("tr", "", ...cellsOf(row))));
  return node;
}

/**
 * Makes a function that shows items in one table, and returns that table. Only the cells that change are drawn again.
 * @template T
 * @param {string[]} headings
 * @param {(item: T) => string | number} key
 * @param {(item: T) => Child[]} cells
 * @param {string} [kind]
 * @returns {(items: T[]) => HTMLElement}
 */
export function keyedTable(headings, key, cells, kind = "") {
  const { node, body, cellsOf } = emptyTable(headings, kind);
  const newRow = () => el("tr");
  const showRows = keyedList(body, key, (item) => cellsOf(cells(item)), newRow);
  return (items) => {
    showRows(items);
    return node;
  };
}
