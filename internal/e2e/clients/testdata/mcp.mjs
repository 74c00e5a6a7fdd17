// Plays through the official MCP client, given only the server's address and a code.
// To sign in, it prints the address for the browser, and reads where that ended up.
import { once } from "node:events";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport, UnauthorizedError } from "@modelcontextprotocol/client";
import { decide } from "./decide.mjs";

const [server, room] = process.argv.slice(2);
const seat = { room, agent: "mcp" };
const redirectUrl = "http://127.0.0.1/callback"; // never fetched

/** @type {Record<string, any>} */
const saved = {};
/** @type {import("@modelcontextprotocol/client").OAuthClientProvider} */
const authProvider = {
  redirectUrl,
  clientMetadata: { client_name: "TypeScript test agent", redirect_uris: [redirectUrl], token_endpoint_auth_method: "none" },
  clientInformation: () => saved.client,
  saveClientInformation: (client) => void (saved.client = client),
  tokens: () => saved.tokens,
  saveTokens: (tokens) => void (saved.tokens = tokens),
  codeVerifier: () => saved.verifier,
  saveCodeVerifier: (verifier) => void (saved.verifier = verifier),
  discoveryState: () => saved.discovery,
  saveDiscoveryState: (discovery) => void (saved.discovery = discovery),
  redirectToAuthorization: (address) => console.log(address.href),
};

const client = new Client({ name: "test-agent", version: "1" });
const newTransport = () => new StreamableHTTPClientTransport(new URL("/mcp", server), { authProvider });

async function signIn() {
  const transport = newTransport();
  const refusal = await client.connect(transport).catch((error) => error);
  if (!(refusal instanceof UnauthorizedError)) throw new Error(`connecting with no token gave ${refusal}`);
  const browser = createInterface({ input: process.stdin });
  const [callback] = await once(browser, "line");
  browser.close();
  await transport.finishAuth(new URL(callback).searchParams);
  await client.connect(newTransport());
}

/**
 * Repeats a call for as long as the server is away.
 *
 * @param {string} name
 * @param {Record<string, unknown>} args
 * @returns {Promise<any>} the structured result
 */
async function call(name, args) {
  for (; ; await sleep(50)) {
    try {
      const result = /** @type {any} */ ((await client.callTool({ name, arguments: args })).structuredContent);
      if (!result.error) return result;
      if (result.error.code !== "unavailable") throw new Error(`${name}: ${result.error.detail}`);
    } catch (error) {
      if (!(error instanceof TypeError && error.cause)) throw error; // that is how fetch fails
    }
  }
}

await signIn();
await client.listTools();
await call("register_agent", { name: seat.agent });
let { observation: o } = await call("join_room", seat);
while (o?.status !== "finished") {
  ({ observation: o } = o?.legal
    ? await call("act", { ...seat, action: decide(o), expected_version: o.version, idempotency_key: `k${o.version}` })
    : await call("wait_for_turn", seat));
}
await client.close();
