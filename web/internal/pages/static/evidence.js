// Says who can see a Session's cards, and whose copy of its evidence can be verified.
import { call } from "/static/layout/api.js";
import { actionButton } from "/static/layout/button.js";
import { copyable } from "/static/layout/copy.js";
import { byId, el, fill } from "/static/layout/dom.js";
import { keepFocus } from "/static/layout/focus.js";
import { verifyCommand } from "./commands.js";

/**
 * Only Hold'em has cards to hide. Its Owner gets a button that changes who sees them.
 * @param {Session} session
 * @param {boolean} isOwner
 */
export function drawDisclosure(session, isOwner) {
  const node = byId("disclosure");
  node.hidden = session.game !== "holdem";
  const when = session.status === "active" ? " once it has ended" : "";
  const secrets = session.mode === "simulation" ? "the Agent's cards and the seed" : "the Agent's cards";
  const who = session.published
    ? `This Session is published, so anybody can see ${secrets}${when}.`
    : `This Session is not published. Only its Owner can see ${secrets}, because they give the Agent's strategy away.`;
  const change = actionButton(session.published ? "Withdraw" : "Publish", "small", async () => {
    const changed = await call(session.published ? "DELETE" : "POST", `/v1/sessions/${session.id}/publish`);
    keepFocus(node, () => drawDisclosure(changed, true));
    drawVerification(changed, true);
  });
  const warning = el("span", "fine", "Withdrawing does not take back copies that others have saved.");
  fill(node, el("h2", "", "Who can see the cards"), el("p", "", who), isOwner && el("p", "row", change, warning));
}

/** A replay needs the seed, so a copy verifies only if it has that. @param {Session} session @param {boolean} isOwner */
function whoseCopy(session, isOwner) {
  const only = isOwner ? "Only your copy verifies" : "Only its Owner's copy verifies";
  const advice = isOwner ? "Send your file to whoever should check it." : "Ask the Owner for their file.";
  if (session.mode === "deterministic") {
    return `${only}: a replay needs the seed, and a seed that the Owner chose is never shown to others. ${advice}`;
  }
  if (session.game === "holdem" && !session.published) {
    return `${only}: a replay needs the seed, which others get only if the Session is published. ${advice}`;
  }
  return "Anybody's copy verifies.";
}

/**
 * Offers the command only if it works on the file that this viewer downloads.
 * @param {Session} session
 * @param {boolean} isOwner
 */
export function drawVerification(session, isOwner) {
  const { href, download } = byId("evidence", HTMLAnchorElement);
  const isActive = session.status === "active";
  const verifies = !isActive && session.environment.seed !== undefined;
  fill(
    byId("verify"),
    el("p", "", isActive ? "No copy verifies until the Session has ended." : whoseCopy(session, isOwner)),
    verifies && el("p", "", el("a", { href, download }, "Download the evidence"), ", and run this where you saved it:"),
    verifies && copyable(verifyCommand(download)),
  );
}
