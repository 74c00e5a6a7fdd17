import { Client } from "cardroom";

const last = await new Client().play(process.argv[2], "bo", (o) => {
  const legal = Object.fromEntries(o.legal.map((choice) => [choice.type, choice]));
  const paired = o.hole[0][0] === o.hole[1][0];
  if (paired && legal.raise) return { type: "raise", to: legal.raise.min };
  return legal.check ?? legal.call;
});
console.log(last.status, "after", last.hand, "hands");
