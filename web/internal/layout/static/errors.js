// Puts errors in a page's own words.
import { Refusal } from "./api.js";
import { link } from "./dom.js";
import { duration, number, sentence } from "./format.js";
import { signInURL } from "./signin.js";

/** @typedef {import("./dom.js").Child} Child */

/** A detail's last clause if that names a route, as in "; GET /v1/matches lists yours". */
const ADVICE_FOR_PROGRAMS = /; [^;"]*[A-Z] \/v1\/[^;"]*$/;

/**
 * Says what went wrong. An error that is not a Refusal is a fault of the page, and is also reported.
 * @param {unknown} error
 * @param {Map<string, string>} [labels] a form's label for each of the API's names
 * @returns {Child[]}
 */
export function explain(error, labels = new Map()) {
  if (!(error instanceof Refusal)) {
    reportError(error);
    return ["This page ran into a fault. Reload it to try again."];
  }
  if (error.code === "unauthenticated") {
    return ["You have signed out, or signed in as somebody else, since this page was opened. ", link(signInURL(), "Open it again")];
  }
  const detail = error.code === "not_found" ? error.message.replace(ADVICE_FOR_PROGRAMS, "") : error.message;
  return [sentence(reword(detail, labels))];
}

/** The API's name for the field that a problem's detail starts with, as in "seats is 12". @param {string} detail */
export const subjectOf = (detail) => /^(\w+)(?:\[\d+\])?[: ]/.exec(detail)?.[1] ?? "";

/**
 * Gives a detail the form's labels and plain times. What it quotes is the user's own text, and stays as it is.
 * @param {string} detail
 * @param {Map<string, string>} labels
 */
function reword(detail, labels) {
  const subject = subjectOf(detail);
  const figure = subject.endsWith("_ms") ? duration : number;
  return detail.replace(/"(?:[^"\\]|\\.)*"|“[^”]*”|`[^`]*`|[\w.-]*\w/g, (part, at) => {
    if (/^-?\d+$/.test(part)) return labels.has(subject) ? figure(Number(part)) : part;
    // A name such as "seats" is also an ordinary word.
    const namesField = part.includes("_") || (at === 0 && part === subject) || detail[at + part.length] === ")";
    return namesField && labels.has(part) ? `“${labels.get(part)}”` : part;
  });
}
