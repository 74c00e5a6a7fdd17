// The table of what each entrant of a league wins from each other one.
import { el, refill } from "/static/layout/dom.js";
import { bbPer100, count, number, signed } from "/static/layout/format.js";

/** @typedef {Schemas["Meeting"]} Meeting */

/** With more entrants than this, a column is headed only by the number of its entrant's row. */
const MAX_NAMED_COLUMNS = 8;

/** @param {string} row @param {string} column */
const keyOf = (row, column) => JSON.stringify([row, column]);

/** The same result from the other side. @param {Meeting} pair @returns {Meeting} */
function reversed(pair) {
  const { a, b, bb_per_100: mean, low, high } = pair;
  return { ...pair, a: b, b: a, bb_per_100: -mean, low: high === null ? null : -high, high: low === null ? null : -low };
}

/** Math.round alone would make a pair's two sides +565 and −564. @param {number} n */
const rounded = (n) => Math.sign(n) * Math.round(Math.abs(n));

/** @param {Meeting} pair */
function cellOf(pair) {
  const { a, b, bb_per_100: mean, high, hands, verdict } = pair;
  const sure = verdict === "ahead" || verdict === "behind";
  const tone = mean > 0 ? "gain" : "loss";
  const title = `${a} against ${b}: ${bbPer100(pair)} bb/100 in ${count(hands, "hand")}`;
  const margin = high === null ? count(hands, "hand") : `± ${number(Math.round(high - mean))}`;
  return el("td", { class: sure && tone, title }, el(sure ? "strong" : "span", "", signed(rounded(mean))), el("small", "", margin));
}

/** @param {string[]} names @param {Meeting[]} pairs */
function tableOf(names, pairs) {
  const results = new Map([...pairs, ...pairs.map(reversed)].map((pair) => [keyOf(pair.a, pair.b), pair]));
  const named = names.length <= MAX_NAMED_COLUMNS;
  const heads = names.map((name, i) => el("th", { scope: "col", title: name }, el("span", "", named ? name : i + 1)));
  const rows = names.map((name, i) => {
    const cells = names.map((other) => {
      const pair = results.get(keyOf(name, other));
      return pair ? cellOf(pair) : el("td", other === name ? "own" : "muted", other !== name && "–");
    });
    return el("tr", "", el("th", { scope: "row", title: name }, el("span", "", named ? name : `${i + 1}. ${name}`)), ...cells);
  });
  const head = el("tr", "", el("td", "fine", "bb/100"), ...heads);
  return el("table", named ? "pairs named" : "pairs", el("thead", "", head), el("tbody", "", ...rows));
}

/**
 * Makes a function that shows the pairs of some standings in one table, and returns that table. It needs ratings.css.
 * @returns {(standings: {ratings: Rating[], pairs: Meeting[]}) => HTMLElement}
 */
export function pairsTable() {
  const node = el("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": "The table of pairs" });
  return ({ ratings, pairs }) => {
    const names = ratings.map(({ name }) => name);
    refill(node, [names, pairs], () => [tableOf(names, pairs)]);
    return node;
  };
}
