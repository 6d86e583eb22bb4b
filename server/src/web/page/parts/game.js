// The parts of a view that the screens of a played and of a watched game share.

import { addressWith } from "../address.js";
import { shortName, shownName } from "../wording.js";
import { copyLinkAction, homeAction, primary } from "./actions.js";

/** @import { Mark, Result } from "../protocol.js" */
/** @import { Action, BoardView, PlayerView, View } from "../render/types.js" */
/** @import { Game } from "../session/game.js" */
/** @import { Review } from "./review.js" */
/** @import { Variant } from "../variants/types.js" */

/** @type {View} */
const LOADING_VIEW = { title: "Loading…", board: { moves: [] } };

/** @type {View} */
const MISSING_VIEW = {
  title: "No such game",
  note: "The link is wrong, or this server no longer has the game.",
  actions: [primary(homeAction())],
};

/**
 * The view for the stage that a game is in.
 * @param {{game: Game, isMissing: boolean}} activity
 * @param {{running(): View, finished(result: Result): View}} views
 * @returns {View}
 */
export function gameView({ game, isMissing }, views) {
  if (isMissing) return MISSING_VIEW;
  if (!game.isLoaded) return LOADING_VIEW;
  return game.result ? views.finished(game.result) : views.running();
}

/**
 * What the sentences about a game call each side.
 * @param {Game} game
 * @param {Variant} variant
 * @param {Mark} [me] The reader's side, unless the reader only watches.
 * @returns {(mark: Mark) => string}
 */
export function namesIn(game, variant, me) {
  return (mark) => (mark === me ? "You" : shortName(game.player(mark).name, variant));
}

/**
 * @param {Game} game
 * @param {Mark} absent
 */
export function absenceNote(game, absent) {
  return `${shortName(game.player(absent).name)} lost the connection, and may still come back.`;
}

/**
 * @param {Game} game
 * @returns {BoardView}
 */
export function boardView(game) {
  return { moves: game.moves, last: game.lastMove };
}

/**
 * @param {Game} game
 * @param {Variant} variant
 * @param {Mark} mark
 * @returns {PlayerView}
 */
export function playerView(game, variant, mark) {
  const player = game.player(mark);
  return {
    mark,
    player,
    name: shownName(player.name, variant),
    address: addressWith({ player: player.name, variant: variant.name }),
    points: game.points(mark),
    isToMove: !game.result && game.sideToMove === mark,
    ratingChange: game.ratingChange(mark),
  };
}

/**
 * @param {Game} game
 * @returns {Action}
 */
export function shareAction(game) {
  return copyLinkAction(addressWith({ game: game.number }));
}

/**
 * @param {Game} game
 * @param {Review} review
 * @param {boolean} isInTournament One who is in a tournament is not led away to a new game.
 * @returns {Action[]}
 */
export function finishedGameActions(game, review, isInTournament) {
  const home = isInTournament ? [] : [homeAction()];
  if (game.moves.length === 0) return [...home, shareAction(game)];
  return [...home, review.action(), shareAction(game)];
}
