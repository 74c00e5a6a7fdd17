// Writes numbers, times and names the same way on every page.
import { el } from "./dom.js";

const whole = new Intl.NumberFormat("en-US");
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
const tenths = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 1,
  maximumFractionDigits: 1,
  roundingMode: "halfEven",
  signDisplay: "negative",
});
const moment = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** @param {number} n */
export const number = (n) => whole.format(n || 0).replace("-", "−");

/** @param {number} n */
export const short = (n) => compact.format(n || 0).replace("-", "−");

/** @param {number} n */
export const signed = (n) => (n > 0 ? "+" : "") + number(n);

/** A gain or loss, which its sign tells as well as its colour. @param {number} n */
export const net = (n) => el("span", n > 0 ? "gain" : n < 0 ? "loss" : "", signed(n));

/** @param {number} n @param {string} one @param {string} [many] */
export const count = (n, one, many = `${one}s`) => `${number(n)} ${n === 1 ? one : many}`;

/**
 * A number to one decimal place, such as big blinds. It rounds the exact value, as the commands and the Reports do:
 * 5.05 is stored as a little less, and so is 5.0.
 * @param {number} n
 */
export const decimal = (n) => tenths.format(/** @type {`${number}`} */ (n.toFixed(30))).replace("-", "−");

/** @param {number} n */
export const signedDecimal = (n) => (n >= 0.05 ? "+" : "") + decimal(n);

/** @typedef {{bb_per_100: number, low?: number | null, high?: number | null}} Rate */

/** "+12.3 ± 4.5", as the commands print it, or "+12.3" while there is no interval. @param {Rate} rate */
export function bbPer100({ bb_per_100: mean, high }) {
  return typeof high === "number" ? `${signedDecimal(mean)}\u00a0±\u00a0${decimal(high - mean)}` : signedDecimal(mean);
}

/** The same as an element, which is coloured only if the interval excludes zero. @param {Rate} rate */
export function winRate(rate) {
  const tone = (rate.low ?? 0) > 0 ? "gain" : (rate.high ?? 0) < 0 ? "loss" : "";
  return el("span", tone, bbPer100(rate));
}

/** "+7.8 to +16.8". @param {number} low @param {number} high */
export const interval = (low, high) => `${signedDecimal(low)} to ${signedDecimal(high)}`;

/** A name may be all digits too, so a figure is known by the words that follow it. */
const FIGURE = /(?<= )([+-]?)(\d+)(?=(?:\.\d+)? (?:±|bb\/100|or less\b|or more\b|(?:more )?(?:hands|deals)\b|of (?:its |their )?\d))/g;

/** Gives the figures in a sentence of the server's their commas and minus signs. @param {string} text */
export const withPageFigures = (text) => text.replace(FIGURE, (_, sign, digits) => sign.replace("-", "−") + number(Number(digits)));

/** As in a Report, only none is 0% and only all is 100%. @param {number} share from 0 to 1 */
export function percent(share) {
  if (share === 0 || share === 1) return `${100 * share}%`;
  return `${decimal(Math.min(Math.max(100 * share, 0.1), 99.9))}%`;
}

/** "12 ms", "0.5 s", "30 s", "2 min 30 s" or "1 h 5 min". @param {number} ms */
export function duration(ms) {
  if (ms > 0 && ms < 99.5) return `${Number(ms.toPrecision(2))} ms`;
  if (ms < 59_950) return `${Number((ms / 1000).toFixed(ms < 1000 ? 2 : 1))} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 3600) return inTwoUnits(seconds, "min", "s");
  return inTwoUnits(Math.round(seconds / 60), "h", "min");
}

/** @param {number} n in the small unit @param {string} large which is 60 of them @param {string} small */
const inTwoUnits = (n, large, small) => `${number(Math.floor(n / 60))} ${large}${n % 60 ? ` ${n % 60} ${small}` : ""}`;

/** A line may break between the date and the time of day, but not inside the date. @param {string} at RFC 3339 */
export const time = (at) => el("time", { datetime: at, title: at }, moment.format(new Date(at)).replace(/(?<!,) /g, "\u00a0"));

/** A name that somebody chose. It may break anywhere, and cannot reorder the text around it. @param {string} name */
export const nameOf = (name) => el("bdi", "", name);

/** Makes "sitting_out" into "Sitting out". @param {string} name */
export const words = (name) => capital(name.replaceAll("_", " "));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Dresses a problem's detail for a page, leaving a name such as big_blind as it is. @param {string} detail */
export const sentence = (detail) => `${(/^\S*_/.test(detail) ? detail : capital(detail)).replace(/\.$/, "")}.`;
