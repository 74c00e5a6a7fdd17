// The part of My things that lists, makes and revokes the Owner's tokens.
import { call } from "/static/layout/api.js";
import { twice } from "/static/layout/button.js";
import { copyable } from "/static/layout/copy.js";
import { badge, byId, el, fill } from "/static/layout/dom.js";
import { onSubmit, textOf } from "/static/layout/form.js";
import { nameOf, time } from "/static/layout/format.js";
import { list } from "/static/layout/load.js";
import { keyedTable } from "/static/layout/table.js";
import { loginCommand } from "./commands.js";

const KINDS = { api: "Program", browser: "Browser", mcp: "MCP client" };
const DAY_MS = 86_400_000;

/** Offers these Agents for a new token's limit. @param {string[]} names */
export function offerAgents(names) {
  const select = byId("token-agent", HTMLSelectElement);
  const chosen = select.value;
  fill(select, new Option("Any of mine", ""), ...names.map((name) => new Option(name, name, false, name === chosen)));
}

/** A secret stays on the page until its own token is revoked. @param {Token & {token: string}} made */
function showSecret(made) {
  const advice = el("p", "", "Copy the token “", nameOf(made.name), "” now: it is shown only this once.");
  byId("secrets").append(el("div", { id: `secret-${made.id}`, class: "note good stack tight" }, advice, copyable(made.token)));
}

export function mountTokens() {
  /** @param {Token} token */
  async function revoke(token) {
    await call("DELETE", `/v1/me/tokens/${token.id}`);
    if (token.current) return location.assign("/");
    document.getElementById(`secret-${token.id}`)?.remove();
    fill(byId("token-news"), nameOf(token.name), " is revoked.");
    await refresh();
  }

  /** @param {Token} token */
  const cells = (token) => [
    el(
      "div",
      "",
      el("div", "row", nameOf(token.name), token.current && badge("This browser", "good")),
      el("code", { class: "muted", title: "Its id" }, token.id),
    ),
    KINDS[token.kind],
    token.agent ? nameOf(token.agent) : "Any",
    time(token.created_at),
    token.expires_at ? time(token.expires_at) : "Never",
    twice("Revoke", token.current ? "This signs you out." : "Its sockets will close.", () => revoke(token)),
  ];
  const show = keyedTable(["Name and id", "For", "Agent", "Made", "Expires", "#"], (token) => token.id, cells, "records");
  const refresh = list(byId("tokens"), "/v1/me/tokens", show);

  const form = byId("new-token", HTMLFormElement);
  onSubmit(form, async (fields) => {
    const days = Number(fields.get("days"));
    const made = await call("POST", "/v1/me/tokens", {
      name: textOf(fields, "name"),
      agent: textOf(fields, "agent"),
      expires_at: days ? new Date(Date.now() + days * DAY_MS).toISOString() : undefined,
    });
    form.reset();
    fill(byId("token-news"));
    showSecret(made);
    await refresh();
  });

  fill(byId("login"), copyable(loginCommand()));
}
