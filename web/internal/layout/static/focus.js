// Keeps the keyboard's focus in place while a part of the page is drawn again.

const CONTROLS = "a[href], button:enabled, input:enabled, select:enabled, textarea:enabled, summary, [tabindex='0']";

/** @param {Element} node */
export function controlsOf(node) {
  const controls = /** @type {HTMLElement[]} */ ([...node.querySelectorAll(CONTROLS)]);
  return controls.filter((control) => control.checkVisibility());
}

/**
 * Focuses a node's control at an index, or its last one if it has fewer, or the node itself if it has none.
 * @param {HTMLElement} node
 * @param {number} index
 */
export function focusWithin(node, index) {
  const controls = controlsOf(node);
  const target = controls[Math.max(index, 0)] ?? controls.at(-1) ?? node;
  if (!target.matches(CONTROLS)) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/**
 * Makes a change inside a node. If that removes the focused control, the one now in its place gets the focus.
 * @param {HTMLElement} node
 * @param {() => unknown} change
 */
export function keepFocus(node, change) {
  const focused = document.activeElement;
  if (!(focused instanceof HTMLElement) || !node.contains(focused)) {
    change();
    return;
  }
  const index = controlsOf(node).indexOf(focused);
  change();
  if (focused.isConnected) focused.focus({ preventScroll: true });
  else if (!node.contains(document.activeElement)) focusWithin(node, index);
}
