// Shows a Session's Attempts a page at a time. The address says which:
// #attempt-7 and #version-7 lead to a row, and #refused or #refused-7 to the refusals after an Attempt.
import { get } from "/static/layout/api.js";
import { byId, el, empty, link } from "/static/layout/dom.js";
import { onSubmit, textOf, wholeNumber } from "/static/layout/form.js";
import { count, number } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { attemptItem, endingItem, openingItem } from "./chain.js";

/** @typedef {import("/static/layout/dom.js").Child} Child */
/**
 * @typedef {object} Page
 * @property {Audit} audit
 * @property {number} after the id of the Attempt that it follows
 * @property {boolean} [onlyRefused]
 * @property {string} [target] the id of the element to go to
 * @property {string} [note]
 */

const PAGE_SIZE = 50;

/** The cursor of the page that has an Attempt. @param {number} id */
const cursorOf = (id) => Math.max(0, Math.floor((id - 1) / PAGE_SIZE) * PAGE_SIZE);

/** @param {string} hash */
function parsePlace(hash) {
  const [, kind = "", digits = "0"] = /^#(attempt|version|refused)(?:-(\d{1,15}))?[./]?$/.exec(hash) ?? [];
  return { kind, n: Number(digits) };
}

export class Attempts {
  #path;
  #node = byId("chain");
  #filter = byId("only-refused", HTMLInputElement);
  /** Counts the calls of show, so that only the latest moves the focus. */
  #shown = 0;

  /** @param {string} path of the audit */
  constructor(path) {
    this.#path = path;
    addEventListener("hashchange", () => {
      if (location.hash !== "#main") this.show(); // The link that skips the masthead chooses no page.
    });
    this.#filter.addEventListener("change", () => this.go(this.#filter.checked ? "#refused" : "#attempts"));
    onSubmit(byId("find-attempt", HTMLFormElement), async (fields) => {
      await this.go(`#attempt-${wholeNumber(textOf(fields, "attempt"), "attempt")}`);
    });
  }

  /** @param {string} hash */
  go(hash) {
    if (hash !== location.hash) history.pushState(null, "", hash);
    return this.show();
  }

  /** Shows the page that the address names, and goes to its row. */
  async show() {
    const ticket = ++this.#shown;
    const { kind, n } = parsePlace(location.hash);
    this.#filter.checked = kind === "refused";
    /** @type {string | undefined} */
    let target;
    await load(this.#node, async () => {
      const page = await this.#read(kind, n);
      target = page.target;
      return draw(page);
    });
    if (ticket === this.#shown) goTo(target);
  }

  /** @param {string} kind @param {number} n @returns {Promise<Page>} */
  async #read(kind, n) {
    if (kind === "refused") {
      /** @type {Audit} */
      const audit = await get(this.#path, { after: n, limit: PAGE_SIZE, refused: "true" });
      return { audit, after: n, onlyRefused: true, target: n > 0 ? `attempt-${audit.items[0]?.attempt.id}` : undefined };
    }
    if (kind === "attempt") return this.#readAttempt(n);
    if (kind === "version" && n > 0) return this.#readVersion(n);
    return this.#readAround(1);
  }

  /** @param {number} id @returns {Promise<Page>} */
  async #readAround(id) {
    const after = cursorOf(id);
    return { audit: await get(this.#path, { after, limit: PAGE_SIZE }), after };
  }

  /** @param {number} id @returns {Promise<Page>} */
  async #readAttempt(id) {
    const page = await this.#readAround(id);
    const last = page.audit.counts.items;
    if (id >= 1 && id <= last) return { ...page, target: `attempt-${id}` };
    const note = `There is no Attempt ${number(id)}. ${last > 0 ? `They run from 1 to ${number(last)}.` : ""}`;
    return { ...(await this.#readAround(Math.min(id, last))), note, target: "missing" };
  }

  /** @param {number} version @returns {Promise<Page>} */
  async #readVersion(version) {
    /** @type {Audit} */
    const { session, counts } = await get(this.#path, { limit: 1 });
    if (version > session.version) {
      const note = `There is no version ${number(version)}. The latest is ${number(session.version)}.`;
      return { ...(await this.#readAround(counts.items)), note, target: "missing" };
    }
    /** @type {Audit} */
    const { items } = await get(this.#path, { version, limit: 1 });
    if (items[0]?.result?.version === version) return this.#readAttempt(items[0].attempt.id);
    // No Attempt made it, so it is the opening or the ending.
    return { ...(await this.#readAround(version === 1 ? 1 : counts.items)), target: `version-${version}` };
  }
}

/** @param {string | undefined} id */
function goTo(id) {
  const row = id && document.getElementById(id);
  if (!row) return;
  row.classList.add("sought");
  row.tabIndex = -1;
  row.focus({ preventScroll: true });
  row.scrollIntoView();
}

/** @param {Page} page @returns {Child[]} */
function draw(page) {
  const { audit, after, onlyRefused, note } = page;
  const rows = el(
    "ol",
    "attempts",
    !onlyRefused && after === 0 && openingItem(audit),
    ...audit.items.map((step) => attemptItem(audit.session, step)),
    !onlyRefused && audit.next === null && endingItem(audit),
  );
  return [
    note && el("p", { id: "missing", class: "note warn" }, note),
    pageLinks(page),
    rows,
    audit.items.length === 0 && empty(onlyRefused ? "No Attempt was rejected or repeated" : "The Agent has made no Attempt"),
    pageLinks(page),
  ];
}

/** Says where a page is, and links to those around it. @param {Page} page */
function pageLinks({ audit: { items, next, counts }, after, onlyRefused }) {
  if (after === 0 && next === null) return false;
  if (onlyRefused) {
    return linkRow(
      `${count(items.length, "row")} of ${number(counts.items - counts.accepted)}`,
      after > 0 && link("#refused", "First"),
      next !== null && link(`#refused-${next}`, "Later →"),
    );
  }
  return linkRow(
    `Rows ${number(after + 1)} to ${number(after + items.length)} of ${number(counts.items)}`,
    after > 0 && link("#attempt-1", "First"),
    after > 0 && link(`#attempt-${after}`, "← Earlier"),
    next !== null && link(`#attempt-${next + 1}`, "Later →"),
    next !== null && link(`#attempt-${counts.items}`, "Last"),
  );
}

/** @param {string} position @param {Child[]} links */
const linkRow = (position, ...links) =>
  el("nav", { class: "row pages", "aria-label": "Pages of Attempts" }, el("span", "muted", position), ...links);
