// Asks before doing what cannot be undone.
import { explain } from "/static/layout/api.js";
import { button, el, fill } from "/static/layout/dom.js";

/**
 * A button for what cannot be undone: it asks once more before it acts.
 * @param {string} label
 * @param {string} question
 * @param {() => Promise<unknown>} act
 */
export function twice(label, question, act) {
  const node = el("span", "row twice");
  const calm = () => fill(node, button(label, "small danger", ask));
  const confirm = () =>
    act().catch((error) => calm().append(el("span", { class: "loss", role: "alert" }, ...explain(error))));
  function ask() {
    const keep = button("Keep it", "small", () => calm().querySelector("button")?.focus());
    fill(node, el("span", "fine", question), button(`Yes, ${label.toLowerCase()}`, "small danger", confirm), keep);
    keep.focus();
  }
  return calm();
}
