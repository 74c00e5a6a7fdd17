// A line chart in SVG. Each line is named at its end, so colour is never the only key.
import { range, scale, ticks } from "./axis.js";
import { el, fill, svg } from "./dom.js";
import { number, short } from "./format.js";

/** @typedef {import("./axis.js").Scale} Scale */
/** @typedef {[x: number, y: number]} Point */
/** @typedef {[x: number, low: number, high: number]} Interval */
/**
 * @typedef {object} Series
 * @property {string} name
 * @property {number} colour 0 to 8
 * @property {Point[]} points in the order of x
 * @property {Interval[]} [band] drawn round the line. Points that have no interval are left out of it.
 */
/**
 * @typedef {object} Options
 * @property {(y: number) => string} [write] writes a value in the tip
 * @property {(x: number) => void} [pick] is given the point that is chosen by a click, a tap or Enter
 * @property {string} [hint] says in the tip what picking does
 */

const HEIGHT = 280;
const MARGIN = { top: 12, bottom: 26 };
const LABEL = { height: 15, letter: 6.8, nameLetter: 8 };

/** How many points each key moves the cursor. @type {Record<string, number | undefined>} */
const MOVES = { ArrowLeft: -1, ArrowRight: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity };

export class Chart {
  /** @type {Series[]} */
  #series = [];
  /** Every x that has a point, in order. @type {number[]} */
  #stops = [];
  /** The x that the cursor is at, or was at last. */
  #at = Infinity;
  #plot = svg("svg", { height: HEIGHT, width: "100%", role: "slider", tabindex: 0 });
  #cursor = svg("line", { class: "cursor", y1: MARGIN.top, y2: HEIGHT - MARGIN.bottom });
  // The lines are replaced under a still layer, so that a redraw between press and release loses no click.
  #drawing = svg("g", { "pointer-events": "none" });
  #tip = el("div", { class: "tip", hidden: true });
  #x = scale(0, 1, 0, 1);
  #unit;
  #options;

  /** @param {string} title for those who cannot see it @param {string} unit what x counts @param {Options} [options] */
  constructor(title, unit, options = {}) {
    this.#unit = unit;
    this.#options = options;
    this.#plot.setAttribute("aria-label", title);
    this.#plot.append(this.#drawing);
    this.node = el("div", options.pick ? "chart pickable" : "chart", this.#plot, this.#tip);
    new ResizeObserver(() => this.draw(this.#series)).observe(this.node);
    this.#plot.addEventListener("pointermove", (event) => this.#follow(event));
    this.#plot.addEventListener("click", (event) => this.#click(event));
    this.#plot.addEventListener("keydown", (event) => this.#press(event));
    this.#plot.addEventListener("focus", () => this.#show(this.#at));
    this.#plot.addEventListener("blur", () => (this.#tip.hidden = true));
    this.#plot.addEventListener("pointerleave", () => (this.#tip.hidden = true));
  }

  /** @param {Series[]} series */
  draw(series) {
    this.#series = series.filter((s) => s.points.length > 0);
    this.#stops = [...new Set(this.#series.flatMap((s) => s.points.map((p) => p[0])))].sort((a, b) => a - b);
    const width = this.node.clientWidth;
    if (width === 0 || this.#stops.length === 0) {
      fill(this.#drawing);
      this.#tip.hidden = true;
      return;
    }
    const letters = Math.min(width < 480 ? 10 : 18, Math.max(...series.map((s) => s.name.length)));
    const levels = ticks(this.#series.flatMap(valuesToFit), 4);
    const level = levels.length === new Set(levels.map(short)).size ? short : number;
    const left = 12 + LABEL.letter * Math.max(...levels.map((v) => level(v).length));
    const right = width - 14 - letters * LABEL.nameLetter;
    const [first, last] = range(this.#stops);
    const x = scale(first, last, left, right);
    const y = scale(levels[0], levels[levels.length - 1], HEIGHT - MARGIN.bottom, MARGIN.top);
    fill(
      this.#drawing,
      ...levels.flatMap((v) => [
        svg("line", { class: v === 0 ? "zero" : "grid", x1: left, x2: right, y1: y(v), y2: y(v) }),
        svg("text", { x: left - 8, y: y(v) + 4, "text-anchor": "end" }, level(v)),
      ]),
      ...ticks(this.#stops, Math.max(3, width / 140))
        .filter((v) => v >= first && v <= last)
        .map((v) => svg("text", { x: x(v), y: HEIGHT - 6, "text-anchor": "middle" }, number(v))),
      ...this.#series.map((s) => band(s, x, y)),
      this.#cursor,
      ...lines(this.#series, x, y, right),
    );
    for (const name of this.#drawing.querySelectorAll("text.name")) shorten(/** @type {SVGTextElement} */ (name), width - right - 10);
    this.#x = x;
    this.#plot.setAttribute("aria-valuemin", String(first));
    this.#plot.setAttribute("aria-valuemax", String(last));
    if (!this.#tip.hidden) this.#show(this.#at);
  }

  /** Moves the cursor to the point nearest to a pointer. @param {MouseEvent} event */
  #follow(event) {
    const left = event.clientX - this.node.getBoundingClientRect().left;
    const distance = (/** @type {number} */ stop) => Math.abs(this.#x(stop) - left);
    this.#show(this.#stops.reduce((a, b) => (distance(b) < distance(a) ? b : a), Infinity));
  }

  /** @param {MouseEvent} event */
  #click(event) {
    this.#follow(event);
    const repeated = event.detail > 1;
    if (!repeated) this.#pick();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const move = MOVES[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || (move === undefined && event.key !== "Enter")) return;
    // The page may have a use of its own for the key, such as a player's action.
    event.preventDefault();
    event.stopPropagation();
    const index = this.#stops.findLastIndex((stop) => stop <= this.#at) + (move ?? 0);
    this.#show(this.#stops[Math.max(0, Math.min(index, this.#stops.length - 1))]);
    if (event.key === "Enter" && !event.repeat) this.#pick();
  }

  #pick() {
    if (this.#stops.length > 0) this.#options.pick?.(this.#at);
  }

  /** Puts the cursor at the last point up to an x, and shows the values there. @param {number} x */
  #show(x) {
    if (this.#stops.length === 0) return;
    const at = this.#stops.findLast((stop) => stop <= x) ?? this.#stops[0];
    const { write = number, hint } = this.#options;
    const heading = `${this.#unit} ${number(at)}`;
    const rows = this.#series.map((s) => ({ s, text: valueAt(s, at, write) })).filter((row) => row.text);
    fill(
      this.#tip,
      el("strong", "", heading),
      ...rows.flatMap(({ s, text }) => [el("bdi", `series-${s.colour}`, s.name), el("span", "number", text)]),
      hint && el("small", "muted", hint),
    );
    this.#at = at;
    this.#tip.hidden = false;
    this.#tip.classList.toggle("far", this.#x(at) < this.node.clientWidth / 2);
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, String(this.#x(at)));
    this.#plot.setAttribute("aria-valuenow", String(at));
    this.#plot.setAttribute("aria-valuetext", [heading, ...rows.map(({ s, text }) => `${s.name} ${text}`)].join(", "));
  }
}

/** A series's value and interval at an x, or "". @param {Series} s @param {number} x @param {(y: number) => string} write */
function valueAt(s, x, write) {
  const point = s.points.findLast((p) => p[0] === x);
  const interval = s.band?.findLast((i) => i[0] === x);
  if (!point) return "";
  return interval ? `${write(point[1])} (${write(interval[1])} to ${write(interval[2])})` : write(point[1]);
}

/**
 * The values that the y axis must span. An interval is very wide at first and would flatten
 * everything else, so the first quarter of a band may be cut off at the chart's edge.
 * @param {Series} s
 */
function valuesToFit({ points, band = [] }) {
  const settled = band.slice(Math.floor(band.length / 4));
  return [...points.map((p) => p[1]), ...settled.flatMap(([, low, high]) => [low, high])];
}

/** @param {Series} s @param {Scale} x @param {Scale} y */
function band(s, x, y) {
  if (!s.band?.length) return null;
  const inside = (/** @type {number} */ v) => Math.max(MARGIN.top, Math.min(y(v), HEIGHT - MARGIN.bottom));
  const upper = s.band.map(([at, , high]) => `${x(at)},${inside(high)}`);
  const lower = s.band.map(([at, low]) => `${x(at)},${inside(low)}`).reverse();
  return svg("polygon", { class: `band series-${s.colour}`, points: [...upper, ...lower].join(" ") });
}

/**
 * @param {Series[]} series
 * @param {Scale} x
 * @param {Scale} y
 * @param {number} right
 */
function lines(series, x, y, right) {
  const ends = series.map((s) => ({ s, end: s.points[s.points.length - 1] })).sort((a, b) => b.end[1] - a.end[1]);
  let above = -Infinity;
  return ends.map(({ s, end }, i) => {
    const lowest = HEIGHT - MARGIN.bottom - (ends.length - 1 - i) * LABEL.height;
    above = Math.min(Math.max(y(end[1]), above + LABEL.height), lowest);
    return svg(
      "g",
      `line series-${s.colour}`,
      svg("polyline", { points: s.points.map((p) => `${x(p[0])},${y(p[1])}`).join(" ") }),
      svg("circle", { cx: x(end[0]), cy: y(end[1]), r: 3 }),
      svg("text", { class: "name", x: right + 10, y: above + 4 }, s.name),
    );
  });
}

/** Cuts a name down to a width in pixels. @param {SVGTextElement} text @param {number} width */
function shorten(text, width) {
  const letters = [...(text.textContent ?? "")];
  while (letters.length > 1 && text.getComputedTextLength() > width) {
    letters.pop();
    text.textContent = `${letters.join("")}…`;
  }
}
