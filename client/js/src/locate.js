// Finds the server, and a token that belongs to that very server.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";

import { CardroomError, wrongAddress } from "./error.js";
import { localAddress } from "./local.js";

const { env, platform } = process;

/**
 * Gives the server's origin and the token, which is empty if there is none.
 * @param {import("../index.js").ClientOptions} options
 */
export function locate(options) {
  const folder = (options.data || env.CARDROOM_DATA || dataFolder()).replace(/^~(?=\/|$)/, homedir);
  const named = options.server || env.CARDROOM_SERVER;
  let token = (options.token || env.CARDROOM_TOKEN || "").trim();
  const { address: local, whyNot } = named && token ? { address: "", whyNot: "" } : localAddress(folder);
  if (!named && !local) throw wrongAddress(whyNot);
  const server = origin(named || local);

  if (!token && local && serverKey(origin(local)) === serverKey(server)) token = read(join(folder, "token"));
  token ||= read(join(configFolder(), "tokens", serverKey(server))); // from `cardroom login`
  if (/[^!-~]/.test(token)) {
    const detail = "the token has a space or a character that no token has";
    throw new CardroomError({ code: "unauthenticated", class: "authorization", detail });
  }
  return { server, token };
}

/**
 * Reads an address as people type it. With no scheme it is https, except on loopback.
 * @param {string} typed
 */
function origin(typed) {
  let address = typed.trim();
  if (!address.includes("://")) {
    const loopback = /^(localhost|127(\.\d+){3}|\[::1\])([:/]|$)/i.test(address);
    address = `${loopback ? "http" : "https"}://${address}`;
  }
  if (/^https?:/i.test(address) && URL.canParse(address)) return new URL(address).origin;
  throw wrongAddress(`"${typed}" is not a server's address, such as https://cards.example.com`);
}

/**
 * Names a server in a way that is the same for localhost and 127.0.0.1. A saved token's file has this name.
 * @param {string} server
 */
function serverKey(server) {
  return encodeURIComponent(server.replace("://localhost", "://127.0.0.1"));
}

function dataFolder() {
  return join(xdg(env.XDG_DATA_HOME, ".local/share"), "cardroom");
}

function configFolder() {
  if (platform === "darwin") return join(homedir(), "Library/Application Support/cardroom");
  return join(xdg(env.XDG_CONFIG_HOME, ".config"), "cardroom");
}

/**
 * @param {string | undefined} base
 * @param {string} usual under the home folder
 */
function xdg(base, usual) {
  return base && isAbsolute(base) ? base : join(homedir(), usual);
}

/** @param {string} path */
function read(path) {
  try {
    return readFileSync(path, "utf8").trim();
  } catch {
    return "";
  }
}
