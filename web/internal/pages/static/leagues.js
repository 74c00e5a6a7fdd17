// The page that lists leagues, and creates a league or a tournament.
import { Refusal, call, signedIn } from "/static/layout/api.js";
import { byId, el, empty, link } from "/static/layout/dom.js";
import { numbersOf, onSubmit, textOf } from "/static/layout/form.js";
import { nameOf, number, time } from "/static/layout/format.js";
import { list } from "/static/layout/load.js";
import { keyedTable } from "/static/layout/table.js";
import { leagueBadge } from "./describe.js";
import { mountRoomForm } from "./room-form.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */

/** @param {LeagueSummary} league */
function endOf({ settings, closed_at: closedAt }) {
  const end = closedAt ?? settings.ends_at;
  return end ? time(end) : "When its host says";
}

/**
 * @template {LeagueSummary} L
 * @param {string} id
 * @param {string} path
 * @param {{heading: string, cell: (league: L) => Child}} column the one in which the lists differ
 * @param {Child} none
 */
function showLeagues(id, path, column, none) {
  const show = keyedTable(
    ["League", "Status", column.heading, "Ends", "#Agents"],
    (/** @type {L} */ league) => league.code,
    (league) => [
      link(`/leagues/${league.code}`, nameOf(league.settings.name || `League ${league.code}`)),
      leagueBadge(league.status),
      column.cell(league),
      endOf(league),
      number(league.entrants),
    ],
    "records",
  );
  list(byId(id), path, (/** @type {L[]} */ leagues) => (leagues.length > 0 ? show(leagues) : none));
}

/** @param {Schemas["OwnLeague"]} league */
function partIn({ host, agent, removed }) {
  if (!agent) return host ? "Host" : "Invited";
  return el("span", "", host && "Host, and ", nameOf(agent), removed ? " was removed" : " has entered");
}

/** @param {LeagueSummary} league */
const admission = ({ settings }) => (settings.invitation_only ? "By invitation" : "Anybody");

/** The server would quote a time in UTC that the viewer never typed. @param {string} local */
function endsAt(local) {
  if (!local) return undefined;
  const end = new Date(local);
  if (!(end.getTime() > Date.now())) throw new Refusal("invalid_request", "ends_at must be in the future");
  return end.toISOString();
}

function mountLeagueForm() {
  const form = byId("new-league", HTMLFormElement);
  onSubmit(form, async (fields) => {
    /** @type {League} */
    const league = await call("POST", "/v1/leagues", {
      ...numbersOf(form),
      name: textOf(fields, "name"),
      visibility: fields.get("visibility"),
      house: fields.getAll("house"),
      invitation_only: fields.get("invitation_only") === "true",
      ends_at: endsAt(textOf(fields, "ends_at")),
    });
    await goOnTo(`/leagues/${league.code}`);
  });
}

/** Keeps the form busy while the next page loads, so that another click creates nothing. @param {string} path */
function goOnTo(path) {
  location.assign(path);
  return new Promise((resolve) => addEventListener("pagehide", resolve, { once: true }));
}

const noneListed = empty("No league is listed", "An unlisted one is found by its code or its link.");
showLeagues("listed-leagues", "/v1/leagues", { heading: "Entry", cell: admission }, noneListed);
if (signedIn) {
  const noneOwn = empty("No league yet", "Open a league's link to enter it, or host one below.");
  showLeagues("own-leagues", "/v1/me/leagues", { heading: "Your part", cell: partIn }, noneOwn);
  mountLeagueForm();
  mountRoomForm((room) => goOnTo(`/rooms/${room.code}`));
}
