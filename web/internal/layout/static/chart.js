// A line chart in SVG. Each line is named at its end, so colour is never the only key.
import { el, fill, svg } from "./dom.js";
import { number, short } from "./format.js";

/** @typedef {[x: number, y: number]} Point */
/** @typedef {{name: string, colour: number, points: Point[]}} Series colour is 0 to 8 */

const HEIGHT = 280;
const MARGIN = { top: 12, bottom: 26 };
const LABEL = { height: 15, letter: 6.8 };

export class Chart {
  /** @type {Series[]} */
  #series = [];
  #plot = svg("svg", { height: HEIGHT, width: "100%", role: "img" });
  #cursor = svg("line", { class: "cursor", y1: MARGIN.top, y2: HEIGHT - MARGIN.bottom });
  #tip = el("div", { class: "tip", hidden: true });
  #x = scale(0, 1, 0, 1);
  #unit;

  /** @param {string} title for those who cannot see it @param {string} unit what x counts */
  constructor(title, unit) {
    this.#unit = unit;
    this.#plot.setAttribute("aria-label", title);
    this.node = el("div", "chart", this.#plot, this.#tip);
    new ResizeObserver(() => this.draw(this.#series)).observe(this.node);
    this.node.addEventListener("pointermove", (event) =>
      this.#point(event.clientX - this.node.getBoundingClientRect().left),
    );
    this.node.addEventListener("pointerleave", () => (this.#tip.hidden = true));
  }

  /** @param {Series[]} series */
  draw(series) {
    this.#series = series.filter((s) => s.points.length > 0);
    const width = this.node.clientWidth;
    const points = this.#series.flatMap((s) => s.points);
    if (width === 0 || points.length === 0) return;
    const letters = Math.min(width < 480 ? 10 : 18, Math.max(...series.map((s) => s.name.length)));
    const right = width - 14 - letters * LABEL.letter;
    const [first, last] = range(points.map((p) => p[0]));
    const levels = ticks(...range(points.map((p) => p[1])), 4);
    const level = levels.length === new Set(levels.map(short)).size ? short : number;
    const left = 12 + LABEL.letter * Math.max(...levels.map((v) => level(v).length));
    const x = (this.#x = scale(first, last, left, right));
    const y = scale(levels[0], levels[levels.length - 1], HEIGHT - MARGIN.bottom, MARGIN.top);
    fill(
      this.#plot,
      ...levels.flatMap((v) => [
        svg("line", { class: v === 0 ? "zero" : "grid", x1: left, x2: right, y1: y(v), y2: y(v) }),
        svg("text", { x: left - 8, y: y(v) + 4, "text-anchor": "end" }, level(v)),
      ]),
      ...ticks(first, last, Math.max(3, width / 140))
        .filter((v) => v >= first && v <= last)
        .map((v) => svg("text", { x: x(v), y: HEIGHT - 6, "text-anchor": "middle" }, number(v))),
      this.#cursor,
      ...lines(this.#series, x, y, right, letters),
    );
  }

  /** Shows the values nearest to a pointer. @param {number} left */
  #point(left) {
    /** @param {Point[]} points */
    const nearest = (points) =>
      points.reduce((a, b) => (Math.abs(this.#x(b[0]) - left) < Math.abs(this.#x(a[0]) - left) ? b : a));
    if (this.#series.length === 0) return;
    const [at] = nearest(this.#series.flatMap((s) => s.points));
    const rows = this.#series.flatMap((s) => {
      const point = s.points.findLast((p) => p[0] === at);
      return point ? [el("span", `series-${s.colour}`, s.name), el("span", "number", number(point[1]))] : [];
    });
    fill(this.#tip, el("strong", "", `${this.#unit} ${number(at)}`), ...rows).hidden = false;
    this.#tip.classList.toggle("far", left < this.node.clientWidth / 2);
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, String(this.#x(at)));
  }
}

/**
 * @param {Series[]} series
 * @param {(v: number) => number} x
 * @param {(v: number) => number} y
 * @param {number} right
 * @param {number} letters
 */
function lines(series, x, y, right, letters) {
  const ends = series.map((s) => ({ s, end: s.points[s.points.length - 1] })).sort((a, b) => b.end[1] - a.end[1]);
  let above = -Infinity;
  return ends.map(({ s, end }, i) => {
    const lowest = HEIGHT - MARGIN.bottom - (ends.length - 1 - i) * LABEL.height;
    above = Math.min(Math.max(y(end[1]), above + LABEL.height), lowest);
    const name = s.name.length > letters ? `${s.name.slice(0, letters - 1)}…` : s.name;
    return svg(
      "g",
      `series-${s.colour}`,
      svg("polyline", { points: s.points.map((p) => `${x(p[0])},${y(p[1])}`).join(" ") }),
      svg("circle", { cx: x(end[0]), cy: y(end[1]), r: 3 }),
      svg("text", { x: right + 10, y: above + 4 }, name),
    );
  });
}

/** @param {number[]} values @returns {[number, number]} */
function range(values) {
  const least = values.reduce((a, b) => Math.min(a, b));
  return [least, values.reduce((a, b) => Math.max(a, b), least + 1)];
}

/** @param {number} from @param {number} to @param {number} start @param {number} end */
function scale(from, to, start, end) {
  return (/** @type {number} */ v) => Math.round(10 * (start + ((v - from) / (to - from)) * (end - start))) / 10;
}

/**
 * About n round whole numbers that span a range.
 * @param {number} least
 * @param {number} most
 * @param {number} n
 */
function ticks(least, most, n) {
  const rough = Math.max(1, (most - least) / n);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((m) => m * power * 1.3 >= rough) ?? 10);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.ceil(most / step) - first + 1 }, (_, i) => (first + i) * step);
}
