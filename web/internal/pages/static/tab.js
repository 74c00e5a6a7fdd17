// What a browser tab remembers of its seats from one page to the next.

const NAME_KEY = "tab";

/** The server lets a socket replace only one of the same tab, so the name must outlive a reload. */
export const tabName = sessionStorage.getItem(NAME_KEY) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");

// A duplicated tab gets a copy of the storage, and must not get the name. So that is stored only between pages.
sessionStorage.removeItem(NAME_KEY);
addEventListener("pageshow", () => sessionStorage.removeItem(NAME_KEY));
addEventListener("pagehide", () => sessionStorage.setItem(NAME_KEY, tabName));

/** The Agent that this tab was playing in a Room, or "". @param {string} code */
export const rememberedAgent = (code) => sessionStorage.getItem(`seat ${code}`) ?? "";

/** @param {string} code @param {string} agent or "" to forget it */
export const rememberAgent = (code, agent) => sessionStorage.setItem(`seat ${code}`, agent);
