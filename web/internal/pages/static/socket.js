// A WebSocket that comes back by itself, unless its close code says not to.

/**
 * @typedef {object} Listener
 * @property {() => string | Promise<string>} path asked before each try; if it throws, that try has failed
 * @property {(message: any) => void} message
 * @property {(connected: boolean) => void} connected
 * @property {(close: CloseEvent) => void} [ended] the server wants no reconnection
 */

export class Socket {
  /** @type {WebSocket | undefined} */
  #socket;
  #failures = 0;
  #closed = false;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    this.#connect();
  }

  close() {
    this.#closed = true;
    this.#drop();
  }

  /** Gives up on a connection that has gone quiet without closing. */
  reconnect() {
    if (!this.#socket) return;
    this.#drop();
    this.#connect();
  }

  #drop() {
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = undefined;
  }

  async #connect() {
    let path;
    try {
      if (!this.#closed) path = await this.#listener.path();
    } catch {
      return this.#retry();
    }
    if (this.#closed) return;
    const socket = (this.#socket = new WebSocket(location.origin.replace(/^http/, "ws") + path));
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
    // The random part keeps a restarted server from meeting all its spectators at once.
    setTimeout(() => this.#connect(), Math.min(250 * 2 ** this.#failures++, 5000) * (0.5 + Math.random()));
  }
}
