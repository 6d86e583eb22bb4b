// The session's rules for seats and rematches.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  O,
  Tab,
  X,
  error,
  gameOver,
  inbox,
  opponent,
  player,
  position,
  seat,
  tabAfterGame,
  tabInGame,
} from "./support.js";

test("a seat that another tab takes is watched, and taken back only when asked", () => {
  const tab = tabInGame();
  tab.receive(error("replaced", { game: 1 }));
  tab.welcome(seat(1, X, true));
  assert.deepEqual(tab.answerRoutine(), [{ type: "watch", game: 1 }]);

  tab.session.takeSeat();
  tab.welcome(seat(1, X, true));
  assert.deepEqual(tab.answerRoutine(), [{ type: "resume", game: 1, me: X }]);
  assert.equal(tab.activity.rematch.isInRoom, true);
});

test("a game that is left gives up its connection, and its end is told", () => {
  const tab = tabInGame();
  const { socket } = tab;
  tab.session.open({});
  assert.equal(socket.isClosed, true);
  tab.welcome(seat(1, X));
  assert.deepEqual(tab.session.reminder, { type: "unattendedGame", game: 1, me: X });
  tab.inbox.seats = [];
  tab.answerRoutine();
  assert.equal(tab.session.reminder, undefined);
  assert.equal(tab.lastEvent("ownGameOver").wasUnattended, true);
});

test("a player is reminded of no challenge, and of no game that another tab plays", () => {
  const tab = tabInGame();
  const seats = [seat(1, X, true), seat(2, X, true)];
  tab.receive(inbox({ seats, challenges: [{ name: "cleo" }] }));
  assert.equal(tab.session.reminder, undefined);
  tab.receive(gameOver(1, X));
  assert.equal(tab.session.reminder.type, "gameElsewhere");
  tab.receive(inbox({ seats: [], challenges: [{ name: "cleo" }] }));
  assert.deepEqual(tab.session.reminder, { type: "challenge", name: "cleo" });
});

test("a request that is turned down stays hidden, until it is made anew", () => {
  const tab = new Tab();
  tab.welcome();
  tab.receive(inbox({ challenges: [{ name: "cleo" }, { name: "dan" }] }));
  tab.session.ignoreRequestOf("cleo");
  tab.receive(inbox({ challenges: [{ name: "cleo" }, { name: "dan" }] }));
  assert.equal(tab.session.reminder.name, "dan");
  tab.receive(inbox({}), inbox({ challenges: [{ name: "cleo" }] }));
  assert.equal(tab.session.reminder.name, "cleo");
});

test("a game that ends just before it is resumed is still shown", () => {
  const tab = tabInGame().reload();
  tab.welcome(seat(1, X));
  tab.receive(gameOver(1, O));
  assert.deepEqual(tab.answerRoutine().at(-1), { type: "watch", game: 1 });
  tab.receive(position(1, player("ada"), player("bob")), gameOver(1, O));
  assert.equal(tab.activity.game.player(O).name, "bob");
});

test("a game is missing if a new database lacks its number, or gave it to others", () => {
  const others = position(1, player("cleo"), player("dan"));
  for (const reply of [error("unknown_game", { game: 1 }), others]) {
    const tab = tabInGame();
    tab.drop();
    tab.welcome();
    tab.receive(reply);
    assert.equal(tab.activity.isMissing, true);
  }
});

test("a move that crosses the end of its game is harmless", () => {
  const tab = tabInGame();
  tab.session.move("B2");
  tab.receive(gameOver(1, X), error("unknown_game", { game: 1 }));
  assert.equal(tab.activity.isMissing, false);
  assert.deepEqual(tab.activity.game.moves, []);
});

test("a move that crosses the end is harmless after the opponent has left, too", () => {
  const tab = tabInGame();
  tab.session.move("B2");
  tab.receive(gameOver(1, X), opponent(1, "left"), error("unknown_game", { game: 1 }));
  assert.equal(tab.activity.isMissing, false);
  assert.equal(tab.activity.game.result.winner, X);
});

const REMATCH = { type: "rematch", game: 1, wait: true };

test("outside a series, a rematch is off once the opponent has left", () => {
  const tab = tabAfterGame({}, {});
  const { rematch } = tab.activity;
  assert.equal(rematch.status, "open");
  tab.receive(opponent(1, "wants_rematch"));
  assert.equal(rematch.status, "wanted");
  tab.session.askForRematch();
  assert.equal(rematch.status, "asked");
  tab.receive(opponent(1, "left"));
  assert.equal(rematch.status, "off");
});

test("in a series, a request outlasts the friend's leaving and the own connection", () => {
  const tab = tabAfterGame();
  const { rematch } = tab.activity;
  tab.receive(opponent(1, "left"));
  assert.equal(rematch.status, "open");
  tab.session.askForRematch();
  assert.deepEqual(tab.answerRoutine(), [REMATCH]);
  tab.receive(opponent(1, "left"));
  assert.equal(rematch.status, "standing");
  tab.receive(opponent(1, "back"));
  assert.equal(rematch.status, "asked");
  tab.drop();
  tab.welcome();
  assert.deepEqual(tab.answerRoutine(), [{ type: "watch", game: 1 }, REMATCH]);
});

test("a rematch whose start was lost is resumed, also after a reload", () => {
  const asking = tabAfterGame();
  asking.session.askForRematch();
  asking.answerRoutine();
  const tab = asking.reload();
  tab.welcome(seat(2, O));
  assert.deepEqual(tab.answerRoutine(), [{ type: "resume", game: 2, me: O }]);
});

test("a friend's request is accepted, though another game has been played since", () => {
  const tab = new Tab();
  tab.lastFinished = 9;
  tab.session.acceptReminder({ type: "rematch", game: 1, me: X, name: "bob" });
  tab.welcome();
  assert.deepEqual(tab.answerRoutine().at(-1), REMATCH);
});

test("once a series has lapsed, the same opponent is sought", () => {
  for (const [found, sought] of [
    [
      { room: "den", move_ms: 5000 },
      { room: "den", move_ms: 5000 },
    ],
    [{ house: "careful" }, { house: "careful", me: O }],
    [{}, { opponent: "bob" }],
  ]) {
    const tab = tabAfterGame(found);
    tab.session.askForRematch();
    tab.receive(error("unknown_game", { game: 1 }));
    assert.deepEqual(tab.activity.seek, { ...sought, variant: undefined });
  }
});
