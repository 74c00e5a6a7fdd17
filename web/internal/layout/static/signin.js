// Brings a visitor back to the very place from which they sign in. Only the browser knows an address's fragment.
import { withQuery } from "./api.js";

const SIGN_IN = "/signin";

/** Where to sign in so as to come back here. */
export const signInURL = () => withQuery(SIGN_IN, { next: location.pathname + location.search + location.hash });

/**
 * A page changes its address without any event, so a link is brought up to date as it is used.
 * A link that names no page to come back to means this one.
 * @param {Event} event
 */
function updateLink({ target }) {
  const link = target instanceof Element && target.closest("a");
  if (!link || link.origin !== location.origin || link.pathname !== SIGN_IN) return;
  const next = new URL(new URLSearchParams(link.search).get("next") ?? "", location.href);
  if (next.pathname === location.pathname) link.href = signInURL();
}

/** A private page sends a stranger here with its fragment outside `next`, where a provider would lose it. */
function keepFragment() {
  const next = new URLSearchParams(location.search).get("next");
  if (location.hash && location.hash !== "#main" && next && !next.includes("#")) {
    location.replace(withQuery(SIGN_IN, { next: next + location.hash }));
  }
}

export function keepPlaceOnSignIn() {
  if (location.pathname === SIGN_IN) return keepFragment();
  for (const type of ["pointerdown", "focusin", "click"]) addEventListener(type, updateLink, { capture: true });
}
