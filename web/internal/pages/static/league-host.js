// The host's panel of a league's page: invitations, removing an entrant, and closing.
import { call, withQuery } from "/static/layout/api.js";
import { twice } from "/static/layout/button.js";
import { arrange, byId, el } from "/static/layout/dom.js";
import { keepFocus } from "/static/layout/focus.js";
import { keyedList } from "/static/layout/keyed.js";
import { Invitations } from "./invitations.js";

export class LeagueHost {
  /** @type {Invitations | undefined} */
  #invitations;
  #sharing = el("p", "muted", "Any Owner who has this page's link may enter, so send them that.");
  #heading = el("h3", "", "Entrants");
  #closed = el("p", "muted", "Nothing can change this league's results any more.");
  #showEntrants = keyedList(
    el("ul", "people"),
    (/** @type {string} */ name) => name,
    (name) => [el("span", "name", name), twice("Remove", "Its hands leave the standings, for good.", () => this.#remove(name))],
  );
  #close;
  #path;
  #refresh;

  /** @param {string} path the league's, in the API @param {() => Promise<unknown>} refresh */
  constructor(path, refresh) {
    this.#path = path;
    this.#refresh = refresh;
    this.#close = twice("Close the league", "Its results become final.", async () => {
      await call("DELETE", path);
      await refresh();
    });
  }

  /** @param {import("./league.js").LeagueScene} scene */
  draw({ league, role }) {
    byId("host").hidden = !role?.host;
    if (!role?.host) return;
    keepFocus(byId("host"), () => (league.status === "open" ? this.#drawOpen(league) : this.#drawClosed()));
  }

  /** @param {League} league */
  #drawOpen({ settings, ratings }) {
    if (settings.invitation_only) this.#invitations ??= new Invitations(this.#path);
    // The standings change their order all the time, which would move a button from under the pointer.
    const names = ratings.map(({ name }) => name).filter((name) => !name.includes("@"));
    names.sort((a, b) => a.localeCompare(b));
    arrange(byId("ending"), this.#close);
    arrange(byId("inviting"), this.#invitations?.node ?? this.#sharing);
    arrange(byId("removing"), ...(names.length > 0 ? [this.#heading, this.#showEntrants(names)] : []));
  }

  #drawClosed() {
    arrange(byId("ending"));
    arrange(byId("inviting"), this.#closed);
    arrange(byId("removing"));
  }

  /** @param {string} agent */
  async #remove(agent) {
    await call("DELETE", withQuery(`${this.#path}/entries`, { agent }));
    await this.#refresh();
  }
}
