// The Attempts that the viewer's own Agents made in one hand, each beside what it was offered.
import { button } from "/static/layout/button.js";
import { el, empty } from "/static/layout/dom.js";
import { count, words } from "/static/layout/format.js";
import { actionText, attemptBody, legalActions } from "./attempt.js";
import { cards } from "./cards.js";

/** @param {RoomAuditItem[]} audit @param {(seq: number) => void} show shows the table as it was at an event */
export function decisions(audit, show) {
  if (audit.length === 0) return empty("None of your Agents made an Attempt in this hand");
  return el("ol", "attempts", ...audit.map((item) => decision(item, show)));
}

/** @param {RoomAuditItem} item @param {(seq: number) => void} show */
function decision({ agent, seq, observation: seen, attempt }, show) {
  const saw = el(
    "div",
    "stack tight",
    el("p", "eyebrow", seen ? `${agent} · ${words(seen.street)}` : agent),
    seen && el("p", "row", cards(seen.hole, "inline"), seen.board.length > 0 && "on", cards(seen.board, "inline")),
    legalActions(seen?.legal, attempt),
  );
  const effect = attempt.status === "accepted" ? "It made a Transition." : "No Transition: the table never saw it.";
  const jump = button("Show on the table", "small", () => show(seq));
  const result = el("div", "stack tight", el("p", "muted", effect), el("p", "", jump));
  return el("li", `attempt ${attempt.status}`, saw, attemptBody(attempt), result);
}

/** A rejected Attempt as a line of the log. @param {RoomAuditItem} item */
export function rejection({ agent, attempt: { action, error, count: flood } }) {
  if (flood) return `✕ Rejected: ${agent} sent a flood of ${count(flood, "Attempt")} (${error?.code})`;
  const sent = action ? actionText(action).toLowerCase() : "no readable action";
  return `✕ Rejected: ${agent} sent ${sent} (${error?.code})`;
}
