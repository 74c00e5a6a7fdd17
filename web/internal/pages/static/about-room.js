// What the table page says about its Room: the line under the name, the rules, and how to seat a program.
import { copyButton } from "/static/layout/copy.js";
import { badge, byId, facts, fill, refill, setText } from "/static/layout/dom.js";
import { onSubmit, textOf, wholeNumber } from "/static/layout/form.js";
import { count, duration, nameOf, number } from "/static/layout/format.js";
import { blindBadge, blindsAt, environmentFacts, stakes, statusBadge } from "./describe.js";
import { visit } from "./links.js";
import { forPrograms } from "./own-agents.js";
import { seating } from "./seating.js";

export class AboutRoom {
  /** Shows what never changes while a Room lasts. @param {Room} room */
  constructor({ code, config, environment, league }) {
    fill(byId("marks"), config.visibility === "unlisted" && badge("Unlisted"), blindBadge(environment));
    fill(byId("share"), copyButton("Copy link", `${location.origin}/rooms/${code}`));
    fill(byId("rules"), facts([...rulesOf(config, Boolean(league)), ...environmentFacts(environment)]));
    onSubmit(byId("find-hand", HTMLFormElement), async (fields) => {
      visit(`/rooms/${code}/hands/${wholeNumber(textOf(fields, "hand"), "a hand's number")}`);
    });
  }

  /** @param {import("./table.js").Scene} scene */
  draw({ room, state, connected, gone, open, ownAgents, handsPerSecond }) {
    const { finished, status, hand } = state;
    const trouble = gone ? "Deleted, or lost by the server" : !connected && "Reconnecting…";
    const limit = room.config.hands ? ` of ${number(room.config.hands)}` : "";
    const rate = finished ? 0 : Math.round(handsPerSecond);
    refill(byId("status"), [status, trouble], () => [trouble ? badge(trouble, "bad") : statusBadge(status)]);
    setText(byId("hand"), hand ? `Hand ${number(hand)}${limit}` : "No hand yet");
    setText(byId("stakes"), stakes(blindsAt(room.config, hand)));
    setText(byId("watching"), finished ? "" : `${number(Math.max(1, room.watching))} watching`);
    setText(byId("rate"), rate > 1 ? `${count(rate, "hand")} a second, one of them shown` : "");
    byId("program").hidden = !open;
    const programs = ownAgents && forPrograms(ownAgents);
    if (programs) refill(byId("commands"), programs, () => [seating(room.code, programs)]);
  }
}

/** @param {RoomConfig} config @param {boolean} inLeague @returns {[string, import("/static/layout/dom.js").Child][]} */
function rulesOf(config, inLeague) {
  return [
    ["Name", config.name && nameOf(config.name)],
    ["Stacks", `${number(config.stack)}, ${config.stacks === "reset" ? "reset every hand" : "carried from hand to hand"}`],
    ["Tournament", config.level_hands ? `The blinds double every ${count(config.level_hands, "hand")}` : ""],
    ["Seating", config.invitation_only ? "By invitation" : ""],
    ["Turn", `${duration(config.turn_ms)}, then ${inLeague ? "the hand is forfeited" : "the server checks or folds"}`],
    ["Invited", config.invited?.join(", ")],
  ];
}
