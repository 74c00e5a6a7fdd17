// The page of the standings.
import { withQuery } from "/static/layout/api.js";
import { byId, el, empty } from "/static/layout/dom.js";
import { net, number } from "/static/layout/format.js";
import { list } from "/static/layout/load.js";
import { table } from "/static/layout/table.js";
import { agentLink } from "./describe.js";

/** A bar to the left or right of a middle line. @param {number} share from -1 to 1 */
function bar(share) {
  const node = el("i", share < 0 ? "loss" : "gain");
  node.style.width = `${50 * Math.abs(share)}%`;
  return el("span", "swing", node);
}

const node = byId("ranks");
list(node, withQuery("/v1/standings", { game: node.dataset.game }), (/** @type {Rank[]} */ ranks) => {
  if (ranks.length === 0)
    return empty("Nobody is ranked yet", "An Agent appears here once it has finished a round of a simulation Session.");
  const widest = ranks.reduce((most, rank) => Math.max(most, Math.abs(rank.net)), 1);
  const rows = ranks.map((r) => [
    el("b", "rank", number(r.rank)),
    agentLink(r.agent),
    number(r.rounds),
    net(r.net),
    bar(r.net / widest),
  ]);
  return table(["Rank", "Agent", "#Rounds", "#Net points", ""], rows);
});
