// The form of the template "new-room", which creates a Room.
import { call } from "/static/layout/api.js";
import { byId } from "/static/layout/dom.js";
import { namesOf, numbersOf, onSubmit, peopleOf, textOf } from "/static/layout/form.js";

/**
 * What is left empty takes the server's default.
 * @param {HTMLFormElement} form
 * @param {FormData} fields
 */
const settingsOf = (form, fields) => ({
  ...numbersOf(form),
  name: textOf(fields, "name"),
  visibility: fields.get("visibility"),
  house: fields.getAll("house"),
  stacks: fields.get("stacks"),
  start: fields.get("start"),
  invitation_only: fields.get("invitation_only") === "true",
  invite: peopleOf(fields, "invite"),
  invited: namesOf(fields, "invited"),
  seed: fields.get("seed") || undefined,
});

/** A field with data-if="stacks=tournament" is shown, and sent, only while that is chosen. @param {HTMLFormElement} form */
function showFieldsThatApply(form) {
  const chosen = new FormData(form);
  for (const input of form.querySelectorAll("input")) {
    if (!input.dataset.if) continue;
    const [name, value] = input.dataset.if.split("=");
    input.disabled = chosen.get(name) !== value;
    input.closest("label")?.toggleAttribute("hidden", input.disabled);
  }
}

/** @param {(room: Room) => unknown} onCreated */
export function mountRoomForm(onCreated) {
  const form = byId("new-room", HTMLFormElement);
  form.addEventListener("change", () => showFieldsThatApply(form));
  showFieldsThatApply(form);
  onSubmit(form, async (fields) => {
    const room = await call("POST", "/v1/rooms", settingsOf(form, fields));
    form.reset();
    showFieldsThatApply(form);
    await onCreated(room);
  });
}
