// An agent as a program on stdin and stdout.

import { decideAll, isBatched } from "./batch.js";
import { isSamePosition } from "./position.js";

/** @import * as Declared from "../index.js" */

/**
 * What is remembered of one table until its hand ends.
 * @typedef {object} Table
 * @property {any} latest
 * @property {Declared.Rejection[]} rejections
 * @property {unknown} [action]
 * @property {Declared.Problem} [error] of the latest rejection, since any before it were of stray lines
 */

const AT_A_TERMINAL = "This agent is waiting for Observations on stdin. Start it with `cardroom match`, `compare` or `play`.";

/** @type {typeof Declared.run} */
export async function run(decide, { onObservation, tables, turnMs, processHands, text, priced } = {}) {
  if (process.stdin.isTTY) console.error(AT_A_TERMINAL);
  const program = new Program(decide, onObservation, takeStdout());
  const wishes = Object.entries({ tables, turn_ms: turnMs, process_hands: processHands, text, priced }).filter(([, wish]) => wish);
  if (wishes.length > 0) program.write([{ type: "hello", ...Object.fromEntries(wishes) }]);
  for await (const lines of arrivingLines()) {
    for (const line of lines) await program.receive(JSON.parse(line));
    await program.answer();
  }
}

/** Answers turns in the order in which they came. */
class Program {
  #decide;
  #onObservation;
  #writeText;
  /** @type {Map<unknown, Table>} */
  #tables = new Map();
  /** @type {Map<unknown, Table>} the tables whose turns have no answer yet, in order */
  #due = new Map();

  /**
   * @param {Declared.Decide<any>} decide
   * @param {((observation: any) => unknown) | undefined} onObservation
   * @param {(text: string) => unknown} writeText
   */
  constructor(decide, onObservation, writeText) {
    this.#decide = decide;
    this.#onObservation = onObservation;
    this.#writeText = writeText;
  }

  /** @param {any} message */
  async receive(message) {
    if (this.#due.has(message.table)) await this.answer();
    let table = this.#tables.get(message.table);
    if (message.type === "rejected" && table) table.error = message.error;
    if (message.type !== "observation") return;
    // A version alone does not name a turn, since one process may play in several Rooms.
    if (table?.error && isSamePosition(message, table.latest)) {
      table = { latest: message, rejections: [...table.rejections, { action: table.action, error: table.error }] };
    } else {
      table = { latest: message, rejections: [] };
      await this.#onObservation?.(message);
    }
    if (message.result) this.#tables.delete(message.table);
    else this.#tables.set(message.table, table);
    if (!(message.legal?.length > 0)) return;
    this.#due.set(message.table, table);
    // An answer that was held back would be charged for the time of the next one.
    if (!isBatched(this.#decide)) await this.answer();
  }

  async answer() {
    if (this.#due.size === 0) return;
    const tables = [...this.#due.values()];
    this.#due.clear();
    const actions = await decideAll(this.#decide, tables.map(({ latest, rejections }) => ({ ...latest, rejections: [...rejections] })));
    for (const [i, table] of tables.entries()) table.action = actions[i];
    this.write(tables.map(({ action, latest }) => withTable(action, latest.table)));
  }

  /** @param {unknown[]} messages */
  write(messages) {
    this.#writeText(messages.map((message) => `${JSON.stringify(message ?? null)}\n`).join(""));
  }
}

/**
 * Names the table, if there is one, so that the command can play the action without waiting for the others.
 * @param {any} action
 * @param {string | undefined} table
 */
function withTable(action, table) {
  if (table === undefined) return action;
  return typeof action === "object" && action?.type ? { ...action, table } : { action: action ?? null, table };
}

/** Yields all the whole lines that are waiting on stdin, each time that there are some. */
async function* arrivingLines() {
  let unfinished = "";
  for await (const chunk of process.stdin.setEncoding("utf8")) {
    const lines = (unfinished + chunk).split("\n");
    unfinished = lines.pop() ?? "";
    yield lines;
  }
  if (unfinished) yield [unfinished];
}

/** Returns a function that writes to the real stdout, and sends all else that is printed to stderr. */
function takeStdout() {
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = process.stderr.write.bind(process.stderr);
  write("\n"); // ends any line that the program left unfinished while it loaded
  return write;
}
