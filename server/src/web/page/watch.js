// The screen of a game's link: live while it runs, then its review.

import { Game } from "./game.js";
import { HOME, address, go, visit } from "./place.js";
import { LETTERS, explanation, other, outcome } from "./words.js";

/** @type {View} */
export const NO_GAME = {
  title: "No such game",
  note: "The link is wrong, or this server no longer has the game.",
  actions: [{ ...HOME, primary: true }],
};

/**
 * @param {number} number
 * @returns {Scene}
 */
export function watch(number) {
  const game = new Game(number);
  let missing = false;
  /** The visitor's seat in this game, if another tab holds it. @type {Mark | undefined} */
  let mine;

  /** @param {Mark} me */
  const sit = (me) => go(address({ game: number }), { ...visit(), me }, true);

  return {
    greet({ seats }) {
      const own = seats.filter((seat) => seat.game === number);
      const free = own.find((seat) => !seat.connected);
      mine = own[0]?.me;
      if (free) sit(free.me);
      else game.watch();
    },

    hear(message) {
      game.hear(message);
      if (message.type === "error") missing = true;
    },

    view() {
      if (missing) return NO_GAME;
      if (!game.players) return { title: "Loading…", board: {} };
      const table = { ...game.view(), plates: [game.plate(1), game.plate(2)] };
      const actions = [HOME, ...game.actions()];
      if (game.result) {
        const note = explanation(game.result, (mark) => game.name(mark));
        return { ...table, title: outcome(game.result), accent: game.result.winner, note, actions };
      }
      const last = game.moves.at(-1);
      let note = last ? `${game.name(other(game.turn))} played ${last}.` : "You are watching.";
      const me = mine;
      if (me) {
        note = "You are playing this game in another tab or on another device.";
        actions[0] = { label: "Play here", primary: true, run: () => sit(me) };
      }
      const { turn, deadline } = game;
      return { ...table, title: `${LETTERS[turn]} to move`, accent: turn, deadline, note, actions };
    },
  };
}
