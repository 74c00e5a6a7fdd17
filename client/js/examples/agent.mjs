import { run } from "cardroom";

await run((o) => {
  const canCheck = o.legal.some((choice) => choice.type === "check");
  return { type: canCheck ? "check" : "call" };
});
