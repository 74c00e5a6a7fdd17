// An entrant's costliest spots, each with hands to replay.
import { call, withQuery } from "/static/layout/api.js";
import { byId, el, empty, facts } from "/static/layout/dom.js";
import { capital, count, decimal, nameOf, number, percent, sentence, withPageFigures } from "/static/layout/format.js";
import { update } from "/static/layout/keyed.js";
import { load } from "/static/layout/load.js";
import { cards } from "/static/pages/cards.js";
import { mayChange } from "./describe.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/** @typedef {Schemas["Review"]} Review */
/** @typedef {Schemas["MatchOverview"]["state"]} State */

/** A review takes some seconds of a server's time, and gives way to play. */
const TIMEOUT_MS = 180_000;

/** The other spots are folded away, so that the rest of the page stays near. */
const OPEN_LEAKS = 3;

const content = el("div", "stack");

/** @param {Schemas["ExampleHand"]} example */
function deedOf({ action, board, to_call: toCall }) {
  if (action.type === "raise") return `${toCall === 0 && board.length > 0 ? "bets" : "raises to"} ${number(action.to ?? 0)}`;
  if (action.type === "call") return `calls ${number(toCall)}`;
  return action.type === "fold" && toCall > 0 ? `folds for ${number(toCall)}` : `${action.type}s`;
}

/** @param {Schemas["ExampleHand"]} example */
function exampleOf(example) {
  const board = example.board.length > 0 && el("span", "", "on ", cards(example.board, "inline"));
  const deed = el("span", "deed", `${deedOf(example)}, pot ${number(example.pot)}`);
  const label = el("span", "unseen", "Replay: ");
  return el("li", "", el("a", { href: example.page, title: "Replay this hand" }, label, cards(example.hole, "inline"), board, deed));
}

/** @param {Schemas["Leak"]} leak */
function leakOf(leak) {
  const cost = el("p", "cost", el("b", "", decimal(leak.bb_per_100)), ` ± ${decimal(leak.high - leak.bb_per_100)} bb/100`);
  const about = facts([
    ["Holding", capital(leak.holding)],
    ["How often", `${decimal(leak.times_per_100)} times in 100 hands, and it does so in ${percent(leak.does_so)} of them`],
    ["Better", el("b", "", capital(leak.better))],
  ]);
  return el("li", "", el("h3", "", sentence(`it ${leak.spot}`)), cost, about, el("ul", "examples", ...leak.hands.map(exampleOf)));
}

/** @param {Schemas["Leak"][]} leaks */
const listOf = (leaks) => el("ol", "leaks", ...leaks.map(leakOf));

/** @param {Review} review @param {State} state */
function tooShort({ agent, hands, hands_needed: needed = 0 }, state) {
  const title = "Too few hands for a review";
  // The review is read less often than the page's heading, so a count here would lag behind the one there.
  if (mayChange(state)) return empty(title, "It appears here once ", nameOf(agent), ` has played about ${count(needed, "hand")}.`);
  return empty(title, nameOf(agent), ` played ${count(hands, "hand")}, and a review takes about ${number(needed)}. Play a longer match.`);
}

/** @param {Review} review @param {State} state @returns {Child[]} */
function partsOf(review, state) {
  if (review.hands_needed) return [tooShort(review, state)];
  const { leaks, unconfirmed } = review;
  const smaller = leaks.slice(OPEN_LEAKS);
  const basis = [`This rests on ${count(review.hands, "hand")}.`];
  if (state === "running") basis.push("While the match runs, it is worked out again each time that they have doubled.");
  if (unconfirmed > 0) basis.push(`It leaves out ${count(unconfirmed, "spot")} that looked costly on only half of the deals.`);
  const assumptions = el("ul", "notes", ...review.assumptions.map((text) => el("li", "", withPageFigures(text))));
  return [
    leaks.length > 0 ? listOf(leaks.slice(0, OPEN_LEAKS)) : empty("No spot is surely costly", "A longer match shows smaller leaks."),
    smaller.length > 0 && el("details", "", el("summary", "", count(smaller.length, "smaller spot")), listOf(smaller)),
    el("p", "fine", basis.join(" ")),
    el("details", "fine", el("summary", "", "What the costs assume"), assumptions),
  ];
}

/** The entrant whose review is wanted. An answer about another has come too late. */
let wanted = "";

/** @param {string} path of the match's page @param {string} agent @param {State} state */
export function showReview(path, agent, state) {
  wanted = agent;
  const growing = state === "running" || state === "counting";
  const read = async () => {
    /** @type {Review} */
    const review = await call("GET", withQuery(`/v1${path}/review`, { agent, stepwise: String(growing) }), undefined, TIMEOUT_MS);
    return agent === wanted ? [update(content, ...partsOf(review, state))] : [];
  };
  return load(byId("review"), read, { keep: true });
}
