// Where seats and their bets go round the felt, in percentages of its box.
// Place 0 is at the bottom, and the rest follow clockwise.

/** @typedef {{x: number, y: number, betX: number, betY: number}} Place */

// The wide table is two half circles joined by straight sides, in a box 100 by 60.
const RADIUS = 22.5;
const STRAIGHT = 38;
const CENTRE = { x: 50, y: 32 };
const HEIGHT = 60;

/**
 * Spaces seats evenly along the rail.
 * @param {number} place
 * @param {number} seats
 * @returns {Place}
 */
export function widePlace(place, seats) {
  const arc = Math.PI * RADIUS;
  const along = (Math.min(place, seats - place) / seats) * 2 * (arc + STRAIGHT);
  const round = Math.min(Math.max(along - STRAIGHT / 2, 0), arc);
  const out = Math.min(along, STRAIGHT / 2) - Math.max(0, along - STRAIGHT / 2 - arc);
  const [sin, cos] = [Math.sin(round / RADIUS), Math.cos(round / RADIUS)];
  const side = place > seats / 2 ? 1 : -1;
  return {
    x: CENTRE.x + side * (out + RADIUS * sin),
    y: (100 * (CENTRE.y + RADIUS * cos)) / HEIGHT,
    betX: CENTRE.x + side * (out + 7.5 * sin),
    // Cards stand above a seat, so the near seats' bets go further in.
    betY: (100 * (CENTRE.y - 1.7 + 13.2 * cos)) / HEIGHT,
  };
}

// On a phone the table is anything from square to upright, and the board takes most of its width.
// So the seats of the left side keep to the edge: a list for each number of them.
const LEFT_SIDES = [
  [],
  [[12, 38, 32, 33]],
  [
    [12, 70, 33, 67],
    [12, 33, 32, 33],
  ],
  [
    [20, 86, 33, 72],
    [12, 58, 33, 62],
    [12, 30, 32, 33],
  ],
  [
    [20, 86, 33, 72],
    [12, 58, 33, 62],
    [12, 30, 32, 33],
    [36.5, 14, 40, 26.5],
  ],
];

/** @param {number} place @param {number} seats @returns {Place} */
export function tallPlace(place, seats) {
  if (place === 0) return { x: 50, y: 90.5, betX: 50, betY: 69 };
  if (place === seats / 2) return { x: 50, y: 14, betX: 50, betY: 26.5 };
  const [x, y, betX, betY] = LEFT_SIDES[Math.floor((seats - 1) / 2)][Math.min(place, seats - place) - 1];
  return place < seats / 2 ? { x, y, betX, betY } : { x: 100 - x, y, betX: 100 - betX, betY };
}
