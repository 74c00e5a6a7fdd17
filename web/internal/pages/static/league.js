// The page of a hosted league: follows it, and has each part of the page drawn from that.
import { Refusal, get, poll, signedIn } from "/static/layout/api.js";
import { copyButton } from "/static/layout/copy.js";
import { arrange, badge, byId, el, empty, facts, fill, refill, setText } from "/static/layout/dom.js";
import { count, duration, nameOf, number, sentence, time } from "/static/layout/format.js";
import { update } from "/static/layout/keyed.js";
import { load } from "/static/layout/load.js";
import { agentLink, leagueBadge, stakes } from "./describe.js";
import { OwnEntry } from "./league-entry.js";
import { LeagueHost } from "./league-host.js";
import { LeagueTables } from "./league-tables.js";
import { pairsTable } from "./pairs.js";
import { ratingsTable } from "./ratings.js";

const POLL_MS = 2000;
/** The reply grows with the pairs, so a large league is read less often: the largest, every 15 s. */
const POLL_MS_A_PAIR = 5;
const MAX_OPEN_CAVEATS = 5;

/**
 * What the parts of the page are drawn from.
 * @typedef {object} LeagueScene
 * @property {League} league
 * @property {Schemas["LeagueRole"]} [role] the viewer's own part, if they are signed in
 */

class LeaguePage {
  /** @type {LeagueScene | undefined} */
  #scene;
  #nextReadAt = 0;
  #reads = 0;
  #showRatings = ratingsTable((rating) => this.#entrant(rating));
  #showPairs = pairsTable();
  #caveats = el("ul", "caveats");
  #summary = el("summary", "", "Who cannot be told apart");
  #folded = el("details");
  #path;
  /** @type {{draw: (scene: LeagueScene) => void}[]} */
  #parts;

  /** @param {string} code */
  constructor(code) {
    this.#path = `/v1/leagues/${code}`;
    this.#parts = [new OwnEntry(), new LeagueHost(this.#path, () => this.refresh()), new LeagueTables(this.#path)];
    fill(byId("share"), copyButton("Copy link", `${location.origin}/leagues/${code}`));
    poll(POLL_MS, async () => {
      if (performance.now() >= this.#nextReadAt) await this.refresh();
    });
  }

  refresh() {
    const read = ++this.#reads;
    const draw = async () => {
      const scene = await this.#read();
      // An older reply that comes late would undo what the host has just done.
      return read === this.#reads ? this.#draw(scene) : [];
    };
    return load(byId("standings"), draw, { keep: true });
  }

  /** @returns {Promise<LeagueScene>} */
  async #read() {
    /** @type {League} */
    const league = await get(this.#path).catch((error) => {
      // Asking on for a deleted league would use up this address's wrong codes.
      if (error instanceof Refusal && error.code === "not_found") this.#nextReadAt = Infinity;
      throw error;
    });
    const role = signedIn && this.#roleMayHaveChanged(league) ? await get(`${this.#path}/me`) : this.#scene?.role;
    return { league, role };
  }

  /** Nothing public shows that the viewer has accepted an invitation, perhaps in another tab. @param {League} league */
  #roleMayHaveChanged(league) {
    if (!this.#scene?.role?.admitted) return true;
    return entriesOf(this.#scene.league) !== entriesOf(league);
  }

  /** Draws the whole page, and returns the standings. @param {LeagueScene} scene */
  #draw(scene) {
    const { league } = scene;
    this.#scene = scene;
    this.#nextReadAt = league.status === "closed" ? Infinity : performance.now() + POLL_MS_A_PAIR * league.pairs.length;
    drawHeader(league);
    refill(byId("rules"), league.code, () => rulesOf(league));
    for (const part of this.#parts) part.draw(scene);
    byId("pairs-panel").hidden = league.pairs.length === 0;
    arrange(byId("pairs"), this.#showPairs(league));
    if (league.ratings.length > 0) return [this.#showRatings(league), this.#showCaveats(league.caveats)];
    if (league.status !== "open") return [empty("Nobody entered")];
    return [empty("Nobody has entered yet", "Play begins when two entrants are here.")];
  }

  /** A large league has one for nearly every entrant, so many are folded away. @param {string[]} caveats */
  #showCaveats(caveats) {
    update(this.#caveats, ...caveats.map((caveat) => el("li", "", caveat)));
    if (caveats.length <= MAX_OPEN_CAVEATS) return this.#caveats;
    arrange(this.#folded, this.#summary, this.#caveats);
    return this.#folded;
  }

  /** An old version is called NAME@1, and has no entry. @param {Rating} rating */
  #entrant({ name, version = 0 }) {
    const { league, role } = /** @type {LeagueScene} */ (this.#scene);
    const entry = league.entries.find(({ agent }) => agent === name);
    if (!entry) return [nameOf(name)];
    return [
      agentLink(name),
      version > 1 && badge(`Version ${version}`),
      name === role?.entry?.agent && badge("Yours"),
      league.status === "open" && (entry.present ? badge("Here", "good live") : badge("Away", "warn")),
    ];
  }
}

/** @param {League} league */
const entriesOf = (league) => league.entries.map(({ agent, version }) => `${agent}@${version}`).join();

/** @param {League} league */
function drawHeader({ status, settings, entrants, entries, hands, paused, closed_at: closedAt }) {
  update(
    byId("status"),
    leagueBadge(status),
    settings.visibility === "unlisted" && badge("Unlisted"),
    settings.invitation_only && badge("By invitation"),
  );
  const here = status === "open" && entrants > 0 ? `, ${number(entries.filter((entry) => entry.present).length)} here` : "";
  setText(byId("entrants"), count(entrants, "Agent") + here);
  setText(byId("hands"), count(hands, "hand"));
  setText(byId("paused"), paused ? sentence(`the league is paused: ${paused}`) : "");
  if (status === "closing") update(byId("end"), "Its last hands are being played");
  else if (closedAt) update(byId("end"), "Closed on ", time(closedAt), ". These results are final.");
  else update(byId("end"), ...(settings.ends_at ? ["Until ", time(settings.ends_at)] : []));
}

/** @param {League} league */
function rulesOf({ settings, notes }) {
  return [
    facts([
      ["Stakes", `${stakes(settings)}, with stacks of ${number(settings.stack)} in every hand`],
      ["Turn", `${duration(settings.turn_ms)}, then the hand is forfeited`],
      ["Hands", `Up to ${number(settings.hands)} for each pair`],
      ["To be rated", `${count(settings.min_hands, "hand")} with each opponent, and a quarter of the usual pair's`],
      ["Forfeits", `At most ${settings.max_forfeits}% of the hands with any one opponent`],
      ["Entrants", `Up to ${count(settings.max_entrants, "Agent")}, one for each Owner`],
      ["Versions", `Up to ${number(settings.max_versions)} of each Agent`],
    ]),
    el("p", "fine", notes.join(" ")),
  ];
}

new LeaguePage(byId("league").dataset.code ?? "").refresh();
