// Steps 3 to 5 of an audit: for each Attempt, what the Agent saw, what it sent, and what changed.
import { el, link } from "/static/layout/dom.js";
import { net, number } from "/static/layout/format.js";
import { attemptBody, legalActions } from "./attempt.js";
import { entryLines } from "./entries.js";
import { gameOf, REASONS } from "./games.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */

/** @param {number} step @param {Child} title @param {Child[]} children */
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

/** @param {Session} session @param {Transition} transition @param {unknown} [before] */
function result({ game, reason }, transition, before) {
  const lines = gameOf(game)
    .tell(transition.events ?? [], before)
    .filter((line) => line.length > 0);
  const entries = transition.entries ?? [];
  return cell(
    5,
    `Transition to version ${number(transition.version)}`,
    el("ol", "events", ...lines.map((line) => el("li", "", ...line))),
    entries.length > 0 ? entryLines(entries) : el("p", "fine", "No point moved."),
    ...(transition.settled ?? []).map(({ round, net: points }) =>
      el("p", "settled", `Round ${number(round)} ends at `, net(points)),
    ),
    transition.status !== "active" && reason && el("p", "settled", `The Session ends, because ${REASONS[reason]}.`),
    exact("The exact next state and events", transition),
  );
}

/** @param {Session} session @param {Step} step */
export function attemptItem(session, { observation, attempt, result: transition }) {
  const { version, round, balance, legal } = observation;
  const nothing = `The Session stayed at version ${number(version)}, and no point moved.`;
  return el(
    "li",
    { class: `attempt ${attempt.status}`, id: `attempt-${attempt.id}` },
    cell(
      3,
      `Round ${number(round)} · version ${number(version)} · balance ${number(balance)}`,
      gameOf(session.game).table(observation),
      legalActions(legal, attempt),
      exact("The exact Observation", observation),
    ),
    cell(4, link(`#attempt-${attempt.id}`, `Attempt ${number(attempt.id)}`), attemptBody(attempt)),
    transition ? result(session, transition, observation) : cell(5, "No Transition", el("p", "muted", nothing)),
  );
}

/**
 * A Transition that no Attempt made.
 * @param {Session} session
 * @param {string} why
 * @param {Transition} transition
 * @param {unknown} [before]
 */
function serverItem(session, why, transition, before) {
  const attributes = { class: "attempt unasked", id: `version-${transition.version}` };
  return el("li", attributes, el("p", "muted", why), result(session, transition, before));
}

/** @param {Audit} audit */
export const openingItem = ({ session, opening }) => serverItem(session, "The server opened the Session.", opening);

/** The row of an ending by the server, if there was one. @param {Audit} audit its last page */
export function endingItem({ session, opening, ending, items }) {
  if (!ending) return false;
  const last = items.findLast((step) => step.observation.version < ending.version);
  const before = last?.result?.state ?? last?.observation ?? opening.state;
  const why = ending.settled?.length
    ? "The server played out the open round without wagering any more, and that round counts."
    : "The server ended the Session. No round was under way.";
  return serverItem(session, why, ending, before);
}
