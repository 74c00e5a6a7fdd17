// The small print of a match: its other estimators, its rules and what a reader must know to trust the figures.
import { byId, el, facts } from "/static/layout/dom.js";
import { bbPer100, count, duration, nameOf, number, sentence, winRate, withPageFigures, words } from "/static/layout/format.js";
import { update } from "/static/layout/keyed.js";
import { table } from "/static/layout/table.js";

/** @typedef {Schemas["MatchResults"]} Results */

/** @param {Results} results */
function estimatorsOf({ entrants, headline }) {
  const label = (/** @type {string} */ estimator) => `#${words(estimator)}${estimator === headline ? " (headline)" : ""}`;
  const headings = ["bb/100", ...entrants[0].estimates.map(({ estimator }) => label(estimator)), "#Forfeits"];
  // Only the headline is coloured, since picking among five estimators would give luck five chances.
  const figure = (/** @type {Schemas["Estimate"]} */ e) => (e.estimator === headline ? el("b", "", winRate(e)) : bbPer100(e));
  const rows = entrants.map((entrant) => [nameOf(entrant.name), ...entrant.estimates.map(figure), number(entrant.forfeits)]);
  return table(headings, rows, "records");
}

/** @param {Schemas["Match"]} match */
function factsOf(match) {
  const ante = match.ante > 0 ? `, an ante of ${number(match.ante)}` : "";
  const programs = match.entrants.filter(({ house, fingerprint }) => !house && fingerprint);
  const fingerprints = programs.map(({ name = "", fingerprint }) => el("p", "", nameOf(name), " ", el("code", "", fingerprint)));
  return facts([
    ["Stakes", `Blinds of ${number(match.small_blind)} and ${number(match.big_blind)}${ante}, and stacks of ${number(match.stack)}`],
    ["Time to act", duration(match.turn_ms)],
    ["Rooms", `${number(match.rooms_opened)} opened, of ${count(match.rooms, "Room")}`],
    ["Seed", match.seed ? el("code", "", match.seed) : "Shown once the match has ended"],
    ["Fingerprints", fingerprints.length > 0 && el("div", "", ...fingerprints)],
  ]);
}

/** @param {Results} results */
function notesOf({ comparison, entrants, notes }) {
  const { low, note } = comparison?.difference ?? entrants[0];
  const aboutInterval = low !== null && note ? [sentence(`the headline's interval: ${note}`)] : [];
  return el("ul", "notes fine", ...[...aboutInterval, ...notes].map((text) => el("li", "", withPageFigures(text))));
}

/** @param {Schemas["MatchOverview"]} overview */
export function showMethod({ match, results }) {
  update(byId("method"), results?.deals ? estimatorsOf(results) : null, factsOf(match), results && notesOf(results));
}
