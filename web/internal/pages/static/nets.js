// Each player's net chips over a Room's hands, in a bounded number of points.

/** @typedef {import("/static/layout/chart.js").Point} Point */
/** @typedef {{hand: number, seats: {agent: string, net: number}[]}} Sample the nets as a hand began */
/** @typedef {{agent: string, net: number, seat?: number}} Player one who has left has no seat */

const MAX_POINTS = 400;
/** The chart has room to name this many lines. */
const MAX_LINES = 16;
const COLOURS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

export class Nets {
  /** @type {Sample[]} */
  #samples = [];
  #stride = 1;

  /** Takes the server's curve in place of the samples that it covers. @param {Sample[]} curve */
  begin(curve) {
    const last = curve.at(-1)?.hand ?? 0;
    this.#samples = [...curve, ...this.#samples.filter((sample) => sample.hand > last)];
    this.#stride = Math.max(1, Math.floor((2 * last) / MAX_POINTS));
  }

  /** @param {Sample} sample */
  add(sample) {
    if (sample.hand < (this.#samples.at(-1)?.hand ?? -Infinity) + this.#stride) return;
    if (this.#samples.push(sample) <= MAX_POINTS) return;
    this.#samples = this.#samples.filter((_, i) => i % 2 === 0);
    this.#stride *= 2;
  }

  /**
   * A line for each player, in whichever seats it has sat. Past the limit, the smallest nets of those who left go.
   * @param {Player[]} players with their nets now
   * @param {number} played how many hands are over
   * @returns {import("/static/layout/chart.js").Series[]}
   */
  series(players, played) {
    const seated = players.filter((player) => player.seat !== undefined);
    const left = players.filter((player) => player.seat === undefined).sort((a, b) => Math.abs(b.net) - Math.abs(a.net));
    const spareColours = COLOURS.filter((colour) => !seated.some((player) => player.seat === colour));
    const samples = this.#samples.filter((sample) => sample.hand <= played);
    return [...seated, ...left].slice(0, MAX_LINES).map((player) => ({
      name: player.agent,
      colour: player.seat ?? spareColours.shift() ?? COLOURS.length - 1,
      points: pointsOf(player, samples, played),
    }));
  }
}

/**
 * A net does not change while its player is away, so a sample that lacks the player takes the next net that is known.
 * @param {Player} player
 * @param {Sample[]} samples
 * @param {number} played
 */
function pointsOf(player, samples, played) {
  const nets = samples.map(({ seats }) => seats.find((seat) => seat.agent === player.agent)?.net);
  const firstSeen = nets.findIndex((net) => net !== undefined);
  const first = firstSeen < 0 ? samples.length : firstSeen;
  /** @type {Point[]} */
  const points = [[played, player.net]];
  for (let i = samples.length - 1; i >= first; i--) points.unshift([samples[i].hand - 1, nets[i] ?? points[0][1]]);
  // The player sat down between two samples, and had won nothing before that.
  if (first > 0 && points[0][1] !== 0) points.unshift([samples[first - 1].hand - 1, 0]);
  return points;
}
