// The score of a series: the games in a row against one opponent.

/** @import { GameOver, Mark } from "../protocol.js" */
/** @import { Series } from "./types.js" */

/**
 * Goes on with `series` if it is against this opponent, and else begins a new one.
 * @param {string} opponent
 * @param {Series | undefined} series
 * @returns {Series}
 */
export function seriesAgainst(opponent, series) {
  if (series?.against === opponent) return series;
  return { against: opponent, mine: 0, theirs: 0, lastGame: 0 };
}

/**
 * A game counts once, though each new connection hears of its end again.
 * @param {Series} series
 * @param {GameOver} gameOver
 * @param {Mark} me
 * @returns {Series}
 */
export function withResult(series, { game, winner, reason }, me) {
  if (series.lastGame === game || reason === "aborted") return series;
  const points = pointsOf(me, winner);
  return {
    against: series.against,
    mine: series.mine + points,
    theirs: series.theirs + (1 - points),
    lastGame: game,
  };
}

/**
 * @param {Mark} side
 * @param {Mark | null} winner
 */
function pointsOf(side, winner) {
  if (!winner) return 0.5;
  return winner === side ? 1 : 0;
}
