// My things: wires together the signed-in Owner's Agents, Rooms, storage and tokens.
import { get } from "/static/layout/api.js";
import { byId } from "/static/layout/dom.js";
import { nameOf } from "/static/layout/format.js";
import { load } from "/static/layout/load.js";
import { mountAgents } from "./my-agents.js";
import { MyRooms } from "./my-rooms.js";
import { mountTokens, offerAgents } from "./my-tokens.js";
import { forPrograms } from "./own-agents.js";
import { mountRoomForm } from "./room-form.js";
import { mountStorage } from "./storage.js";

load(byId("owner"), async () => {
  const { name } = await get("/v1/me");
  return ["Signed in as ", nameOf(name), ". Nobody else sees that these are yours."];
});

/** @type {MyRooms} */
const rooms = new MyRooms({ finished: () => refreshStorage(), registered: () => refreshAgents() });
const refreshStorage = mountStorage(rooms.refresh);
const refreshAgents = mountAgents((names) => {
  rooms.setAgents(forPrograms(names));
  offerAgents(names);
});
mountRoomForm((room) => rooms.add(room));
mountTokens();
