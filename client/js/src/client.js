// Seats a JavaScript function at a cardroom table. This package owns sockets,
// versions, keys and retries, and knows no rule of any game. What it exports is
// documented in index.d.ts, which tsc holds it to.

import { randomUUID } from "node:crypto";

import { explainGone } from "./error.js";
import { request } from "./link.js";
import { locate } from "./locate.js";
import { play } from "./play.js";
import { SharedSocket } from "./shared.js";
import { Socket } from "./socket.js";

export { batched } from "./batch.js";
export { CardroomError } from "./error.js";
export { run } from "./run.js";

/** @import * as Declared from "../index.js" */

/** @implements {Declared.Client} */
export class Client {
  /** @type {import("./link.js").Link} */
  #link;

  /** @param {Declared.ClientOptions} [options] */
  constructor(options = {}) {
    this.#link = { ...locate(options), patienceMs: 1000 * (options.patience ?? 300), reached: false };
  }

  get server() {
    return this.#link.server;
  }

  /** @type {Declared.Client["request"]} */
  request(method, path, body) {
    method = method.toUpperCase();
    return request(this.#link, method, path.replace(/^\/*/, "/"), { body, repeatable: method === "GET" });
  }

  /**
   * @param {string} agent
   * @param {AbortSignal} [signal]
   */
  async register(agent, signal) {
    await request(this.#link, "POST", "/v1/agents", { body: { name: agent }, repeatable: true, signal });
  }

  /** @type {Declared.Client["createRoom"]} */
  createRoom(settings = {}) {
    return this.request("POST", "/v1/rooms", settings);
  }

  /** @type {Declared.Client["startRoom"]} */
  async startRoom(code) {
    return request(this.#link, "POST", pathOf(["rooms", code, "start"]), { repeatable: true });
  }

  /** @type {Declared.Client["invite"]} */
  async invite(code, ...names) {
    const body = names.length > 0 ? { names } : undefined;
    const path = pathOf(["rooms", code, "invitations"]);
    return (await request(this.#link, body ? "POST" : "GET", path, { body, repeatable: true })).items;
  }

  /** @type {Declared.Client["acceptInvitation"]} */
  async acceptInvitation(link) {
    return (await request(this.#link, "POST", "/v1/invitations/accept", { body: { link }, repeatable: true })).code;
  }

  /** @type {Declared.Client["play"]} */
  async play(code, agent, decide, options = {}) {
    const { seat, text, updates = "turns", acceptKnownSeed, signal } = options;
    const path = pathOf(["rooms", code, "play"], {
      agent,
      seat,
      text: text || undefined,
      updates: updates === "all" ? undefined : updates,
      accept_known_seed: acceptKnownSeed || undefined,
    });
    await this.register(agent, signal);
    // An Agent that has left in the meantime stays away, but one whose seat the server has lost sits again.
    const rejoin = `${path}&sit=false&rejoin=true`;
    const checkExists = async () => {
      await this.#getExisting(pathOf(["rooms", code]), signal);
      await this.register(agent, signal); // which the server may have lost too
    };
    return play(this.#link, { path, rejoin, checkExists }, decide, options);
  }

  /** @type {Declared.Client["playAll"]} */
  async playAll(agent, decide, options = {}) {
    const { rooms, league, text, updates = "turns", signal } = options;
    if (typeof rooms === "string") throw new TypeError("rooms is a list of codes, not one code");
    if (rooms && league) throw new TypeError("give either rooms or league, since a league chooses its own Rooms");
    await this.register(agent, signal);
    // The server's messages name a Room by the code that it spells itself.
    const codes = [];
    for (const code of rooms ?? []) {
      const room = await request(this.#link, "GET", pathOf(["rooms", code]), { repeatable: true, signal });
      codes.push(room.code);
    }
    const path = pathOf(["play"], {
      agent,
      seats: rooms ? "asked" : undefined,
      league: league || undefined,
      text: text || undefined,
      updates: updates === "all" ? undefined : updates,
    });
    return new SharedSocket(this.#link, path, decide, options).play(rooms && codes, () => this.register(agent, signal));
  }

  /**
   * Reads a Room or a Session that was there a moment ago.
   * @param {string} path
   * @param {AbortSignal} [signal]
   */
  async #getExisting(path, signal) {
    try {
      return await request(this.#link, "GET", path, { repeatable: true, signal });
    } catch (error) {
      throw explainGone(error);
    }
  }

  /** @type {Declared.Client["leave"]} */
  async leave(code, agent) {
    await this.request("DELETE", pathOf(["rooms", code, "seats"], { agent }));
  }

  /** @type {Declared.Client["startSession"]} */
  async startSession(agent, game, { seed, publish, ...config } = {}) {
    await this.register(agent);
    const body = { agent, game, mode: seed ? "deterministic" : "simulation", seed, publish, config };
    return request(this.#link, "POST", "/v1/sessions", { body, key: randomUUID(), repeatable: true });
  }

  /** @type {Declared.Client["playSession"]} */
  async playSession(id, decide, options = {}) {
    const path = pathOf(["sessions", id, "play"], { text: options.text || undefined });
    const read = () => this.#getExisting(pathOf(["sessions", id]), options.signal);
    await play(this.#link, { path, rejoin: path, checkExists: read }, decide, options);
    return read();
  }

  /** @type {Declared.Client["publishSession"]} */
  async publishSession(id) {
    return request(this.#link, "POST", pathOf(["sessions", id, "publish"]), { repeatable: true });
  }

  /** @type {Declared.Client["withdrawSession"]} */
  async withdrawSession(id) {
    return request(this.#link, "DELETE", pathOf(["sessions", id, "publish"]), { repeatable: true });
  }

  /** @type {Declared.Client["watch"]} */
  async *watch(code, { after, signal } = {}) {
    /** @type {string | undefined} */
    let mark;
    let connected = false;
    const path = () => pathOf(["rooms", code, "watch"], { after, mark });
    try {
      for await (const message of new Socket({ ...this.#link, token: "" }, path, signal).messages()) {
        connected = true;
        mark = message.mark ?? mark;
        const events = message.type === "snapshot" ? [message] : (message.events ?? []);
        for (const event of events) {
          after = event.seq;
          yield event;
        }
      }
    } catch (error) {
      throw connected ? explainGone(error) : error;
    }
  }
}

/**
 * @param {string[]} segments
 * @param {Record<string, unknown>} [query] its undefined members are left out
 */
function pathOf(segments, query = {}) {
  if (segments.some((segment) => typeof segment !== "string")) {
    throw new TypeError("a Room's code or a Session's id is needed, as a string");
  }
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined) search.set(name, String(value));
  }
  const path = `/v1/${segments.map((segment) => encodeURIComponent(segment.trim())).join("/")}`;
  return search.size > 0 ? `${path}?${search}` : path;
}
