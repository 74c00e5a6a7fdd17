// Steps 3 to 5 of an audit: for each Attempt, what the Agent saw, what it sent, and what changed.
import { el } from "/static/layout/dom.js";
import { net, number } from "/static/layout/format.js";
import { attemptBody, legalActions } from "./attempt.js";
import { entryLines } from "./entries.js";

/** @typedef {import("./games.js").Game} Game */
/** @typedef {import("/static/layout/dom.js").Child} Child */

/** @param {number} step @param {string} title @param {Child[]} children */
const cell = (step, title, ...children) =>
  el("div", "stack tight", el("p", "eyebrow", el("span", "step", step), title), ...children);

/**
 * The facts as stored, drawn only for those who ask.
 * @param {string} label
 * @param {unknown} value
 */
function exact(label, value) {
  const node = el("details", "fine", el("summary", "", label));
  node.addEventListener(
    "toggle",
    () => node.append(el("pre", { class: "long", tabindex: 0 }, JSON.stringify(value, null, 1))),
    { once: true },
  );
  return node;
}

/** @param {Game} game @param {Transition} transition @param {unknown} [before] */
function result(game, transition, before) {
  const lines = game.tell(transition.events ?? [], before).filter((line) => line.length > 0);
  const entries = transition.entries ?? [];
  return cell(
    5,
    `Transition to version ${number(transition.version)}`,
    el("ol", "events", ...lines.map((line) => el("li", "", ...line))),
    entries.length > 0 ? entryLines(entries) : el("p", "fine", "No point moved."),
    ...(transition.settled ?? []).map(({ round, net: points }) =>
      el("p", "settled", `Round ${number(round)} ends at `, net(points)),
    ),
    transition.status !== "active" && el("p", "settled", `The Session is ${transition.status}.`),
    exact("The exact next state and events", transition),
  );
}

/** @param {Game} game @param {Step} step */
export function attemptItem(game, { observation, attempt, result: transition }) {
  const { version, round, balance, legal } = observation;
  const nothing = `The Session stayed at version ${number(version)}, and no point moved.`;
  return el(
    "li",
    { class: `attempt ${attempt.status}`, id: `attempt-${attempt.id}` },
    cell(
      3,
      `Round ${number(round)} · version ${number(version)} · balance ${number(balance)}`,
      game.table(observation),
      legalActions(legal, attempt),
      exact("The exact Observation", observation),
    ),
    cell(4, `Attempt ${number(attempt.id)}`, attemptBody(attempt)),
    transition ? result(game, transition, observation) : cell(5, "No Transition", el("p", "muted", nothing)),
  );
}

/**
 * A Transition that no Attempt made.
 * @param {Game} game
 * @param {string} why
 * @param {Transition} transition
 * @param {unknown} [before]
 */
export const serverItem = (game, why, transition, before) =>
  el("li", "attempt unasked", el("p", "muted", why), result(game, transition, before));
