// The standings of a league, with every interval drawn on one scale so that those which overlap are plain to see.
import { range, scale, ticks } from "/static/layout/axis.js";
import { el, svg } from "/static/layout/dom.js";
import { count, interval, number, percent, sentence, short, signedDecimal, winRate } from "/static/layout/format.js";
import { update } from "/static/layout/keyed.js";
import { keyedTable } from "/static/layout/table.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/** @typedef {{marks: number[], x: (value: number) => string}} Axis */

const MARKS = 5;
/** In percent of the width, at each end, for half of a mark's label. */
const MARGIN = 6;

/** @param {Rating[]} ratings @returns {Axis} */
function axisOf(ratings) {
  const rated = ratings.filter((rating) => rating.place !== null);
  const values = rated.flatMap(({ bb_per_100: mean, low, high }) => [low ?? mean, high ?? mean]);
  const [least, most] = range([0, ...values]);
  const marks = rated.length > 0 ? ticks([least, most], MARKS).filter((mark) => mark >= least && mark <= most) : [];
  const x = scale(least, most, MARGIN, 100 - MARGIN);
  return { marks, x: (value) => `${x(value)}%` };
}

/** @param {Axis} axis */
function labelsOf({ marks, x }) {
  const labels = marks.map((mark) => svg("text", { x: x(mark), y: 12 }, short(mark)));
  return labels.length > 0 && svg("svg", { "aria-hidden": "true" }, ...labels);
}

/** @param {Rating} rating @param {Axis} axis */
function bar({ bb_per_100: mean, low, high }, { marks, x }) {
  const label = low === null || high === null ? "No interval yet" : interval(low, high);
  return svg(
    "svg",
    { role: "img", "aria-label": label },
    svg("title", "", label),
    ...marks.map((mark) => svg("line", { class: mark === 0 ? "zero" : "grid", x1: x(mark), x2: x(mark), y1: 0, y2: "100%" })),
    svg("line", { class: "span", x1: x(low ?? mean), x2: x(high ?? mean), y1: "50%", y2: "50%" }),
    svg("circle", { cx: x(mean), cy: "50%", r: 4 }),
  );
}

/** @param {Rating} rating */
const whyUnrated = ({ unrated }) => el("p", "fine", sentence(`unrated: ${unrated}`));

/** @param {Rating} rating */
function figureOf(rating) {
  if (rating.place !== null) return winRate(rating);
  return rating.hands > 0 && el("span", "muted", `about ${signedDecimal(rating.bb_per_100)}`);
}

/** Only what is amiss. @param {Rating} rating */
function conductOf({ forfeits, legal_action_rate: legal }) {
  const faults = [forfeits > 0 && count(forfeits, "forfeit"), legal !== null && legal < 1 && `${percent(legal)} of actions legal`];
  return faults.some(Boolean) && el("p", "fine", faults.filter(Boolean).join(", "));
}

/**
 * Makes a function that shows standings in one table, and returns that table. It needs ratings.css.
 * @param {(rating: Rating) => Child[]} [entrant] draws an entrant's name, and anything that goes beside it
 * @returns {(standings: {ratings: Rating[]}) => HTMLElement}
 */
export function ratingsTable(entrant = (rating) => [rating.name]) {
  let axis = axisOf([]);
  const show = keyedTable(
    ["Place", "Entrant", "Interval", "#bb/100", "#Hands"],
    (/** @type {Rating} */ rating) => rating.name,
    (rating) => [
      rating.place ?? "–",
      el("div", "", el("div", "row", ...entrant(rating)), conductOf(rating)),
      rating.place === null ? whyUnrated(rating) : bar(rating, axis),
      figureOf(rating),
      number(rating.hands_played),
    ],
    "ratings",
  );
  return ({ ratings }) => {
    axis = axisOf(ratings);
    const table = show(ratings);
    update(table.querySelectorAll("th")[2], el("span", "unseen", "Interval"), labelsOf(axis));
    return table;
  };
}
