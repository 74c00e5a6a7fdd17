// Reads a list of a Room's or a match's hands, and draws it as a table in which each row opens the replay.
import { get, Refusal, withQuery } from "/static/layout/api.js";
import { el, empty, link } from "/static/layout/dom.js";
import { net, number, sentence } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { table } from "/static/layout/table.js";
import { cards } from "./cards.js";

/** @typedef {Schemas["HandPage"]} HandPage */
/** @typedef {Schemas["ListedHand"]} ListedHand */
/** @typedef {Schemas["ListedSeat"]} ListedSeat */
/** @typedef {Record<string, string | number | undefined>} Query the parameters of the API's list */

/** How often a list that is being indexed says how far it has come. */
const PROGRESS_MS = 2000;

/** The latest query of each node. @type {WeakMap<HTMLElement, Query>} */
const latest = new WeakMap();

/**
 * Fills a node with one page of hands.
 * @param {HTMLElement} node
 * @param {string} path the API's list, such as /v1/matches/ID/hands
 * @param {Query} query
 */
export function showHands(node, path, query) {
  return load(node, async () => {
    const page = await readHands(node, path, query);
    return [page.items.length > 0 ? handsTable(path, page, query) : empty("No such hand yet")];
  });
}

/**
 * Reads a page of hands. A long list that has no index yet takes a while, and the node says so meanwhile.
 * @param {HTMLElement} node
 * @param {string} path
 * @param {Query} query
 * @returns {Promise<HandPage>}
 */
export async function readHands(node, path, query) {
  const progress = el("p", { class: "note", role: "status" });
  latest.set(node, query);
  try {
    for (;;) {
      try {
        return await get(path, { ...query, within_ms: PROGRESS_MS });
      } catch (error) {
        const indexing = error instanceof Refusal && error.code === "unavailable" && error.retryAfterMS > 0;
        if (!indexing || latest.get(node) !== query) throw error;
        progress.textContent = `${sentence(error.message)} This is needed only once.`;
        node.prepend(progress);
      }
    }
  } finally {
    progress.remove();
  }
}

/**
 * The table has the cards and the net of the query's Agent, or else of the viewer's own.
 * @param {string} path
 * @param {HandPage} page
 * @param {Query} query
 */
export function handsTable(path, page, query) {
  const home = path.slice("/v1".length, -"/hands".length);
  const players = (query.agent ? [String(query.agent).trim()] : page.own).map((name) => name.toLowerCase());
  const headings = [home.startsWith("/matches/") ? "Deal" : "Hand", "Board", "Winner", "#Pot"];
  if (players.length > 0) headings.push("Cards", "#Net");
  const rows = page.items.map((hand) => {
    const winners = hand.seats.filter((seat) => seat.awarded > 0).map(playerOf);
    const board = hand.board.length > 0 ? cards(hand.board, "inline") : el("span", "muted", "No flop");
    const row = [linksOf(home, hand, players), board, lines(winners), number(hand.pot)];
    if (players.length === 0) return row;
    const seats = hand.seats.filter((seat) => players.includes(seat.agent.toLowerCase()));
    const held = seats.map((seat) => el("span", "held", cards(holeOf(hand, seat), "inline"), players.length > 1 && playerOf(seat)));
    return [...row, lines(held), lines(seats.map((seat) => net(seat.net)))];
  });
  return table(headings, rows, "hands");
}

/** @param {import("/static/layout/dom.js").Child[]} children */
const lines = (children) => el("span", "lines", ...children);

/** A long name is cut short here, so its title has the whole. @param {ListedSeat} seat */
const playerOf = (seat) => el("bdi", { title: seat.agent }, seat.agent);

/** @param {string} home the page of the Room or the match @param {ListedHand} hand @param {string[]} players in lower case */
function linksOf(home, hand, players) {
  const href = `${hand.room ? `/rooms/${hand.room}` : home}/hands/${hand.hand}`;
  if (!hand.deal) return el("a", { href, class: "replay", "data-unit": "Hand" }, number(hand.hand));
  const replay = el("a", { href, class: "replay", "data-unit": "Deal" }, number(hand.deal));
  // In a comparison or a round robin, a deal is played by many pairs.
  const own = hand.seats.find((seat) => players.includes(seat.agent.toLowerCase())) ?? hand.seats[0];
  const against = hand.seats.length === 2 ? hand.seats.find((seat) => seat !== own)?.agent : undefined;
  const sideBySide = link(`${withQuery(home, { deal: hand.deal, agent: own.agent, against })}#deal`, "Side by side");
  return lines([replay, el("span", "fine other-seats", sideBySide)]);
}

/**
 * A seat's cards if they are the viewer's or were shown down, and otherwise their backs.
 * @param {ListedHand} hand
 * @param {ListedSeat} seat
 */
function holeOf(hand, seat) {
  const shown = hand.events.filter((event) => event.type === "cards_shown");
  return [...hand.hole, ...shown].find((known) => known.seat === seat.seat)?.cards ?? ["??", "??"];
}
