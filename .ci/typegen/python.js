// Writes JSON Schemas of objects as Python TypedDicts. It knows only the forms that the wire types use, and refuses others.

import { nameOf } from "./schemas.js";

const HEADER = `"""The shapes of the server's JSON. At run time they are plain dicts."""

from typing import Any, Literal, NotRequired, TypedDict`;

const SCALARS = { string: "str", integer: "int", number: "float", boolean: "bool", null: "None" };

// Python's keywords that are likely as names of members. Any other would be a syntax error in the generated file.
const KEYWORDS = ["as", "class", "for", "from", "global", "in", "is", "pass", "raise", "return", "with"];

/** Each schema must come after those that it refers to. */
export function python(schemas) {
  const definitions = Object.entries(schemas).map(([name, schema]) => typedDict(name, schema));
  return `${[HEADER, ...definitions].join("\n\n\n")}\n`;
}

function typedDict(name, { properties, required = [], description }) {
  const members = Object.entries(properties).map(([key, schema]) => ({
    key,
    type: required.includes(key) ? typeOf(schema) : `NotRequired[${typeOf(schema)}]`,
    description: schema.description,
  }));
  if (members.some(({ key }) => KEYWORDS.includes(key))) {
    const entries = members.map(({ key, type }) => `    "${key}": ${type},\n`);
    return `${name} = TypedDict("${name}", {\n${entries.join("")}})`;
  }
  const lines = [`class ${name}(TypedDict):`];
  if (description) lines.push(docstring(description), "");
  for (const member of members) {
    lines.push(`    ${member.key}: ${member.type}`);
    if (member.description) lines.push(docstring(member.description));
  }
  return lines.join("\n");
}

const docstring = (text) => `    ""${JSON.stringify(text)}""`;

function typeOf(schema) {
  if (schema.anyOf || schema.oneOf || schema.allOf) throw unsupported(schema);
  if (schema.$ref) return nameOf(schema);
  if (schema.enum) return `Literal[${schema.enum.map((value) => JSON.stringify(value)).join(", ")}]`;
  if (Array.isArray(schema.type)) return schema.type.map((type) => typeOf({ ...schema, type })).join(" | ");
  if (schema.type === undefined) return "Any";
  if (schema.type === "array") return `list[${typeOf(schema.items)}]`;
  if (schema.type in SCALARS) return SCALARS[schema.type];
  throw unsupported(schema);
}

function unsupported(schema) {
  return new Error(`.ci/typegen/python.js has no Python type for ${JSON.stringify(schema)}`);
}
