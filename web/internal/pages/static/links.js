// Leaving the page would leave its seat to the turn clock. So while it plays one, every link opens a new tab.

let keptOpen = false;

/** @param {boolean} keep */
export function keepPageOpen(keep) {
  keptOpen = keep;
}

/** Goes to an address as a link on this page would. @param {string} url */
export function visit(url) {
  if (keptOpen) open(url, "_blank", "noopener");
  else location.assign(url);
}

addEventListener("click", ({ target }) => {
  const link = target instanceof Element && target.closest("a[href]:not([href^='#'], [download])");
  if (link instanceof HTMLAnchorElement) link.target = keptOpen ? "_blank" : "";
});
