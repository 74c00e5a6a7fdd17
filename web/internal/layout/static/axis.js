// The arithmetic of a chart's axes.

/** @typedef {(value: number) => number} Scale gives a value's place in pixels */

/**
 * The least and the greatest of some values, made to differ if they are equal.
 * @param {number[]} values
 * @returns {[number, number]}
 */
export function range(values) {
  const least = values.reduce((a, b) => Math.min(a, b));
  const most = values.reduce((a, b) => Math.max(a, b));
  return [least, most > least ? most : least + 1];
}

/** @param {number} from @param {number} to @param {number} start @param {number} end @returns {Scale} */
export function scale(from, to, start, end) {
  return (value) => Math.round(10 * (start + ((value - from) / (to - from)) * (end - start))) / 10;
}

/**
 * About n round numbers that span some values. They are whole if all the values are.
 * @param {number[]} values
 * @param {number} n
 */
export function ticks(values, n) {
  const [least, most] = range(values);
  const finest = values.every(Number.isInteger) ? 1 : 0.01;
  const rough = Math.max(finest, (most - least) / n);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((m) => m * power * 1.3 >= rough) ?? 10);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.ceil(most / step) - first + 1 }, (_, i) => (first + i) * step);
}
