// The part of My things that follows the Owner's Rooms, and starts and closes them.
import { call, poll, withQuery } from "/static/layout/api.js";
import { actionButton, twice } from "/static/layout/button.js";
import { copyButton } from "/static/layout/copy.js";
import { badge, byId, el, empty, fill, link } from "/static/layout/dom.js";
import { keyedList } from "/static/layout/keyed.js";
import { list } from "/static/layout/load.js";
import { blindBadge, progress, roomName, seatsTaken, stakes, statusBadge } from "./describe.js";
import { seating } from "./seating.js";

const PAGE = 20;
const POLL_MS = 2000;

export class MyRooms {
  /** @type {Room[]} */
  #rooms = [];
  /** @type {string[] | undefined} */
  #agents;
  /** The codes of Rooms that were closed here. A Room's view does not say so until its last hand is over. */
  #closed = new Set();
  /** The codes of Rooms whose commands are drawn unfolded: they were created here, or an Agent was registered for them. */
  #unfolded = new Set();
  #newest = "";
  #listener;
  #showRows = keyedList(
    el("ul", "owned"),
    (/** @type {Room} */ room) => room.code,
    (room) => this.#parts(room),
  );

  /** @param {{finished: () => unknown, registered: () => unknown}} listener is told of a Room's end, and of a new Agent */
  constructor(listener) {
    this.#listener = listener;
    this.refresh = list(byId("rooms"), withQuery("/v1/me/rooms", { limit: PAGE }), (/** @type {Room[]} */ rooms) => this.#show(rooms));
    poll(POLL_MS, this.refresh);
  }

  /** @param {string[]} agents the names of the Owner's own */
  setAgents(agents) {
    this.#agents = agents;
    this.#showRows(this.#rooms);
  }

  /** @param {Room} room */
  async add(room) {
    this.#unfolded.add(room.code);
    await this.refresh();
    const table = link(`/rooms/${room.code}`, "Go to its table");
    const invites = room.config.invitation_only && " for the invitations' links";
    fill(byId("room-news"), roomName(room), " is created. ", table, invites, ".");
    this.#newest = room.code;
    table.focus();
  }

  /** @param {Room[]} rooms */
  #show(rooms) {
    const wasOpen = new Set(this.#rooms.filter((room) => room.status !== "finished").map((room) => room.code));
    const ended = rooms.filter((room) => room.status === "finished" && wasOpen.has(room.code));
    if (ended.length > 0) this.#listener.finished();
    if (ended.some((room) => room.code === this.#newest)) fill(byId("room-news"));
    this.#rooms = rooms;
    const rows = this.#showRows(rooms);
    return rooms.length > 0 ? rows : empty("No Room yet", "Create one above, and share its link.");
  }

  /** @param {Room} room */
  #parts(room) {
    const { code, config } = room;
    const closing = room.status !== "finished" && this.#closed.has(code);
    const open = room.status !== "finished" && !closing;
    return [
      el("h3", "", link(`/rooms/${code}`, roomName(room))),
      el(
        "span",
        "row marks",
        closing ? badge("Closing after this hand", "warn") : statusBadge(room.status),
        badge(config.visibility === "listed" ? "Listed" : "Unlisted"),
        config.stacks === "tournament" && badge("Tournament"),
        blindBadge(room.environment),
      ),
      open && room.hand === 0 && this.#startButton(room),
      copyButton("Copy link", `${location.origin}/rooms/${code}`),
      open && twice("Close", "End it after this hand?", () => this.#close(code)),
      el("p", "fine", el("code", "", code), ` · ${stakes(room)} · ${seatsTaken(room)} · ${progress(room)}`),
      open && config.invitation_only && el("p", "fine", "Guests need an invitation. ", link(`/rooms/${code}`, "Its table has their links.")),
      open && this.#seating(room),
    ];
  }

  /** @param {Room} room */
  #startButton({ code, config, seats }) {
    if (seats.length < 2) return config.start === "host" && el("span", "fine", "You can start it once two players sit.");
    return actionButton("Start", "small primary start", async () => {
      await call("POST", `/v1/rooms/${code}/start`);
      await this.refresh();
    });
  }

  /** @param {string} code */
  async #close(code) {
    await call("DELETE", `/v1/rooms/${code}`);
    this.#closed.add(code);
    await this.refresh();
  }

  /** @param {Room} room */
  #seating(room) {
    if (!this.#agents) return false;
    const invited = (room.config.invited ?? []).map((name) => name.toLowerCase());
    const takesNewcomers = room.seats.length < room.config.seats && (room.config.stacks !== "tournament" || room.hand === 0);
    const isSeated = (/** @type {string} */ name) => room.seats.some((seat) => seat.agent === name);
    const isInvited = (/** @type {string} */ name) => invited.length === 0 || invited.includes(name.toLowerCase());
    const agents = this.#agents.filter((name) => isSeated(name) || (takesNewcomers && isInvited(name)));
    if (agents.length === 0 && !takesNewcomers) return false;
    if (agents.length === 0 && invited.length > 0) return el("p", "fine", "It is for the Agents that you named, and none of them is yours.");
    const summary = el("summary", "", "Seat a program");
    const registered = () => {
      this.#unfolded.add(room.code);
      return this.#listener.registered();
    };
    return el("details", { open: this.#unfolded.has(room.code) }, summary, seating(room.code, agents, registered));
  }
}
