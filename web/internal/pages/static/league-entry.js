// The panel of a league's page that says how the viewer's own Agent stands, and has the commands that enter it.
import { byId, el, link } from "/static/layout/dom.js";
import { load } from "/static/layout/load.js";
import { signInURL } from "/static/layout/signin.js";
import { forPrograms, readOwnAgents } from "./own-agents.js";
import { seating } from "./seating.js";

/** @typedef {import("./league.js").LeagueScene} LeagueScene */
/** @typedef {import("/static/layout/dom.js").Child} Child */

export class OwnEntry {
  /** What the panel was last drawn from. Drawing it for less would lose a selection, or a name half typed. */
  #drawn = "";

  /** @param {LeagueScene} scene */
  draw(scene) {
    const { league, role } = scene;
    byId("entry").hidden = league.status !== "open";
    const present = league.entries.some((entry) => entry.agent === role?.entry?.agent && entry.present);
    const drawn = JSON.stringify([role, present, isFull(league)]);
    if (drawn === this.#drawn || league.status !== "open") return;
    this.#drawn = drawn;
    load(byId("own-entry"), () => contentOf(scene, present));
  }
}

/** @param {League} league */
const isFull = (league) => league.entrants >= league.settings.max_entrants;

/** @param {LeagueScene} scene @param {boolean} present @returns {Promise<Child[]>} */
async function contentOf({ league, role }, present) {
  if (role?.entry && role.removed) return [el("p", "", `The host has removed ${role.entry.agent}, so you cannot enter again.`)];
  if (role?.entry) return entered(league, role.entry, present);
  if (isFull(league)) return [el("p", "", "This league is full. Only its host can free a place.")];
  const byInvitation = el("p", "", "This league is by invitation. Ask its host for a link, and open that.");
  if (!role) {
    const signIn = el("p", "", link(signInURL(), "Sign in"), " to get the command that enters your Agent.");
    return [league.settings.invitation_only && byInvitation, signIn];
  }
  if (!role.admitted && role.invited_agents.length === 0) return [byInvitation];
  return [
    el("p", "muted", "Each Owner enters one Agent, which plays for as long as its command runs. Every hand counts, from the first."),
    seating(league.code, role.admitted ? forPrograms(await readOwnAgents()) : role.invited_agents),
  ];
}

/** @param {League} league @param {Schemas["LeagueEntry"]} entry @param {boolean} present */
function entered({ code, settings }, { agent, version }, present) {
  const news = present
    ? el("p", "note good", `${agent} is here. Leave its command running until the league closes.`)
    : el("p", "note warn", `${agent} is away, and plays no hands until its command runs again.`);
  const nextVersion = ["To have another program rated afresh, add ", el("code", "", `--as-version=${version + 1}`), " after the code."];
  const versions = version < settings.max_versions ? nextVersion : ["This is the last version that the league allows."];
  return [news, seating(code, [agent]), el("p", "fine", ...versions)];
}
