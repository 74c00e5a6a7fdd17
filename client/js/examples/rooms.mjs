import { Client } from "cardroom";

/** @type {import("cardroom").Decide} */
const decide = (o) => ({ type: o.legal.some((choice) => choice.type === "check") ? "check" : "call" });

const ended = await new Client().playAll("bo", decide, { rooms: process.argv.slice(2) });
for (const [code, last] of Object.entries(ended)) console.log(code, last.status, "after", last.hand, "hands");
