// The chart of net chips and the table of players. They follow every event as it comes, not the felt's slower pace.
import { get } from "/static/layout/api.js";
import { Chart } from "/static/layout/chart.js";
import { arrange, byId, el, empty } from "/static/layout/dom.js";
import { net } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { keyedTable } from "/static/layout/table.js";
import { agentLink } from "./describe.js";
import { visit } from "./links.js";
import { Nets } from "./nets.js";

/** @typedef {import("./table.js").Scene} Scene */
/** @typedef {import("./nets.js").Player & {place?: number, standing: string}} Row */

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
  #table = keyedTable(["Seat", "Player", "", "#Net chips"], (/** @type {Row} */ row) => row.agent, cellsOf);
  #code;
  #changed;

  /** @param {string} code @param {() => void} changed */
  constructor(code, changed) {
    this.#code = code;
    this.#changed = changed;
  }

  /** Starts again from the server's curve, since the stream has begun or has skipped some hands. */
  restart() {
    const nets = new Nets();
    this.#nets = nets;
    load(byId("curve-trouble"), async () => {
      nets.begin((await get(`/v1/rooms/${this.#code}/curve`)).items);
      this.#charted = "";
      this.#changed();
      return [];
    });
  }

  /** @param {RoomEvent} event */
  note(event) {
    if (event.type === "hand_started") this.#nets.add(event);
  }

  /** @param {Scene} scene */
  draw(scene) {
    const rows = rowsOf(scene);
    arrange(byId("seats"), rows.length > 0 ? this.#table(rows) : this.#noPlayers);
    const { hand, over } = scene.latest;
    const played = over || hand === 0 ? hand : hand - 1;
    arrange(byId("curve"), played > 0 ? this.#chart.node : this.#noChart);
    const charted = JSON.stringify([played, rows]);
    if (played > 0 && charted !== this.#charted) this.#chart.draw(this.#nets.series(rows, played));
    this.#charted = charted;
  }
}

/** Those who are seated come first, by their places or else by their nets. @param {Scene} scene @returns {Row[]} */
function rowsOf({ latest, away }) {
  const seated = [...latest.seats.values()].map(({ seat, agent, net }) => {
    const place = latest.places.find((placed) => placed.agent === agent)?.place;
    const presence = away.has(agent) ? "Away" : "Here";
    return { seat, agent, net, place, standing: place ? `Place ${place}` : latest.finished ? "" : presence };
  });
  seated.sort((a, b) => (a.place ?? 0) - (b.place ?? 0) || b.net - a.net || a.seat - b.seat);
  const left = [...latest.departed].map(([agent, net]) => ({ agent, net, standing: "Left" }));
  return [...seated, ...left.sort((a, b) => b.net - a.net)];
}

/** @param {Row} row */
function cellsOf(row) {
  return [
    row.seat !== undefined && el("b", `key series-${row.seat}`, row.seat),
    agentLink(row.agent),
    el("span", "fine", row.standing),
    net(row.net),
  ];
}
