// A WebSocket that reconnects until the server says that it must not.

import { text } from "node:stream/consumers";

import { CardroomError, refusal, unreachable } from "./error.js";
import { Backoff, LONGEST_RETRY_MS } from "./link.js";

/** @import { Link } from "./link.js" */

const PING_MS = 20_000;
const HANDSHAKE_MS = 10_000;
// Past this many unread messages, the rest wait on the server's side.
const BACKLOG = 1024;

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

  /**
   * Yields the server's messages, and {type: "connected"} before each connection's.
   * @returns {AsyncGenerator<any, void, undefined>}
   */
  async *messages() {
    // A program that only calls `run` never loads this.
    const { WebSocket } = await import("ws");
    const signal = this.#signal;
    const backoff = new Backoff(this.#link, signal);
    while (true) {
      signal?.throwIfAborted();
      const connection = new Connection(WebSocket, this.#link, this.#path());
      this.#connection = connection;
      const stop = () => connection.stop();
      signal?.addEventListener("abort", stop);
      try {
        while (true) {
          const message = await connection.next();
          if (message === undefined) break;
          signal?.throwIfAborted();
          yield JSON.parse(message);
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

  #ws;
  /** @type {string[]} */
  #unread = [];
  #ended = false;
  #wake = () => {};

  /**
   * @param {typeof import("ws").WebSocket} WebSocket
   * @param {Link} link
   * @param {string} path
   */
  constructor(WebSocket, link, path) {
    const { server, headers } = link;
    const ws = new WebSocket(server.replace("http", "ws") + path, {
      headers,
      handshakeTimeout: HANDSHAKE_MS,
      perMessageDeflate: false,
    });
    this.#ws = ws;
    let opened = Infinity;
    ws.on("open", () => {
      link.reached = true;
      opened = performance.now();
      keepAlive(ws);
      this.#push('{"type": "connected"}');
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

  /** @param {string} message */
  #push(message) {
    this.#unread.push(message);
    if (this.#unread.length >= BACKLOG) this.#ws.pause();
    this.#wake();
  }

  /** Gives the next message, or undefined after the last. */
  async next() {
    if (this.#unread.length === 0 && !this.#ended) {
      this.#ws.resume();
      await new Promise((resolve) => {
        this.#wake = () => resolve(undefined);
      });
    }
    return this.#unread.shift();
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
 * Ends a connection that has silently died. It counts pings and not seconds, so
 * an agent that holds up the event loop for minutes does not lose its connection.
 * @param {import("ws").WebSocket} ws
 */
function keepAlive(ws) {
  let unanswered = 0;
  const timer = setInterval(() => {
    if (ws.isPaused) return;
    unanswered++;
    if (unanswered > 2) ws.terminate();
    else ws.ping();
  }, PING_MS);
  for (const event of ["message", "ping", "pong"]) {
    ws.on(event, () => {
      unanswered = 0;
    });
  }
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
