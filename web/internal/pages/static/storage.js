// The part of My things that shows what the Owner stores, and deletes some of it.
import { call, get } from "/static/layout/api.js";
import { twice } from "/static/layout/button.js";
import { byId, el, fill } from "/static/layout/dom.js";
import { nameOf, time } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { keyedTable } from "/static/layout/table.js";

const UNITS = ["B", "KiB", "MiB", "GiB", "TiB"];
const figures = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

/** @param {number} bytes */
function size(bytes) {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), UNITS.length - 1);
  return `${figures.format(bytes / 1024 ** power)}\u00a0${UNITS[power]}`;
}

const KINDS = {
  room: { label: "Room", list: "rooms", part: "record", question: "Its hands go for good." },
  match: { label: "Match", list: "matches", part: "record", question: "Its hands and results go for good." },
  league: { label: "League", list: "leagues", part: "record", question: "Its hands and standings go for good." },
  session: { label: "Session's audit", list: "sessions", part: "audit", question: "Only its result will stay." },
};

/** @param {Schemas["Storage"]} use */
function summary(use) {
  const quota = use.quota_bytes;
  if (quota === null) return [el("p", "", `You store ${size(use.used_bytes)}, and have no quota.`)];
  return [
    el("p", "", `You store ${size(use.used_bytes)} of your quota of ${size(quota)}.`),
    use.used_bytes >= quota &&
      el("p", "note bad", "Your quota is full. Nothing new starts, and your Rooms deal no more, until you delete something."),
  ];
}

/**
 * @param {() => Promise<unknown>} afterDeleting redraws whatever else showed the thing
 * @returns {() => Promise<void>} reads the section again
 */
export function mountStorage(afterDeleting) {
  /** @param {string} path @param {string} question @param {string} what */
  const deleteButton = (path, question, what) =>
    twice("Delete", question, async () => {
      await call("DELETE", path);
      fill(byId("storage-news"), `Deleted: ${what}.`);
      await Promise.all([refresh(), afterDeleting()]);
    });

  /** @param {Schemas["Deletable"]} thing */
  const cells = (thing) => {
    const { label, list, part, question } = KINDS[thing.kind];
    return [
      el("span", "", `${label} `, el("code", "", thing.id)),
      nameOf(thing.name),
      time(thing.ended_at),
      size(thing.bytes),
      deleteButton(`/v1/${list}/${thing.id}/${part}`, question, `${label} ${thing.id}`),
    ];
  };
  const show = keyedTable(["Largest that you may delete", "Name", "Ended", "Size", "#"], (thing) => thing.id, cells, "records");
  const strays = el("div", "row apart", "Stray Attempts", deleteButton("/v1/me/attempts", "All of them go.", "your stray Attempts"));

  async function draw() {
    /** @type {[Schemas["Storage"], Schemas["Deletables"]]} */
    const [use, { items }] = await Promise.all([get("/v1/me/storage"), get("/v1/me/storage/deletable", { limit: 20 })]);
    const parts =
      `Rooms ${size(use.rooms_bytes)} · Rooms with guests ${size(use.shared_rooms_bytes)} · ` +
      `Matches ${size(use.matches_bytes)} · Sessions ${size(use.sessions_bytes)} · Stray Attempts ${size(use.strays_bytes)}`;
    return [...summary(use), el("p", "fine", parts), items.length > 0 && show(items), use.strays_bytes > 0 && strays];
  }

  const refresh = () => load(byId("storage"), draw, { keep: true });
  refresh();
  return refresh;
}
