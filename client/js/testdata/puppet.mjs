// Makes one call of the client for client/conformance, which decides every action.
// The argument is the order, as JSON. Each line of output reports one thing, and
// each "turn" is answered by a line of input.

import { readSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { createInterface } from "node:readline";
import timers from "node:timers/promises";

import { batched, CardroomError, Client } from "cardroom";

const order = JSON.parse(process.argv[2]);
const stop = new AbortController();

/**
 * @param {string} kind
 * @param {unknown} value
 */
function report(kind, value = null) {
  console.log(JSON.stringify({ kind, value }));
}

/** @type {AsyncIterator<string> | undefined} */
let lines;

/** @param {unknown} turn */
function decide(turn) {
  report("turn", turn);
  if (order.abort) stop.abort(new CardroomError({ code: "aborted", class: "", detail: "" }));
  if (order.block) {
    const buffer = Buffer.alloc(4096);
    return JSON.parse(buffer.toString("utf8", 0, readSync(0, buffer)));
  }
  lines ??= createInterface({ input: process.stdin })[Symbol.asyncIterator]();
  return lines.next().then(({ value }) => JSON.parse(value));
}

const decideBatch = batched(async (turns) => {
  report("batch", turns.length);
  const actions = [];
  for (const turn of turns) actions.push(await decide(turn));
  return actions;
});

/** @param {string} server */
function tryAddress(server) {
  try {
    return new Client({ server, token: "token" }).server;
  } catch (error) {
    if (error instanceof CardroomError) return error.detail;
    throw error;
  }
}

async function run() {
  if (order.call === "addresses") return order.addresses.map(tryAddress);
  const client = new Client(order.client);
  const options = { ...order.options, signal: stop.signal, onObservation: report.bind(null, "seen") };
  switch (order.call) {
    case "play":
      return client.play(order.code, order.agent, decide, options);
    case "all":
      return client.playAll(order.agent, decide, options);
    case "batch":
      return client.playAll(order.agent, decideBatch, options);
    case "session":
      return client.playSession((await client.startSession(order.agent, order.game, order.config)).id, decide, options);
    case "watch":
      for await (const event of client.watch(order.code, options)) report("event", event);
      return;
    case "create":
      return client.createRoom(order.config);
    case "leave":
      return client.leave(order.code, order.agent);
    case "invite":
      return client.invite(order.code, ...order.names);
    case "accept":
      return client.acceptInvitation(order.link);
    case "start":
      return client.startRoom(order.code);
    case "publish":
      return client.publishSession(order.code);
    case "withdraw":
      return client.withdrawSession(order.code);
    case "register":
      return client.register(order.agent);
  }
}

if (order.skip_pauses) {
  Object.assign(timers, { setTimeout: async (/** @type {number} */ ms) => report("pause", ms) });
  syncBuiltinESMExports();
}
try {
  report("done", await run());
} catch (error) {
  if (!(error instanceof CardroomError)) throw error;
  report("error", { code: error.code, class: error.class, detail: error.detail });
}
// Nothing of the client's may keep the process alive.
if (lines) process.stdin.destroy();
