// Words and small parts for Rooms, Agents and environments, the same on every page.
import { badge, el, link } from "/static/layout/dom.js";
import { count, nameOf, number, words } from "/static/layout/format.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */

/** A name in a right-to-left script must not reorder the text around it. @param {Room} room */
export const roomName = (room) => nameOf(room.config.name || `Room ${room.code}`);

/**
 * The blinds of one of a Room's hands: the browser's counterpart of room.Rules.BlindsAt.
 * @param {RoomConfig} config
 * @param {number} hand
 */
export function blindsAt(config, hand) {
  const doublings = config.level_hands && hand > 0 ? Math.floor((hand - 1) / config.level_hands) : 0;
  const raise = (/** @type {number} */ chips) => chips && Math.min(chips * 2 ** doublings, config.seats * config.stack);
  return { small_blind: raise(config.small_blind), big_blind: raise(config.big_blind), ante: raise(config.ante) };
}

/** @param {Pick<Room, "small_blind" | "big_blind" | "ante">} blinds */
export function stakes({ small_blind, big_blind, ante }) {
  return `Blinds ${number(small_blind)}/${number(big_blind)}${ante ? `, ante ${number(ante)}` : ""}`;
}

/** @param {string} status of a Room or a Session */
export const statusBadge = (status) =>
  badge(words(status), { playing: "good live", active: "good live", waiting: "warn", abandoned: "warn" }[status]);

/** @param {Room} room */
export const seatsTaken = ({ seats, config }) => `${number(seats.length)} of ${count(config.seats, "seat")} taken`;

/** @param {League["status"]} status */
export const leagueBadge = (status) => badge(words(status), { open: "good live", closing: "warn", closed: "" }[status]);

/** @param {{blind: boolean}} environment */
export function blindBadge({ blind }) {
  const mark = badge("Not blind", "warn");
  mark.title = "blind: false. Somebody knew the seed before play, and so could know every card.";
  return !blind && mark;
}

/** @param {string} name */
export const gameName = (name) => (name === "holdem" ? "Hold'em" : words(name));

/** @param {string} name */
export const isHouse = (name) => name.startsWith("house:");

/** House players have no page. @param {string} name */
export const agentLink = (name) => (isHouse(name) ? nameOf(name) : link(`/agents/${encodeURIComponent(name)}`, nameOf(name)));

/** @param {Room} room */
export const progress = (room) =>
  room.hand === 0 ? "No hand yet" : room.status === "finished" ? count(room.hand, "hand") : `Hand ${number(room.hand)}`;

const DISCLOSURES = {
  hidden: "Hidden: nobody knows it during play, and it is not shown here",
  disclosed: "Disclosed to you: it was secret until play had ended",
  caller_known: "Known to whoever chose it, so results are not blind",
};

/** @param {Environment} environment @returns {[string, Child][]} */
export function environmentFacts(environment) {
  return [
    ["Game", `${gameName(environment.game)}, version ${environment.game_version}`],
    ["Rules hash", el("code", "", environment.rules_hash)],
    ["Engine build", el("code", "", [environment.engine_build, ...(environment.later_builds ?? [])].join(" → "))],
    ["Shuffle", el("code", "", environment.rng_version)],
    ["Seed", DISCLOSURES[environment.seed_disclosure]],
  ];
}
