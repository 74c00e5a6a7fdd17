import { Client } from "cardroom";

for await (const event of new Client().watch(process.argv[2], { after: 0 })) {
  if (event.type === "pot_awarded") console.log("hand", event.hand, "seat", event.seat, "wins", event.amount);
}
