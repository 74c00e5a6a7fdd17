// Finds the server, and a token that belongs to that very server.

import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

import { CardroomError, wrongAddress } from "./error.js";
import { localAddress } from "./local.js";

const { env, platform } = process;

/**
 * Gives the server's origin, the token or "", the data folder, and whether the server was found on that folder.
 * @param {import("../index.js").ClientOptions} options
 */
export function locate(options) {
  const folder = (options.data || env.CARDROOM_DATA || dataFolder()).replace(/^~(?=\/|$)/, homedir);
  const named = options.server || env.CARDROOM_SERVER;
  let token = (options.token || env.CARDROOM_TOKEN || "").trim();
  const { address: local, whyNot } = named && token ? { address: "", whyNot: "" } : localAddress(folder);
  if (!named && !local) throw wrongAddress(whyNot);
  const server = origin(named || local);

  const isLocal = local !== "" && isSameServer(local, server);
  if (!token && isLocal) token = read(join(folder, "token"));
  token ||= read(join(configFolder(), "tokens", serverKey(server))); // from `cardroom login`
  if (/[^!-~]/.test(token)) {
    const detail = "the token has a space or a character that no token has";
    throw new CardroomError({ code: "unauthenticated", class: "authorization", detail });
  }
  return { server, token, folder: resolve(folder), isLocal };
}

/**
 * @param {string} one
 * @param {string} other
 */
export function isSameServer(one, other) {
  return serverKey(origin(one)) === serverKey(origin(other));
}

/** @param {string} address with or without a scheme */
export function isLoopback(address) {
  return /^(\w+:\/\/)?(localhost|127(\.\d+){3}|\[::1\])([:/?#]|$)/i.test(address);
}

/**
 * Reads an address as people type it. With no scheme it is https, except on loopback.
 * @param {string} typed
 */
function origin(typed) {
  const trimmed = typed.trim();
  // The address is not shown, since it may hold a password.
  if (trimmed.includes("@")) throw wrongAddress("the server's address has a user name or a password; leave that out, and give a token");
  const withScheme = trimmed.includes("://") ? trimmed : `${isLoopback(trimmed) ? "http" : "https"}://${trimmed}`;
  const address = withScheme.replace(/^ws/i, "http");
  if (!/^https?:\/\/[^/\s\\][^\s\\]*$/i.test(address) || !URL.canParse(address) || new URL(address).port === "0") {
    throw wrongAddress(`"${trimmed.split("?")[0]}" is not a server's address, such as https://cards.example.com`);
  }
  const url = new URL(address);
  let unusable;
  if (!/^(\/v1)?\/*$/.test(url.pathname)) unusable = `the path ${url.pathname}`;
  else if (url.search) unusable = "a query (after ?)";
  else if (url.hash) unusable = "a fragment (after #)";
  else return url.origin;
  throw wrongAddress(`the server's address has ${unusable}, which cannot be used; if the server is at ${url.origin}, give only that`);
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
