// Forms that call the API. Name each field as the API does, and its errors come back in the field's own label.
import { Refusal } from "./api.js";
import { unlessBusy } from "./button.js";
import { el, fill } from "./dom.js";
import { explain, subjectOf } from "./errors.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

/** @param {HTMLFormElement} form */
const fieldsOf = (form) => /** @type {Field[]} */ ([...form.querySelectorAll(":is(input, select, textarea)[name]")]);

/** The words that a field's label starts with, or the legend of a group of choices. @param {Field} field */
export function labelOf(field) {
  const legend = field.matches("[type='checkbox'], [type='radio']") && field.closest("fieldset")?.querySelector("legend");
  const label = legend || field.labels?.[0]?.firstChild;
  return label?.textContent?.trim() || field.ariaLabel || field.name;
}

/**
 * Runs `submit` when a form is sent, once at a time. If it fails, the form keeps what was entered, and says why
 * until something in it is changed.
 * @param {HTMLFormElement} form
 * @param {(fields: FormData) => Promise<unknown>} submit
 */
export function onSubmit(form, submit) {
  const alert = form.appendChild(el("p", { class: "note bad", role: "alert" }));

  function clearError() {
    fill(alert);
    for (const field of fieldsOf(form)) field.ariaInvalid = null;
  }

  /** @param {unknown} error */
  function showError(error) {
    const fields = fieldsOf(form);
    fill(alert, ...explain(error, new Map(fields.map((field) => [field.name, labelOf(field)]))));
    const wrong = error instanceof Refusal && fields.find((field) => field.name === subjectOf(error.message));
    if (!wrong) return;
    wrong.ariaInvalid = "true";
    wrong.closest("details")?.setAttribute("open", "");
    wrong.focus();
  }

  form.addEventListener("input", clearError);
  form.addEventListener("reset", clearError);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    unlessBusy(form, () => {
      clearError();
      return submit(new FormData(form)).catch(showError);
    });
  });
}

/** @param {FormData} fields @param {string} name */
export const textOf = (fields, name) => String(fields.get(name) ?? "").trim();

/** The items of a field such as "ann, bob". @param {FormData} fields @param {string} name */
export const namesOf = (fields, name) => textOf(fields, name).match(/[^\s,;]+/g) ?? [];

/**
 * The people in a field such as "Ann Lee, Bo". If it has a line for each, a name may have a comma in it.
 * @param {FormData} fields
 * @param {string} name
 */
export function peopleOf(fields, name) {
  const text = textOf(fields, name);
  const people = text.split(text.includes("\n") ? "\n" : /[,;]/);
  return people.map((person) => person.trim()).filter(Boolean);
}

/**
 * Reads a whole number as people type it: "10,000" and "10 000" are fine, "1,5" is not.
 * @param {string} text
 * @param {string} what
 */
export function wholeNumber(text, what) {
  const digits = text
    .normalize("NFKC")
    .trim()
    .replace(/[,\s_'](?=\d{3}(\D|$))/g, "");
  if (!/^\d{1,15}$/.test(digits)) throw new Refusal("invalid_request", `${what} must be a whole number, not “${text}”`);
  return Number(digits);
}

/**
 * Reads seconds, such as "30", "0.5" or "0,5 s", and returns milliseconds. "1,000" could be either, and is refused.
 * @param {string} text
 * @param {string} what
 */
function milliseconds(text, what) {
  const seconds = /^(\d{1,9}|\d{0,9}(?:\.\d{1,3}|,\d{1,2}))\s*s?$/.exec(text.normalize("NFKC").trim())?.[1];
  if (!seconds) throw new Refusal("invalid_request", `${what} must be a number of seconds, not “${text}”`);
  return Math.round(1000 * Number(seconds.replace(",", ".")));
}

/**
 * The form's numbers by name: those of its enabled fields that have a numeric or decimal inputmode, and are not empty.
 * A field whose name ends in _ms is typed in seconds.
 * @param {HTMLFormElement} form
 */
export function numbersOf(form) {
  /** @type {Record<string, number>} */
  const numbers = {};
  for (const field of fieldsOf(form)) {
    if (!field.matches(":enabled:is([inputmode='numeric'], [inputmode='decimal'])") || field.value.trim() === "") continue;
    const read = field.name.endsWith("_ms") ? milliseconds : wholeNumber;
    numbers[field.name] = read(field.value, field.name);
  }
  return numbers;
}
