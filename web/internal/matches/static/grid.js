// One grid of the 169 starting hands. A cell is shared out among raise, call and fold, in that order and each in its own pattern.
import { el, setText } from "/static/layout/dom.js";
import { count, percent, short } from "/static/layout/format.js";
import { update } from "/static/layout/keyed.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/** @typedef {Schemas["StartingHandGrid"]} Counts */
/** @typedef {Pick<Schemas["StartingHandCell"], "raise" | "call" | "fold">} Moves */

const SIDE = 13;
const MOVES = /** @type {const} */ (["raise", "call", "fold"]);

/** How many rows and columns each key moves the focus. @type {Record<string, [number, number] | undefined>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1], Home: [0, -SIDE], End: [0, SIDE] };

/** @param {Moves} moves */
const handsOf = (moves) => moves.raise + moves.call + moves.fold;

/** Such as "12 hands: raises 75.0%, folds 25.0%". @param {Moves} moves @param {Counts} counts */
function inWords(moves, counts) {
  const hands = handsOf(moves);
  if (hands === 0) return "no hand here";
  const free = counts.position === "big_blind" && counts.facing === "limp";
  const verbs = { raise: "raises", call: free ? "checks" : "calls", fold: "folds" };
  const shares = MOVES.filter((move) => moves[move] > 0).map((move) => `${verbs[move]} ${percent(moves[move] / hands)}`);
  return `${count(hands, "hand")}: ${shares.join(", ")}`;
}

/** @param {Counts} counts @returns {Moves} */
function totalOf({ cells }) {
  const sum = (/** @type {keyof Moves} */ move) => cells.reduce((total, cell) => total + cell[move], 0);
  return { raise: sum("raise"), call: sum("call"), fold: sum("fold") };
}

export class Grid {
  #cells = Array.from({ length: SIDE * SIDE }, () => {
    const shares = MOVES.map((move) => el("i", move));
    const name = el("b");
    const hands = el("small");
    return { shares, name, hands, node: el("td", { tabindex: -1 }, el("span", "shares", ...shares), name, hands) };
  });
  #table = el("table", { class: "holdings", role: "grid" });
  #total = el("p", "total");
  #readout = el("p", "readout fine");
  /** The cell that has been picked, if any. */
  #picked = -1;
  /** @type {Counts | undefined} */
  #counts;
  #linkTo;
  node = el("div", "stack tight", this.#total, this.#table, this.#readout);

  /** @param {(holding: string) => Child} linkTo links to the hands with a holding */
  constructor(linkTo) {
    this.#linkTo = linkTo;
    const nodes = this.#cells.map((cell) => cell.node);
    const rows = Array.from({ length: SIDE }, (_, row) => el("tr", "", ...nodes.slice(row * SIDE, (row + 1) * SIDE)));
    this.#table.append(el("tbody", "", ...rows));
    nodes[0].tabIndex = 0;
    for (const [index, node] of nodes.entries()) {
      node.addEventListener("focus", () => this.#pick(index));
      node.addEventListener("keydown", (event) => this.#move(index, event));
    }
  }

  /** @param {Counts} counts @param {string} label says whose grid it is, and of which situation */
  draw(counts, label) {
    this.#counts = counts;
    this.#table.ariaLabel = label;
    setText(this.#total, inWords(totalOf(counts), counts));
    for (const [index, moves] of counts.cells.entries()) {
      const { node, shares, name, hands } = this.#cells[index];
      setText(name, moves.holding);
      setText(hands, short(handsOf(moves)));
      for (const [i, move] of MOVES.entries()) shares[i].style.flexGrow = String(moves[move]);
      node.classList.toggle("none", handsOf(moves) === 0);
      node.title = `${moves.holding}, ${inWords(moves, counts)}`;
      node.ariaLabel = node.title;
    }
    this.#tell();
  }

  /** @param {number} index */
  #pick(index) {
    this.#picked = index;
    for (const [i, { node }] of this.#cells.entries()) {
      node.tabIndex = i === index ? 0 : -1;
      node.ariaSelected = String(i === index);
    }
    this.#tell();
  }

  /** @param {number} index @param {KeyboardEvent} event */
  #move(index, event) {
    const step = STEPS[event.key];
    if (!step || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const inside = (/** @type {number} */ place) => Math.max(0, Math.min(place, SIDE - 1));
    const row = inside(Math.floor(index / SIDE) + step[0]);
    const column = inside((index % SIDE) + step[1]);
    this.#cells[row * SIDE + column].node.focus();
  }

  /** Writes out the picked cell, since a phone shows no title. */
  #tell() {
    const moves = this.#counts?.cells[this.#picked];
    if (!moves || !this.#counts) {
      update(this.#readout, "Pick a cell for its figures and its hands.");
      return;
    }
    update(this.#readout, el("b", "", moves.holding), `, ${inWords(moves, this.#counts)}. `, this.#linkTo(moves.holding));
  }
}
