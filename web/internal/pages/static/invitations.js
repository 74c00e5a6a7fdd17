// A host's invitations to a Room or a league: making them, copying their links, and withdrawing them.
import { Refusal, call, get, poll, withQuery } from "/static/layout/api.js";
import { twice } from "/static/layout/button.js";
import { copyButton } from "/static/layout/copy.js";
import { badge, el } from "/static/layout/dom.js";
import { onSubmit, peopleOf } from "/static/layout/form.js";
import { keyedList } from "/static/layout/keyed.js";
import { load } from "/static/layout/load.js";

/** @typedef {Schemas["Invitation"]} Invitation */

const POLL_MS = 4000;

export class Invitations {
  /** It is kept up to date for as long as it is on the page. */
  node = el("div", "stack tight invitations");
  /** Those whose links are still to be used. @type {Invitation[]} */
  #open = [];
  #list = el("div", "stack tight");
  #none = el("p", "muted", "Nobody is invited yet. Each person gets a link for you to send.");
  #copyAll = copyButton("Copy all open links", () => this.#open.map(({ name, link }) => `${name}: ${link}`).join("\n"));
  #showRows = keyedList(
    el("ul", "people"),
    (/** @type {Invitation} */ invitation) => invitation.name,
    (invitation) => this.#parts(invitation),
  );
  #path;

  /** @param {string} path of a Room or a league, in the API */
  constructor(path) {
    this.#path = `${path}/invitations`;
    this.node.append(this.#form(), this.#list);
    this.#refresh();
    poll(POLL_MS, async () => {
      if (this.node.isConnected) await this.#refresh();
    });
  }

  #form() {
    const names = el("textarea", { name: "names", rows: 2, dir: "auto", required: true, placeholder: "Ann, Bo" });
    const hint = el("small", "", "Names, with commas or one a line. Only you see them.");
    const invite = el("p", "", el("button", "small primary", "Invite"));
    const form = el("form", "stack tight", el("label", "", "People to invite", names, hint), invite);
    onSubmit(form, async (fields) => {
      const people = peopleOf(fields, "names");
      if (people.length === 0) throw new Refusal("invalid_request", "names needs at least one person's name");
      await call("POST", this.#path, { names: people });
      form.reset();
      await this.#refresh();
    });
    return form;
  }

  #refresh() {
    const draw = async () => {
      /** @type {{items: Invitation[]}} */
      const { items } = await get(this.#path);
      this.#open = items.filter(({ link }) => link);
      return [items.length > 0 ? this.#showRows(items) : this.#none, this.#open.length > 1 && this.#copyAll];
    };
    return load(this.#list, draw, { keep: true });
  }

  /** @param {Invitation} invitation */
  #parts({ name, accepted, link }) {
    const question = accepted ? "They cannot join after this, but stay if they have." : "Its link stops working.";
    const withdraw = async () => {
      await call("DELETE", withQuery(this.#path, { name }));
      await this.#refresh();
    };
    return [
      el("bdi", "name", name),
      accepted && badge("Accepted", "good"),
      // The title also tells one link's button from another's, as a keyed row needs.
      link && el("span", { title: link }, copyButton("Copy link", link)),
      twice("Withdraw", question, withdraw),
    ];
  }
}
