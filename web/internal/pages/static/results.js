// The chart of net chips and the table of players. They follow every event as it comes, not the felt's slower pace.
import { get } from "/static/layout/api.js";
import { Chart } from "/static/layout/chart.js";
import { arrange, byId, el, empty, link } from "/static/layout/dom.js";
import { net } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { keyedTable } from "/static/layout/table.js";
import { agentLink } from "./describe.js";
import { visit } from "./links.js";
import { Nets } from "./nets.js";

/** @typedef {import("./table.js").Scene} Scene */
/** @typedef {import("./nets.js").Player & {place?: number, standing: string}} Row */

/** Rooms that began under this version of the game kept no net for a player who left. */
const FIRST_VERSION = "1";

export class Results {
  #nets = new Nets();
  #chart = new Chart("Each player's net chips over the hands. The table of seats has the latest figures.", "After hand", {
    pick: (hand) => visit(`/rooms/${this.#code}/hands?to=${Math.max(1, hand)}`),
    hint: "Click to list the hands up to here",
  });
  /** What the chart was last drawn from. */
  #charted = "";
  #noChart = empty("No hand has finished", "The chart begins with the first.");
  #noPlayers = empty("Nobody is seated");
  #table = keyedTable(["Seat", "Player", "", "#Net chips"], (/** @type {Row} */ row) => row.agent, (row) => this.#cells(row));
  /** The players whose nets only the Report has. Undefined until the server has said who they are. @type {string[] | undefined} */
  #unknown;
  #code;
  #changed;

  /** @param {Room} room @param {() => void} changed */
  constructor({ code, environment }, changed) {
    this.#unknown = environment.game_version === FIRST_VERSION ? undefined : [];
    this.#code = code;
    this.#changed = changed;
  }

  /** Starts again from the server's curve, since the stream has begun or has skipped some hands. */
  restart() {
    const nets = new Nets();
    this.#nets = nets;
    load(byId("curve-trouble"), async () => {
      /** @type {{items: import("./nets.js").Sample[], unknown_nets?: string[]}} */
      const curve = await get(`/v1/rooms/${this.#code}/curve`);
      nets.begin(curve.items);
      this.#unknown = curve.unknown_nets ?? [];
      this.#charted = "";
      this.#changed();
      return [this.#unknown.length > 0 && el("p", "fine", "This Room is from a release that kept no net for a player who left.")];
    });
  }

  /** @param {RoomEvent} event */
  note(event) {
    if (event.type === "hand_started") this.#nets.add(event);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const unknown = this.#unknown;
    if (!unknown) return;
    const rows = rowsOf(scene, unknown);
    arrange(byId("seats"), rows.length > 0 ? this.#table(rows) : this.#noPlayers);
    const { hand, over } = scene.latest;
    const played = over || hand === 0 ? hand : hand - 1;
    const known = rows.filter((row) => !unknown.includes(row.agent));
    const hasLines = played > 0 && known.length > 0;
    arrange(byId("curve"), played === 0 && this.#noChart, hasLines && this.#chart.node);
    const charted = JSON.stringify([played, known]);
    if (hasLines && charted !== this.#charted) this.#chart.draw(this.#nets.series(known, played));
    this.#charted = charted;
  }

  /** @param {Row} row */
  #cells(row) {
    return [
      row.seat !== undefined && el("b", `key series-${row.seat}`, row.seat),
      agentLink(row.agent),
      el("span", "fine", row.standing),
      this.#unknown?.includes(row.agent) ? link(`/rooms/${this.#code}/report`, "In the Report") : net(row.net),
    ];
  }
}

/**
 * Those who are seated come first, by their places or else by their nets.
 * @param {Scene} scene
 * @param {string[]} unknown players with no known net, whom the table may have forgotten
 * @returns {Row[]}
 */
function rowsOf({ latest, away }, unknown) {
  const seated = [...latest.seats.values()].map(({ seat, agent, net }) => {
    const place = latest.places.find((placed) => placed.agent === agent)?.place;
    const presence = away.has(agent) ? "Away" : "Here";
    return { seat, agent, net, place, standing: place ? `Place ${place}` : latest.finished ? "" : presence };
  });
  seated.sort((a, b) => (a.place ?? 0) - (b.place ?? 0) || b.net - a.net || a.seat - b.seat);
  const left = [...latest.departed].map(([agent, net]) => ({ agent, net, standing: "Left" }));
  const rows = [...seated, ...left.sort((a, b) => b.net - a.net)];
  const forgotten = unknown.filter((agent) => !rows.some((row) => row.agent === agent));
  return [...rows, ...forgotten.map((agent) => ({ agent, net: 0, standing: "Left" }))];
}
