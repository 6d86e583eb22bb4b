// The session's rules for moves and clocks, in both games.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  O,
  OPPONENT_MS,
  OWN_MS,
  Tab,
  X,
  error,
  gameOver,
  invitation,
  opponent,
  player,
  position,
  seat,
  start,
  tabInGame,
} from "./support.js";

test("moves, clocks and ratings are known without watching", () => {
  const tab = tabInGame();
  const { game } = tab.activity;
  assert.equal(tab.msLeft, OWN_MS);
  tab.session.move("B2");
  assert.deepEqual([game.moves, tab.activity.unconfirmedMove], [[], "B2"]);
  assert.deepEqual(tab.answerRoutine(), [{ type: "move", game: 1, ply: 0, square: "B2" }]);
  assert.deepEqual([game.moves, tab.activity.unconfirmedMove], [["B2"], undefined]);
  assert.equal(tab.msLeft, OPPONENT_MS);
  tab.receive(invitation(1, "O.. .X. ..."));
  assert.deepEqual(game.moves, ["B2", "A3"]);
  assert.equal(tab.msLeft, OWN_MS);

  const ratings = [162, -162].map((change) => ({
    rating: 1500 + change,
    provisional: true,
    change,
  }));
  tab.receive(gameOver(1, X, { ratings }));
  assert.deepEqual(game.player(X), player("ada", 1662));
  assert.deepEqual([game.ratingChange(X), game.ratingChange(O)], [162, -162]);
  assert.deepEqual(tab.answerRoutine(), []);
});

test("ratings that come without a change are shown, with none", () => {
  const tab = new Tab({ game: 1 });
  tab.welcome();
  const ratings = [1662, 1338].map((rating) => ({ rating, provisional: true }));
  tab.receive(position(1, player("bob"), player("cleo")), gameOver(1, X, { ratings }));
  const { game } = tab.activity;
  assert.deepEqual([game.player(X), game.player(O)], [player("bob", 1662), player("cleo", 1338)]);
  assert.deepEqual([game.ratingChange(X), game.ratingChange(O)], [0, 0]);
});

test("an end that is told again keeps the change in the ratings, and the score", () => {
  const tab = tabInGame();
  const winner = { rating: 1662, provisional: true };
  const loser = { rating: 1338, provisional: true };
  const withChanges = [
    { ...winner, change: 162 },
    { ...loser, change: -162 },
  ];
  tab.receive(gameOver(1, X, { moves: ["B2"], ratings: withChanges, score: [1, 0] }));
  tab.drop();
  tab.welcome();
  tab.receive({ ...position(1, player("ada"), player("bob")), score: [0, 0] });
  tab.receive(gameOver(1, X, { moves: ["B2"], ratings: [winner, loser], score: [1, 0] }));

  const { game } = tab.activity;
  assert.deepEqual(game.moves, ["B2"]);
  assert.deepEqual([game.ratingChange(X), game.ratingChange(O)], [162, -162]);
  assert.deepEqual([game.points(X), game.points(O)], [1, 0]);
});

test("no clock runs while offline, for a player or a watcher", () => {
  const watcher = new Tab({ game: 1 });
  watcher.welcome();
  watcher.receive({ ...position(1, player("bob"), player("cleo")), time_ms: OWN_MS });
  for (const tab of [tabInGame(), watcher]) {
    assert.equal(tab.msLeft, OWN_MS);
    tab.socket.onclose();
    assert.equal(tab.msLeft, undefined);
  }
});

test("no move is sent out of turn, onto a taken square or while offline", () => {
  const tab = tabInGame();
  assert.equal(tab.session.move("B2"), "sent");
  assert.equal(tab.session.move("A1"), "notYourTurn");
  tab.receive(invitation(1, "O.. .X. ..."));
  assert.equal(tab.session.move("A3"), "taken");
  tab.socket.onclose();
  assert.equal(tab.session.move("A1"), "notYourTurn");
  assert.equal(tab.takeSent().filter(({ type }) => type === "move").length, 1);
});

test("a move that the server refuses is never shown as made", () => {
  const tab = tabInGame();
  tab.session.move("B2");
  tab.receive(error("illegal_move", { game: 1 }), invitation(1));
  assert.equal(tab.answerRoutine().length, 1);
  assert.deepEqual([tab.activity.game.moves, tab.activity.canMove], [[], true]);
});

test("a move that was lost is sent again, and one that arrived is not", () => {
  for (const [arrived, sentAgain] of [
    [[], 1],
    [["A1"], 0],
  ]) {
    const tab = tabInGame();
    tab.session.move("A1");
    tab.drop();
    tab.welcome(seat(1, X));
    tab.answerRoutine();
    tab.receive(start(1, X, { moves: arrived }));
    assert.deepEqual(tab.activity.game.moves, arrived);
    if (arrived.length === 0) tab.receive(invitation(1));
    assert.equal(tab.answerRoutine().length, sentAgain);
    assert.deepEqual(tab.activity.game.moves, ["A1"]);
  }
});

test("an answer that comes before the pong keeps the order of the moves", () => {
  const tab = tabInGame();
  tab.session.move("B2");
  tab.receive(invitation(1, "O.. .X. ..."));
  tab.answerRoutine();
  assert.deepEqual([tab.activity.game.moves, tab.msLeft], [["B2", "A3"], OWN_MS]);
});

test("after a restart the grace is shown until the opponent is back", () => {
  const tab = tabInGame();
  tab.drop();
  tab.welcome(seat(1, X));
  tab.receive(
    start(1, X, { moves: ["B2"], time_ms: undefined }),
    opponent(1, "away", { grace_ms: 30_000 }),
  );
  assert.deepEqual([tab.activity.game.absentSide, tab.msLeft], [O, 30_000]);
  tab.receive(opponent(1, "back", { time_ms: OPPONENT_MS }));
  assert.equal(tab.msLeft, OPPONENT_MS);
});

test("news of the opponent's return that crosses a move leaves the new clock alone", () => {
  const tab = tabInGame();
  tab.session.move("B2");
  tab.answerRoutine();
  tab.receive(opponent(1, "back", { time_ms: OWN_MS }));
  assert.equal(tab.msLeft, OPPONENT_MS);
});

test("an Ultimate game keeps to the legal squares, and to its variant after a reload", () => {
  const variant = "ultimate";
  const tab = new Tab({ game: 1, me: X });
  assert.deepEqual(tab.welcome(seat(1, X)).variants, [variant]);
  tab.answerRoutine();
  const moves = ["E5", "F6"];
  tab.receive(start(1, X, { variant, moves }), { ...invitation(1), ply: 2, moves, legal: ["H8"] });
  assert.equal(tab.session.move("F6"), "taken");
  assert.equal(tab.session.move("A1"), "wrongBoard");
  assert.equal(tab.session.move("H8"), "sent");
  tab.receive({ ...invitation(1), ply: 4, moves: [...moves, "H8", "D4"], legal: ["A1"] });
  tab.answerRoutine();
  assert.deepEqual(tab.activity.game.moves, ["E5", "F6", "H8", "D4"]);

  // A rematch that was missed is looked for among the games of its own variant.
  tab.receive(gameOver(1, X, { score: [1, 0] }));
  tab.session.askForRematch();
  const reloaded = tab.reload();
  reloaded.welcome();
  assert.equal(reloaded.takeSent().find((sent) => sent.type === "games").variant, variant);
});

test("a room of one variant does not lead to the game in the other's room of that name", () => {
  const { stored } = tabInGame({ room: "den" });
  const tab = new Tab({ seek: { room: "den", variant: "ultimate" } }, stored);
  tab.welcome(seat(1, X));
  assert.equal(tab.activity.kind, "seeking");
  assert.equal(tab.answerRoutine()[0].variant, "ultimate");
});
