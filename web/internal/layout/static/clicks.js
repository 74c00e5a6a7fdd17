// Gives every control of every page one effect for a double-click, however soon the first click is answered.
// A control that is meant to be pressed in quick succession, or an element around it, has the attribute data-repeats.

const CONTROLS = "button, a[href], summary, [type='checkbox'], label:has([type='checkbox'])";

/** Not every browser counts taps, so two that are this close make a double-click. */
const DOUBLE_TAP = { ms: 400, pixels: 24 };

/** How long a plain form stays busy if the next page never comes, as when its user stops the browser. */
const SUBMIT_MS = 10_000;

/** @type {MouseEvent | undefined} */
let lastTap;
let pressedControl = false;

/** @param {Event} event @param {string} selector */
const guarded = ({ target }, selector) =>
  target instanceof Element && target.closest(selector) && !target.closest("[data-repeats]");

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {MouseEvent} click */
function repeatsTap(click) {
  // A tap on a label is passed on to its field as a second click.
  const passedOn = click.target instanceof HTMLInputElement && click.target !== lastTap?.target;
  if (!(click instanceof PointerEvent) || click.pointerType !== "touch" || passedOn) return false;
  const before = lastTap;
  lastTap = click;
  if (!before || click.timeStamp - before.timeStamp > DOUBLE_TAP.ms) return false;
  return Math.hypot(click.clientX - before.clientX, click.clientY - before.clientY) < DOUBLE_TAP.pixels;
}

/** The first click may scroll the page, and the second must not then select text or move the focus. @param {MouseEvent} event */
function dropSecondPress(event) {
  if (event.detail <= 1) pressedControl = Boolean(guarded(event, CONTROLS));
  else if (pressedControl || guarded(event, CONTROLS)) drop(event);
}

/** @param {MouseEvent} event */
function dropSecondClick(event) {
  if (!guarded(event, CONTROLS)) return;
  if (event.detail > 1 || repeatsTap(event)) drop(event);
}

/** @param {KeyboardEvent} event */
function dropHeldEnter(event) {
  if (event.repeat && event.key === "Enter" && guarded(event, `${CONTROLS}, input`)) drop(event);
}

/** A form that no module handles is sent once, however long the next page takes. @param {SubmitEvent} event */
function submitOnce(event) {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.method !== "post") return;
  if (form.hasAttribute("aria-busy")) return event.preventDefault();
  form.setAttribute("aria-busy", "true");
  const release = () => form.removeAttribute("aria-busy");
  setTimeout(release, SUBMIT_MS);
  addEventListener("pageshow", release, { once: true });
}

addEventListener("mousedown", dropSecondPress, { capture: true });
addEventListener("click", dropSecondClick, { capture: true });
addEventListener("keydown", dropHeldEnter, { capture: true });
addEventListener("submit", submitOnce);
