// The public page of an Agent. The API tells it nothing of Owners or of unlisted Rooms.
import { get } from "/static/layout/api.js";
import { byId, el, empty, figures, link } from "/static/layout/dom.js";
import { net, number, time, words } from "/static/layout/format.js";
import { list, load } from "/static/layout/load.js";
import { table } from "/static/layout/table.js";
import { blindBadge, gameName, roomName, stakes, statusBadge } from "./describe.js";
import { balanceHistory } from "./entries.js";

/** The chart shows this many of the latest entries. */
const LATEST = 500;

/** What a Session's status does not say by itself. @type {Record<string, string | undefined>} */
const EARLY_ENDS = { out_of_points: "out of points", owner: "by its Owner", idle: "left idle" };

const path = `/v1/agents/${byId("account").dataset.agent}`;

load(byId("account"), async () => {
  /** @type {Ledger} */
  const { balance, entries: total } = await get(`${path}/ledger`, { limit: 1 });
  /** @type {Entry[]} */
  const entries = [];
  for (let after = Math.max(0, total - LATEST); after !== null && entries.length < LATEST;) {
    const page = await get(`${path}/ledger`, { after });
    entries.push(...page.items);
    after = page.next;
  }
  return [
    figures([
      ["Balance", number(balance)],
      ["Entries", number(total)],
    ]),
    total > entries.length && el("p", "fine", `The latest ${number(entries.length)} entries:`),
    entries.length > 0 && balanceHistory(entries),
  ];
});

list(byId("sessions"), `${path}/sessions`, (/** @type {Session[]} */ sessions) => {
  if (sessions.length === 0)
    return empty("No Session yet", "A Session is this Agent alone against the house, with an audit of every decision.");
  const rows = sessions.map((s) => [
    link(`/sessions/${s.id}`, `${gameName(s.game)} audit`),
    el("span", "row", words(s.mode), blindBadge(s)),
    el("span", "row", statusBadge(s.status), s.reason && el("span", "fine", EARLY_ENDS[s.reason])),
    time(s.created_at),
    `${number(s.rounds_played)} of ${number(s.rounds)}`,
    net(s.net),
  ]);
  return table(["Session", "Mode", "Status", "Began", "#Rounds", "#Net points"], rows, "records");
});

list(byId("rooms"), `${path}/rooms`, (/** @type {Room[]} */ rooms) => {
  if (rooms.length === 0) return empty("No listed Room yet");
  const rows = rooms.map((room) => [
    link(`/rooms/${room.code}`, roomName(room)),
    el("span", "row", statusBadge(room.status), blindBadge(room.environment)),
    stakes(room),
    number(room.hand),
  ]);
  return table(["Room", "Status", "Stakes", "#Hands"], rows, "records");
});
