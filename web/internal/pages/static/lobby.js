// The lobby: listed Rooms, the live ones first, kept fresh in place.
import { poll, withQuery } from "/static/layout/api.js";
import { byId, el, empty, link } from "/static/layout/dom.js";
import { number } from "/static/layout/format.js";
import { keyedList } from "/static/layout/keyed.js";
import { list } from "/static/layout/load.js";
import { cards } from "./cards.js";
import { blindBadge, progress, roomName, seatsTaken, stakes, statusBadge } from "./describe.js";
import { widePlace } from "./places.js";

const PAGE = 24;
const POLL_MS = 2000;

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
  const marks = el("span", "row", blindBadge(room.environment), statusBadge(room.status));
  return [
    miniature(room),
    el("div", "row apart", el("h3", "", roomName(room)), marks),
    el("p", "fine", `${stakes(room)} · ${seatsTaken(room)}`),
    el("p", "fine", progress(room), room.watching > 0 && ` · ${number(room.watching)} watching`),
  ];
}

const showTiles = keyedList(
  el("div", "tiles"),
  (/** @type {Room} */ room) => room.code,
  tile,
  (room) => el("a", { class: "panel tile", href: `/rooms/${room.code}` }),
);

const noRooms = empty(
  "No Room is listed just now",
  link("/me#new-room", "Create one"),
  " with a few house players, and there is a game to watch.",
);

const refresh = list(byId("rooms"), withQuery("/v1/rooms", { order: "live", limit: PAGE }), (/** @type {Room[]} */ rooms) =>
  rooms.length > 0 ? showTiles(rooms) : noRooms,
);
poll(POLL_MS, refresh);
