// Two grids of starting hands side by side: one entrant in two situations, or a comparison's two versions in the same one.
import { get, withQuery } from "/static/layout/api.js";
import { byId, el, empty, link, refill, setText } from "/static/layout/dom.js";
import { words } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { chosen, remember } from "./address.js";
import { namesOf } from "./describe.js";
import { Grid } from "./grid.js";

/** @typedef {Schemas["StartingHands"]} Played */
/** @typedef {Schemas["StartingHandGrid"]} Counts */

const FACING = { unopened: "first in", limp: "after a limp", raise: "facing a raise", reraise: "facing a re-raise" };

/** @param {Counts} counts */
const keyOf = ({ position, facing }) => `${position}-${facing}`;

/** @param {Counts} counts */
const labelOf = ({ position, facing }) => `${words(position)}, ${FACING[facing]}`;

/** One grid, with its entrant's name and its choice of situation. */
class Side {
  #agent = el("bdi");
  #situation = el("select");
  #never = empty("It has not been there", "Choose another situation.");
  #grid;
  /** @type {Played} */
  #played = { agent: "", deals: 0, grids: [] };
  node;

  /** @param {string} path of the match's page @param {(key: string) => void} choose is told of the viewer's choice */
  constructor(path, choose) {
    const handsWith = (/** @type {string} */ holding) => withQuery(`${path}/hands`, { agent: this.#played.agent, holding });
    this.#grid = new Grid((holding) => link(handsWith(holding), `All its hands with ${holding}`));
    this.#situation.addEventListener("change", () => choose(this.#situation.value));
    this.node = el("div", "stack tight", el("label", "", this.#agent, this.#situation), this.#grid.node, this.#never);
  }

  /** @param {Played} played @param {Counts[]} situations to choose from @param {string} key of the one to show */
  draw(played, situations, key) {
    this.#played = played;
    setText(this.#agent, played.agent);
    refill(this.#situation, situations.map(keyOf), () => situations.map((s) => el("option", { value: keyOf(s) }, labelOf(s))));
    this.#situation.value = key;
    const counts = played.grids.find((grid) => keyOf(grid) === key);
    this.#grid.node.hidden = !counts;
    this.#never.hidden = Boolean(counts);
    if (counts) this.#grid.draw(counts, `${played.agent}: ${labelOf(counts)}`);
  }
}

export class StartingHands {
  #path;
  #sides;
  #node;
  /** Of one entrant, or of both versions. @type {Played[]} */
  #played = [];
  #reads = 0;

  /** @param {string} path of the match's page */
  constructor(path) {
    this.#path = path;
    this.#sides = [0, 1].map((side) => new Side(path, (key) => this.#choose(side, key)));
    this.#node = el("div", "columns", ...this.#sides.map((side) => side.node));
  }

  /** @param {Schemas["Match"]} match @param {string} agent */
  show(match, agent) {
    const versions = match.compare ? namesOf(match).slice(0, 2) : [];
    const agents = versions.includes(agent) ? versions : [agent];
    const read = async () => {
      const ticket = ++this.#reads;
      /** @type {Played[]} */
      const played = await Promise.all(agents.map((name) => get(`/v1${this.#path}/starting-hands`, { agent: name })));
      if (ticket !== this.#reads) return [];
      if (played.every(({ grids }) => grids.length === 0)) return [empty("It has made no decision yet", "A time-out is not one.")];
      this.#played = played;
      this.#draw();
      return [this.#node];
    };
    return load(byId("grids"), read, { keep: true });
  }

  /** @param {number} side @param {string} key */
  #choose(side, key) {
    const together = this.#played.length > 1;
    remember(side === 0 || together ? "left" : "right", key);
    this.#draw();
  }

  #draw() {
    const [first, second] = this.#played;
    const all = this.#played.flatMap(({ grids }) => grids);
    const situations = all.filter((counts, i) => all.findIndex((other) => keyOf(other) === keyOf(counts)) === i);
    const keys = situations.map(keyOf);
    const pick = (/** @type {string[]} */ ...wishes) => wishes.find((key) => keys.includes(key)) ?? keys[0];
    const left = pick(chosen("left"), "button-unopened");
    const right = second ? left : pick(chosen("right"), "big_blind-raise", ...keys.filter((key) => key !== left));
    this.#sides[0].draw(first, situations, left);
    this.#sides[1].draw(second ?? first, situations, right);
  }
}
