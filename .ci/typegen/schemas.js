// Chooses the schemas that each reader needs, and adds what the clients add to the wire.

const PREFIX = "#/components/schemas/";

const ref = (name) => ({ $ref: PREFIX + name });

/** The name of the schema that a reference points to. */
export const nameOf = (schema) => schema.$ref.slice(PREFIX.length);

export function forPages(schemas) {
  const roots = [
    "Agent", "Audit", "Balances", "BlackjackObservation", "Deletables", "Hand", "HandPage", "HoldemTable", "Ledger", "MatchOverview",
    "Offer", "Rank", "Review", "Room", "StartingHands", "Storage", "Token",
  ];
  const ofLeagues = ["Invitation", "League", "LeagueRole", "LeagueSummary", "LeagueTable", "OwnLeague"];
  return reachable(schemas, [...roots, ...ofLeagues]);
}

export function forJavaScript(schemas) {
  const roots = ["Action", "BlackjackObservation", "Event", "Invitation", "Observation", "Rejection", "Room", "Session", "Settings"];
  return reachable(forClients(schemas), roots);
}

/** Python has no way to write "an Observation with rejections", so there every Observation may have them. */
export function forPython(schemas) {
  const all = forJavaScript(schemas);
  for (const name of ["Observation", "BlackjackObservation"]) {
    const description = "Added by the client when it asks for a decision: the actions refused on this turn.";
    all[name].properties.rejections = { type: "array", items: ref("Rejection"), description };
  }
  return reachable(all, Object.keys(all));
}

function forClients(schemas) {
  // The clients call an Error a Problem, and use a Session's Offer, which has any type of action, as their Choice.
  const renamed = JSON.stringify(schemas)
    .replaceAll(`${PREFIX}Error"`, `${PREFIX}Problem"`)
    .replaceAll(`${PREFIX}Offer"`, `${PREFIX}Choice"`);
  const all = JSON.parse(renamed);
  all.Problem = all.Error;
  all.Choice = all.Offer;

  // One function plays Hold'em in a Room and in a Session.
  all.Observation = eitherOf(all.Observation, all.HoldemObservation);
  all.Action.properties.usage = { ...ref("Usage"), description: "What the decision cost. The client sends it beside the action." };
  all.Event.properties.room = { ...ref("Room"), description: "On the snapshot that a stream starts with." };
  all.Event.properties.reset = { type: "boolean", description: "On a snapshot: earlier events were lost, so start again from it." };
  all.Rejection = {
    type: "object",
    description: "An action that the server refused on this turn, and why.",
    properties: { action: {}, error: ref("Problem") },
    required: ["action", "error"],
  };
  return all;
}

/** One object that both a and b fit: it has the members of both, and requires those that both require. */
function eitherOf(a, b) {
  const properties = { ...b.properties, ...a.properties };
  for (const [name, member] of Object.entries(a.properties)) {
    const otherValues = b.properties[name]?.enum;
    if (otherValues) properties[name] = { ...member, enum: [...new Set([...member.enum, ...otherValues])] };
  }
  return { ...a, properties, required: a.required.filter((name) => b.required.includes(name)) };
}

/** The named schemas and all that they refer to, with each one after those that it needs. */
function reachable(schemas, roots) {
  const found = {};
  function add(name) {
    if (!schemas[name]) throw new Error(`the OpenAPI file has no schema named ${name}`);
    if (found[name]) return;
    addReferences(schemas[name]);
    found[name] = schemas[name];
  }
  function addReferences(node) {
    if (node?.$ref) add(nameOf(node));
    else if (node && typeof node === "object") Object.values(node).forEach(addReferences);
  }
  roots.forEach(add);
  return found;
}
