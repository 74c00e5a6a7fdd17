// An agent for client/conformance that raises to ten times the size of its batch, plus its table's rejections.

import { batched, run } from "cardroom";

const decide = batched((turns) =>
  turns.filter((o) => o.hand !== 13).map((o) => ({ type: "raise", to: 10 * turns.length + o.rejections.length })),
);

await run(decide, { tables: 8, turnMs: 500, processHands: 9, text: true, priced: true });
