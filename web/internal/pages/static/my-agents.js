// The part of My things that lists and registers the Owner's Agents.
import { call } from "/static/layout/api.js";
import { byId, el, empty } from "/static/layout/dom.js";
import { onSubmit, textOf } from "/static/layout/form.js";
import { list } from "/static/layout/load.js";
import { agentLink } from "./describe.js";

/**
 * @param {(names: string[]) => void} onRead
 * @returns {() => Promise<void>} reads them again
 */
export function mountAgents(onRead) {
  const refresh = list(byId("agents"), "/v1/me/agents", (/** @type {Agent[]} */ agents) => {
    const names = agents.map(({ name }) => name);
    onRead(names);
    if (names.length === 0) return empty("No Agent yet", "Register one, and it can take a seat or play a Session.");
    return el("ul", "names", ...names.map((name) => el("li", "", agentLink(name))));
  });

  const form = byId("new-agent", HTMLFormElement);
  onSubmit(form, async (fields) => {
    await call("POST", "/v1/agents", { name: textOf(fields, "name") });
    form.reset();
    await refresh();
  });
  return refresh;
}
