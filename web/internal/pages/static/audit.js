// The page of a Session's audit.
import { call, get, withQuery } from "/static/layout/api.js";
import { button } from "/static/layout/button.js";
import { copyable } from "/static/layout/copy.js";
import { badge, byId, el, empty, facts, figures, fill, link, setText } from "/static/layout/dom.js";
import { explain } from "/static/layout/errors.js";
import { count, net, number, time } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { attemptItem, serverItem } from "./chain.js";
import { verifyCommand } from "./commands.js";
import { agentLink, blindBadge, environmentFacts, statusBadge } from "./describe.js";
import { balanceHistory } from "./entries.js";
import { gameName, gameOf } from "./games.js";

/** A page holds this many Attempts, and draws them a few at a time. */
const WINDOW = 1000;
const AT_ONCE = 20;

const MODES = {
  simulation: "Simulation: a secret seed, and the Agent's own account",
  deterministic: "Deterministic: its Owner's seed, and an account of its own",
};

const REASONS = {
  rounds_played: "all its rounds were played",
  out_of_points: "the Agent ran out of points",
  owner: "its Owner abandoned it",
  idle: "it was left idle",
};

/** @param {string} id @param {number} after @returns {Promise<Audit>} */
async function readWindow(id, after) {
  /** @type {Audit} */
  let audit = await get(`/v1/sessions/${id}/audit`, { after });
  while (audit.next !== null && audit.items.length < WINDOW) {
    /** @type {Audit} */
    const more = await get(`/v1/sessions/${id}/audit`, { after: audit.next });
    audit = { ...more, items: [...audit.items, ...more.items] };
  }
  return audit;
}

/** @param {Audit} audit */
function drawIdentity({ session, environment, projection }) {
  fill(
    byId("marks"),
    statusBadge(session.status),
    blindBadge(session),
    badge(projection === "whole" ? "Owner's view" : "Public view"),
  );
  setText(
    byId("projection"),
    projection === "whole"
      ? "You own this Agent, so you see the whole Record. Others see no idempotency key, no raw request and no card that is still secret."
      : "This is the public view. It leaves out the Owner, idempotency keys, raw requests, and any card or seed that is still secret.",
  );
  const identity = facts([
    ["Agent", agentLink(session.agent)],
    ["Game", `${gameName(session.game)}, version ${session.game_version}`],
    ["Mode", MODES[session.mode]],
    ["Status", session.reason ? `Ended, because ${REASONS[session.reason]}` : "Active; reload for later Attempts"],
    ["Began", time(session.created_at)],
    ["Ended", session.ended_at && time(session.ended_at)],
    ["Account", `${number(session.account.balance)} points, ${session.account.kind}`],
    ["Id", el("code", "", session.id)],
  ]);
  const settings = Object.entries(environment.config).map(([name, value]) => `${name} ${value}`);
  const limits = facts([
    ...environmentFacts(environment),
    ["Seed's hash", environment.seed_hash && el("code", "", environment.seed_hash)],
    ["Seed's value", environment.seed !== undefined && el("code", "", environment.seed)],
    ["Settings", settings.join(" · ")],
  ]);
  fill(byId("identity"), identity);
  fill(byId("environment"), limits);
  fill(byId("verify"), copyable(verifyCommand(byId("evidence", HTMLAnchorElement).download)));
}

/**
 * Says who can see a Hold'em Session's cards, and lets its Owner change that.
 * @param {Session} session
 * @param {boolean} isOwner
 */
function drawDisclosure(session, isOwner) {
  byId("disclosure").hidden = session.game !== "holdem";
  const when = session.status === "active" ? " once it has ended" : "";
  const secrets = session.mode === "simulation" ? "the Agent's cards and the seed" : "the Agent's cards";
  const sentences = [
    session.published
      ? `This Session is published, so anybody can see ${secrets}${when}.`
      : `This Session is not published. Only its Owner can see ${secrets}${when}, because they give the Agent's strategy away.`,
    session.mode === "deterministic" && "A seed that the Owner chose is never shown to others.",
    (!session.published || session.mode === "deterministic") &&
      "Replaying needs the seed, so only the Owner's copy of the evidence can be verified.",
  ];
  const alert = el("span", { class: "loss", role: "alert" });
  const change = button(session.published ? "Withdraw" : "Publish", "small", async () => {
    try {
      drawDisclosure(await call(session.published ? "DELETE" : "POST", `/v1/sessions/${session.id}/publish`), true);
    } catch (error) {
      fill(alert, ...explain(error));
    }
  });
  const warning = el("span", "fine", "Withdrawing does not take back copies that others have saved.");
  fill(
    byId("disclosure"),
    el("h2", "", "Who can see the cards"),
    el("p", "", sentences.filter(Boolean).join(" ")),
    isOwner && el("p", "row", change, warning, alert),
  );
}

/** @param {Audit} audit @param {number} after */
function drawBalance({ session, opening, ending, items, next }, after) {
  const transitions = [
    after === 0 ? opening : undefined,
    ...items.map((step) => step.result),
    next === null ? ending : undefined,
  ];
  const entries = transitions.flatMap((transition) => transition?.entries ?? []);
  const tally = (/** @type {string} */ status) => number(items.filter((step) => step.attempt.status === status).length);
  const part = after > 0 || next !== null;
  const shared = entries.some((entry, i) => i > 0 && entry.seq !== entries[i - 1].seq + 1);
  fill(
    byId("balance"),
    figures([
      ["Net points", net(session.net)],
      ["Rounds played", `${number(session.rounds_played)} of ${number(session.rounds)}`],
      ["Accepted", tally("accepted")],
      ["Rejected", tally("rejected")],
      ["Retries", tally("replayed")],
    ]),
    part &&
      el(
        "p",
        "note",
        `Attempts are counted and entries charted for this page only: ${count(items.length, "Attempt")} from number ${number(after + 1)}.`,
      ),
    shared &&
      el(
        "p",
        "note",
        "The Agent's other Sessions share this account, so the balance also moves between these entries.",
      ),
    entries.length > 0 ? balanceHistory(entries) : empty("No point has moved"),
  );
}

/** @param {Audit} audit @param {number} after @param {boolean} onlyRefused */
function drawChain({ session, opening, ending, items, next }, after, onlyRefused) {
  const game = gameOf(session.game);
  const steps = onlyRefused ? items.filter((step) => !step.result) : items;
  const pending = steps.map((step) => () => attemptItem(game, step));
  if (!onlyRefused && after === 0) pending.unshift(() => serverItem(game, "The server opened the Session.", opening));
  if (!onlyRefused && ending && next === null) {
    const before = (items.findLast((step) => step.result)?.result ?? opening).state;
    pending.push(() =>
      serverItem(game, "The server ended the Session, and played out any open round passively.", ending, before),
    );
  }
  const list = el("ol", "attempts");
  const more = button("", "", () => {
    list.append(...pending.splice(0, AT_ONCE).map((draw) => draw()));
    more.textContent = `Show more (${number(pending.length)} left)`;
    more.hidden = pending.length === 0;
  });
  more.click();
  const page = (/** @type {number} */ from, /** @type {string} */ label) =>
    link(withQuery(location.pathname, { after: from || null }), label);
  fill(
    byId("chain"),
    list,
    steps.length === 0 && empty(onlyRefused ? "No Attempt here was rejected or repeated" : "No Attempt yet"),
    el(
      "p",
      "row apart",
      more,
      after > 0 && page(Math.max(0, after - WINDOW), "← Earlier Attempts"),
      next !== null && page(next, "Later Attempts →"),
    ),
  );
}

const state = byId("state");
load(state, async () => {
  const after = Number(new URLSearchParams(location.search).get("after")) || 0;
  const audit = await readWindow(state.dataset.id ?? "", after);
  const filter = byId("only-refused", HTMLInputElement);
  filter.addEventListener("change", () => drawChain(audit, after, filter.checked));
  drawIdentity(audit);
  drawDisclosure(audit.session, audit.projection === "whole");
  drawBalance(audit, after);
  drawChain(audit, after, filter.checked);
  byId("audit").hidden = false;
  return [];
});
