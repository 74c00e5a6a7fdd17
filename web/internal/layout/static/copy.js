// Copies text to the clipboard.
import { button } from "./button.js";
import { el } from "./dom.js";

/** @param {string} label @param {string | (() => string)} text */
export function copyButton(label, text) {
  const node = button(label, "small", async () => {
    node.textContent = (await copy(typeof text === "string" ? text : text())) ? "Copied ✓" : "Could not copy";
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
