// The page that lists an Owner's matches.
import { call, poll } from "/static/layout/api.js";
import { twice } from "/static/layout/button.js";
import { copyable } from "/static/layout/copy.js";
import { byId, el, empty, fill, link } from "/static/layout/dom.js";
import { time } from "/static/layout/format.js";
import { keyedList } from "/static/layout/keyed.js";
import { list } from "/static/layout/load.js";
import { loginCommand, matchCommand } from "/static/pages/commands.js";
import { extentOf, kindOf, marksOf, progressOf, sentencesOf, titleOf } from "./describe.js";

/** @typedef {Schemas["MatchOverview"]} Overview */

const REFRESH_MS = 4000;

/** What stands in for a verdict. @type {Partial<Record<Overview["state"], string>>} */
const NO_VERDICT = {
  counting: "Open it to have its hands counted.",
  pruned: "Its hands were deleted, and its results went with them.",
  stopped: "It ended before a whole deal was played.",
};

/** @param {Overview} overview */
function verdictOf(overview) {
  const sentences = sentencesOf(overview);
  if (sentences.length === 0) return el("p", "muted", NO_VERDICT[overview.state] ?? "No deal counts yet.");
  return el("p", "", overview.match.compare ? sentences.join(" ") : sentences[0]);
}

/** @param {Schemas["Match"]} match */
const deleteButton = (match) =>
  twice("Delete", "Its hands and results go for good.", async () => {
    await call("DELETE", `/v1/matches/${match.id}/record`);
    fill(byId("news"), `Deleted: ${kindOf(match).toLowerCase()} ${match.id}.`);
    await refresh();
  });

/** @param {Overview} overview */
function row(overview) {
  const { match } = overview;
  return [
    el("h2", "", link(`/matches/${match.id}`, ...titleOf(match))),
    el("p", "about fine", el("span", "", `${kindOf(match)} `, el("code", "", match.id)), time(match.created_at)),
    el("div", "result", verdictOf(overview)),
    el("div", "standing", el("p", "row", ...marksOf(overview)), el("p", "fine", extentOf(overview)), progressOf(overview)),
    match.ended_at && el("div", "actions", deleteButton(match)),
  ];
}

const showRows = keyedList(el("ul", "matches"), (/** @type {Overview} */ overview) => overview.match.id, row);
const firstSteps = el(
  "div",
  "stack",
  empty("You have no match yet", "Play one from a terminal, and it appears here as it begins. These commands need no program of yours."),
  copyable(loginCommand()),
  copyable(matchCommand()),
);

const refresh = list(byId("matches"), "/v1/me/matches?limit=20", (/** @type {Overview[]} */ overviews) =>
  overviews.length > 0 ? showRows(overviews) : firstSteps,
);
poll(REFRESH_MS, refresh);
