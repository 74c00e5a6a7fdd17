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
  node.replaceChildren(...nodesOf(children));
  return node;
}

/**
 * Like fill, but a child that is already in its place is not touched, and so keeps its focus and its scrolling.
 * @param {Element} node
 * @param {Child[]} children
 */
export function arrange(node, ...children) {
  const wanted = new Set(nodesOf(children));
  for (const child of [...node.childNodes]) {
    if (!wanted.has(child)) child.remove();
  }
  let next = node.firstChild;
  for (const child of wanted) {
    if (child === next) next = child.nextSibling;
    else node.insertBefore(child, next);
  }
}

/** @param {Child[]} children */
function nodesOf(children) {
  const present = children.filter((child) => child || child === 0);
  return present.map((child) => (child instanceof Node ? child : new Text(String(child))));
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
