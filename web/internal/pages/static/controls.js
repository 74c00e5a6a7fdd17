// The buttons and the bet slider of the viewer's own seat.
import { byId, setText } from "/static/layout/dom.js";
import { onSubmit, wholeNumber } from "/static/layout/form.js";
import { number } from "/static/layout/format.js";

export class Controls {
  /** @type {Observation | undefined} */
  #turn;
  #offered = -1;
  #form = byId("controls", HTMLFormElement);
  #amount = byId("amount", HTMLInputElement);
  #slider = byId("slider", HTMLInputElement);

  /** @param {(action: Action) => Promise<void>} act */
  constructor(act) {
    byId("fold").addEventListener("click", () => this.#turn && act({ type: "fold" }));
    byId("stay").addEventListener("click", () => this.#turn && act({ type: this.#choice("call") ? "call" : "check" }));
    onSubmit(
      this.#form,
      async () => this.#choice("raise") && act({ type: "raise", to: wholeNumber(this.#amount.value, "the amount") }),
    );
    this.#slider.addEventListener("input", () => this.#size(this.#slider.valueAsNumber));
    this.#amount.addEventListener("input", () => (this.#slider.value = this.#amount.value.replace(/\D/g, "")));
    for (const preset of this.#form.querySelectorAll("[data-pots]")) {
      preset.addEventListener("click", () => this.#sizeByPot(Number(preset.getAttribute("data-pots"))));
    }
    // The keys work only while focus is here, so that typing elsewhere never folds a hand.
    this.#form.addEventListener("keydown", (event) => {
      const id = { f: "fold", c: "stay", r: "raise" }[event.key];
      if (!id || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      byId(id).click();
    });
  }

  /** @param {string} type */
  #choice(type) {
    return this.#turn?.legal?.find((choice) => choice.type === type);
  }

  /** @param {number} to */
  #size(to) {
    const { min = 0, max = 0 } = this.#choice("raise") ?? {};
    if (max === 0) return;
    this.#slider.value = String(Math.min(Math.max(Math.round(to), min), max));
    this.#amount.value = number(this.#slider.valueAsNumber);
  }

  /** A raise of the pot is a call, and then all that is in the middle. @param {number} pots */
  #sizeByPot(pots) {
    if (!this.#turn) return;
    const highest = Math.max(...this.#turn.seats.map((seat) => seat.bet));
    this.#size(highest + pots * (this.#turn.pot + (this.#choice("call")?.amount ?? 0)));
  }

  /**
   * Buttons are marked, not disabled, so that they keep the keyboard's focus between turns.
   * @param {Observation} [turn]
   */
  offer(turn) {
    this.#turn = turn;
    const [call, raise] = [this.#choice("call"), this.#choice("raise")];
    for (const button of this.#form.querySelectorAll("button")) {
      button.ariaDisabled = String(!(button.id === "fold" || button.id === "stay" ? turn : raise));
    }
    this.#slider.disabled = !raise;
    this.#amount.readOnly = !raise;
    this.#form.classList.toggle("turn", Boolean(turn));
    if (!turn || turn.version === this.#offered) return;
    this.#offered = turn.version;
    setText(byId("stay-label"), call ? `Call ${number(call.amount ?? 0)}` : "Check");
    setText(byId("raise-label"), turn.seats.some((seat) => seat.bet > 0) ? "Raise to" : "Bet");
    Object.assign(this.#slider, { min: raise?.min ?? 0, max: raise?.max ?? 0 });
    this.#amount.value = "";
    this.#size(0);
    const idle = !document.activeElement?.checkVisibility() || document.activeElement === document.body;
    if (idle) this.#form.focus({ preventScroll: true });
  }
}
