import { createInterface } from "node:readline";
import { decide } from "./decide.mjs";

for await (const line of createInterface({ input: process.stdin })) {
  const o = JSON.parse(line);
  if (o.legal) console.log(JSON.stringify(decide(o)));
}
