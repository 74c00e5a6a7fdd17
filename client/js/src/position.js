// Tells whether two Observations show the same moment of the same game.

// These say where play stands, in any game. The others, such as the clock, can change while the version does not.
const POSITION = ["version", "hand", "button", "hole", "board", "pot", "history", "round", "hands", "dealer"];

/**
 * A version is not enough, since a database that is restored uses its versions again.
 * @param {any} one
 * @param {any} other
 */
export function isSamePosition(one, other) {
  return POSITION.every((name) => JSON.stringify(one?.[name]) === JSON.stringify(other?.[name]));
}
