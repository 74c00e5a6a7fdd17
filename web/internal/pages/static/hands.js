// The page that sorts and filters a Room's or a match's hands. Its state is its address, so Back and links work.
import { get, Refusal, withQuery } from "/static/layout/api.js";
import { onClick } from "/static/layout/button.js";
import { byId, el, empty, link, setText } from "/static/layout/dom.js";
import { explain } from "/static/layout/errors.js";
import { labelOf, numbersOf, onSubmit } from "/static/layout/form.js";
import { count, number } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { handsTable, readHands } from "./handlist.js";

/** @typedef {import("./handlist.js").Query} Query */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

const PAGE_SIZE = 50;

const form = byId("query", HTMLFormElement);
const list = byId("hands");
const fields = /** @type {Field[]} */ ([...form.querySelectorAll("[name]")]);
const filters = fields.filter((field) => byId("filters").contains(field));
const agents = /** @type {HTMLSelectElement} */ (form.elements.namedItem("agent"));
const subject = form.dataset.path ?? "";
const path = `${subject}/hands`;

/** @param {string} name */
function offerAgent(name) {
  if (![...agents.options].some((option) => option.value === name)) agents.append(el("option", { value: name }, name));
}

/** Offers everybody who has played, as far as the Room or the match names them. */
async function offerAgents() {
  /** @type {Room | Schemas["Match"]} */
  const view = await get(subject);
  const names =
    "entrants" in view
      ? view.entrants.map((entrant) => entrant.name ?? "")
      : [...view.seats, ...(view.departed ?? [])].map((player) => player.agent);
  names.forEach(offerAgent);
}

/** @param {Field} field */
function shownValue(field) {
  if (field instanceof HTMLSelectElement) return field.selectedOptions[0]?.text;
  return field.inputMode === "numeric" && /^\d+$/.test(field.value) ? number(Number(field.value)) : field.value;
}

/** @param {Query} query */
function fillForm(query) {
  offerAgent(String(query.agent ?? ""));
  for (const field of fields) {
    field.value = String(query[field.name] ?? "");
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.value = "";
  }
  const chosen = filters.filter((field) => field.value).map((field) => `${labelOf(field)}: ${shownValue(field)}`);
  setText(byId("chosen"), chosen.map((text) => `· ${text}`).join(" "));
}

/** @param {Query} query */
async function draw(query) {
  const page = await readHands(list, path, { ...query, sort: query.sort || "latest", limit: PAGE_SIZE });
  setText(byId("total"), count(page.hands, "hand"));
  page.own.forEach(offerAgent);
  if (page.hands === 0) return [empty("No hand has finished", "Reload this page once one has.")];
  if (page.items.length === 0) return [empty("No hand matches", "Loosen a filter, or ", link(location.pathname, "list them all"), ".")];
  /** @param {string} label @param {string} rel @param {number} [after] */
  const pageLink = (label, rel, after) =>
    el("a", { class: "button small", rel, href: withQuery(location.pathname, { ...query, after }) }, label);
  const links = [query.after && pageLink("← First page", "first"), page.next && pageLink("Next page →", "next", page.next)];
  return [handsTable(path, page, query), links.some(Boolean) && el("nav", { class: "row", "aria-label": "Pages" }, ...links)];
}

/** Says what is wrong with a query in the form's own labels. Asking again would not help. @param {unknown} error */
function explainQuery(error) {
  if (!(error instanceof Refusal) || !["invalid_request", "forbidden", "not_found"].includes(error.code)) throw error;
  const labels = new Map(fields.map((field) => [field.name, labelOf(field)]));
  const advice = [" ", link(location.pathname, "List all the hands")];
  return [el("p", { class: "note bad", role: "alert" }, ...explain(error, labels), ...advice)];
}

function showAddress() {
  const query = Object.fromEntries(new URLSearchParams(location.search));
  fillForm(query);
  load(list, () => draw(query).catch(explainQuery));
}

onSubmit(form, async () => {
  const typed = Object.fromEntries(fields.map((field) => [field.name, field.value.trim()]));
  const address = withQuery(location.pathname, { ...typed, ...numbersOf(form) });
  if (address !== location.pathname + location.search) history.pushState(null, "", address);
  showAddress();
});
form.addEventListener("change", (event) => event.target instanceof HTMLSelectElement && form.requestSubmit());
onClick(byId("clear", HTMLButtonElement), () => {
  for (const field of filters) field.value = "";
  form.requestSubmit();
});
addEventListener("popstate", showAddress);
showAddress();
offerAgents().catch(() => {}); // The list itself says if the server cannot be reached.
