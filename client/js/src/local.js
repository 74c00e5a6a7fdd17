// Finds the server that is running on a data folder.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { connect } from "node:net";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";

const SOCKET_NAME = "server.sock";
const MAX_SOCKET_PATH = 103; // in bytes: the longest that both Linux and macOS accept
const ANSWER_TIMEOUT_MS = 5000;

// Node connects only asynchronously, but a Client's constructor must know its server when it returns. So a second Node
// process runs this script. It runs inside the data folder, because the path to a socket may be only about 100 bytes long.
const PRINT_ANSWER = `require("node:net").connect("${SOCKET_NAME}").on("error", () => {}).pipe(process.stdout)`;

/**
 * Asks the server on a data folder for its address. If there is no address, `whyNot` gives the reason.
 * The socket of a killed server refuses, so the token never goes to a program that has taken the server's port since.
 * @param {string} folder
 * @returns {{address: string, whyNot: string}}
 */
export function localAddress(folder) {
  const none = { address: "", whyNot: `no server is running on ${folder}; start \`cardroom serve\`, or set CARDROOM_SERVER` };
  if (!existsSync(join(folder, SOCKET_NAME))) return none;

  const { error, stdout } = spawnSync(process.execPath, ["--eval", PRINT_ANSWER], {
    cwd: folder,
    env: { ...process.env, NODE_OPTIONS: "" }, // the program's loaders and debugger are not for this script
    encoding: "utf8",
    timeout: ANSWER_TIMEOUT_MS,
  });
  if (error) return { address: "", whyNot: `cannot tell whether a server is running on ${folder}: ${error.message}` };
  return stdout.endsWith("\n") ? { address: stdout.trim(), whyNot: "" } : none;
}

/**
 * Is `localAddress` for a caller that can wait. It gives "" if no server answers.
 * @param {string} folder
 */
export async function askLocalServer(folder) {
  const path = resolve(folder, SOCKET_NAME);
  if (!existsSync(path)) return "";
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH) return readSocket(path);
  const short = mkdtempSync("/tmp/cardroom-"); // TMPDIR may be too long as well
  try {
    symlinkSync(path, join(short, SOCKET_NAME));
    return await readSocket(join(short, SOCKET_NAME));
  } finally {
    rmSync(short, { recursive: true });
  }
}

/** @param {string} path */
async function readSocket(path) {
  const answer = await text(connect({ path, signal: AbortSignal.timeout(ANSWER_TIMEOUT_MS) })).catch(() => "");
  return answer.endsWith("\n") ? answer.trim() : "";
}
