// The head of a match's page: the server's verdict, and what the match's state means for its Owner.
import { call } from "/static/layout/api.js";
import { twice } from "/static/layout/button.js";
import { el, link } from "/static/layout/dom.js";
import { sentence, withPageFigures } from "/static/layout/format.js";
import { update } from "/static/layout/keyed.js";
import { mayChange, progressOf, sentencesOf } from "./describe.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/** @typedef {Schemas["MatchOverview"]} Overview */

const node = el("div", "stack");

/** @param {Overview} overview */
function headlineOf(overview) {
  const { match, state } = overview;
  const [first, ...others] = sentencesOf(overview);
  if (state === "pruned") return el("p", "verdict", "This match has been pruned.");
  if (!first) return el("p", "verdict", mayChange(state) ? "No deal counts yet." : "No deal was played in every rotation.");
  return el("div", "stack tight", el("p", "verdict", first), ...others.map((text) => el("p", match.compare ? "gate" : "muted", text)));
}

/** @param {Overview} overview */
function tablesOf({ tables = [] }) {
  if (tables.length === 0) return null;
  const links = tables.map((table) => el("a", { class: "button small", href: `/rooms/${table.code}` }, `Table ${table.number + 1}`));
  return el("p", "row fine", "Watch now:", ...links);
}

/** @param {Overview} overview @returns {Child} */
function noteOf({ match, state, results }) {
  switch (state) {
    case "running":
      if (!results?.deals) return el("p", "muted", "A deal counts once it has been played from every seat. This page follows by itself.");
      if (match.gate || match.until_decided) return el("p", "fine", "It stops by itself once it is decided.");
      return el("p", "fine", "This is how it stands so far. Wait for the end, since luck has a new chance to mislead at every look.");
    case "paused":
      return el("p", "note warn", "Nobody is playing this match now. Run the same command again, and it goes on from here.");
    case "counting":
      return el("p", "note", "The match has ended, and its hands are being counted. The figures are not final yet.");
    case "stopped":
      if (!results?.stopped) return el("p", "note warn", "It was ended early.");
      return el("p", "note warn", sentence(`it can count no more deals: ${withPageFigures(results.stopped)}`));
    case "pruned":
      return el("p", "", "Rooms of it were deleted, and its hands and results went with them. ", link("/matches", "Go to your matches"));
  }
  return null;
}

/** @param {Overview} overview @param {() => Promise<unknown>} refresh */
function endButton({ match, state }, refresh) {
  if (match.ended_at || state === "running") return null;
  const end = async () => {
    await call("DELETE", `/v1/matches/${match.id}`);
    await refresh();
  };
  return el("p", "", twice("End the match", "It keeps its hands, but can never be resumed.", end, "Leave it open"));
}

/** Always returns the same node, brought up to date. @param {Overview} overview @param {() => Promise<unknown>} refresh */
export function verdictOf(overview, refresh) {
  return update(node, headlineOf(overview), progressOf(overview), noteOf(overview), tablesOf(overview), endButton(overview, refresh));
}
