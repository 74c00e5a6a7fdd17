// Moves through a replay's steps by button, key, slider or timer, and keeps the address at the step.
import { byId, setText } from "/static/layout/dom.js";

const STEP_MS = 900;
/** Browsers limit how often the address may change, and scrubbing would pass that. */
const ADDRESS_MS = 350;

/** Steps count from 0 here, and from 1 in an address. @param {number} step */
const fragmentOf = (step) => `#step-${step + 1}`;
/** @param {string} fragment */
const stepIn = (fragment) => Number(/^#step-(\d+)/.exec(fragment)?.[1] ?? 1) - 1;

export class Stepper {
  #step = 0;
  #playTimer = 0;
  #addressTimer = 0;
  #scrub = byId("scrub", HTMLInputElement);
  #last;
  #show;

  /** @param {number} steps @param {(step: number) => string} show shows a step, and returns it in words */
  constructor(steps, show) {
    this.#last = steps - 1;
    this.#show = show;
    this.#scrub.max = String(this.#last);
    this.#listen();
  }

  /** Shows the step that the address names. */
  start() {
    this.seek(stepIn(location.hash));
  }

  /** The address of the step on show. */
  get link() {
    return location.origin + location.pathname + fragmentOf(this.#step);
  }

  /** @param {number} step */
  seek(step) {
    this.#play(false);
    this.#go(step);
  }

  #listen() {
    /** @type {Record<string, () => void>} */
    const moves = {
      Home: () => this.seek(0),
      ArrowLeft: () => this.seek(this.#step - 1),
      " ": () => this.#play(!this.#playTimer),
      ArrowRight: () => this.seek(this.#step + 1),
      End: () => this.seek(this.#last),
    };
    for (const control of document.querySelectorAll("[data-key]")) {
      control.addEventListener("click", moves[control.getAttribute("data-key") ?? ""]);
    }
    document.addEventListener("keydown", (event) => {
      const taken = event.target instanceof Element && event.target.matches(event.key === " " ? "button, summary" : "input");
      if (taken || !moves[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      if (event.key !== " " || !event.repeat) moves[event.key]();
    });
    this.#scrub.addEventListener("input", () => this.seek(this.#scrub.valueAsNumber));
    addEventListener("hashchange", ({ newURL }) => {
      const { hash } = new URL(newURL); // The timer may have written over the address since.
      if (hash.startsWith("#step-")) this.seek(stepIn(hash));
    });
    // A link that is followed now, such as Sign in, must not meet an address that is still to be written.
    addEventListener("pointerdown", () => this.#writeAddress(), { capture: true });
  }

  /** @param {boolean} playing */
  #play(playing) {
    clearInterval(this.#playTimer);
    setText(byId("play"), playing ? "Pause" : "Play");
    if (playing && this.#step === this.#last) this.#go(0);
    const advance = () => {
      this.#go(this.#step + 1);
      if (this.#step === this.#last) this.#play(false);
    };
    this.#playTimer = playing ? setInterval(advance, STEP_MS) : 0;
  }

  /** @param {number} wanted */
  #go(wanted) {
    this.#step = Math.min(Math.max(wanted, 0), this.#last);
    this.#scrub.value = String(this.#step);
    this.#scrub.ariaValueText = this.#show(this.#step);
    setText(byId("position"), `${this.#step + 1} of ${this.#last + 1}`);
    if (!this.#addressTimer) this.#followInAddress();
  }

  /** Writes the address at once, and again after a pause if the step has changed by then. */
  #followInAddress() {
    const written = this.#writeAddress();
    this.#addressTimer = written ? setTimeout(() => this.#followInAddress(), ADDRESS_MS) : 0;
  }

  /** Reports whether the address had to change. */
  #writeAddress() {
    if (this.#step === stepIn(location.hash)) return false;
    history.replaceState(null, "", fragmentOf(this.#step));
    return true;
  }
}
