let decisions = 0;

/**
 * Chooses by how often it has been asked, so that a turn put to it twice shows.
 * It writes each decision down on standard error.
 *
 * @param {{version: number, legal: import("cardroom").Choice[]}} o
 * @returns {import("cardroom").Action}
 */
export function decide({ version, legal }) {
  const choice = legal[[0, 1, 2, 1, 0, 1, 0][decisions++ % 7]] ?? legal[1];
  const to = choice.type === "raise" ? choice.min : 0;
  console.error("decided", version, choice.type, to);
  return choice.type === "raise" ? { type: "raise", to } : { type: choice.type };
}
