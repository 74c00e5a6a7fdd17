// Lets events through at a pace that eyes can follow. A burst is spread out, a
// backlog is hurried, and of a Room far too fast for that, one finished hand a
// second is shown.

/** How long an event stays before the next, when there is no backlog. @type {Record<string, number>} */
const DWELL_MS = { blind_posted: 150, acted: 500, board_dealt: 650, cards_shown: 350, hand_ended: 2200 };
const SAMPLE_MS = 1000;
const MAX_HANDS = 4;
const MAX_EVENTS = 2000;

export class Pacer {
  /** Whether hands are being passed over. */
  sampling = false;
  paused = false;
  /** @type {RoomEvent[]} */
  #queue = [];
  #hands = 0;
  #timer = 0;
  #show;

  /** @param {(event: RoomEvent) => void} show */
  constructor(show) {
    this.#show = show;
  }

  /** @param {RoomEvent[]} events */
  push(events) {
    for (const event of events) {
      this.#queue.push(event);
      if (event.type === "hand_ended" && ++this.#hands > MAX_HANDS) this.#dropHand();
    }
    // People coming and going with no hand dealt must not grow the queue without end either.
    while (this.#queue.length > MAX_EVENTS) this.#next();
    if (!this.#timer) this.#run();
  }

  /** @param {boolean} paused */
  pause(paused) {
    this.paused = paused;
    if (!this.#timer) this.#run();
  }

  /** Shows at once all that is waiting. */
  catchUp() {
    while (this.#queue.length > 0) this.#next();
    this.sampling = false;
    clearTimeout(this.#timer);
    this.#timer = 0;
  }

  clear() {
    this.#queue = [];
    this.#hands = 0;
  }

  /** A hand_started tells the whole table, so whatever comes before one can be dropped. */
  #dropHand() {
    const end = this.#queue.findIndex((event) => event.type === "hand_ended");
    this.#queue.splice(
      0,
      this.#queue.findIndex((event, i) => i > end && event.type === "hand_started"),
    );
    this.#hands--;
    this.sampling = true;
  }

  #next() {
    const event = /** @type {RoomEvent} */ (this.#queue.shift());
    if (event.type === "hand_ended") this.#hands--;
    this.#show(event);
    return event;
  }

  #run() {
    this.#timer = 0;
    if (this.paused) return;
    this.sampling &&= this.#hands > 1;
    let dwell = 0;
    if (this.sampling) {
      while (this.#hands > 1) this.#dropHand();
      while (this.#hands > 0) this.#next();
      dwell = SAMPLE_MS;
    }
    while (dwell === 0 && this.#queue.length > 0) {
      dwell = (DWELL_MS[this.#next().type] ?? 0) / (1 + this.#queue.length / 12);
    }
    if (dwell > 0) this.#timer = setTimeout(() => this.#run(), dwell);
  }
}
