import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{legal?: {type: string}[]}} */
  const { legal } = JSON.parse(line);
  if (legal) console.log(JSON.stringify(legal.find(({ type }) => type === "check" || type === "call")));
}
