// Names a match and says where it stands, for its page and for the list alike.
import { badge, el } from "/static/layout/dom.js";
import { count, nameOf, number, withPageFigures } from "/static/layout/format.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/** @typedef {Schemas["Match"]} Match */
/** @typedef {Schemas["MatchOverview"]} Overview */

/** A title names this many entrants, and counts the rest. */
const NAMED = 3;

/** @type {Record<Overview["state"], [label: string, tone: string]>} */
const STATES = {
  running: ["Running", "good live"],
  paused: ["Paused", "warn"],
  counting: ["Not yet counted", ""],
  finished: ["Finished", ""],
  stopped: ["Stopped early", "warn"],
  pruned: ["Pruned", "bad"],
};

/** A house player may be declared with no name, but the server gives it one. @param {Match} match */
export const namesOf = (match) => match.entrants.map(({ name = "" }) => name);

/** @param {Match} match */
export const kindOf = (match) => (match.compare ? "Comparison" : match.league ? "Round robin" : "Match");

/** @param {Match} match @returns {Child[]} */
export function titleOf(match) {
  const names = namesOf(match).map(nameOf);
  if (match.compare) return [names[0], " beside ", names[1]];
  if (names.length === 2) return [names[0], " against ", names[1]];
  const last = names.length === NAMED ? names[2] : `${names.length - 2} more`;
  return [names[0], ", ", names[1], " and ", last];
}

/** The place of the entrant that matters most: the new version, the first program, or else the first. @param {Match} match */
export function mainEntrant({ compare, entrants }) {
  const program = entrants.findIndex((entrant) => !entrant.house);
  return compare ? 0 : Math.max(program, 0);
}

/** A plain match has a sentence for each entrant, and this puts the main entrant's first. @param {Overview} overview */
export function sentencesOf({ match, verdict }) {
  const sentences = verdict.map(withPageFigures);
  const main = sentences[mainEntrant(match)];
  return main ? [main, ...sentences.filter((other) => other !== main)] : sentences;
}

/** @param {Overview} overview @returns {Child[]} */
export function marksOf({ state, withheld }) {
  return [badge(...STATES[state]), withheld && badge("Verdict withheld", "bad")];
}

/** How much has been played. A comparison counts each version's hands, as its command does. @param {Overview} overview */
export function extentOf({ match, state, hands }) {
  if (state === "pruned") return "";
  const versions = match.compare ? 2 : 1;
  const each = match.compare ? " for each version" : "";
  if (state === "finished") return count(hands / versions, "hand") + each;
  const atMost = match.gate || match.until_decided ? "at most " : "";
  return `${number(hands / versions)} of ${atMost}${count(match.hands / versions, "hand")}${each}`;
}

/** A bar for a match that may yet go on. @param {Overview} overview */
export function progressOf({ match, state, hands }) {
  if (!mayChange(state)) return null;
  return el("progress", { max: match.hands, value: hands, "aria-label": "Hands counted" });
}

/** @param {Overview["state"]} state */
export const mayChange = (state) => state === "running" || state === "paused" || state === "counting";
