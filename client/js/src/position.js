// Tells whether two Observations show the same moment of the same game.

// These can differ between two Observations of one position.
const INCIDENTAL = ["deadline", "remaining_ms", "text", "balance"];

/**
 * A version is not enough, since a database that is restored uses its versions again.
 * @param {any} one
 * @param {any} other
 */
export function isSamePosition(one, other) {
  return one?.version === other?.version && positionOf(one) === positionOf(other);
}

/** @param {unknown} observation */
function positionOf(observation) {
  return JSON.stringify(observation, (name, value) => (INCIDENTAL.includes(name) ? undefined : value));
}
