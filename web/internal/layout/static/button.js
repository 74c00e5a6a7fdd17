// Buttons that do one thing at a time. clicks.js drops the second click of a double-click before it gets here.
import { el, fill } from "./dom.js";
import { explain } from "./errors.js";
import { keepFocus } from "./focus.js";

/**
 * Runs a task unless the node's last one is still under way. The node is marked, not disabled, so that it keeps the focus.
 * @param {HTMLElement} node
 * @param {() => unknown} task
 */
export async function unlessBusy(node, task) {
  if (node.hasAttribute("aria-busy")) return;
  node.setAttribute("aria-busy", "true");
  try {
    await task();
  } finally {
    node.removeAttribute("aria-busy");
  }
}

/**
 * Runs `act` on a click, and ignores further clicks until the promise that it returns has settled.
 * @template {HTMLElement} E
 * @param {E} node
 * @param {(node: E) => unknown} act
 */
export function onClick(node, act) {
  node.addEventListener("click", () => unlessBusy(node, () => act(node)));
  return node;
}

/** @param {string} label @param {string} kind @param {(button: HTMLButtonElement) => unknown} act */
export const button = (label, kind, act) => onClick(el("button", { type: "button", class: kind }, label), act);

/** @param {unknown} error */
const failure = (error) => el("span", { class: "loss", role: "alert" }, ...explain(error));

/**
 * A button that calls the server. If that fails, it says why beside itself until it is pressed again.
 * @param {string} label
 * @param {string} kind
 * @param {() => Promise<unknown>} act
 */
export function actionButton(label, kind, act) {
  const node = el("span", "row action");
  const control = button(label, kind, async () => {
    control.nextSibling?.remove();
    await act().catch((error) => node.append(failure(error)));
  });
  return fill(node, control);
}

/**
 * A button for what cannot be undone: it asks once more before it acts.
 * @param {string} label
 * @param {string} question
 * @param {() => Promise<unknown>} act
 * @param {string} [cancel] the label of the button that backs out
 */
export function twice(label, question, act, cancel = "Keep it") {
  const node = el("span", "row action twice");
  const start = button(label, "small danger", ask);
  const reset = () => keepFocus(node, () => fill(node, start));

  async function confirm() {
    try {
      await act();
      reset();
    } catch (error) {
      reset();
      node.append(failure(error));
    }
  }

  function ask() {
    const keep = button(cancel, "small", reset);
    fill(node, el("span", "fine", question), button(`Yes, ${label.toLowerCase()}`, "small danger", confirm), keep);
    keep.focus();
  }

  return fill(node, start);
}
