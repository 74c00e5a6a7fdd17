// Agents that decide several turns at once.

/** @import * as Declared from "../index.js" */

/** @type {WeakMap<object, (turns: any[]) => Promise<Declared.Action[]>>} the function behind each agent that `batched` made */
const batchOf = new WeakMap();

/** @type {typeof Declared.batched} */
export function batched(decide) {
  /** @param {any[]} turns */
  async function decideChecked(turns) {
    const count = turns.length;
    const actions = await decide(turns);
    if (actions?.length !== count) throw new RangeError(`the batched function gave ${actions?.length ?? "no"} actions for ${count} turns`);
    return actions;
  }
  /** @param {unknown} turn */
  const agent = async (turn) => (await decideChecked([turn]))[0];
  batchOf.set(agent, decideChecked);
  return agent;
}

/** @param {Declared.Decide<any>} decide */
export function isBatched(decide) {
  return batchOf.has(decide);
}

/**
 * @param {Declared.Decide<any>} decide
 * @param {any[]} turns
 */
export async function decideAll(decide, turns) {
  const batch = batchOf.get(decide);
  if (batch) return batch(turns);
  const actions = [];
  for (const turn of turns) actions.push(await decide(turn));
  return actions;
}
