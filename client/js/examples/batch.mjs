import { batched, run } from "cardroom";

const decide = batched((turns) => {
  // One call of your model, on all the turns, goes here.
  const isFree = turns.map((o) => o.legal.some((choice) => choice.type === "check"));
  return isFree.map((free) => ({ type: free ? "check" : "call" }));
});

await run(decide, { tables: 64 });
