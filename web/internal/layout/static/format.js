// Writes numbers, times and names the same way on every page.
import { el } from "./dom.js";

const whole = new Intl.NumberFormat("en-US");
const compact = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });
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

/** @param {number} ms */
export const duration = (ms) => (ms < 1000 ? `${Number(ms.toPrecision(2))} ms` : `${Number((ms / 1000).toFixed(1))} s`);

/** @param {string} at RFC 3339 */
export const time = (at) => el("time", { datetime: at, title: at }, moment.format(new Date(at)));

/** Makes "sitting_out" into "Sitting out". @param {string} name */
export const words = (name) => capital(name.replaceAll("_", " "));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** Dresses a problem's detail for a page, leaving a name such as big_blind as it is. @param {string} detail */
export const sentence = (detail) => `${(/^\S*_/.test(detail) ? detail : capital(detail)).replace(/\.$/, "")}.`;
