// A tournament's level, its blinds and the places, on the table page. They keep to the felt's pace, so they give no hand away.
import { arrange, byId, el, figures, refill, setText } from "/static/layout/dom.js";
import { count, number } from "/static/layout/format.js";
import { keyedTable } from "/static/layout/table.js";
import { agentLink, blindsAt, stakes } from "./describe.js";

/** @typedef {import("./state.js").TableState} TableState */
/** @typedef {{agent: string, chips: number, place?: number}} Row a row has a place once that is final */

export class Tournament {
  /** @type {Row[]} */
  #rows = [];
  #showPlaces = keyedTable(
    ["Place", "Player", "#Chips"],
    (/** @type {Row} */ row) => row.agent,
    (row) => [
      row.place ? el("strong", "", row.place) : el("span", "muted", this.#placeSoFar(row)),
      agentLink(row.agent),
      row.chips > 0 ? number(row.chips) : el("span", "muted", "Out"),
    ],
  );

  /** @param {import("./table.js").Scene} scene */
  draw({ room, paced: state }) {
    const { config } = room;
    const level = Math.max(1, Math.ceil(state.hand / (config.level_hands ?? 1)));
    setText(byId("level"), `Level ${number(level)}`);
    refill(byId("levels"), [state.hand, state.finished], () => levelsOf(config, level, state));

    const rows = state.hand > 0 ? rowsOf(state, config.stack) : [];
    if (JSON.stringify(rows) === JSON.stringify(this.#rows)) return;
    this.#rows = rows;
    arrange(byId("places"), rows.length > 0 && this.#showPlaces(rows));
  }

  /** @param {Row} row */
  #placeSoFar({ chips }) {
    return chips > 0 && `${1 + this.#rows.filter((other) => other.chips > chips).length} so far`;
  }
}

/**
 * The chips are those from between hands, since a player who is all in has not lost them yet.
 * @param {TableState} state
 * @param {number} stack that each began with
 * @returns {Row[]}
 */
function rowsOf({ places, seats }, stack) {
  if (places.length > 0) return places.map(({ agent, place, stack: chips }) => ({ agent, place, chips }));
  const rows = [...seats.values()].map(({ agent, net, place }) => ({ agent, place, chips: stack + net }));
  return rows.sort((a, b) => b.chips - a.chips || (a.place ?? 0) - (b.place ?? 0));
}

/** @param {RoomConfig} config @param {number} level @param {TableState} state */
function levelsOf(config, level, { hand, finished, places }) {
  if (finished) {
    const winners = places.filter(({ place }) => place === 1).map(({ agent }) => agent);
    if (winners.length === 0) return [el("p", "muted", "It was closed before its first hand.")];
    return [el("p", "note good", `${winners.join(" and ")} won, after ${count(hand, "hand")}.`)];
  }
  const now = blindsAt(config, hand);
  const nextHand = level * (config.level_hands ?? 1) + 1;
  const next = stakes(blindsAt(config, nextHand)).toLowerCase();
  const rises = next !== stakes(now).toLowerCase() && !(config.hands && nextHand > config.hands);
  const rise = `Level ${number(level + 1)} begins at hand ${number(nextHand)}, with ${next}.`;
  return [
    figures([
      ["Level", number(level)],
      ["Blinds", `${number(now.small_blind)}/${number(now.big_blind)}`],
    ]),
    el("p", "muted", rises ? rise : "The blinds rise no further."),
  ];
}
