// The panel of a league's page that leads to its Rooms: those under way, and those that have been counted.
import { withQuery } from "/static/layout/api.js";
import { arrange, byId, el, link, refill, setText } from "/static/layout/dom.js";
import { count, number } from "/static/layout/format.js";
import { keyedList } from "/static/layout/keyed.js";
import { list } from "/static/layout/load.js";

const MAX_LIVE = 24;
const PAST_PAGE = 24;

/** @param {Schemas["LiveTable"]} table */
const tableLink = ({ room, players }) => link(`/rooms/${room}`, players[0], el("span", "muted", " v "), players[1]);

export class LeagueTables {
  #entrant = byId("past-of", HTMLSelectElement);
  #summary = el("p", "muted");
  #showLive = keyedList(
    el("ul", "tables"),
    (/** @type {Schemas["LiveTable"]} */ table) => table.room,
    (table) => [tableLink(table)],
  );
  #path;

  /** @param {string} path the league's, in the API */
  constructor(path) {
    this.#path = path;
    this.#entrant.addEventListener("change", () => this.#listPast());
    const past = byId("past", HTMLDetailsElement);
    past.addEventListener("toggle", () => past.open && this.#listPast());
  }

  /** @param {import("./league.js").LeagueScene} scene */
  draw({ league }) {
    // The newest have the most hands left to watch.
    const live = league.live_tables.slice(-MAX_LIVE);
    setText(this.#summary, summaryOf(league));
    arrange(byId("live-tables"), this.#summary, this.#showLive(live));

    byId("past").hidden = league.hands === 0;
    const names = [...new Set(league.ratings.map(({ name }) => name.split("@")[0]))].sort();
    const chosen = this.#entrant.value;
    refill(this.#entrant, names, () => [new Option("Any", ""), ...names.map((name) => new Option(name, name, false, name === chosen))]);
  }

  #listPast() {
    const show = keyedList(
      el("ul", "tables"),
      (/** @type {Schemas["LeagueTable"]} */ table) => table.room,
      (table) => [tableLink(table), el("span", "fine", count(table.hands, "hand"))],
    );
    const path = withQuery(`${this.#path}/tables`, { agent: this.#entrant.value, limit: PAST_PAGE });
    const none = el("p", "muted", "It has no finished table that the server still keeps.");
    list(byId("past-tables"), path, (/** @type {Schemas["LeagueTable"][]} */ tables) => (tables.length > 0 ? show(tables) : none));
  }
}

/** @param {League} league */
function summaryOf({ status, live_tables: live }) {
  if (live.length > MAX_LIVE) return `${number(live.length)} tables are under way. These are the newest:`;
  if (live.length > 0) return `Under way now, ${count(live.length, "table")}:`;
  if (status !== "open") return "No table is under way.";
  return "No table is under way. One opens when two entrants are here and have hands left to play.";
}
