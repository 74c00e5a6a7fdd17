// The lobby: listed Rooms, kept fresh in place.
import { get, poll } from "/static/layout/api.js";
import { byId, el, fill, refill, setText } from "/static/layout/dom.js";
import { explain } from "/static/layout/errors.js";
import { count, number } from "/static/layout/format.js";
import { cards } from "./cards.js";
import { blindBadge, progress, roomName, stakes, statusBadge } from "./describe.js";
import { widePlace } from "./places.js";

const PAGE = 24;
const POLL_MS = 2000;

/**
 * A Room keeps its tile, and so the keyboard's focus, from one reading to the next.
 * @type {Map<string, HTMLElement>}
 */
const tiles = new Map();
let pages = 1;

/** @param {Room} room */
function miniature(room) {
  const seats = Array.from({ length: room.config.seats }, (_, i) => {
    const seat = room.seats.find((s) => s.seat === i);
    const initial = seat?.agent.replace("house:", "")[0];
    const node = el("i", `sitter series-${i} ${seat?.status ?? "free"} ${room.to_act === i ? "acting" : ""}`, initial);
    const { x, y } = widePlace(i, room.config.seats);
    Object.assign(node.style, { left: `${x}%`, top: `${y}%` });
    return node;
  });
  const middle = el(
    "span",
    "centre",
    room.board.length > 0 && cards(room.board),
    room.pot > 0 && `Pot ${number(room.pot)}`,
  );
  return el("div", { class: "miniature", "aria-hidden": "true" }, middle, ...seats);
}

/** @param {Room} room */
function tile(room) {
  const node = tiles.get(room.code) ?? el("a", { class: "panel tile", href: `/rooms/${room.code}` });
  const seated = `${room.seats.length} of ${count(room.config.seats, "seat")} taken`;
  tiles.set(room.code, node);
  refill(node, room, () => [
    miniature(room),
    el(
      "div",
      "row apart",
      el("h3", "", roomName(room)),
      el("span", "row", blindBadge(room.environment), statusBadge(room.status)),
    ),
    el("p", "fine", [stakes(room), seated].join(" · ")),
    el(
      "p",
      "fine",
      [progress(room), room.watching > 0 && `${number(room.watching)} watching`].filter(Boolean).join(" · "),
    ),
  ]);
  return node;
}

async function read() {
  /** @type {Map<string, Room>} */
  const rooms = new Map();
  let after = null;
  for (let i = 0; i === 0 || (i < pages && after !== null); i++) {
    const page = await get("/v1/rooms", { limit: PAGE, after });
    for (const room of page.items) rooms.set(room.code, room);
    after = page.next;
  }
  return { rooms, more: after !== null };
}

async function refresh() {
  const grid = byId("rooms");
  try {
    const { rooms, more } = await read();
    for (const [code, node] of tiles) if (!rooms.has(code) && tiles.delete(code)) node.remove();
    [...rooms.values()]
      .map(tile)
      .forEach((node, i) => grid.children[i] === node || grid.insertBefore(node, grid.children[i]));
    byId("no-rooms").hidden = rooms.size > 0;
    byId("more").hidden = !more;
    setText(byId("trouble"), "");
  } catch (error) {
    fill(byId("trouble"), ...explain(error), " This list keeps trying by itself.");
  }
  byId("loading").hidden = true;
}

byId("more").addEventListener("click", () => {
  pages++;
  refresh();
});
refresh().then(() => poll(POLL_MS, refresh));
