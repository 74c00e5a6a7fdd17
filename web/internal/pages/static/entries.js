// Shows ledger entries, and the balance that they add up to.
import { Chart } from "/static/layout/chart.js";
import { el, link } from "/static/layout/dom.js";
import { count, net, number, words } from "/static/layout/format.js";
import { table } from "/static/layout/table.js";

/** @param {Entry} entry */
const kindOf = ({ kind, flow }) => words(kind) + (flow ? ` (${words(flow).toLowerCase()})` : "");

/** The entries of one Transition. @param {Entry[]} entries */
export function entryLines(entries) {
  const cells = entries.flatMap((entry) => [
    el("span", "", kindOf(entry)),
    net(entry.amount),
    el("span", "muted", `→ ${number(entry.balance)}`),
  ]);
  return el(
    "div",
    { class: "entries", role: "group", "aria-label": "Entries, each with the balance after it" },
    ...cells,
  );
}

/** The row of the audit at which an entry was made. An Agent's own grants have none. @param {Entry} entry */
const causeOf = ({ session, version }) => session && `/sessions/${session}#version-${version}`;

/** @param {Entry} entry */
function entryRow(entry) {
  const cause = causeOf(entry);
  const transition = cause && link(cause, `Version ${number(entry.version ?? 0)}`);
  return [number(entry.seq), kindOf(entry), transition, net(entry.amount), number(entry.balance)];
}

/**
 * @param {string} title
 * @param {string} unit what x counts
 * @param {import("/static/layout/chart.js").Point[]} points
 * @param {(x: number) => void} pick leads to the Attempt behind a point
 */
export function balanceChart(title, unit, points, pick) {
  const chart = new Chart(title, unit, { pick, hint: "Choose it to see its Attempt" });
  chart.draw([{ name: "Balance", colour: 2, points }]);
  return chart.node;
}

/** @param {Entry[]} entries oldest first */
function chartOfEntries(entries) {
  const pick = (/** @type {number} */ seq) => {
    const cause = causeOf(entries.find((entry) => entry.seq === seq) ?? entries[0]);
    if (cause) location.assign(cause);
  };
  return balanceChart("The balance after each entry.", "Entry", entries.map((entry) => [entry.seq, entry.balance]), pick);
}

/** A chart of an Agent's balance, and under it the entries themselves. @param {Entry[]} entries oldest first */
export function balanceHistory(entries) {
  const all = el("details", "", el("summary", "", `List ${count(entries.length, "entry", "entries")}`));
  const list = () => {
    const rows = table(["Entry", "Kind", "Transition", "#Amount", "#Balance"], entries.map(entryRow), "records");
    all.append(el("div", { class: "long", tabindex: 0 }, rows));
  };
  all.addEventListener("toggle", list, { once: true });
  return el("div", "stack", entries.length > 1 && chartOfEntries(entries), all);
}
