// The page of a Room: wires its stream to the felt, the log, the chart and the viewer's seat.
import { get } from "/static/layout/api.js";
import { Chart } from "/static/layout/chart.js";
import { copyButton, copyable } from "/static/layout/copy.js";
import { badge, byId, el, empty, facts, fill, refill, setText } from "/static/layout/dom.js";
import { onSubmit, textOf, wholeNumber } from "/static/layout/form.js";
import { count, duration, net, number } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { table } from "/static/layout/table.js";
import { loginCommand, playCommand } from "./commands.js";
import { agentLink, blindBadge, blindsAt, environmentFacts, stakes, statusBadge } from "./describe.js";
import { Felt } from "./felt.js";
import { Log } from "./log.js";
import { Nets } from "./nets.js";
import { Pacer } from "./pacer.js";
import { OwnSeat } from "./seat.js";
import { TableState } from "./state.js";
import { watch } from "./watch.js";

class TablePage {
  #nets = new Nets();
  #chart = new Chart("Each seat's net chips over the hands. The table of seats has the latest figures.", "After hand");
  #pacer = new Pacer((event) => this.#show(event));
  /** The latest turn that the stream has told of, and when it ends by this browser's clock. */
  #turn = { version: -1, ends: 0 };
  #pace = { at: performance.now(), hand: 0, perSecond: 0 };
  #connected = true;
  #gone = false;
  #paused = false;
  #frame = 0;
  #charted = "";
  #room;
  #state;
  #felt;
  #log;
  #seat;

  /** @param {Room} room @param {HTMLElement} stage */
  constructor(room, stage) {
    this.#room = room;
    this.#state = TableState.of(room);
    this.#pace.hand = room.hand;
    this.#felt = new Felt(stage, room.config.seats);
    this.#log = new Log(byId("log"), room.code);
    this.#seat = new OwnSeat(room, () => this.#seatChanged());
    byId("pause").addEventListener("click", () => this.#pause(!this.#paused));
    setInterval(() => this.#drawClock(), 250);
    this.#view(room);
    watch(room, {
      view: (view) => this.#view(view),
      start: (view, past) => this.#start(view, past),
      events: (events) => this.#receive(events),
      connected: (connected) => {
        this.#connected = connected;
        this.#redraw();
      },
      reset: () => this.#reset(),
      gone: () => {
        this.#gone = true;
        this.#pacer.clear();
        this.#redraw();
      },
    });
  }

  /** Forgets all that was told of a history that the server has lost. */
  #reset() {
    this.#nets = new Nets();
    this.#turn = { version: -1, ends: 0 };
    this.#log.restart("The server lost its latest moves. Play goes on from the last that it kept.");
  }

  /** @param {Room} room */
  #view(room) {
    const now = performance.now();
    this.#room = room;
    this.#pace = {
      at: now,
      hand: room.hand,
      perSecond: (1000 * (room.hand - this.#pace.hand)) / (now - this.#pace.at || 1),
    };
    if (room.version >= this.#turn.version && room.remaining_ms) {
      this.#turn = { version: room.version, ends: now + room.remaining_ms };
    }
    this.#redraw();
  }

  /** @param {Room} room @param {RoomEvent[]} past */
  #start(room, past) {
    const from = past.findIndex((event) => event.seq === 1 || event.type === "hand_started");
    this.#pacer.clear();
    // The hand last shown is kept, so that the log can say how many went by.
    const { hand } = this.#state;
    this.#state = from < 0 ? TableState.of(room) : Object.assign(new TableState(room.config), { hand });
    if (from >= 0) past.slice(from).forEach((event) => this.#show(event));
    load(byId("curve-trouble"), async () => {
      this.#nets.begin((await get(`/v1/rooms/${room.code}/curve`)).items);
      this.#charted = "";
      this.#redraw();
      return [];
    });
  }

  /** @param {RoomEvent[]} events */
  #receive(events) {
    const ends = performance.now() + this.#room.config.turn_ms;
    for (const event of events) {
      if (event.type === "hand_started") this.#nets.add(event);
      if (event.version) this.#turn = { version: event.version, ends };
    }
    this.#pacer.push(events);
  }

  /** @param {RoomEvent} event */
  #show(event) {
    this.#log.tell(event, this.#state);
    this.#state.apply(event);
    this.#redraw();
  }

  /** @param {boolean} paused */
  #pause(paused) {
    this.#paused = paused;
    this.#pacer.pause(paused);
    this.#redraw();
  }

  /** Someone who plays must not lose their turn to the pacing. */
  #seatChanged() {
    this.#pacer.patience = this.#seat.agent ? Math.min(1, this.#room.config.turn_ms / 30_000) : 1;
    this.#pause(this.#paused && !this.#seat.agent);
  }

  #redraw() {
    this.#frame ||= requestAnimationFrame(() => {
      this.#frame = 0;
      this.#draw();
    });
  }

  #draw() {
    const state = this.#state;
    const absent = state.finished
      ? []
      : this.#room.seats.filter((seat) => !seat.present && seat.agent !== this.#seat.agent);
    const away = new Set(absent.map((seat) => seat.agent));
    this.#felt.node.classList.toggle("still", this.#pacer.sampling);
    this.#felt.draw(state, { away, message: this.#message(), ...this.#seat.extras(state) });
    this.#seat.draw(state);
    if (this.#gone) byId("own-seat").hidden = true;
    this.#log.draw();
    this.#drawClock();
    this.#drawHeader();
    this.#drawResults(away);
  }

  #message() {
    const { finished, status, hand, seats } = this.#state;
    if (this.#gone) return "This Room no longer exists";
    if (finished) return `Finished after ${count(hand, "hand")}`;
    const missing = this.#room.config.min_players - seats.size;
    if (hand === 0 && missing > 0) return `Waiting for ${count(missing, "more player")}`;
    if (hand === 0 && this.#room.config.start === "host") return "Waiting for the host to start";
    return status === "waiting" ? "Waiting for players" : undefined;
  }

  #drawClock() {
    const running = this.#connected && !this.#gone && this.#state.version === this.#turn.version;
    this.#felt.clock(running ? this.#turn.ends - performance.now() : null, this.#room.config.turn_ms);
  }

  #drawHeader() {
    const { finished, status, hand } = this.#state;
    const { config } = this.#room;
    const rate = this.#pacer.sampling && !this.#paused && !finished ? Math.round(this.#pace.perSecond) : 0;
    const trouble = this.#gone ? "Deleted, or lost by the server" : !this.#connected && "Reconnecting…";
    refill(byId("status"), [status, trouble], () => [trouble ? badge(trouble, "bad") : statusBadge(status)]);
    setText(
      byId("hand"),
      hand ? `Hand ${number(hand)}${config.hands ? ` of ${number(config.hands)}` : ""}` : "No hand yet",
    );
    setText(byId("stakes"), stakes(blindsAt(config, hand)));
    setText(byId("watching"), finished ? "" : `${number(Math.max(1, this.#room.watching))} watching`);
    setText(byId("rate"), rate > 1 ? `${count(rate, "hand")} a second, one of them shown` : "");
    setText(byId("pause"), this.#paused ? "Resume" : "Pause");
    byId("pause").hidden = finished || this.#gone || Boolean(this.#seat.agent);
    byId("program").hidden = finished || this.#gone;
  }

  /** @param {Set<string>} away */
  #drawResults(away) {
    const state = this.#state;
    const seats = [...state.seats.values()].sort((a, b) => b.net - a.net || a.seat - b.seat);
    const presence = (/** @type {string} */ agent) => (state.finished ? "" : away.has(agent) ? "Away" : "Here");
    /** @type {{seat?: number, agent: string, net: number, place?: number, here: string}[]} */
    const rows = seats.map(({ seat, agent, net }) => {
      const place = state.places.find((placed) => placed.agent === agent)?.place;
      return { seat, agent, net, place, here: place ? `Place ${place}` : presence(agent) };
    });
    rows.sort((a, b) => (a.place ?? 0) - (b.place ?? 0));
    const departed = new Map(this.#room.departed?.map(({ agent, net }) => [agent, net]));
    for (const [agent, net] of new Map([...departed, ...state.departed])) {
      if (!seats.some((seat) => seat.agent === agent)) rows.push({ agent, net, here: "Left" });
    }
    refill(byId("seats"), rows, () => [
      rows.length === 0
        ? empty("Nobody is seated")
        : table(
            ["Seat", "Player", "", "#Net chips"],
            rows.map((row) => [
              row.seat !== undefined && el("b", `key series-${row.seat}`, row.seat),
              agentLink(row.agent),
              el("span", "fine", row.here),
              net(row.net),
            ]),
          ),
    ]);
    const played = state.hand - (state.over || state.hand === 0 ? 0 : 1);
    const key = `${played} ${seats.length}`;
    refill(byId("curve"), played > 0, () => [
      played > 0 ? this.#chart.node : empty("No hand has finished", "The chart begins with the first."),
    ]);
    if (key !== this.#charted) this.#chart.draw(this.#nets.series(state));
    this.#charted = key;
  }
}

/** What never changes while a Room lasts. @param {Room} room */
function describe({ code, config, environment }) {
  fill(byId("marks"), config.visibility === "unlisted" && badge("Unlisted"), blindBadge(environment));
  fill(byId("share"), copyButton("Copy link", `${location.origin}/rooms/${code}`));
  fill(byId("commands"), copyable(loginCommand()), copyable(playCommand(code, "my-agent")));
  const rules = facts([
    [
      "Stacks",
      `${number(config.stack)}, ${config.stacks === "reset" ? "reset every hand" : "carried from hand to hand"}`,
    ],
    ["Tournament", config.level_hands ? `The blinds double every ${count(config.level_hands, "hand")}` : ""],
    ["Seating", config.invitation_only ? "By invitation" : ""],
    ["Turn", `${duration(config.turn_ms)}, then the server checks or folds`],
    ["Invited", config.invited?.join(", ")],
    ...environmentFacts(environment),
  ]);
  fill(byId("rules"), rules);
}

const stage = byId("stage");
const code = stage.dataset.code;
onSubmit(byId("find-hand", HTMLFormElement), async (fields) => {
  location.assign(`/rooms/${code}/hands/${wholeNumber(textOf(fields, "hand"), "a hand's number")}`);
});
load(stage, async () => {
  const room = await get(`/v1/rooms/${code}`);
  describe(room);
  new TablePage(room, stage);
  return [...stage.children];
});
