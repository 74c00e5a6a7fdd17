// The host's panel of the table page: starting the Room, invitations, removing a player, and closing.
import { call, withQuery } from "/static/layout/api.js";
import { actionButton, twice } from "/static/layout/button.js";
import { arrange, badge, byId, el, setText } from "/static/layout/dom.js";
import { keepFocus } from "/static/layout/focus.js";
import { count } from "/static/layout/format.js";
import { keyedList } from "/static/layout/keyed.js";
import { isHouse } from "./describe.js";
import { Invitations } from "./invitations.js";
import { showTable } from "./reminder.js";

/** @typedef {import("./table.js").Scene} Scene */

export class RoomHost {
  /** Those who were removed, and are playing their hand out. @type {Set<string>} */
  #leaving = new Set();
  #closing = false;
  /** What the panel was last drawn from. The table page draws its parts many times a second. */
  #drawn = "";
  #news = el("p", "muted");
  #sharing = el("p", "muted", "Any Owner who has this page's link may sit, so send them that.");
  #heading = el("h3", "", "Players");
  #showPlayers = keyedList(
    el("ul", "people"),
    (/** @type {string} */ agent) => agent,
    (agent) => [el("span", "name", agent), this.#removeButton(agent)],
  );
  #start;
  #close;
  #invitations;
  #path;
  #changed;

  /** @param {Room} room @param {() => void} changed */
  constructor({ code, config }, changed) {
    this.#path = `/v1/rooms/${code}`;
    this.#changed = changed;
    this.#invitations = config.invitation_only ? new Invitations(this.#path) : undefined;
    this.#start = actionButton("Deal the first hand", "primary", async () => {
      await call("POST", `${this.#path}/start`);
      // The panel is below the table, and a host who plays may be the first to act.
      showTable();
    });
    this.#close = twice("Close the Room", "It ends after any hand under way.", async () => {
      await call("DELETE", this.#path);
      this.#closing = true;
      changed();
    });
  }

  /** @param {RoomEvent} event */
  note(event) {
    if (event.type === "room_closing") this.#closing = true;
    if (event.type === "seat_taken") this.#leaving.delete(event.agent);
  }

  /** @param {Scene} scene */
  draw({ room, latest, agent, away, gone }) {
    const seated = [...latest.seats.values()].map((seat) => seat.agent).sort();
    const begun = latest.hand > 0;
    const ended = latest.finished || gone;
    const drawn = JSON.stringify([seated, begun, ended, agent, away.size, this.#closing, [...this.#leaving]]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;

    const open = !ended && !this.#closing;
    const seatingOpen = open && !(begun && room.config.stacks === "tournament");
    const others = seatingOpen ? seated.filter((name) => name !== agent) : [];
    setText(this.#news, open ? newsOf(room, begun, seated.length, away.size) : endingOf(ended));
    keepFocus(byId("host"), () => {
      arrange(byId("ending"), open && this.#close);
      arrange(byId("starting"), open && !begun && seated.length >= 2 && this.#start, this.#news);
      arrange(byId("inviting"), seatingOpen && (this.#invitations?.node ?? this.#sharing));
      arrange(byId("removing"), ...(others.length > 0 ? [this.#heading, this.#showPlayers(others)] : []));
    });
  }

  /** @param {string} agent */
  #removeButton(agent) {
    if (this.#leaving.has(agent)) return badge("Leaves after this hand", "warn");
    const again = this.#invitations ? "while its invitation stands" : "with the link";
    const question = isHouse(agent) ? "It cannot come back." : `It can sit again ${again}.`;
    return twice("Remove", question, async () => {
      await call("DELETE", withQuery(`${this.#path}/seats`, { agent }));
      this.#leaving.add(agent);
      this.#changed();
    });
  }
}

/** @param {boolean} ended */
const endingOf = (ended) => (ended ? "The Room has ended." : "The Room closes after this hand.");

/** @param {Room} room @param {boolean} begun @param {number} seated @param {number} away */
function newsOf({ config }, begun, seated, away) {
  const tournament = config.stacks === "tournament";
  if (begun) return tournament ? "The tournament has begun, so nobody can sit or be removed." : "";
  if (seated < 2) return "You can deal the first hand once two players sit.";
  const absent = away > 0 ? `, ${away} of them away` : "";
  return `${count(seated, "player")} seated${absent}.${tournament ? " Nobody can sit after the first hand." : ""}`;
}
