// The page of a Session's audit.
import { get } from "/static/layout/api.js";
import { badge, byId, el, facts, figures, fill, setText } from "/static/layout/dom.js";
import { net, number, time, words } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { Attempts } from "./attempts.js";
import { agentLink, blindBadge, environmentFacts, gameName, statusBadge } from "./describe.js";
import { balanceChart } from "./entries.js";
import { drawDisclosure, drawVerification } from "./evidence.js";
import { REASONS } from "./games.js";

const MODES = {
  simulation: "Simulation: a secret seed, and the Agent's own account",
  deterministic: "Deterministic: its Owner's seed, and an account of its own",
};

const PROJECTIONS = {
  whole:
    "You own this Agent, so you see the whole Record. Others see no idempotency key, no raw request and no card that is still secret.",
  safe: "This is the public view. It leaves out the Owner, idempotency keys, raw requests, and any card or seed that is still secret.",
};

/** As in "big blind 1,000" or "house solid + caller". @param {[string, unknown]} setting */
function settingText([name, value]) {
  const written = typeof value === "number" ? number(value) : [value].flat().join(" + ");
  return `${words(name).toLowerCase()} ${written}`;
}

/** @param {Audit} audit */
function drawIdentity({ session, environment, projection }) {
  const view = badge(projection === "whole" ? "Owner's view" : "Public view");
  fill(byId("marks"), statusBadge(session.status), blindBadge(session), view);
  setText(byId("projection"), PROJECTIONS[projection]);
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
  const limits = facts([
    ...environmentFacts(environment).filter(([name]) => name !== "Game"),
    ["Seed's hash", environment.seed_hash && el("code", "", environment.seed_hash)],
    ["Seed's value", environment.seed !== undefined && el("code", "", environment.seed)],
    ["Settings", Object.entries(environment.config).map(settingText).join(" · ")],
  ]);
  fill(byId("identity"), identity);
  fill(byId("environment"), limits);
}

/** @param {Schemas["Balances"]["items"]} balances @param {(version: number) => void} pick */
function chartOfTransitions(balances, pick) {
  return balanceChart("The balance after each Transition.", "Version", balances.map(({ version, balance }) => [version, balance]), pick);
}

/** @param {Audit} audit @param {HTMLElement | false} chart */
function drawTotals({ session, counts }, chart) {
  const attempts = counts.accepted + counts.rejected + counts.retries;
  const flood = `A flood of Attempts is kept as one row with a count, so these ${number(attempts)} have ${number(counts.items)} rows.`;
  fill(
    byId("balance"),
    figures([
      ["Net points", net(session.net)],
      ["Rounds played", `${number(session.rounds_played)} of ${number(session.rounds)}`],
      ["Accepted", number(counts.accepted)],
      ["Rejected", number(counts.rejected)],
      ["Retries", number(counts.retries)],
    ]),
    attempts > counts.items && el("p", "note", flood),
    chart,
    chart && session.mode === "simulation" && el("p", "fine", "The Agent's other Sessions move the same account."),
  );
}

const state = byId("state");
const path = `/v1/sessions/${state.dataset.id}`;
const attempts = new Attempts(`${path}/audit`);

load(state, async () => {
  /** @type {[Audit, Schemas["Balances"]]} */
  const [audit, { items: balances }] = await Promise.all([get(`${path}/audit`, { limit: 1 }), get(`${path}/balances`)]);
  drawIdentity(audit);
  drawDisclosure(audit.session, audit.projection === "whole");
  drawVerification(audit.session, audit.projection === "whole");
  drawTotals(audit, balances.length > 1 && chartOfTransitions(balances, (version) => attempts.go(`#version-${version}`)));
  byId("audit").hidden = false;
  attempts.show();
  return [];
});
