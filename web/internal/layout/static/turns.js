// Tells the browser's other tabs when a table in this one waits for its player, and shows what they tell.
// A phone has no strip of tabs in which a changed title could be seen.
import { button } from "./button.js";
import { el } from "./dom.js";

const channel = new BroadcastChannel("turns");
const sender = Math.random();

/** When this tab's turn ends, by Date.now, or 0 if it has none. */
let ownTurnEnds = 0;
/** The same of the other tabs. @type {Map<number, number>} */
const otherTurns = new Map();
let expiryTimer = 0;

const notice = el(
  "p",
  { class: "note warn row turn-notice", role: "alert" },
  "It is your turn in another tab.",
  // A browser lets a tab close itself only while it has no history.
  history.length === 1 && button("Close this tab", "small", () => close()),
);

/** @param {number} leftMS the time left in this tab's turn, or 0 if it has none */
export function announceTurn(leftMS) {
  if (leftMS <= 0 && ownTurnEnds === 0) return;
  ownTurnEnds = leftMS > 0 ? Date.now() + leftMS : 0;
  channel.postMessage({ sender, ends: ownTurnEnds });
}

function draw() {
  const leftMS = Math.max(0, ...otherTurns.values()) - Date.now();
  clearTimeout(expiryTimer);
  if (leftMS <= 0) return notice.remove();
  if (!notice.isConnected) document.body.append(notice);
  expiryTimer = setTimeout(draw, leftMS);
}

channel.addEventListener("message", ({ data }) => {
  if (data === "ask") return announceTurn(ownTurnEnds - Date.now());
  otherTurns.set(data.sender, data.ends);
  draw();
});
channel.postMessage("ask");
addEventListener("pagehide", () => announceTurn(0));
