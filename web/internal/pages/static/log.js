// The running log beside a table. It keeps only its latest lines.
import { el, link } from "/static/layout/dom.js";
import { count, number } from "/static/layout/format.js";
import { narrate } from "./narrate.js";

const MAX_LINES = 250;
/** A reader who is this many pixels from the end, or fewer, has not scrolled back. */
const NEAR_END = 40;

export class Log {
  /** @type {HTMLElement[]} */
  #fresh = [];
  /** @type {HTMLElement | null} */
  #heading = null;
  #following = true;
  #node;
  #code;

  /** @param {HTMLElement} node @param {string} code */
  constructor(node, code) {
    this.#node = node;
    this.#code = code;
    node.addEventListener("scroll", () => {
      this.#following = node.scrollHeight - node.scrollTop - node.clientHeight <= NEAR_END;
    });
    // The log is as tall as the table beside it, which shrinks when an error or the seat's panel goes.
    new ResizeObserver(() => this.#follow()).observe(node);
  }

  /** @param {RoomEvent} event @param {import("./state.js").TableState} before */
  tell(event, before) {
    if (event.type === "hand_started") {
      const passed = event.hand - before.hand - 1;
      if (passed > 0 && before.hand > 0) this.#add(el("li", "gap", `${count(passed, "hand")} went by`));
      this.#heading = this.#add(el("li", "heading", el("span", "", `Hand ${number(event.hand)}`)));
    } else if (event.type === "hand_ended") {
      const replay = link(`/rooms/${this.#code}/hands/${event.hand}`, "Replay");
      replay.setAttribute("aria-label", `Replay hand ${number(event.hand)}`);
      this.#heading?.append(replay);
      this.#heading = null;
    } else {
      this.#add(el("li", event.type, ...narrate(event, before)));
    }
  }

  /** Takes back every line so far. @param {string} why */
  restart(why) {
    this.#node.replaceChildren();
    this.#fresh = [el("li", "gap", why)];
    this.#heading = null;
  }

  /** @param {HTMLElement} line */
  #add(line) {
    if (this.#fresh.push(line) > MAX_LINES) this.#fresh.shift();
    return line;
  }

  /** Shows the new lines, and follows them unless the reader has scrolled back. */
  draw() {
    const node = this.#node;
    if (this.#fresh.length === 0) return;
    node.append(...this.#fresh.splice(0));
    while (node.childElementCount > MAX_LINES) node.firstElementChild?.remove();
    this.#follow();
  }

  #follow() {
    if (this.#following) this.#node.scrollTop = this.#node.scrollHeight;
  }
}
