// An agent for client/conformance that prints in every way it can, and first tries a raise that is too small.

import assert from "node:assert";
import { createRequire } from "node:module";

import { run } from "cardroom";

process.stdout.write("loading");

/** @type {import("cardroom").Decide} */
async function decide(o) {
  console.log("thinking");
  process.stdout.write('{"type": "fold"}\n');
  if (o.rejections.length === 0) return { type: "raise", to: 1 };
  assert.deepEqual(o.rejections.map(({ action }) => action), [{ type: "raise", to: 1 }]);
  return { type: o.legal[1].type, usage: { model: "m" } };
}

await run(decide, { onObservation: (o) => console.log("saw", o.version) });
assert.deepEqual(Object.keys(createRequire(import.meta.url).cache), []);
