// What the page says of marks, players, results and moves.

export const LETTERS = ["empty", "X", "O"];

/** @param {Mark} mark */
export const other = (mark) => (mark === 1 ? 2 : 1);

/** @param {Profile} player */
export const rating = (player) => `${player.rating ?? "guest"}${player.provisional ? "?" : ""}`;

/** @param {string} text A message of the server. */
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;

/**
 * @param {Result} result
 * @param {Mark} [me]
 */
export function outcome({ winner, reason }, me) {
  if (!winner) return reason === "aborted" ? "Aborted" : "Draw";
  if (!me) return `${LETTERS[winner]} wins`;
  return winner === me ? "You win!" : "You lose";
}

/**
 * @param {Result} result
 * @param {(mark: Mark) => string} name
 */
export function explanation({ winner, reason }, name) {
  if (reason === "aborted") return "The server restarted and a player did not return. Nobody loses.";
  if (!winner) return "The board is full.";
  const loser = name(other(winner));
  /** @type {Record<string, string>} */
  const causes = {
    three_in_a_row: `${LETTERS[winner]} wins with three in a row.`,
    resigned: `${loser} resigned.`,
    timeout: `${loser} ran out of time.`,
    illegal_move: `${loser} made too many illegal moves.`,
    disconnected: `${loser} stayed away too long.`,
  };
  return causes[reason ?? ""] ?? "";
}

/** @param {Step} step */
export const isBlunder = (step) => step.better.length > 0;

/** @param {Step[]} steps */
export function summary(steps) {
  const squares = steps.filter(isBlunder).map((step) => step.square);
  if (!squares.length) return "Neither side made a blunder.";
  const blunders = squares.length > 1 ? "were blunders" : "was a blunder";
  return `${new Intl.ListFormat("en").format(squares)} ${blunders}. Pick a move to see why.`;
}

/** @param {Step} step */
export function judgement(step) {
  const move = `${LETTERS[step.mark]} plays ${step.square}`;
  if (isBlunder(step)) {
    const better = new Intl.ListFormat("en", { type: "disjunction" }).format(step.better);
    return `${move}, which turns a ${step.best} into a ${step.worth}. Better was ${better}.`;
  }
  if (step.worth === "draw") return `${move}. With best play it is a draw.`;
  return `${move}, and ${step.worth === "win" ? "can force a win" : "is lost against best play"}.`;
}
