// A WebSocket that reconnects until the server says that it must not.

import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";

import { CardroomError, refusal, unreachable } from "./error.js";
import { Backoff, confirmAddress, headersOf, LONGEST_RETRY_MS } from "./link.js";

/** @import { Link } from "./link.js" */

// Silence is counted in ticks, so an agent that holds up the event loop for minutes is charged for only one.
const TICK_MS = 1000;
const TICKS_TO_GIVE_UP = 4;
const HANDSHAKE_MS = 10_000;
// Past this many unread messages, the rest wait on the server's side.
const BACKLOG = 1024;

export const CONNECTED = { type: "connected" };
export const IDLE = { type: "idle" };

export class Socket {
  #link;
  #path;
  #signal;
  /** @type {Connection | undefined} */
  #connection;

  /**
   * @param {Link} link
   * @param {() => string} path called again for each connection
   * @param {AbortSignal} [signal]
   */
  constructor(link, path, signal) {
    this.#link = link;
    this.#path = path;
    this.#signal = signal;
  }

  /**
   * Sends if connected. If not, `messages` finds out why.
   * @param {string} message
   */
  send(message) {
    this.#connection?.send(message);
  }

  /** The latest message arrived no earlier than this, by the monotonic clock. */
  get arrived() {
    return this.#connection?.arrived ?? 0;
  }

  /**
   * Yields the server's messages, and CONNECTED before each connection's.
   * @param {() => number} idleAt IDLE is yielded if no message is waiting once the monotonic clock has reached this
   * @returns {AsyncGenerator<any, void, undefined>}
   */
  async *messages(idleAt = () => Infinity) {
    // A program that only calls `run` never loads this, and Node requires it in half the time that it takes to import it.
    /** @type {typeof import("ws").WebSocket} */
    const WebSocket = createRequire(import.meta.url)("ws");
    const signal = this.#signal;
    const backoff = new Backoff(this.#link, signal);
    while (true) {
      const absent = await confirmAddress(this.#link);
      if (absent) {
        await backoff.wait(absent);
        continue;
      }
      signal?.throwIfAborted();
      const connection = new Connection(WebSocket, this.#link, this.#path());
      this.#connection = connection;
      const stop = () => connection.stop();
      signal?.addEventListener("abort", stop);
      try {
        while (true) {
          const message = await connection.next(idleAt());
          if (message === undefined) break;
          signal?.throwIfAborted();
          yield typeof message === "string" ? JSON.parse(message) : message;
        }
      } finally {
        signal?.removeEventListener("abort", stop);
        stop();
      }
      if (!connection.error) return;
      if (connection.wasHealthy) backoff.reset();
      await backoff.wait(connection.error);
    }
  }
}

/** One WebSocket, whose messages are queued while the agent thinks. */
class Connection {
  /** @type {CardroomError | undefined} why it ended, unless that was normal */
  error;
  /** Whether it delivered a message or stayed open for a while, after which the backoff starts again. */
  wasHealthy = false;
  arrived = performance.now();

  #ws;
  /** @type {(string | typeof CONNECTED)[]} */
  #unread = [];
  #ended = false;
  #wake = () => {};

  /**
   * @param {typeof import("ws").WebSocket} WebSocket
   * @param {Link} link
   * @param {string} path
   */
  constructor(WebSocket, link, path) {
    const { server } = link;
    const ws = new WebSocket(server.replace("http", "ws") + path, {
      headers: headersOf(link),
      handshakeTimeout: HANDSHAKE_MS,
      perMessageDeflate: false,
    });
    this.#ws = ws;
    let opened = Infinity;
    ws.on("upgrade", ({ socket }) => {
      onSilence(ws, socket, () => {
        this.error ??= unreachable(server, "it has been silent for 5 seconds");
        ws.terminate();
      });
    });
    ws.on("open", () => {
      link.reached = true;
      opened = performance.now();
      this.#push(CONNECTED);
    });
    ws.on("message", (data) => {
      this.wasHealthy = true;
      this.#push(data.toString());
    });
    ws.on("unexpected-response", async (_, response) => {
      this.error ??= refusal(server, response.statusCode ?? 0, await text(response).catch(() => ""));
      ws.terminate();
    });
    ws.on("error", (/** @type {NodeJS.ErrnoException} */ failure) => {
      this.error ??= unreachable(server, failure.message || String(failure.code));
    });
    ws.on("close", (code, reason) => {
      if (code !== 1006 || !this.error) this.error = closeError(server, code, reason.toString());
      this.wasHealthy ||= performance.now() - opened > LONGEST_RETRY_MS;
      this.#ended = true;
      this.#wake();
    });
  }

  /** @param {string | typeof CONNECTED} message */
  #push(message) {
    this.#unread.push(message);
    if (this.#unread.length >= BACKLOG) this.#ws.pause();
    this.#wake();
  }

  /**
   * Gives the next message, IDLE if there is none by a time, or undefined after the last.
   * @param {number} idleAt
   */
  async next(idleAt) {
    if (this.#isEmpty()) {
      this.#ws.resume();
      await setImmediate(); // lets in whatever came while the agent held up the event loop
    }
    if (this.#isEmpty()) {
      await this.#waitUntil(idleAt);
      this.arrived = performance.now();
    }
    return this.#isEmpty() ? IDLE : this.#unread.shift();
  }

  #isEmpty() {
    return this.#unread.length === 0 && !this.#ended;
  }

  /** @param {number} time */
  async #waitUntil(time) {
    const ms = time - performance.now();
    if (ms <= 0) return;
    let timer;
    await new Promise((resolve) => {
      this.#wake = () => resolve(undefined);
      if (ms < Infinity) timer = setTimeout(this.#wake, ms);
    });
    clearTimeout(timer);
  }

  /** @param {string} message */
  send(message) {
    if (this.#ws.readyState === this.#ws.OPEN) this.#ws.send(message);
  }

  stop() {
    this.#ws.terminate();
  }
}

/**
 * Pings a server that has sent no byte for a tick, and gives up on one that stays silent.
 * @param {import("ws").WebSocket} ws
 * @param {import("node:net").Socket} socket
 * @param {() => void} giveUp
 */
function onSilence(ws, socket, giveUp) {
  let bytesRead = 0;
  let silentTicks = 0;
  const timer = setInterval(() => {
    silentTicks = ws.isPaused || socket.bytesRead > bytesRead ? 0 : silentTicks + 1;
    bytesRead = socket.bytesRead;
    if (silentTicks === 1) ws.ping();
    if (silentTicks === TICKS_TO_GIVE_UP) giveUp();
  }, TICK_MS);
  ws.on("close", () => clearInterval(timer));
}

/**
 * @param {string} server
 * @param {number} code
 * @param {string} reason
 */
function closeError(server, code, reason) {
  if (code === 1000) return undefined;
  // After 1009, a message too big, reconnecting would only send it again.
  if (code >= 4000 || code === 1009) {
    return new CardroomError({ code: "closed", class: "closed", detail: `the server closed the socket with ${code}: ${reason}` });
  }
  return unreachable(server, reason || "the connection was lost");
}
