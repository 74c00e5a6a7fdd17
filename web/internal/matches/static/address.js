// Keeps the viewer's choices in the page's address, so that a link, a reload and the way back from a replay all keep them.

/** @param {string} name */
export const chosen = (name) => new URLSearchParams(location.search).get(name) ?? "";

/** @param {string} name @param {string | number} value */
export function remember(name, value) {
  const url = new URL(location.href);
  url.searchParams.set(name, String(value));
  history.replaceState(null, "", url);
}
