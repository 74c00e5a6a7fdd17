// Each seat's net chips over a Room's hands, in a bounded number of points.

const MAX_POINTS = 400;

/** @typedef {{hand: number, seats: {seat: number, agent: string, net: number}[]}} Sample the nets as a hand began */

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
   * A line for each seat that is taken now, which ends at the state shown.
   * @param {import("./state.js").TableState} state
   * @returns {import("/static/layout/chart.js").Series[]}
   */
  series(state) {
    const now = { hand: state.hand + (state.over ? 1 : 0), seats: [...state.seats.values()] };
    const samples = [...this.#samples.filter((sample) => sample.hand < now.hand), now];
    return now.seats.map(({ seat, agent }) => ({
      name: agent,
      colour: seat,
      points: samples.flatMap(({ hand, seats }) => {
        const then = seats.find((s) => s.seat === seat && s.agent === agent);
        return then ? [/** @type {[number, number]} */ ([hand - 1, then.net])] : [];
      }),
    }));
  }
}
