// Decides whether a press on an action was meant for the turn on show. The next turn can come
// within a few milliseconds, so that a button has a new meaning before the finger has left it.

/** Nobody reads a new bet and answers it sooner than this. Very short turns get a share of their time instead. */
const READING = { ms: 300, share: 0.1 };
/** A press that follows another sooner than this repeats it. */
const REPEAT_MS = 600;

export class Presses {
  /** Whether a press that begins now would count. */
  ready = false;
  /** The version of the turn on show. @type {number | undefined} */
  #turn;
  #shownAt = 0;
  #pressedAt = -Infinity;
  /** The press under way. It is early if it began before the turn on show was ready. @type {{early: boolean} | undefined} */
  #press;
  #timer = 0;
  #readingMS;
  #becameReady;

  /** @param {number} turnMS @param {() => void} becameReady */
  constructor(turnMS, becameReady) {
    this.#readingMS = Math.min(READING.ms, READING.share * turnMS);
    this.#becameReady = becameReady;
  }

  /** @param {number | undefined} turn the version of the turn on show, if there is one */
  show(turn) {
    if (turn === this.#turn) return;
    this.#turn = turn;
    this.#shownAt = performance.now();
    if (this.#press) this.#press.early = true;
    this.ready = false;
    this.#wait();
  }

  /** Notes that a button or a key has gone down. @param {boolean} held it has been down all along */
  begin(held) {
    this.#pressedAt = performance.now();
    this.#press = { early: held || !this.ready };
    if (!this.ready) this.#wait();
  }

  /** Reports whether the press that has just ended counts. */
  end() {
    // A screen reader's click has no beginning of its own.
    if (!this.#press) this.begin(false);
    const counts = this.ready && !this.#press?.early;
    this.#press = undefined;
    return counts;
  }

  #wait() {
    clearTimeout(this.#timer);
    if (this.#turn === undefined) return;
    const readyAt = Math.max(this.#shownAt + this.#readingMS, this.#pressedAt + REPEAT_MS);
    this.#timer = setTimeout(() => {
      this.ready = true;
      this.#becameReady();
    }, readyAt - performance.now());
  }
}
