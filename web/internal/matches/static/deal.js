// One deal of a match, as it was played from each seat or by each version.
import { Refusal } from "/static/layout/api.js";
import { byId, el, empty, refill } from "/static/layout/dom.js";
import { onSubmit, wholeNumber } from "/static/layout/form.js";
import { count, nameOf, net, number } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { readHands } from "/static/pages/handlist.js";
import { chosen, remember } from "./address.js";
import { namesOf } from "./describe.js";
import { firstDifference, rotationOf } from "./rotation.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/** @typedef {Schemas["ListedHand"]} ListedHand */
/** @typedef {Schemas["MatchResults"]} Results */

/** More than the rotations in which one entrant can sit. */
const MAX_HANDS = 100;

/** @param {ListedHand} hand @param {string} agent */
const seatOf = (hand, agent) => hand.seats.find((seat) => seat.agent === agent);

/** @param {ListedHand[]} hands @param {string} agent */
const netOf = (hands, agent) => net(hands.reduce((total, hand) => total + (seatOf(hand, agent)?.net ?? 0), 0));

/** @param {ListedHand[]} hands @param {Schemas["Match"]} match @param {string} agent @returns {Child[]} */
function bySeat(hands, match, agent) {
  return [
    el("p", "", `Over these ${count(hands.length, "hand")}, `, nameOf(agent), " is at ", netOf(hands, agent), " chips."),
    el("div", "rotations", ...hands.map((hand) => rotationOf(hand, match))),
  ];
}

/**
 * The new version is on the left, and the old one on the right in the same seat.
 * @param {ListedHand[]} hands the new version's in seats 0 and 1, and then the old one's
 * @param {Schemas["Match"]} match
 */
function byVersion(hands, match) {
  const [newer, older] = namesOf(match);
  const rows = [0, 1].map((seat) => {
    const pair = [hands[seat], hands[seat + 2]];
    const differences = pair.map((hand, i) => firstDifference(hand, pair[1 - i]));
    const place = hands[seat].events[0].button === seat ? "On the button" : "In the big blind";
    const heading = el("h3", "", differences.some(Boolean) ? place : `${place}, they played alike`);
    return el("div", "stack tight", heading, el("div", "rotations", ...pair.map((hand, i) => rotationOf(hand, match, differences[i]))));
  });
  const nets = [nameOf(newer), " is at ", netOf(hands, newer), " chips, and ", nameOf(older), " at ", netOf(hands, older), "."];
  return [el("p", "", "Over both seats, ", ...nets), ...rows];
}

export class DealView {
  #number = byId("deal-number", HTMLInputElement);
  #against = byId("against", HTMLSelectElement);
  #node = byId("rotations");
  #path;
  /** @type {Results | undefined} */
  #results;
  #agent = "";
  /** The deal on show, or 0 until there is one. */
  #deal = 0;

  /** @param {string} path of the match's page */
  constructor(path) {
    this.#path = path;
    onSubmit(byId("deal-form", HTMLFormElement), async () => this.#goToTyped());
    byId("deal-before").addEventListener("click", () => this.#step(-1));
    byId("deal-after").addEventListener("click", () => this.#step(1));
    this.#against.addEventListener("change", () => this.#go(this.#deal));
    byId("match").addEventListener("click", (event) => this.#followLink(event));
  }

  /** @param {Results} results of at least one deal @param {string} agent the entrant that the viewer has chosen */
  follow(results, agent) {
    const before = this.#results;
    const hasJustCounted = before && before.deals < this.#deal && this.#deal <= results.deals;
    const isOtherAgent = agent !== this.#agent;
    this.#results = results;
    this.#agent = agent;
    this.#listOpponents(results);
    if (!before) this.#begin(results);
    else if (isOtherAgent || hasJustCounted) this.show();
  }

  /** @param {Results} results */
  #listOpponents({ match }) {
    const names = namesOf(match);
    const opponents = match.compare ? names.slice(2) : match.league ? names.filter((name) => name !== this.#agent) : [];
    refill(this.#against, [opponents, this.#agent], () => {
      const wanted = opponents.includes(this.#agent) ? this.#agent : chosen("against");
      return opponents.map((name) => el("option", { selected: name === wanted }, name));
    });
    byId("against-label").hidden = opponents.length < 2;
  }

  /** Shows the deal in the address, or else the one in which the versions differed most. @param {Results} results */
  #begin({ comparison, entrants }) {
    const asked = Number(chosen("deal"));
    const largest = comparison?.largest_differences[0];
    if (Number.isSafeInteger(asked) && asked > 0) {
      this.#deal = asked;
      this.#bringIntoView();
    } else if (largest && entrants.findIndex(({ name }) => name === this.#agent) < 2) {
      this.#deal = largest.deal;
      this.#against.value = largest.opponent;
    }
    this.show();
  }

  /** The parts above the deal grow as they load, so this keeps it in view until the viewer does something. */
  #bringIntoView() {
    const reveal = () => byId("deal").scrollIntoView();
    const growth = new ResizeObserver(reveal);
    growth.observe(byId("match"));
    for (const type of ["wheel", "pointerdown", "keydown"]) addEventListener(type, () => growth.disconnect(), { once: true });
  }

  /** A link to another deal of this match needs no new page. @param {MouseEvent} event */
  #followLink(event) {
    const anchor = event.target instanceof Element && event.target.closest("a");
    if (!anchor || anchor.pathname !== this.#path || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const query = new URLSearchParams(anchor.search);
    if (!query.has("deal")) return;
    event.preventDefault();
    this.#face((name) => name === query.get("against") || name === query.get("agent"));
    this.#go(Number(query.get("deal")));
    byId("deal").focus({ preventScroll: true });
    byId("deal").scrollIntoView();
  }

  /** @param {number} by */
  #step(by) {
    this.#go(Math.max(1, Math.min(this.#deal + by, this.#results?.deals ?? 1)));
  }

  #goToTyped() {
    const deal = wholeNumber(this.#number.value, "deal");
    const deals = this.#results?.deals ?? 1;
    if (deal < 1 || deal > deals) throw new Refusal("invalid_request", `deal must be from 1 to ${deals}`);
    this.#go(deal);
  }

  /** @param {number} deal */
  #go(deal) {
    this.#deal = deal;
    remember("deal", deal);
    if (this.#against.value) remember("against", this.#against.value);
    this.show();
  }

  /** Reads the deal again. */
  show() {
    return load(this.#node, async () => {
      if (!this.#results) return [];
      const { match, deals } = this.#results;
      const agent = this.#agent;
      if (this.#deal === 0) await this.#chooseWorstDeal();
      const against = this.#against.value;
      const deal = this.#deal;
      this.#number.value = number(deal);
      const hands = await this.#read({ from: deal, to: deal, agent: match.compare ? against : agent, limit: MAX_HANDS });
      if (hands.length === 0) {
        return [empty(`Deal ${number(deal)} does not count`, `Choose one of the ${count(deals, "deal")} that every rotation has played.`)];
      }
      if (match.compare) return byVersion(hands, match);
      return bySeat(match.league ? hands.filter((hand) => seatOf(hand, against)) : hands, match, agent);
    });
  }

  async #chooseWorstDeal() {
    const [worst] = await this.#read({ agent: this.#agent, sort: "lost", limit: 1 });
    if (this.#deal > 0) return;
    this.#deal = worst?.deal ?? 1;
    if (worst) this.#face((name) => seatOf(worst, name));
  }

  /** Chooses the first opponent that passes a test, if any does. @param {(name: string) => unknown} test */
  #face(test) {
    const opponent = [...this.#against.options].find(({ value }) => test(value));
    if (opponent) opponent.selected = true;
  }

  /** @param {import("/static/pages/handlist.js").Query} query */
  async #read(query) {
    const page = await readHands(this.#node, `/v1${this.#path}/hands`, query);
    return page.items;
  }
}
