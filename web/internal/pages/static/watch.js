// Follows a Room: its public stream, and its view for what the stream leaves out.
import { Refusal, get, poll, withQuery } from "/static/layout/api.js";
import { Socket } from "./socket.js";

/** Events asked for from before the view: they fill the log, and tell who paid into which pot. */
const LOOK_BACK = 200;
/** Further behind than this, starting afresh is quicker than catching up. */
const MAX_BEHIND = 20_000;
const POLL_MS = 2500;

/**
 * @typedef {object} Watcher
 * @property {(room: Room) => void} view a fresh view, for presence and the clock
 * @property {(room: Room, past: RoomEvent[]) => void} start the stream begins, or begins again, at this view
 * @property {(events: RoomEvent[]) => void} events the next events, each once and in order
 * @property {(connected: boolean) => void} connected
 * @property {() => void} reset the server has lost events that it had sent; `start` follows
 * @property {() => void} gone the Room no longer exists
 */

/** @param {Room} first @param {Watcher} watcher */
export function watch(first, watcher) {
  const path = `/v1/rooms/${first.code}`;
  /** The view whose past is still arriving. @type {Room | null} */
  let opening = null;
  /** @type {RoomEvent[]} */
  let past = [];
  let seq = 0;
  /** The server's name for the position at seq, by which it can tell another history. */
  let mark = "";
  let tries = 0;
  let ended = false;

  /** @param {Room} room */
  function open(room) {
    opening = room;
    past = [];
    seq = Math.max(0, room.seq - LOOK_BACK);
    mark = "";
    receive([]);
  }

  /** @param {RoomEvent[]} events */
  function receive(events) {
    seq = events.at(-1)?.seq ?? seq;
    if (!opening) return watcher.events(events);
    const room = opening;
    past = past.concat(events);
    if (seq < room.seq) return;
    opening = null;
    watcher.start(
      room,
      past.filter((event) => event.seq <= room.seq),
    );
    watcher.events(past.splice(0).filter((event) => event.seq > room.seq));
  }

  /** @param {any} message */
  function read(message) {
    mark = message.mark ?? "";
    if (message.type === "events") receive(message.events);
    if (message.type === "snapshot") {
      opening = null;
      seq = message.seq;
      watcher.reset();
      watcher.view(message.room);
      watcher.start(message.room, []);
    }
  }

  /** @returns {Promise<Room>} */
  async function fetchView() {
    try {
      return await get(path);
    } catch (error) {
      if (error instanceof Refusal && error.code === "not_found") {
        ended = true;
        socket.close();
        watcher.gone();
      }
      throw error;
    }
  }

  open(first);
  const socket = new Socket({
    async path() {
      const room = tries++ > 0 ? await fetchView() : first;
      // A view whose past has not all arrived may be of a history that the server has since lost.
      if (room.seq - seq > MAX_BEHIND || (opening && room !== first)) open(room);
      return withQuery(`${path}/watch`, { after: seq, mark });
    },
    message: read,
    connected: watcher.connected,
    ended: () => (ended = true),
  });

  let before = { seq, known: 0 };
  poll(POLL_MS, async () => {
    if (ended) return;
    try {
      const room = await fetchView();
      watcher.view(room);
      const stalled = seq === before.seq && seq < before.known;
      if (stalled || room.seq - seq > MAX_BEHIND) socket.reconnect();
      before = { seq, known: room.seq };
    } catch (error) {
      // The socket tells the viewer when the server is away.
      if (!(error instanceof Refusal)) throw error;
    }
  });
}
