// The page of one finished hand: its steps on the felt and in the log, and its result.
import { get, signedIn } from "/static/layout/api.js";
import { copyButton } from "/static/layout/copy.js";
import { byId, el, fill } from "/static/layout/dom.js";
import { net, time } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { table } from "/static/layout/table.js";
import { cards } from "./cards.js";
import { decisions, rejection } from "./decisions.js";
import { agentLink, blindBadge, blindsAt, stakes } from "./describe.js";
import { Felt } from "./felt.js";
import { narrate } from "./narrate.js";
import { TableState } from "./state.js";
import { Stepper } from "./stepper.js";

/** These events belong to the step before them. */
const JOINED = ["ante_posted", "blind_posted", "hand_ended"];

class Replay {
  #room;
  #hand;
  #felt;
  /** The seq at which each step ends: the deal with its blinds, then each later line of the log. */
  #steps;
  #stepper;

  /** @param {Room} room @param {Hand} hand @param {HTMLElement} stage */
  constructor(room, hand, stage) {
    this.#room = room;
    this.#hand = hand;
    this.#felt = new Felt(stage, room.config.seats);
    this.#steps = hand.events.filter((_, i) => !JOINED.includes(hand.events[i + 1]?.type)).map((event) => event.seq);
    this.#stepper = new Stepper(this.#steps.length, (step) => this.#show(step));
    fill(byId("share"), copyButton("Copy link", () => this.#stepper.link));
    this.#drawLog();
    this.#drawResult();
    if (signedIn) this.#drawDecisions();
    this.#stepper.start();
  }

  /** @param {number} step */
  #stateAt(step) {
    const state = new TableState(this.#room.config);
    for (const event of this.#hand.events) {
      if (event.seq <= this.#steps[step]) state.apply(event);
    }
    return state;
  }

  /** @param {number} seq */
  #stepOf(seq) {
    const step = this.#steps.findIndex((last) => last >= seq);
    return step < 0 ? this.#steps.length - 1 : step;
  }

  /** Shows a step, and returns its line of the log. @param {number} step */
  #show(step) {
    const hole = this.#hand.hole ?? [];
    this.#felt.draw(this.#stateAt(step), { hole, own: hole[0]?.seat });
    const log = byId("log");
    const lines = [...log.querySelectorAll("li")];
    for (const line of lines) {
      const at = Number(line.dataset.step);
      line.classList.toggle("ahead", at > step);
      line.ariaCurrent = at === step ? "step" : null;
    }
    const current = lines.findLast((line) => line.ariaCurrent);
    if (current) log.scrollTop = current.offsetTop - log.clientHeight / 2;
    return current?.textContent ?? "";
  }

  #drawLog() {
    const state = new TableState(this.#room.config);
    const rejected = (this.#hand.audit ?? []).filter((item) => item.attempt.status === "rejected");
    const lines = this.#hand.events.flatMap((event) => {
      const told = narrate(event, state);
      state.apply(event);
      const refusals = rejected.filter((item) => item.seq === event.seq);
      return [
        told.length > 0 && this.#line(event.type, event.seq, told),
        ...refusals.map((item) => this.#line("refused", event.seq, [rejection(item)])),
      ];
    });
    fill(byId("log"), ...lines);
  }

  /** @param {string} kind @param {number} seq @param {import("/static/layout/dom.js").Child[]} told */
  #line(kind, seq, told) {
    const step = this.#stepOf(seq);
    const line = el("li", { class: kind, "data-step": step }, ...told);
    line.addEventListener("click", () => this.#stepper.seek(step));
    return line;
  }

  #drawResult() {
    const state = this.#stateAt(this.#steps.length - 1);
    const results = this.#hand.events.flatMap((event) => (event.type === "hand_ended" ? event.results : []));
    const rows = results.map(({ seat, net: chips }) => {
      const { agent = "", shown = [] } = state.seats.get(seat) ?? {};
      const hole = this.#hand.hole?.find((own) => own.seat === seat)?.cards ?? shown;
      return [
        el("b", `key series-${seat}`, seat),
        agentLink(agent),
        hole.length ? cards(hole, "inline") : el("span", "fine", "Not shown"),
        net(chips),
      ];
    });
    fill(byId("result"), table(["Seat", "Player", "Cards", "#Net chips"], rows));
  }

  #drawDecisions() {
    const show = (/** @type {number} */ seq) => {
      this.#stepper.seek(this.#stepOf(seq));
      byId("stage").scrollIntoView({ block: "nearest" });
    };
    fill(byId("decisions"), decisions(this.#hand.audit ?? [], show));
  }
}

const stage = byId("stage");
load(stage, async () => {
  const path = `/v1/rooms/${stage.dataset.code}`;
  /** @type {[Room, Hand]} */
  const [room, hand] = await Promise.all([get(path), get(`${path}/hands/${stage.dataset.hand}`)]);
  fill(
    byId("about"),
    el("span", "", time(hand.started_at)),
    el("span", "", stakes(blindsAt(room.config, hand.hand))),
    blindBadge(room.environment),
  );
  new Replay(room, hand, stage);
  return [...stage.children];
});
