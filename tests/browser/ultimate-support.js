// What the tests of Ultimate share: reading the board, and players that make given moves.

import assert from "node:assert/strict";
import { connect } from "node:net";
import { createInterface } from "node:readline";

import { button } from "./support.js";

export const SMALL_PHONE = { viewport: { width: 360, height: 640 } };
export const LAPTOP = { viewport: { width: 1280, height: 720 }, hasTouch: false };

const movesIn = (text) => text.trim().split(/\s+/);

/** Whole games, one for each way in which one can be played out. */
export const GAMES = {
  oWinsByThreeBoards: movesIn(`
    A8 C5 I4 G1 B1 E3 F8 G6 B8 E5 D5 A4 C2 H4 F3 I7 H2 E6 F9 G9 A7 C1 G2 A6 C9 H8 F5 I6 D7 A3
    A1 B2 F4 G3 C4 H3 D9 D3 B5 E4`),
  xWinsByMoreBoards: movesIn(`
    B6 F8 I6 I8 H5 F6 H7 E1 E2 E6 D7 C3 H8 F4 I3 G9 A7 A2 C5 G5 B4 F3 G8 A6 C8 H4 E3 F9 H9 E9
    D8 A5 C6 C2 G6 A8 A4 A1 C1 H3 F7 G1 B2 D6 A9 B8 I5 G4 A3 C9 H2 H6 E7 D2 C4 H1 D3 C7 I2 I4
    G3 B9 D1 I1 F2 F1 B7`),
  draw: movesIn(`
    H1 F2 H4 E2 F6 H9 E7 F3 I9 G8 C6 G7 B3 E9 F7 G3 A7 C3 I8 I4 I2 I5 I6 H7 D3 A9 C8 H5 E6 D8
    A5 A4 A1 A3 B8 E5 D5 C4 I1 G2 C5 G4 B2 D4 C2 G6 C7 H2 D6 C9 G9 B9 F8 E3 D7 B1 F1 H3 B5 D1
    C1 I3 H8 A2 I7`),
};

export const square = (page, name) => button(page, new RegExp(`^${name}, `));
export const caption = (page, text) => page.locator("#caption").filter({ hasText: text }).waitFor();

/** The squares that the page lets its visitor play, sorted. */
export async function playable(page) {
  const buttons = page.locator('#board button[aria-disabled="false"]');
  return (await buttons.evaluateAll((all) => all.map((each) => each.value))).sort();
}

/** Who owns each small board, as the server writes it, but read from the labels. */
export async function owners(page) {
  const groups = page.getByRole("group", { name: "Board", exact: true }).getByRole("group");
  const labels = await groups.evaluateAll((all) => all.map((each) => each.ariaLabel));
  const states = ["open", "won by X", "won by O", "drawn"];
  return labels.map((label) => states.indexOf(label.split(", ")[1]));
}

/** A player who speaks the protocol itself until the test `t` ends. Without a token, a guest. */
export function connectAs(t, server, name, token) {
  const socket = connect(server.port, "127.0.0.1").setNoDelay();
  socket.on("error", () => socket.destroy());
  t.after(() => socket.destroy());
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const send = (message) => socket.write(`${JSON.stringify(message)}\n`);
  send({ type: "hello", protocol: 1, name, token, kind: "human", variants: ["ultimate"] });
  return {
    send,

    /** The next message of one of these types. */
    async next(...types) {
      for (;;) {
        const message = JSON.parse((await lines.next()).value);
        assert.notEqual(message.type, "error", message.message);
        if (types.includes(message.type)) return message;
      }
    },
  };
}

/** Two guests in a new game. `play` makes moves for both, and returns the server's last word. */
export async function guestsInGame(t, server, room = "den") {
  const players = [connectAs(t, server, "Xena"), connectAs(t, server, "Otto")];
  for (const [index, player] of players.entries()) {
    player.send({ type: "seek", room, variant: "ultimate", me: index + 1 });
  }
  let latest = await players[0].next("invitation");
  const { game } = latest;

  async function play(moves) {
    for (const move of moves) {
      const ply = latest.moves.length;
      players[ply % 2].send({ type: "move", game, square: move });
      latest = await players[(ply + 1) % 2].next("invitation", "game_over");
    }
    return latest;
  }
  return { game, play };
}
