// Shows Attempts, and what a seat could see when it made them.
import { badge, el, facts } from "/static/layout/dom.js";
import { count, duration, nameOf, number, sentence, words } from "/static/layout/format.js";

/** @param {Action} action */
export function actionText({ type, to, amount }) {
  return words(type) + (to !== undefined ? ` to ${number(to)}` : amount !== undefined ? ` ${number(amount)}` : "");
}

/** @param {Choice} choice */
function choiceText({ type, amount, min = 0, max = 0 }) {
  if (max === 0) return actionText({ type, amount });
  return `${words(type)} ${type === "raise" ? "to " : ""}${number(min)}${max > min ? `–${number(max)}` : ""}`;
}

/**
 * The legal actions, with the one that was taken marked.
 * @param {Choice[] | null | undefined} legal
 * @param {Attempt} attempt
 */
export function legalActions(legal, attempt) {
  if (!legal?.length) return el("p", "fine", "No action was on offer.");
  const choices = legal.map((choice) => {
    const taken = attempt.status === "accepted" && attempt.action?.type === choice.type;
    return el("li", taken ? "taken" : "", taken && "✓ ", choiceText(choice));
  });
  return el("ul", { class: "legal", "aria-label": "Legal actions" }, ...choices);
}

/** What each class of error means for someone reading an audit. @type {Record<string, string>} */
const CLASSES = {
  schema: "The request was not well formed.",
  authorization: "The caller had no right to act here.",
  version_conflict: "It answered an Observation that was no longer current.",
  illegal_action: "The rules did not allow it.",
  rate_limit: "It came too soon after other refusals.",
  unavailable: "The server could not take it, through no fault of the Agent.",
};

/** A rate limit's detail names a flag, and in stored Records gives its wait in milliseconds. @param {NonNullable<Attempt["error"]>} error */
function reasonText(error) {
  if (error.retry_after_ms) return `${CLASSES[error.class]} The Agent was told to wait ${duration(error.retry_after_ms)}.`;
  return error.detail ? sentence(error.detail) : CLASSES[error.class];
}

const VERDICTS = { accepted: ["✓ Accepted", "good"], rejected: ["✕ Rejected", "bad"], replayed: ["↻ Retry", "warn"] };

/** @param {Attempt} attempt */
export const verdict = ({ status }) => badge(VERDICTS[status][0], VERDICTS[status][1]);

/** What was sent, and what became of it. @param {Attempt} attempt */
export function attemptBody(attempt) {
  const { action, error, expected_version: expected } = attempt;
  if (attempt.count) return floodBody(attempt);
  const timing = [expected !== undefined && `Expected version ${number(expected)}`, `took ${duration(attempt.took_ms)}`];
  return el(
    "div",
    "stack tight",
    el("p", "row", el("strong", "sent", action ? actionText(action) : "No readable action"), verdict(attempt)),
    error &&
      el(
        "p",
        "",
        el("code", "loss", error.code),
        el("br"),
        reasonText(error),
      ),
    Boolean(attempt.repeats) && el("p", "", `It repeats Attempt ${number(attempt.repeats ?? 0)}, and got the same answer again.`),
    el("details", "fine", el("summary", "", timing.filter(Boolean).join(", ")), particulars(attempt)),
  );
}

/** @param {Attempt} flood */
function floodBody(flood) {
  return el(
    "div",
    "stack tight",
    el("p", "row", el("strong", "sent", `A flood of ${count(flood.count ?? 0, "Attempt")}`), verdict(flood)),
    el("p", "", el("code", "loss", flood.error?.code), el("br"), "They came too fast, so only their number was kept."),
  );
}

/** @param {Schemas["Usage"]} usage */
function claimText({ model, input_tokens = 0, output_tokens = 0, reasoning_tokens, cost }) {
  const amounts = [
    `${number(input_tokens)} tokens in`,
    `${number(output_tokens)} out${reasoning_tokens ? ` (${number(reasoning_tokens)} reasoning)` : ""}`,
    cost && `cost ${cost.toFixed(cost < 1 ? 4 : 2)}`,
  ];
  return [model, amounts.filter(Boolean).join(", ")].filter(Boolean).join(": ");
}

/** @param {Attempt} attempt */
function particulars({ at, error, delivered_version, usage, idempotency_key, request, request_base64 }) {
  return facts([
    ["Arrived", at],
    ["Had been given", delivered_version !== undefined && `version ${number(delivered_version)}`],
    ["Class", error && `${error.class}. ${CLASSES[error.class] ?? ""}`],
    ["Agent's claim", usage && nameOf(claimText(usage))],
    ["Key", idempotency_key && el("code", "", idempotency_key)],
    ["As sent", request && el("code", "", request)],
    ["As sent, in base64", request_base64 && el("code", "", request_base64)],
  ]);
}
