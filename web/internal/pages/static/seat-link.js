// The socket of the seat that this page plays. What is sent on it is sent again until its fate is known.
import { Refusal, get, withQuery } from "/static/layout/api.js";
import { Socket } from "./socket.js";
import { tabName } from "./tab.js";

/** How long the server may stay silent when a message is due, before the connection counts as dead. */
const SILENCE_MS = 1500;
/** A paced Room may hold an action back for this many of its pauses. */
const MAX_PAUSES = 3;
const MAX_RETRY_PAUSE_MS = 1000;

const CLOSE_CODE = { replaced: 4000, revoked: 4001 };
const TEMPORARY = ["unavailable", "rate_limited"];

/**
 * On what terms the first connection is made. Every later one only goes back to a seat that nobody else plays.
 * @typedef {object} Terms
 * @property {boolean} [sit] sit down again if the seat has been given up
 * @property {boolean} [takeOver] displace whatever plays the seat
 */
/**
 * @typedef {object} SeatListener
 * @property {() => void} changed
 * @property {(error: Refusal) => void} rejected an action was not played, and the turn goes on
 * @property {(ending: {replaced?: boolean, error?: Refusal}) => void} ended this page no longer plays the seat
 */

/** After a restore the server can come back with another position under the same version. @param {Observation} seen */
const positionOf = (seen) => JSON.stringify([seen.version, seen.hand, seen.hole, seen.board, seen.history]);

export class SeatLink {
  /** The latest that the seat was sent. @type {Observation | undefined} */
  observation;
  /** When its turn ends, by this browser's clock. */
  turnEnds = 0;
  /** Whether the Observation came on a connection that is still open. */
  connected = false;
  leaving = false;
  /** The action whose effect has not been seen yet. @type {{message: object, position: string} | undefined} */
  #pending;
  /** Why the server is about to close the socket. @type {Refusal | undefined} */
  #refusal;
  #silenceTimer = 0;
  #tries = 0;
  #silenceMS;
  #listener;
  #socket;

  /** @param {Room} room @param {string} agent @param {Terms} terms @param {SeatListener} listener */
  constructor(room, agent, terms, listener) {
    this.agent = agent;
    this.#silenceMS = SILENCE_MS + MAX_PAUSES * room.config.pace_ms;
    this.#listener = listener;
    this.#socket = new Socket(
      {
        path: () => this.#path(room.code, terms),
        message: (message) => this.#read(message),
        connected: (connected) => connected || this.#disconnected(),
        ended: ({ code }) => this.#closed(code),
      },
      MAX_RETRY_PAUSE_MS,
    );
  }

  /** The Observation, if it asks for an action that has not been given yet. */
  get turn() {
    const open = this.connected && !this.sending && !this.leaving;
    return open && this.observation?.legal ? this.observation : undefined;
  }

  get sending() {
    return Boolean(this.#pending);
  }

  /** @param {Action} action */
  act(action) {
    const { turn } = this;
    if (!turn) return;
    // The key names the decision, so sending it again cannot act twice.
    const key = `page-${turn.version}-${action.type}${action.to ?? ""}`;
    const message = { type: "act", action, expected_version: turn.version, idempotency_key: key };
    this.#pending = { message, position: positionOf(turn) };
    this.#sendUnanswered();
    this.#listener.changed();
  }

  leave() {
    this.leaving = true;
    this.#sendUnanswered();
    this.#listener.changed();
  }

  /** Any message from a seat that is sitting out brings it back. */
  sitIn() {
    this.#socket.send({ type: "observe" });
    this.#awaitMessage();
  }

  /**
   * Says that the public stream has come to this seat's turn, so its Observation is due.
   * After a restore the stream can go back to a version that the seat already has.
   * @param {number} version
   */
  expectTurn(version) {
    if (this.observation && this.observation.version < version) this.#awaitMessage();
    else if (!this.#pending && !this.leaving) this.#stopAwaiting();
  }

  close() {
    this.#stopAwaiting();
    this.#socket.close();
  }

  /** @param {string} code @param {Terms} terms */
  async #path(code, terms) {
    const first = this.#tries === 0;
    this.#tries++;
    if (!first) await this.#checkSignedIn();
    return withQuery(`/v1/rooms/${code}/play`, {
      agent: this.agent,
      tab: tabName,
      sit: first && terms.sit ? "true" : "false",
      take_over: first && terms.takeOver ? "true" : "",
    });
  }

  /** A socket with no valid sign-in is refused before it opens, and a browser cannot read why. */
  async #checkSignedIn() {
    try {
      await get("/v1/me");
    } catch (error) {
      if (!(error instanceof Refusal) || TEMPORARY.includes(error.code)) throw error;
      this.#end({ error });
    }
  }

  /** @param {any} message */
  #read(message) {
    if (message.type === "observation") this.#observe(message);
    if (message.type === "rejected") this.#reject(new Refusal(message.error.code, message.error.detail));
  }

  /** @param {Observation} observation */
  #observe(observation) {
    const opening = !this.connected;
    this.connected = true;
    this.observation = observation;
    this.turnEnds = performance.now() + (observation.remaining_ms ?? 0);
    // Once play has moved on, the action was either played or too late, and the table shows which.
    if (this.#pending?.position !== positionOf(observation)) this.#pending = undefined;
    if (!this.#pending && !this.leaving) this.#stopAwaiting();
    if (opening) this.#sendUnanswered();
    this.#listener.changed();
  }

  /** @param {Refusal} error */
  #reject(error) {
    if (!this.connected) {
      this.#refusal = error;
      return;
    }
    // An action that came too late is no longer pending, and one that met a busy server is sent again.
    if (!this.#pending || TEMPORARY.includes(error.code)) return;
    this.#pending = undefined;
    this.#stopAwaiting();
    this.#listener.rejected(error);
    this.#listener.changed();
  }

  #sendUnanswered() {
    if (!this.connected) return;
    if (this.#pending) this.#socket.send(this.#pending.message);
    if (this.leaving) this.#socket.send({ type: "leave" });
    if (this.#pending || this.leaving) this.#awaitMessage();
  }

  /** A connection can die without closing, so one that stays silent is replaced. */
  #awaitMessage() {
    if (!this.connected || this.#silenceTimer) return;
    this.#silenceTimer = setTimeout(() => {
      this.#disconnected();
      this.#socket.reconnect();
    }, this.#silenceMS);
  }

  #stopAwaiting() {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = 0;
  }

  #disconnected() {
    this.connected = false;
    this.#stopAwaiting();
    this.#listener.changed();
  }

  /** @param {number} code */
  #closed(code) {
    if (code === CLOSE_CODE.replaced) return this.#end({ replaced: true });
    if (code === CLOSE_CODE.revoked) return this.#end({ error: new Refusal("unauthenticated", "") });
    // A seat that is gone needs no error: the table and its log show that.
    this.#end({ error: this.#refusal?.code === "not_found" ? undefined : this.#refusal });
  }

  /** @param {Parameters<SeatListener["ended"]>[0]} ending */
  #end(ending) {
    this.close();
    this.#listener.ended(ending);
  }
}
