import { Client } from "cardroom";
import { decide } from "./decide.mjs";

await new Client().play(process.argv[2], "javascript", decide);
