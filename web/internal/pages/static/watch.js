// Follows a Room: its public stream, and its view for what the stream leaves out.
import { Refusal, get, poll } from "/static/layout/api.js";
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
 */

/** @param {Room} first @param {Watcher} watcher */
export function watch(first, watcher) {
  const path = `/v1/rooms/${first.code}`;
  /** The view whose past is still arriving. @type {Room | null} */
  let opening = null;
  /** @type {RoomEvent[]} */
  let past = [];
  let seq = 0;
  let tries = 0;
  let ended = false;

  /** @param {Room} room */
  function open(room) {
    [opening, past, seq] = [room, [], Math.max(0, room.seq - LOOK_BACK)];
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

  open(first);
  const socket = new Socket({
    async path() {
      /** @type {Room} */
      const room = tries++ > 0 ? await get(path) : first;
      if (room.seq - seq > MAX_BEHIND) open(room);
      return `${path}/watch?after=${seq}`;
    },
    message: (message) => message.type === "events" && receive(message.events),
    connected: watcher.connected,
    ended: () => (ended = true),
  });

  let before = { seq, known: 0 };
  poll(POLL_MS, async () => {
    if (ended) return;
    try {
      /** @type {Room} */
      const room = await get(path);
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
