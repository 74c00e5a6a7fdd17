// A WebSocket that comes back by itself, unless its close code says not to.
import { socketURL } from "/static/layout/api.js";

/**
 * @typedef {object} Listener
 * @property {() => string | Promise<string>} path asked before each try; if it throws, that try has failed
 * @property {(message: any) => void} message
 * @property {(connected: boolean) => void} connected
 * @property {(close: CloseEvent) => void} [ended] the server wants no reconnection
 */

const FIRST_PAUSE_MS = 250;

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #retryTimer = 0;
  #life = new AbortController();
  #listener;
  #maxPauseMS;

  /** @param {Listener} listener @param {number} [maxPauseMS] about the longest pause between two tries */
  constructor(listener, maxPauseMS = 5000) {
    this.#listener = listener;
    this.#maxPauseMS = maxPauseMS;
    // A hidden tab's timers can be a minute late.
    document.addEventListener("visibilitychange", () => this.#retryNow(), { signal: this.#life.signal });
    addEventListener("online", () => this.#retryNow(), { signal: this.#life.signal });
    this.#connect();
  }

  /** Sends a message if the socket is open, and otherwise drops it. @param {unknown} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  close() {
    this.#life.abort();
    this.#drop();
  }

  /** Gives up on a connection that has gone quiet without closing. */
  reconnect() {
    if (!this.#socket) return;
    this.#drop();
    this.#connect();
  }

  get #closed() {
    return this.#life.signal.aborted;
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  async #connect() {
    this.#retryTimer = 0;
    if (this.#closed) return;
    let path;
    try {
      path = await this.#listener.path();
    } catch {
      return this.#retry();
    }
    if (this.#closed) return;
    const socket = new WebSocket(socketURL(path));
    this.#socket = socket;
    socket.onopen = () => this.#listener.connected(true);
    socket.onmessage = ({ data }) => {
      this.#failures = 0;
      this.#listener.message(JSON.parse(data));
    };
    socket.onclose = (close) => {
      this.#socket = undefined;
      if (close.code === 1000 || close.code >= 4000) this.#listener.ended?.(close);
      else this.#retry();
    };
  }

  #retry() {
    if (this.#closed) return;
    this.#listener.connected(false);
    const pause = Math.min(FIRST_PAUSE_MS * 2 ** this.#failures, this.#maxPauseMS);
    this.#failures++;
    // The random part keeps a restarted server from meeting all its spectators at once.
    this.#retryTimer = setTimeout(() => this.#connect(), pause * (0.5 + Math.random()));
  }

  #retryNow() {
    if (!this.#retryTimer || document.hidden) return;
    clearTimeout(this.#retryTimer);
    this.#connect();
  }
}
