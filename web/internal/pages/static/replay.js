// The page of one finished hand: step, scrub and play it.
import { get, signedIn } from "/static/layout/api.js";
import { button } from "/static/layout/button.js";
import { byId, el, empty, fill, setText } from "/static/layout/dom.js";
import { net, time, words } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { table } from "/static/layout/table.js";
import { actionText, attemptBody, legalActions } from "./attempt.js";
import { cards } from "./cards.js";
import { agentLink, blindBadge, blindsAt, stakes } from "./describe.js";
import { Felt } from "./felt.js";
import { narrate } from "./narrate.js";
import { TableState } from "./state.js";

const STEP_MS = 900;

class Replay {
  #step = 0;
  #timer = 0;
  #addressTimer = 0;
  #scrub = byId("scrub", HTMLInputElement);
  #room;
  #hand;
  #felt;
  /** A step ends at an event: the deal with its blinds, then each later line of the log. */
  #steps;

  /** @param {Room} room @param {Hand} hand @param {HTMLElement} stage */
  constructor(room, hand, stage) {
    this.#room = room;
    this.#hand = hand;
    this.#felt = new Felt(stage, room.config.seats);
    const forced = ["hand_started", "ante_posted", "blind_posted"];
    const silent = (/** @type {RoomEvent} */ next) => next?.type === "hand_ended" || forced.includes(next?.type);
    this.#steps = hand.events.filter((_, i) => !silent(hand.events[i + 1])).map((event) => event.seq);
    this.#scrub.max = String(this.#steps.length - 1);
    this.#drawLog();
    this.#drawDecisions();
    this.#listen();
    this.#go(stepInAddress());
  }

  #listen() {
    /** @type {Record<string, () => void>} */
    const moves = {
      Home: () => this.#seek(0),
      ArrowLeft: () => this.#seek(this.#step - 1),
      " ": () => this.#play(!this.#timer),
      ArrowRight: () => this.#seek(this.#step + 1),
      End: () => this.#seek(Infinity),
    };
    for (const control of document.querySelectorAll("[data-key]")) {
      control.addEventListener("click", moves[control.getAttribute("data-key") ?? ""]);
    }
    document.addEventListener("keydown", (event) => {
      const taken =
        event.target instanceof Element && event.target.matches(event.key === " " ? "button, summary" : "input");
      if (taken || !moves[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      moves[event.key]();
    });
    this.#scrub.addEventListener("input", () => this.#seek(this.#scrub.valueAsNumber));
    addEventListener("hashchange", () => location.hash.startsWith("#step-") && this.#seek(stepInAddress()));
  }

  /** @param {number} step */
  #seek(step) {
    this.#play(false);
    this.#go(step);
  }

  /** @param {boolean} playing */
  #play(playing) {
    const atEnd = () => this.#step === this.#steps.length - 1;
    clearInterval(this.#timer);
    setText(byId("play"), playing ? "Pause" : "Play");
    if (playing && atEnd()) this.#go(0);
    const advance = () => {
      this.#go(this.#step + 1);
      if (atEnd()) this.#play(false);
    };
    this.#timer = playing ? setInterval(advance, STEP_MS) : 0;
  }

  /** @param {number} wanted */
  #go(wanted) {
    const step = (this.#step = Math.min(Math.max(wanted, 0), this.#steps.length - 1));
    const state = new TableState(this.#room.config);
    for (const event of this.#hand.events) if (event.seq <= this.#steps[step]) state.apply(event);
    this.#felt.draw(state, { hole: this.#hand.hole ?? [], own: this.#hand.hole?.[0]?.seat });
    const log = byId("log");
    for (const line of log.querySelectorAll("li")) {
      const at = Number(line.dataset.step);
      line.classList.toggle("ahead", at > step);
      line.ariaCurrent = at === step ? "step" : null;
      if (at !== step) continue;
      log.scrollTop = line.offsetTop - log.clientHeight / 2;
      this.#scrub.ariaValueText = line.textContent;
    }
    this.#scrub.value = String(step);
    setText(byId("position"), `${step + 1} of ${this.#steps.length}`);
    // Browsers limit how often the address may change, and scrubbing would pass that.
    clearTimeout(this.#addressTimer);
    if (step !== stepInAddress())
      this.#addressTimer = setTimeout(() => history.replaceState(null, "", `#step-${step + 1}`), 300);
  }

  /** @param {number} seq */
  #stepOf(seq) {
    const step = this.#steps.findIndex((last) => last >= seq);
    return step < 0 ? this.#steps.length - 1 : step;
  }

  #drawLog() {
    const state = new TableState(this.#room.config);
    /** @param {string} kind @param {number} seq @param {import("/static/layout/dom.js").Child[]} told */
    const line = (kind, seq, told) => {
      const node = el("li", { class: kind, "data-step": this.#stepOf(seq) }, ...told);
      node.addEventListener("click", () => this.#seek(this.#stepOf(seq)));
      return told.length > 0 && node;
    };
    const lines = this.#hand.events.flatMap((event) => {
      const told = narrate(event, state);
      const refused = (this.#hand.audit ?? []).filter(
        (item) => item.seq === event.seq && item.attempt.status === "rejected",
      );
      state.apply(event);
      return [line(event.type, event.seq, told), ...refused.map((item) => line("refused", event.seq, [refusal(item)]))];
    });
    fill(byId("log"), ...lines);
    this.#drawResult(state);
  }

  /** @param {TableState} state */
  #drawResult(state) {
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
    if (!signedIn) return;
    const items = (this.#hand.audit ?? []).map(({ agent, seq, observation: seen, attempt }) => {
      const jump = button("Show on the table", "small", () => {
        this.#seek(this.#stepOf(seq));
        byId("stage").scrollIntoView({ block: "nearest" });
      });
      const saw = el(
        "div",
        "stack tight",
        el("p", "eyebrow", seen ? `${agent} · ${words(seen.street)}` : agent),
        seen && el("p", "row", cards(seen.hole, "inline"), seen.board.length > 0 && "on", cards(seen.board, "inline")),
        legalActions(seen?.legal, attempt),
      );
      const effect = attempt.status === "accepted" ? "It made a Transition." : "No Transition: the table never saw it.";
      return el(
        "li",
        `attempt ${attempt.status}`,
        saw,
        attemptBody(attempt),
        el("div", "stack tight", el("p", "muted", effect), el("p", "", jump)),
      );
    });
    fill(
      byId("decisions"),
      items.length > 0 ? el("ol", "attempts", ...items) : empty("None of your Agents made an Attempt in this hand"),
    );
  }
}

/** @param {RoomAuditItem} item */
function refusal({ agent, attempt: { action, error } }) {
  return `✕ Rejected: ${agent} sent ${action ? actionText(action).toLowerCase() : "no readable action"} (${error?.code})`;
}

function stepInAddress() {
  return Number(/^#step-(\d+)$/.exec(location.hash)?.[1] ?? 1) - 1;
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
