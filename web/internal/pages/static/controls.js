// The buttons and the bet slider of the viewer's own seat.
import { Refusal } from "/static/layout/api.js";
import { byId, setText } from "/static/layout/dom.js";
import { wholeNumber } from "/static/layout/form.js";
import { number } from "/static/layout/format.js";
import { Presses } from "./presses.js";

/** The button that each key presses. @type {Record<string, string | undefined>} */
const KEYS = { f: "fold", c: "stay", r: "raise" };

/**
 * @typedef {object} ControlsListener
 * @property {(action: Action) => void} act
 * @property {(error: unknown) => void} error what is wrong with the amount, or undefined once it has been changed
 * @property {() => void} changed the controls have become ready
 */

export class Controls {
  /** @type {Observation | undefined} */
  #turn;
  /** The version of the turn that the amount was chosen for. */
  #sizedFor = -1;
  #form = byId("controls", HTMLFormElement);
  #amount = byId("amount", HTMLInputElement);
  #slider = byId("slider", HTMLInputElement);
  #presses;
  #listener;

  /** @param {number} turnMS @param {ControlsListener} listener */
  constructor(turnMS, listener) {
    this.#listener = listener;
    this.#presses = new Presses(turnMS, listener.changed);
    this.#onPress("fold", () => listener.act({ type: "fold" }));
    this.#onPress("stay", () => listener.act({ type: this.#choice("call") ? "call" : "check" }));
    this.#onPress("raise", () => this.#raise());
    // Enter in the amount clicks the raise button, which is all that sending the form should do.
    this.#form.addEventListener("submit", (event) => event.preventDefault());
    this.#form.addEventListener("keydown", (event) => this.#keyDown(event));
    this.#slider.addEventListener("input", () => this.#size(this.#slider.valueAsNumber));
    this.#amount.addEventListener("input", () => {
      this.#slider.value = this.#amount.value.replace(/\D/g, "");
      listener.error(undefined);
    });
    for (const preset of this.#form.querySelectorAll("[data-pots]")) {
      preset.addEventListener("click", () => this.#sizeByPot(Number(preset.getAttribute("data-pots"))));
    }
  }

  /** Whether a turn has been on show for long enough to be answered. */
  get ready() {
    return this.#presses.ready;
  }

  /** @param {string} id @param {() => void} act */
  #onPress(id, act) {
    byId(id).addEventListener("pointerdown", () => this.#presses.begin(false));
    byId(id).addEventListener("click", () => this.#presses.end() && act());
  }

  /** The keys work only while focus is here, so that typing elsewhere never folds a hand. @param {KeyboardEvent} event */
  #keyDown(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const id = KEYS[event.key];
    const onMove = event.target instanceof Element && event.target.matches(".moves button");
    if (id || event.key === "Enter" || (event.key === " " && onMove)) this.#presses.begin(event.repeat);
    if (!id) return;
    event.preventDefault();
    byId(id).click();
  }

  /** @param {string} type */
  #choice(type) {
    return this.#turn?.legal?.find((choice) => choice.type === type);
  }

  #raise() {
    const { min = 0, max = 0 } = this.#choice("raise") ?? {};
    if (max === 0) return;
    try {
      const to = wholeNumber(this.#amount.value, "the amount");
      if (to < min || to > max) throw new Refusal("amount_out_of_range", `the amount must be ${range(min, max)}`);
      this.#listener.act({ type: "raise", to });
    } catch (error) {
      this.#listener.error(error);
    }
  }

  /** @param {number} to */
  #size(to) {
    const { min = 0, max = 0 } = this.#choice("raise") ?? {};
    if (max === 0) return;
    this.#slider.value = String(Math.min(Math.max(Math.round(to), min), max));
    this.#amount.value = number(this.#slider.valueAsNumber);
    this.#listener.error(undefined);
  }

  /** A raise of the pot is a call, and then all that is in the middle. @param {number} pots */
  #sizeByPot(pots) {
    if (!this.#turn) return;
    const highest = Math.max(...this.#turn.seats.map((seat) => seat.bet));
    this.#size(highest + pots * (this.#turn.pot + (this.#choice("call")?.amount ?? 0)));
  }

  /** @param {Observation} [turn] */
  offer(turn) {
    const isNew = turn && turn !== this.#turn;
    this.#turn = turn;
    this.#presses.show(turn?.version);
    this.#drawButtons();
    if (isNew) this.#startTurn(turn);
  }

  /** Buttons are marked, not disabled, so that they keep the keyboard's focus between turns. */
  #drawButtons() {
    const call = this.#choice("call");
    const raise = this.#choice("raise");
    byId("fold").ariaDisabled = String(!this.ready);
    byId("stay").ariaDisabled = String(!this.ready);
    byId("raise").ariaDisabled = String(!this.ready || !raise);
    for (const preset of this.#form.querySelectorAll("[data-pots]")) preset.ariaDisabled = String(!raise);
    this.#slider.disabled = !raise;
    this.#amount.readOnly = !raise;
    this.#form.classList.toggle("turn", this.ready);
    setText(byId("stay-label"), call ? `Call ${number(call.amount ?? 0)}` : this.#turn ? "Check" : "Check or call");
    setText(byId("raise-label"), this.#turn?.seats.every((seat) => seat.bet === 0) ? "Bet" : "Raise to");
  }

  /** @param {Observation} turn */
  #startTurn(turn) {
    const { min = 0, max = 0 } = this.#choice("raise") ?? {};
    Object.assign(this.#slider, { min, max });
    // The same turn is offered again after a reconnection, and keeps what was typed.
    if (turn.version !== this.#sizedFor) {
      this.#amount.value = "";
      this.#size(min);
    }
    this.#sizedFor = turn.version;
    const idle = !document.activeElement?.checkVisibility() || document.activeElement === document.body;
    if (idle) this.#form.focus({ preventScroll: true });
  }
}

/** @param {number} min @param {number} max */
const range = (min, max) => (min === max ? number(min) : `from ${number(min)} to ${number(max)}`);
