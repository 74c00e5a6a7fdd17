// Calls a player back to the table if their turn comes while they are reading further down the page.
import { onClick } from "/static/layout/button.js";
import { byId } from "/static/layout/dom.js";

/** With less than this share of the seat's panel in sight, its buttons may be missed. */
const IN_SIGHT = 0.75;

/** Brings the seat's controls into sight, with as much of the felt as fits above them. */
export function showTable() {
  byId("own-seat").scrollIntoView({ block: "end" });
  byId("controls").focus({ preventScroll: true });
}

export class Reminder {
  #inSight = true;
  #hasTurn = false;

  constructor() {
    onClick(byId("to-table"), showTable);
    const observer = new IntersectionObserver((changes) => this.#moved(changes), { threshold: IN_SIGHT });
    observer.observe(byId("own-seat"));
  }

  /** @param {boolean} hasTurn */
  draw(hasTurn) {
    this.#hasTurn = hasTurn;
    byId("reminder").hidden = !hasTurn || this.#inSight;
  }

  /** @param {IntersectionObserverEntry[]} changes */
  #moved(changes) {
    this.#inSight = (changes.at(-1)?.intersectionRatio ?? 0) >= IN_SIGHT;
    this.draw(this.#hasTurn);
  }
}
