// Builds elements. Strings only ever become text nodes, so users' text stays text.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes | string} attributes a string is the class
 * @param {Child[]} children
 */
function build(node, attributes, children) {
  for (const [name, value] of Object.entries(typeof attributes === "string" ? { class: attributes } : attributes)) {
    if (value || value === 0) node.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(node, ...children);
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
export function el(tag, attributes = "", ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes | string} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = "", ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Replaces a node's children, leaving out those that are null, undefined or false.
 * @template {Element} E
 * @param {E} node
 * @param {Child[]} children
 */
export function fill(node, ...children) {
  const present = children.filter((child) => child || child === 0);
  node.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return node;
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/**
 * Fills a node only if `facts` differ from last time, which keeps focus and animations alive.
 * @param {Element} node
 * @param {unknown} facts
 * @param {() => Child[]} draw
 */
export function refill(node, facts, draw) {
  const key = JSON.stringify(facts ?? null);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  fill(node, ...draw());
}

/** @param {Element} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/**
 * @template {HTMLElement} [E=HTMLElement]
 * @param {string} id
 * @param {new () => E} [type]
 * @returns {E}
 */
export function byId(id, type) {
  const node = document.getElementById(id);
  if (!(node instanceof (type ?? HTMLElement))) throw new Error(`the page lacks #${id}`);
  return /** @type {E} */ (node);
}

/** @param {string} label @param {string} kind @param {(button: HTMLButtonElement) => unknown} onClick */
export function button(label, kind, onClick) {
  const node = el("button", { type: "button", class: kind }, label);
  node.addEventListener("click", () => onClick(node));
  return node;
}

/** @param {string} href @param {Child[]} children */
export const link = (href, ...children) => el("a", { href }, ...children);

/** @param {string} label @param {string} [tone] good, warn, bad or live */
export const badge = (label, tone = "") => el("span", `badge ${tone}`, label);

/** @param {string} title @param {Child[]} advice */
export const empty = (title, ...advice) => el("p", "empty", el("strong", "", title), ...advice);

/** @param {[string, Child][]} pairs those with no value are left out */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value || value === 0);
  return el("dl", "facts", ...known.flatMap(([name, value]) => [el("dt", "", name), el("dd", "", value)]));
}

/** @param {[string, Child][]} pairs */
export function figures(pairs) {
  return el("dl", "figures", ...pairs.map(([name, value]) => el("div", "", el("dt", "", name), el("dd", "", value))));
}

/**
 * A table. A heading that starts with # is over a column of numbers.
 * @param {string[]} headings
 * @param {Child[][]} rows
 * @param {string} [kind] "records" becomes a list on a phone
 */
export function table(headings, rows, kind = "") {
  const columns = headings.map((heading) => ({
    class: heading[0] === "#" && "number",
    "data-label": heading.replace(/^#/, ""),
  }));
  const head = columns.map((column) => el("th", { scope: "col", class: column.class }, column["data-label"]));
  const body = rows.map((row) => el("tr", "", ...row.map((cell, i) => el("td", columns[i], cell))));
  return el("div", "scroll", el("table", kind, el("thead", "", el("tr", "", ...head)), el("tbody", "", ...body)));
}

/** @param {string} label @param {string} text */
export function copyButton(label, text) {
  const node = button(label, "small", async () => {
    node.textContent = (await copy(text)) ? "Copied ✓" : "Could not copy";
    node.focus();
    setTimeout(() => (node.textContent = label), 1500);
  });
  node.setAttribute("aria-live", "polite");
  return node;
}

/** Text with a button that copies it. Lines break between words, never after a flag's dashes. @param {string} text */
export function copyable(text) {
  const words = text.split(/( )/).map((word) => (word === " " ? word : el("span", "", word)));
  return el("div", "copyable", el("pre", "", el("code", "", ...words)), copyButton("Copy", text));
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A server on plain HTTP has no clipboard API.
    const field = document.body.appendChild(el("textarea", "unseen", text));
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    return copied;
  }
}
