// Finds the server that is running on a data folder.

import { spawnSync } from "node:child_process";
import { closeSync, constants, openSync, readFileSync } from "node:fs";
import { join } from "node:path";

// On macOS, open takes a shared lock with this flag, for which Node has no name.
const O_SHLOCK = 0x10;

/**
 * Gives the address that a server left in the folder, while it still holds that file's lock, and otherwise the reason
 * for none. A server that was killed leaves the file behind, and whatever has that port now must not get the token.
 * @param {string} folder
 * @returns {{address: string, whyNot: string}}
 */
export function localAddress(folder) {
  const path = join(folder, "server-url");
  const none = { address: "", whyNot: `no server is running on ${folder}; start \`cardroom serve\`, or set CARDROOM_SERVER` };
  let file;
  try {
    file = openSync(path, "r");
  } catch {
    return none;
  }
  try {
    const isLocked = process.platform === "darwin" ? refusesOpen(path) : refusesFlock(file);
    return isLocked ? { address: readFileSync(file, "utf8").trim(), whyNot: "" } : none;
  } catch (/** @type {any} */ failure) {
    const whyNot = `cannot tell whether a server is running on ${folder} (${failure.message}); set CARDROOM_SERVER and CARDROOM_TOKEN`;
    return { address: "", whyNot };
  } finally {
    closeSync(file);
  }
}

/**
 * Node cannot call flock(2), so the program of that name does, on its standard input.
 * @param {number} file
 */
function refusesFlock(file) {
  const { error, status, stderr } = spawnSync("flock", ["-s", "-n", "0"], { stdio: [file, "ignore", "pipe"], encoding: "utf8" });
  if (error) throw new Error(`that takes the program flock: ${error.message}`);
  // BusyBox's exits with 1 for any failure, but is silent only about a lock.
  if (status === 0 || (status === 1 && !stderr)) return status === 1;
  throw new Error(stderr.trim() || "flock failed");
}

/** @param {string} path */
function refusesOpen(path) {
  try {
    closeSync(openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | O_SHLOCK));
    return false;
  } catch (/** @type {any} */ failure) {
    if (failure.code === "EAGAIN") return true;
    throw failure;
  }
}
