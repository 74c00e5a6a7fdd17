// What a browser tab remembers of its seats from one page to the next.
import { pageOwner, signedIn } from "/static/layout/api.js";

const NAME_KEY = "tab";

/** A browser that blocks cookies throws at any use of its storage. It can only watch, and needs none. */
const storage = signedIn ? sessionStorage : undefined;

/** The server lets a socket replace only one of the same tab, so the name must outlive a reload. */
export const tabName = storage?.getItem(NAME_KEY) ?? crypto.getRandomValues(new Uint32Array(2)).join("-");

// A duplicated tab gets a copy of the storage, and must not get the name. So that is stored only between pages.
storage?.removeItem(NAME_KEY);
addEventListener("pageshow", () => storage?.removeItem(NAME_KEY));
addEventListener("pagehide", () => storage?.setItem(NAME_KEY, tabName));

/** Another Owner may sign in to this tab. @param {string} code */
const seatKey = (code) => `seat ${code} of ${pageOwner}`;

/** The Agent that this tab was playing in a Room, or "". @param {string} code */
export const rememberedAgent = (code) => storage?.getItem(seatKey(code)) ?? "";

/** @param {string} code @param {string} agent or "" to forget it */
export const rememberAgent = (code, agent) => storage?.setItem(seatKey(code), agent);
