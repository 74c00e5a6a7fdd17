// A match's winnings curve with its interval. Picking a point opens the hands that led up to it.
import { withQuery } from "/static/layout/api.js";
import { Chart } from "/static/layout/chart.js";
import { byId, setText } from "/static/layout/dom.js";
import { signedDecimal, words } from "/static/layout/format.js";

/** @typedef {import("/static/layout/chart.js").Series} Series */
/** @typedef {Schemas["MatchResults"]} Results */
/** @typedef {Schemas["Point"]} Point */

/** There are this many colours for entrants, and a grey one after them. */
const COLOURS = 8;
const GREY = 8;

/** @param {string} name @param {number} colour @param {Point[]} curve @param {"estimated_bb" | "won_bb"} [figure] @returns {Series} */
function line(name, colour, curve, figure = "estimated_bb") {
  return { name, colour, points: curve.map((point) => [point.hands, point[figure]]) };
}

/** @param {string} name @param {number} colour @param {Point[]} curve @returns {Series} */
function lineWithBand(name, colour, curve) {
  /** @type {import("/static/layout/chart.js").Interval[]} */
  const band = curve.flatMap(({ hands, low_bb: low, high_bb: high }) => (low === null || high === null ? [] : [[hands, low, high]]));
  return { ...line(name, colour, curve), band };
}

/** One figure with its band, over the chips that were really won. @param {string} name @param {Point[]} curve */
const withChips = (name, curve) => [line("really won", GREY, curve, "won_bb"), lineWithBand(name, 0, curve)];

/** Every entrant if there are colours enough, and otherwise the chosen one and the best. @param {Results} results @param {string} agent */
function everybody({ entrants }, agent) {
  const rivals = entrants.filter(({ name }) => name !== agent).sort((a, b) => b.bb_per_100 - a.bb_per_100);
  const shown = entrants.filter((entrant) => rivals.indexOf(entrant) < COLOURS - 1);
  return shown.map(({ name, curve = [] }, colour) => (name === agent ? lineWithBand : line)(name, colour, curve));
}

/** @param {Results} results @param {string} agent @returns {{series: Series[], key: string}} */
function pictureOf(results, agent) {
  const { comparison, entrants } = results;
  const estimator = words(results.headline).toLowerCase();
  if (comparison) {
    const key = `How many more big blinds ${entrants[0].name} has won than ${entrants[1].name}, by the ${estimator} estimator.`;
    return { series: withChips("difference", comparison.curve ?? []), key: `${key} The band is the 95% interval.` };
  }
  const key = `Big blinds won so far, by the ${estimator} estimator. The band is the 95% interval of ${agent}.`;
  if (entrants.length > 2) return { series: everybody(results, agent), key };
  return { series: withChips(agent, entrants.find(({ name }) => name === agent)?.curve ?? []), key };
}

export class Curve {
  #chart = new Chart("Winnings in big blinds", "Hand", {
    write: signedDecimal,
    pick: (hands) => location.assign(this.#handsUpTo(hands)),
    hint: "Click for the hands here",
  });
  #path;
  /** The hands at each point, how many of them make a deal, and whose they are. */
  #drawn = { stops: [0], handsPerDeal: 1, agent: "" };

  /** @param {string} path of the match's page */
  constructor(path) {
    this.#path = path;
    byId("curve").append(this.#chart.node);
  }

  /** @param {Results} results of at least one deal @param {string} agent the entrant that gets the band */
  draw(results, agent) {
    const { series, key } = pictureOf(results, agent);
    this.#drawn = {
      stops: series[0].points.map(([hands]) => hands),
      handsPerDeal: results.entrants[0].hands_played / results.deals,
      agent: results.comparison ? "" : agent,
    };
    this.#chart.draw(series);
    setText(byId("curve-key"), key);
  }

  /** The list of the deals since the point before, with the biggest pots first, since those move the curve. @param {number} hands */
  #handsUpTo(hands) {
    const { stops, handsPerDeal, agent } = this.#drawn;
    const before = stops.findLast((stop) => stop < hands) ?? 0;
    return withQuery(`${this.#path}/hands`, { sort: "pot", agent, from: before / handsPerDeal + 1, to: hands / handsPerDeal });
  }
}
