// The tables under a match's verdict, which differ by the kind of match.
import { withQuery } from "/static/layout/api.js";
import { arrange, byId, el, link } from "/static/layout/dom.js";
import { nameOf, number, signedDecimal, winRate, words } from "/static/layout/format.js";
import { update } from "/static/layout/keyed.js";
import { keyedTable, table } from "/static/layout/table.js";
import { pairsTable } from "/static/pages/pairs.js";
import { ratingsTable } from "/static/pages/ratings.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/** @typedef {Schemas["MatchResults"]} Results */
/** @typedef {Schemas["ComparisonResult"]} Comparison */

const SHOWN_DEALS = 5;
const UNIT = "In big blinds per 100 hands, with a 95% interval.";

/** Makes a function that brings one panel up to date, and returns it. @param {string} title @param {string} caption */
function panel(title, caption) {
  const heading = el("div", "stack tight", el("h2", "", title), el("p", "fine", caption));
  const node = el("section", "panel stack");
  return (/** @type {Child[]} */ ...parts) => {
    arrange(node, heading, ...parts);
    return node;
  };
}

const panels = {
  ratings: panel("Standings", `What each wins against the whole field. ${UNIT}`),
  pairs: panel("Pairs", "What the entrant of each row wins from that of each column, in big blinds per 100 hands."),
  gaps: panel("Between entrants", `How much more one wins than another at this table. ${UNIT}`),
  opponents: panel("Against each opponent", UNIT),
  deals: panel("Where they differed most", "What each version won in both seats of a deal, in big blinds."),
};
const showRatings = ratingsTable();
const showPairs = pairsTable();
const showGaps = keyedTable(
  ["Entrants", "#Difference", "Verdict"],
  (/** @type {Results["pairs"][number]} */ pair) => JSON.stringify([pair.a, pair.b]),
  (pair) => [el("span", "", nameOf(pair.a), " less ", nameOf(pair.b)), winRate(pair), words(pair.verdict)],
  "records",
);
const remarksNode = el("div", "stack tight");
const opponentsNode = el("div");
const dealsNode = el("div");

/** @param {Results} results @param {Comparison} comparison */
function opponentsOf({ entrants, deals }, comparison) {
  const [newer, older] = entrants;
  const differed = (/** @type {number} */ some, /** @type {number} */ all) => `${number(some)} of ${number(all)}`;
  const rows = comparison.opponents.map((o) => [
    nameOf(o.name),
    winRate(o.new),
    winRate(o.old),
    winRate(o.difference),
    differed(o.deals_differed, deals),
  ]);
  const overall = [
    el("b", "", "Overall"),
    winRate(newer),
    winRate(older),
    el("b", "", winRate(comparison.difference)),
    differed(comparison.deals_differed, deals * rows.length),
  ];
  const headings = ["Opponent", `#${newer.name}`, `#${older.name}`, "#Difference", "#Deals that differed"];
  return table(headings, rows.length > 1 ? [...rows, overall] : rows, "records versions");
}

/** @param {string} path @param {Results} results @param {Comparison} comparison */
function largestOf(path, { entrants }, comparison) {
  const rows = comparison.largest_differences.slice(0, SHOWN_DEALS).map((d) => [
    link(withQuery(path, { deal: d.deal, against: d.opponent }), `Deal ${number(d.deal)}`),
    nameOf(d.opponent),
    signedDecimal(d.new_bb),
    signedDecimal(d.old_bb),
  ]);
  return table(["Side by side", "Opponent", `#${entrants[0].name}`, `#${entrants[1].name}`], rows, "records versions");
}

/** @param {string} path @param {Results} results @param {string[]} remarks @returns {Child[]} */
function panelsOf(path, results, remarks) {
  const { league, comparison, pairs } = results;
  if (league) {
    update(remarksNode, ...remarks.map((remark) => el("p", "fine", remark)));
    return [panels.ratings(showRatings(league), remarksNode), panels.pairs(showPairs(league))];
  }
  if (comparison) {
    return [
      panels.opponents(update(opponentsNode, opponentsOf(results, comparison))),
      comparison.largest_differences.length > 0 && panels.deals(update(dealsNode, largestOf(path, results, comparison))),
    ];
  }
  // Between two entrants, the one pair says nothing that the verdict has not.
  return pairs.length > 1 ? [panels.gaps(showGaps(pairs))] : [];
}

/** @param {string} path of the match's page @param {Results} results @param {string[]} remarks */
export function showStandings(path, results, remarks) {
  arrange(byId("standings"), ...panelsOf(path, results, remarks));
}
