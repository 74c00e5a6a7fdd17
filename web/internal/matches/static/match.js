// The page of one match. It follows the match's overview, and keeps each part of the page up with that.
import { get, poll, withQuery } from "/static/layout/api.js";
import { byId, el, refill, setText } from "/static/layout/dom.js";
import { time } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { showHands } from "/static/pages/handlist.js";
import { chosen, remember } from "./address.js";
import { Curve } from "./curve.js";
import { DealView } from "./deal.js";
import { extentOf, kindOf, mainEntrant, marksOf, mayChange, namesOf, titleOf } from "./describe.js";
import { showMethod } from "./method.js";
import { showReview } from "./review.js";
import { showStandings } from "./standings.js";
import { StartingHands } from "./starting-hands.js";
import { verdictOf } from "./verdict.js";

/** @typedef {Schemas["MatchOverview"]} Overview */

const OVERVIEW_MS = 2000;
/** The review, the grids and the worst hands take more to read than the overview, and change more slowly. */
const DETAILS_MS = 10_000;
/** A read fails when one command hands its server over to another, which is how many a match ends. */
const RETRY_MS = 3000;
const WORST_HANDS = 5;

/** @param {string[]} ids */
const hasFailed = (...ids) => ids.some((id) => byId(id).querySelector(".failed"));

class MatchPage {
  #path = `/matches/${byId("match").dataset.id}`;
  #entrant = byId("entrant", HTMLSelectElement);
  #curve = new Curve(this.#path);
  #grids = new StartingHands(this.#path);
  #deal = new DealView(this.#path);
  /** @type {Overview | undefined} */
  #overview;
  /** What the details were last read for, and when. */
  #details = { state: "", hands: 0, at: -Infinity, underWay: false };

  async start() {
    this.#entrant.addEventListener("change", () => this.#changeEntrant());
    await this.#refresh();
    poll(OVERVIEW_MS, async () => {
      if (!this.#isFinal()) await this.#refresh();
    });
  }

  /** Reports whether the page shows all that there will ever be. */
  #isFinal() {
    const overview = this.#overview;
    if (!overview?.match.ended_at || mayChange(overview.state)) return false;
    if (overview.hands === 0) return true;
    return !this.#detailsAreStale(overview) && !hasFailed("review", "grids", "worst", "rotations");
  }

  /** @returns {Promise<void>} */
  #refresh() {
    const read = async () => {
      /** @type {Overview} */
      const overview = await get(`/v1${this.#path}/overview`);
      this.#draw(overview);
      return [verdictOf(overview, () => this.#refresh())];
    };
    return load(byId("verdict"), read, { keep: true });
  }

  /** @param {Overview} overview */
  #draw(overview) {
    const { match, results } = overview;
    if (!this.#overview) this.#begin(match);
    this.#overview = overview;
    refill(byId("state"), [overview.state, overview.withheld], () => marksOf(overview));
    setText(byId("extent"), extentOf(overview));
    showMethod(overview);
    for (const part of document.querySelectorAll("[data-needs-deals]")) part.toggleAttribute("hidden", !results?.deals);
    if (!results?.deals) return;
    this.#curve.draw(results, this.#entrant.value);
    showStandings(this.#path, results, overview.remarks ?? []);
    this.#deal.follow(results, this.#entrant.value);
    if (hasFailed("rotations")) this.#deal.show();
    if (this.#detailsAreDue(overview)) this.#showDetails(overview);
  }

  /** @param {Schemas["Match"]} match */
  #begin(match) {
    const title = el("span", "", ...titleOf(match));
    document.title = `${title.textContent} · cardroom`;
    byId("title").replaceChildren(title);
    setText(byId("kind"), kindOf(match));
    byId("began").replaceChildren("Began ", time(match.created_at));
    const asked = namesOf(match).indexOf(chosen("agent"));
    this.#entrant.selectedIndex = asked >= 0 ? asked : mainEntrant(match);
  }

  #changeEntrant() {
    remember("agent", this.#entrant.value);
    // What is on show is about another entrant, and must not stay under this one's name.
    for (const id of ["review", "grids", "worst"]) byId(id).replaceChildren();
    if (!this.#overview) return;
    this.#showDetails(this.#overview);
    this.#draw(this.#overview);
  }

  /** @param {Overview} overview */
  #detailsAreStale({ state, hands }) {
    return hands !== this.#details.hands || state !== this.#details.state;
  }

  /** @param {Overview} overview */
  #detailsAreDue(overview) {
    const age = performance.now() - this.#details.at;
    if (this.#details.underWay) return false;
    if (hasFailed("review", "grids", "worst")) return age > RETRY_MS;
    return this.#detailsAreStale(overview) && (overview.state !== "running" || age > DETAILS_MS);
  }

  /** @param {Overview} overview */
  async #showDetails({ match, state, hands }) {
    const agent = this.#entrant.value;
    const details = { state, hands, at: performance.now(), underWay: true };
    this.#details = details;
    const lost = { agent, sort: "lost", result: "lost" };
    byId("more-lost", HTMLAnchorElement).href = withQuery(`${this.#path}/hands`, lost);
    await Promise.all([
      showReview(this.#path, agent, state),
      this.#grids.show(match, agent),
      showHands(byId("worst"), `/v1${this.#path}/hands`, { ...lost, limit: WORST_HANDS }),
    ]);
    details.underWay = false;
  }
}

new MatchPage().start();
