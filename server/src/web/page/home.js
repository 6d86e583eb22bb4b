// The first screen, and the screen of one player's games.

import { byId, make, notify } from "./dom.js";
import { load, save, secret } from "./identity.js";
import { send } from "./link.js";
import { listHistory, listLeaders, listLive } from "./lists.js";
import { HOME, address, go, seek } from "./place.js";
import { paint } from "./stage.js";
import { sentence } from "./words.js";

const LEVELS = new Map([
  ["first", "takes the first empty square"],
  ["random", "plays anywhere"],
  ["careful", "wins and blocks, but can be trapped"],
  ["perfect", "never loses"],
  ["cunning", "never loses, and sets traps"],
]);

const level = () => [...LEVELS.keys()].find((name) => name === load("level")) ?? "careful";

for (const name of LEVELS.keys()) {
  const radio = make("input", { type: "radio", name: "level", checked: name === level() });
  radio.onchange = () => {
    save("level", name);
    paint();
  };
  byId("levels").append(make("label", {}, radio, name));
}

/** @type {Action} */
export const AGAINST_HOUSE = { label: "Play the house", run: () => seek({ house: level() }) };
/** @type {Action} */
export const WITH_FRIEND = { label: "Invite a friend", run: () => seek({ room: secret(8) }) };

/** @returns {Scene} */
export function home() {
  /** A game of the visitor's that is still running. @type {number | undefined} */
  let running;
  let you = "";

  function list() {
    listLive();
    listHistory(you, true);
    listLeaders(you);
  }

  return {
    greet({ name, seats }) {
      [you, running] = [name, seats.find((seat) => !seat.connected)?.game];
      if (running) send({ type: "watch", game: running });
      list();
    },

    hear(message) {
      if (message.type !== "game_over") return;
      running = undefined;
      notify("Your game has ended without you.");
      list();
    },

    refresh: listLive,

    view() {
      const [game, anyone] = [running, { label: "Play anyone", run: () => seek({}) }];
      if (game) {
        const back = { label: "Return to your game", run: () => go(address({ game })) };
        return {
          title: "Your game is on",
          note: "Your seat is kept only for a moment. If you stay away, you lose.",
          actions: [{ ...back, primary: true }, AGAINST_HOUSE, anyone, WITH_FRIEND],
        };
      }
      return {
        title: "Pick a square",
        note: `You play house-${level()}, a bot that ${LEVELS.get(level())}.`,
        levels: true,
        board: { turn: 1, choose: (opening) => seek({ house: level(), me: 1 }, { opening }) },
        actions: [{ ...AGAINST_HOUSE, primary: true }, anyone, WITH_FRIEND],
      };
    },
  };
}

/**
 * @param {string} name
 * @returns {Scene}
 */
export function player(name) {
  /** @type {View} */
  let view = { title: name };
  return {
    greet: (welcome) => listHistory(name, name === welcome.name),
    hear(message) {
      if (message.type !== "error") return;
      view = { title: "No such player", note: sentence(message.message), actions: [HOME] };
    },
    view: () => view,
  };
}
