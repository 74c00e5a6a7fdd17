// Plays one seat on a socket of its own.

import { isNotFound } from "./error.js";
import { pause } from "./link.js";
import { Seat } from "./seat.js";
import { CONNECTED, Socket } from "./socket.js";

/** @import { Decide, PlayOptions } from "../index.js" */

/**
 * Plays to the end, and gives the last Observation.
 * @param {import("./link.js").Link} link
 * @param {object} game
 * @param {string} game.path
 * @param {string} game.rejoin the path of every later socket
 * @param {() => Promise<unknown>} game.checkExists is called when a reconnection gets not_found, and fails if the game is gone
 * @param {Decide<any>} decide
 * @param {PlayOptions<any>} options
 */
export async function play(link, { path, rejoin, checkExists }, decide, options) {
  const seat = new Seat(link, options);
  const socket = new Socket(link, () => (seat.latest ? rejoin : path), options.signal);
  for await (const message of messages(socket, seat, checkExists)) {
    if (message === CONNECTED) seat.detach();
    const delay = await seat.receive(message, socket.arrived);
    if (delay !== undefined) {
      await pause(delay, options.signal);
      seat.retry();
    }
    if (seat.isDue()) seat.answer(await decide(seat.turn()));
    for (const text of seat.takeOutgoing()) socket.send(text);
  }
  return seat.latest;
}

/**
 * @param {Socket} socket
 * @param {Seat} seat
 * @param {() => Promise<unknown>} checkExists
 */
async function* messages(socket, seat, checkExists) {
  while (true) {
    const before = seat.latest;
    try {
      return yield* socket.messages();
    } catch (error) {
      if (!seat.latest || !isNotFound(error)) throw error;
    }
    if (seat.latest === before) return; // It was refused twice in a row, so the Agent has left.
    await checkExists();
  }
}
