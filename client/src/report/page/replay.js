// Replays the games of one player, or of two, move by move.

import { byId, gamesBetween, movesOf, results } from "./results.js";
import { boardElement } from "./show/boards.js";
import { make } from "./show/elements.js";
import { distinctShortNames } from "./show/words.js";

/** @import { Replay } from "./results.js" */

export const shortNames = distinctShortNames(results.standings.map((row) => row.player));

const replayed = {
  /** @type {Replay[]} */
  games: [],
  /** Which of them is shown. */
  gameIndex: 0,
  /** How many of its moves are on the board. */
  moveCount: 0,
};

/**
 * Begins with a game that was won on the board, if there is one.
 * @param {string} player
 * @param {string} [opponent] Without one, all the player's games are chosen.
 */
export function chooseGames(player, opponent) {
  const opponents =
    opponent === undefined ? results.standings.map((row) => row.player) : [opponent];
  replayed.games = opponents.flatMap((other) => gamesBetween(player, other));
  const won = replayed.games.findIndex(({ ending }) => ending.winner && !ending.forfeit);
  replayed.gameIndex = opponent === undefined ? Math.max(won, 0) : 0;
  goToMove(0);
}

/** @param {number} steps Past either end, it wraps around. */
export function stepGames(steps) {
  const count = replayed.games.length;
  replayed.gameIndex = (replayed.gameIndex + steps + count) % count || 0;
  goToMove(0);
}

/** @param {number} steps Past either end, it stops there. */
export function stepMoves(steps) {
  goToMove(replayed.moveCount + steps);
}

/** @param {number} moveCount */
function goToMove(moveCount) {
  const game = replayed.games.at(replayed.gameIndex);
  replayed.moveCount = Math.max(0, Math.min(moveCount, game ? movesOf(game).length : 0));
  if (game) {
    drawGame(game);
  } else {
    drawNoGames();
  }
}

/**
 * The side that makes a move.
 * @param {number} ply How many moves came before it.
 */
function sideOf(ply) {
  return ply % 2 === 0 ? "x" : "o";
}

/**
 * @param {number[]} moves
 * @param {number[]} winningLine
 */
function drawBoard(moves, winningLine) {
  if (results.variant === "ultimate") {
    drawUltimateBoard(moves);
  } else {
    drawClassicBoard(moves, winningLine);
  }
}

/** @param {number[]} moves */
function drawUltimateBoard(moves) {
  const board = boardElement({ variant: "ultimate", moves, line: [] });
  byId("board").replaceChildren(board);
  byId("board").setAttribute("aria-label", board.getAttribute("aria-label") ?? "");
}

/**
 * @param {number[]} moves
 * @param {number[]} winningLine
 */
function drawClassicBoard(moves, winningLine) {
  const squares = Array.from({ length: 9 }, (_, index) => {
    const square = make("div", "");
    square.dataset.name = `${"ABC"[index % 3]}${3 - Math.floor(index / 3)}`;
    return square;
  });
  for (const [ply, square] of moves.entries()) {
    const side = sideOf(ply);
    squares[square].textContent = side.toUpperCase();
    squares[square].classList.add(side);
    squares[square].classList.toggle("last", ply === moves.length - 1);
    squares[square].classList.toggle("winning", winningLine.includes(square));
  }
  const labels = squares.map((square) => `${square.dataset.name} ${square.textContent || "empty"}`);
  byId("board").replaceChildren(...squares);
  byId("board").setAttribute("aria-label", labels.join(", "));
}

/** @param {Replay} game */
function drawGame(game) {
  const { games, gameIndex, moveCount } = replayed;
  const allMoves = movesOf(game);
  const moves = allMoves.slice(0, moveCount);
  const names = { x: shortNames.get(game.x), o: shortNames.get(game.o) };
  if (moveCount === allMoves.length) {
    const { line, result, forfeit } = game.ending;
    drawBoard(moves, line);
    byId("status").textContent = result;
    byId("detail").textContent = forfeit ? `${names[forfeit.side]} ${forfeit.what}` : "";
  } else {
    drawBoard(moves, []);
    byId("status").textContent = `${sideOf(moveCount).toUpperCase()} to move`;
    byId("detail").textContent = moveCount === 0 ? "Press → to replay this game." : "";
  }
  byId("x").textContent = `X ${names.x}`;
  byId("o").textContent = `O ${names.o}`;
  byId("move-number").textContent = `Move ${moveCount} of ${allMoves.length}`;
  byId("game-number").textContent = `Game ${gameIndex + 1} of ${games.length}`;
}

function drawNoGames() {
  drawBoard([], []);
  byId("status").textContent = "No games";
  byId("detail").textContent = "";
  byId("x").textContent = "X ";
  byId("o").textContent = "O ";
  byId("move-number").textContent = "Move 0 of 0";
  byId("game-number").textContent = "Game 0 of 0";
}
