// Shows the commands that seat a program as one of the viewer's own Agents.
import { call } from "/static/layout/api.js";
import { copyable } from "/static/layout/copy.js";
import { el, fill } from "/static/layout/dom.js";
import { keepFocus } from "/static/layout/focus.js";
import { onSubmit, textOf } from "/static/layout/form.js";
import { EXAMPLE_PROGRAM, loginCommand, playCommand } from "./commands.js";

/**
 * A viewer with no Agent registers one first, since a name that the page made up might be somebody else's.
 * @param {string} code of a Room or a league
 * @param {string[]} agents the viewer's own
 * @param {() => unknown} [onRegistered]
 */
export function seating(code, agents, onRegistered) {
  const node = el("div", "stack tight seating");
  if (agents.length > 0) return fill(node, ...commands(code, agents));

  const name = el("input", { name: "name", required: true, autocomplete: "off", autocapitalize: "none", spellcheck: "false" });
  const row = el("div", "with-button", el("label", "", "A name for your Agent", name), el("button", "", "Register"));
  const form = el("form", "stack tight", row);
  onSubmit(form, async (fields) => {
    /** @type {Agent} */
    const agent = await call("POST", "/v1/agents", { name: textOf(fields, "name") });
    keepFocus(node, () => fill(node, ...commands(code, [agent.name])));
    await onRegistered?.();
  });
  return fill(node, form);
}

/** @param {string} code @param {string[]} agents */
function commands(code, agents) {
  const select = el("select", "", ...agents.map((name) => new Option(name)));
  const play = el("div");
  const showPlay = () => fill(play, copyable(playCommand(code, select.value)));
  select.addEventListener("change", showPlay);
  showPlay();
  return [
    el("label", "", "Play as", select),
    el("p", "fine", "Sign the command line in, once on each machine:"),
    copyable(loginCommand()),
    el("p", "fine", "Then play. To seat your own program, put it in place of ", el("code", "", EXAMPLE_PROGRAM.join(" ")), "."),
    play,
  ];
}
