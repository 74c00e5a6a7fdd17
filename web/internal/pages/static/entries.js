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

/** A chart of the running balance, and under it the entries themselves. @param {Entry[]} entries oldest first */
export function balanceHistory(entries) {
  const [first, last] = [entries[0], entries[entries.length - 1]];
  const before = first.balance - first.amount;
  const chart = new Chart(
    `The balance after each entry, from ${number(first.balance)} to ${number(last.balance)}.`,
    "Entry",
  );
  /** @type {[number, number][]} */
  const points = entries.map((entry) => [entry.seq, entry.balance]);
  chart.draw([
    { name: "Balance", colour: 2, points: first.kind === "grant" ? points : [[first.seq - 1, before], ...points] },
  ]);

  const all = el("details", "", el("summary", "", `List ${count(entries.length, "entry", "entries")}`));
  const row = (/** @type {Entry} */ entry) => {
    const version = entry.version ? `Version ${entry.version}` : "";
    const cause = entry.session ? link(`/sessions/${entry.session}`, version || "Its Session") : version;
    return [number(entry.seq), kindOf(entry), cause, net(entry.amount), number(entry.balance)];
  };
  const list = () =>
    all.append(
      el(
        "div",
        { class: "long", tabindex: 0 },
        table(["Entry", "Kind", "Transition", "#Amount", "#Balance"], entries.map(row)),
      ),
    );
  all.addEventListener("toggle", list, { once: true });
  return el("div", "stack", entries.length > 1 && chart.node, all);
}
