// My things: the signed-in Owner's Agents, Rooms, storage and tokens.
import { call, get } from "/static/layout/api.js";
import { twice } from "/static/layout/button.js";
import { copyButton, copyable } from "/static/layout/copy.js";
import { badge, byId, el, empty, fill, link, refill } from "/static/layout/dom.js";
import { onSubmit, textOf, wholeNumber } from "/static/layout/form.js";
import { time } from "/static/layout/format.js";
import { list, load } from "/static/layout/load.js";
import { table } from "/static/layout/table.js";
import { loginCommand, playCommand } from "./commands.js";
import { agentLink, blindBadge, progress, roomName, stakes, statusBadge } from "./describe.js";
import { showStorage } from "./storage.js";

/** @type {Agent[]} */
let agents = [];

function showAgents() {
  return list(byId("agents"), "/v1/me/agents", (/** @type {Agent[]} */ items) => {
    agents = items;
    showRooms();
    const select = byId("token-agent", HTMLSelectElement);
    const chosen = select.value;
    fill(
      select,
      new Option("Any of mine", ""),
      ...items.map(({ name }) => new Option(name, name, false, name === chosen)),
    );
    if (items.length === 0) return empty("No Agent yet", "Register one, and it can take a seat or play a Session.");
    return el("ul", "names", ...items.map(({ name }) => el("li", "", agentLink(name))));
  });
}

/** The commands that seat an Agent, for whichever is chosen. @param {Room} room */
function seating(room) {
  const invited = room.config.invited ?? [];
  const names = invited.length > 0 ? invited : agents.length > 0 ? agents.map(({ name }) => name) : ["my-agent"];
  const select = el("select", "", ...names.map((name) => new Option(name)));
  const command = el("div");
  const draw = () => refill(command, select.value, () => [copyable(playCommand(room.code, select.value))]);
  select.addEventListener("change", draw);
  draw();
  return el("div", "seating", el("label", "", "Seat a program as", select), command);
}

/** @param {Room} room */
const invitationsHint = (room) =>
  el("p", "fine", "Only the invited may sit. For their links, run ", el("code", "", `cardroom room invite ${room.code}`));

/** @param {Room} room */
function roomItem(room) {
  const open = room.status !== "finished";
  const close = async () => {
    await call("DELETE", `/v1/rooms/${room.code}`);
    fill(byId("room-news"), roomName(room), " closes as soon as no hand is under way. Its Record stays.");
    await Promise.all([showRooms(), showStorage(async () => showRooms())]);
  };
  const marks = [
    statusBadge(room.status),
    badge(room.config.visibility === "listed" ? "Listed" : "Unlisted"),
    blindBadge(room.environment),
  ];
  return el(
    "li",
    "stack tight",
    el(
      "div",
      "row apart",
      el("div", "row", el("h3", "", link(`/rooms/${room.code}`, roomName(room))), ...marks),
      el(
        "div",
        "row",
        copyButton("Copy link", `${location.origin}/rooms/${room.code}`),
        open && twice("Close", "End it after this hand?", close),
      ),
    ),
    el(
      "p",
      "fine",
      el("code", "", room.code),
      ` · ${stakes(room)} · ${room.seats.length} of ${room.config.seats} seats taken · ${progress(room)}`,
    ),
    open && room.config.invitation_only && invitationsHint(room),
    open && seating(room),
  );
}

function showRooms() {
  return list(byId("rooms"), "/v1/me/rooms", (/** @type {Room[]} */ rooms) =>
    rooms.length > 0
      ? el("ul", "owned", ...rooms.map(roomItem))
      : empty("No Room yet", "Create one above, and share its link."),
  );
}

/**
 * A Room's settings from its form. What is left empty takes the server's default.
 * @param {HTMLFormElement} form
 * @param {FormData} fields
 */
function settingsOf(form, fields) {
  /** @type {Record<string, unknown>} */
  const settings = {
    name: textOf(fields, "name"),
    visibility: fields.get("visibility"),
    stacks: fields.get("stacks"),
    house: fields.getAll("house"),
    invited: textOf(fields, "invited")
      .split(/[\s,;]+/)
      .filter(Boolean),
    seed: fields.get("seed") || undefined,
  };
  for (const input of form.querySelectorAll("input")) {
    if (input.inputMode !== "numeric" || input.value.trim() === "") continue;
    settings[input.name] = wholeNumber(input.value, input.labels?.[0].firstChild?.textContent?.trim() ?? input.name);
  }
  return settings;
}

const KINDS = { api: "Program", browser: "Browser", mcp: "MCP client" };

function showTokens() {
  /** @param {Token} token */
  const row = (token) => [
    el("span", "row", el("bdi", "", token.name), token.current && badge("This browser", "good")),
    KINDS[token.kind],
    token.agent ?? "Any",
    token.expires_at ? time(token.expires_at) : "Never",
    twice("Revoke", token.current ? "This signs you out." : "Its sockets will close.", async () => {
      await call("DELETE", `/v1/me/tokens/${token.id}`);
      if (token.current) return location.assign("/");
      fill(byId("token-news"), el("p", "", el("bdi", "", token.name), " is revoked."));
      await showTokens();
    }),
  ];
  return list(byId("tokens"), "/v1/me/tokens", (/** @type {Token[]} */ tokens) =>
    table(["Name", "For", "Agent", "Expires", "#"], tokens.map(row), "records"),
  );
}

const agentForm = byId("new-agent", HTMLFormElement);
onSubmit(agentForm, async (fields) => {
  await call("POST", "/v1/agents", { name: textOf(fields, "name") });
  agentForm.reset();
  showAgents();
});

const roomForm = byId("new-room", HTMLFormElement);
onSubmit(roomForm, async (fields) => {
  /** @type {Room} */
  const room = await call("POST", "/v1/rooms", settingsOf(roomForm, fields));
  roomForm.reset();
  await showRooms();
  const table = link(`/rooms/${room.code}`, "Go to its table");
  fill(byId("room-news"), roomName(room), " is open. ", table);
  table.focus();
});

const tokenForm = byId("new-token", HTMLFormElement);
onSubmit(tokenForm, async (fields) => {
  const days = Number(fields.get("days"));
  const expires = days ? new Date(Date.now() + days * 86_400_000).toISOString() : undefined;
  const made = await call("POST", "/v1/me/tokens", {
    name: textOf(fields, "name"),
    agent: textOf(fields, "agent"),
    expires_at: expires,
  });
  tokenForm.reset();
  fill(
    byId("token-news"),
    el("p", "", "Copy ", el("bdi", "", made.name), " now: it is shown only this once."),
    copyable(made.token),
  );
  await showTokens();
});

fill(byId("login"), copyable(loginCommand()));
load(byId("owner"), async () => [
  "Signed in as ",
  el("bdi", "", (await get("/v1/me")).name),
  ". Nobody else sees that these are yours.",
]);
fill(byId("rooms"), el("p", "loading", "Loading…"));
showAgents();
showStorage(async () => showRooms());
showTokens();
