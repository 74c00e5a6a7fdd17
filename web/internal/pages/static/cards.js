// Draws playing cards, and names what a shown hand makes. The server alone decides who wins.
import { el, svg } from "/static/layout/dom.js";

const RANKS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");

/** @type {Record<string, {name: string, path: string}>} */
const SUITS = {
  s: {
    name: "spades",
    path: "M10 0c2.6 4.2 9 7.4 9 12a4.3 4.3 0 0 1-8 2.2c.1 2.6 1 4.5 2.6 5.8H6.4C8 18.7 8.9 16.8 9 14.2A4.3 4.3 0 0 1 1 12C1 7.4 7.4 4.2 10 0z",
  },
  h: {
    name: "hearts",
    path: "M10 19.5C7.4 15 .5 11 .5 5.8A4.9 4.9 0 0 1 10 4.2a4.9 4.9 0 0 1 9.5 1.6c0 5.2-6.9 9.2-9.5 13.7z",
  },
  d: { name: "diamonds", path: "M10 0q3.4 5.5 8 10-4.6 4.5-8 10-3.4-5.5-8-10 4.6-4.5 8-10z" },
  c: {
    name: "clubs",
    path: "M6.7 7.7a4.5 4.5 0 1 1 6.6 0A4.5 4.5 0 1 1 11 14c.1 2.7 1 4.7 2.6 6H6.4C8 18.7 8.9 16.7 9 14A4.5 4.5 0 1 1 6.7 7.7z",
  },
};

/** A card such as "As". Anything else is drawn face down. @param {Card} code */
export function card(code) {
  const rank = RANKS.indexOf(code[0]);
  const suit = SUITS[code[1]];
  if (rank < 0 || !suit) return el("span", { class: "card back", role: "img", "aria-label": "face-down card" });
  return el(
    "span",
    { class: `card ${suit.name}`, role: "img", "aria-label": `${RANK_NAMES[rank]} of ${suit.name}`, "data-card": code },
    el("b", "", code[0] === "T" ? "10" : code[0]),
    svg("svg", { viewBox: "0 0 20 20" }, svg("path", { d: suit.path })),
  );
}

/** @param {Card[]} codes @param {string} [size] "inline" fits in a line of text */
export const cards = (codes, size = "") => el("span", `cards ${size}`, ...codes.map(card));

/** Names the best five of some cards, as in "two pair, kings and fours". @param {Card[]} codes */
export function handName(codes) {
  /** @param {Card[]} some */
  const ranksOf = (some) => some.map((code) => RANKS.indexOf(code[0])).sort((a, b) => b - a);
  /** @param {number[]} ranks */
  const straight = (ranks) =>
    ranks.find((top) => top >= 3 && [1, 2, 3, 4].every((i) => ranks.includes((top - i + 13) % 13)));
  /** @param {number} rank */
  const many = (rank) => RANK_NAMES[rank] + (RANK_NAMES[rank] === "six" ? "es" : "s");

  const ranks = ranksOf(codes);
  const suited = Object.keys(SUITS).map((suit) => ranksOf(codes.filter((code) => code[1] === suit)));
  const flush = suited.find((some) => some.length >= 5) ?? [];
  /** @param {number} n */
  const sets = (n) => [...new Set(ranks)].filter((rank) => ranks.filter((r) => r === rank).length >= n);
  const [fours, threes, pairs] = [sets(4), sets(3), sets(2)];
  const [straightFlush, run] = [straight(flush), straight(ranks)];

  if (straightFlush) return `straight flush, ${RANK_NAMES[straightFlush]} high`;
  if (fours.length) return `four of a kind, ${many(fours[0])}`;
  if (threes.length && pairs.length > 1)
    return `full house, ${many(threes[0])} over ${many(pairs.filter((r) => r !== threes[0])[0])}`;
  if (flush.length) return `flush, ${RANK_NAMES[flush[0]]} high`;
  if (run) return `straight, ${RANK_NAMES[run]} high`;
  if (threes.length) return `three of a kind, ${many(threes[0])}`;
  if (pairs.length > 1) return `two pair, ${many(pairs[0])} and ${many(pairs[1])}`;
  if (pairs.length) return `pair, ${many(pairs[0])}`;
  return `high card, ${RANK_NAMES[ranks[0]]}`;
}
