// Reads the names of the viewer's Agents, and keeps them for a table page.
import { Refusal, get, signedIn } from "/static/layout/api.js";

/** What is played in the browser counts as the Agent's play, so the page makes up names that no program has. */
export const newSparringName = () => `sparring-${100_000 + Math.floor(900_000 * Math.random())}`;

/** @param {string} name */
export const isSparringName = (name) => /^sparring-\d{6}$/.test(name);

/** The Agents that a command may offer to a program. @param {string[]} names */
export const forPrograms = (names) => names.filter((name) => !isSparringName(name));

export class OwnAgents {
  /** Undefined until they have been read. @type {string[] | undefined} */
  names;
  /** The players that were seated when they were last asked for. @type {string[] | undefined} */
  #checked;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** Reads the names again if a player is new, since it may have been registered a moment ago. @param {string[]} players */
  async check(players) {
    const checked = this.#checked;
    if (!signedIn || (checked && players.every((name) => checked.includes(name)))) return;
    this.#checked = players;
    try {
      this.names = await readOwnAgents();
      this.#changed();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The page already says when the server is away, and checks again with its next view.
      if (error.code === "unavailable") this.#checked = undefined;
    }
  }
}

export async function readOwnAgents() {
  /** @type {string[]} */
  const names = [];
  let after;
  do {
    /** @type {import("/static/layout/api.js").Page<Agent>} */
    const page = await get("/v1/me/agents", { after });
    names.push(...page.items.map((agent) => agent.name));
    after = page.next;
  } while (after !== null);
  return names;
}
