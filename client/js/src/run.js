// An agent as a program on stdin and stdout.

import { createInterface } from "node:readline";

import { isSamePosition } from "./position.js";

/** @import * as Declared from "../index.js" */

const AT_A_TERMINAL = "This agent is waiting for Observations on stdin. Start it with `cardroom match`, `compare` or `play`.";

/** @type {typeof Declared.run} */
export async function run(decide, { onObservation } = {}) {
  if (process.stdin.isTTY) console.error(AT_A_TERMINAL);
  const write = takeStdout();
  let latest;
  let action;
  /** @type {Declared.Rejection[]} */
  let rejections = [];
  let error; // of the latest rejection, since any before it were of stray lines
  for await (const line of createInterface({ input: process.stdin })) {
    const message = JSON.parse(line);
    if (message.type === "rejected") error = message.error;
    if (message.type !== "observation") continue;
    // A version alone does not name a turn, since one process may play in several Rooms.
    if (error && isSamePosition(message, latest)) {
      rejections.push({ action, error });
    } else {
      rejections = [];
      await onObservation?.(message);
    }
    error = undefined;
    latest = message;
    if (message.legal?.length > 0) {
      action = await decide({ ...message, rejections: [...rejections] });
      write(`${JSON.stringify(action ?? null)}\n`);
    }
  }
}

/** Returns a function that writes to the real stdout, and sends all else that is printed to stderr. */
function takeStdout() {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  write("\n"); // ends any line that the program left unfinished while it loaded
  return write;
}
