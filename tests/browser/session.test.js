// The session's rules, without a browser or a server: the tests play the server's part.

import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";

import {
  ADA,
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
} from "./session-support.js";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

// Seeks

test("a game starts on the connection that sought it, and its opening is played once", () => {
  const tab = new Tab();
  tab.session.seekHouseWithOpening("first", "B2");
  assert.equal(tab.lastEvent("activityChanged").cause, "seek");
  tab.welcome();
  const { socket } = tab;
  assert.deepEqual(tab.takeSent(), [{ type: "seek", house: "first", me: X, request_id: 1 }]);

  tab.receive(start(1, X), invitation(1), invitation(1, "O.. .X. ..."));
  assert.equal(tab.socket, socket);
  assert.deepEqual(tab.takeSent(), [{ type: "move", game: 1, ply: 0, square: "B2" }]);
  assert.equal(tab.activity.canMove, true);
});

test("a seek is sent again on a new connection, and earlier games are not taken for it", () => {
  const tab = new Tab({ seek: {} });
  tab.welcome(seat(4, X));
  tab.drop();
  tab.welcome(seat(4, X));
  assert.equal(tab.activity.kind, "seeking");
  assert.equal(tab.takeSent()[0].type, "seek");
});

test("a game whose start was lost is resumed", () => {
  const tab = new Tab({ seek: {} });
  tab.welcome(seat(4, X));
  tab.drop();
  tab.welcome(seat(4, X), seat(5, O));
  assert.deepEqual(tab.takeSent(), [{ type: "resume", game: 5, me: O }]);
});

test("a room's link leads to its running game, which is watched if another tab plays it", () => {
  const { stored } = tabInGame({ room: "den" });
  for (const [connected, kind] of [
    [false, "playing"],
    [true, "watching"],
  ]) {
    const tab = new Tab({ seek: { room: "den" } }, stored);
    tab.welcome(seat(1, X, connected));
    assert.equal(tab.activity.kind, kind);
  }
});

test("a seek is refused by its own error, and not by another request's", () => {
  const tab = new Tab({ seek: { room: "den" } });
  tab.welcome();
  tab.session.listLeaders(1, () => {});
  const [seek, list] = tab.takeSent();
  tab.receive(error("internal", { request_id: list.request_id }));
  assert.equal(tab.activity.refusal, undefined);
  tab.receive(error("bad_name", { request_id: seek.request_id }));
  assert.equal(tab.activity.refusal.code, "bad_name");
});

test("a seek that the server could not read is refused", () => {
  const tab = new Tab({ seek: { room: "r".repeat(9000) } });
  tab.welcome();
  tab.receive(error("too_long"));
  assert.equal(tab.activity.refusal.code, "too_long");
});

// Playing

test("moves, clocks and ratings are known without watching", () => {
  const tab = tabInGame();
  const { game } = tab.activity;
  assert.equal(tab.msLeft, OWN_MS);
  tab.session.move("B2");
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
  assert.deepEqual(tab.takeSent(), [{ type: "move", game: 1, ply: 0, square: "B2" }]);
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

test("an end that is told again keeps the change in the ratings, and counts once", () => {
  const tab = tabInGame();
  const winner = { rating: 1662, provisional: true };
  const loser = { rating: 1338, provisional: true };
  const withChanges = [
    { ...winner, change: 162 },
    { ...loser, change: -162 },
  ];
  tab.receive(gameOver(1, X, { moves: ["B2"], ratings: withChanges }));
  tab.drop();
  tab.welcome();
  tab.receive(position(1, player("ada"), player("bob")));
  tab.receive(gameOver(1, X, { moves: ["B2"], ratings: [winner, loser] }));

  const { game, scoredSeries } = tab.activity;
  assert.deepEqual(game.moves, ["B2"]);
  assert.deepEqual([game.ratingChange(X), game.ratingChange(O)], [162, -162]);
  assert.deepEqual([scoredSeries.mine, scoredSeries.theirs], [1, 0]);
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
  assert.equal(tab.takeSent().length, 1);
});

test("a move that the server refused, or never got, is taken back", () => {
  const tab = tabInGame();
  tab.session.move("B2");
  tab.receive(error("illegal_move", { game: 1 }), invitation(1));
  assert.deepEqual(tab.activity.game.moves, []);

  tab.session.move("A1");
  tab.drop();
  tab.welcome(seat(1, X, true));
  tab.receive(start(1, X));
  assert.deepEqual(tab.activity.game.moves, []);
});

test("after a restart the clock stands until the opponent is back", () => {
  const tab = tabInGame();
  tab.drop();
  tab.welcome(seat(1, X));
  tab.receive(start(1, X, { moves: ["B2"], time_ms: undefined }), opponent(1, "away"));
  assert.equal(tab.activity.opponentIsAway, true);
  assert.equal(tab.msLeft, undefined);
  tab.receive(opponent(1, "back", { time_ms: OPPONENT_MS }));
  assert.equal(tab.msLeft, OPPONENT_MS);
});

test("news of the opponent's return that crosses a move leaves the new clock alone", () => {
  const tab = tabInGame();
  tab.session.move("B2");
  tab.receive(opponent(1, "back", { time_ms: OWN_MS }));
  assert.equal(tab.msLeft, OPPONENT_MS);
});

// Seats

test("a seat that another tab takes is watched, and taken back only when asked", () => {
  const tab = tabInGame();
  tab.receive(error("replaced", { game: 1 }));
  tab.welcome(seat(1, X, true));
  assert.deepEqual(tab.takeSent(), [{ type: "watch", game: 1 }]);

  tab.session.takeSeat();
  tab.welcome(seat(1, X, true));
  assert.deepEqual(tab.takeSent(), [{ type: "resume", game: 1, me: X }]);
  assert.equal(tab.activity.canSeekSameOpponent, true);
});

test("a game that is left gives up its connection, and its end is told", () => {
  const tab = tabInGame();
  const { socket } = tab;
  tab.session.open({});
  assert.equal(socket.isClosed, true);
  tab.welcome(seat(1, X));
  assert.equal(tab.activity.unattendedGame, 1);
  tab.receive(gameOver(1, O));
  assert.equal(tab.activity.unattendedGame, undefined);
  assert.ok(tab.lastEvent("unattendedGameOver"));
});

test("a game that ends just before it is resumed is still shown", () => {
  const tab = tabInGame().reload();
  tab.welcome(seat(1, X));
  tab.receive(gameOver(1, O));
  assert.deepEqual(tab.takeSent().at(-1), { type: "watch", game: 1 });
  tab.receive(position(1, player("ada"), player("bob")), gameOver(1, O));
  assert.equal(tab.activity.game.player(O).name, "bob");
  assert.equal(tab.activity.scoredSeries.theirs, 1);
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

// Rematches and series

test("a rematch is open, wanted, asked for, and off once the opponent has left", () => {
  const tab = tabInGame();
  tab.receive(gameOver(1, X));
  assert.equal(tab.activity.rematch, "open");
  tab.receive(opponent(1, "wants_rematch"));
  assert.equal(tab.activity.rematch, "wanted");
  tab.session.askForRematch();
  assert.equal(tab.activity.rematch, "asked");
  tab.receive(opponent(1, "left"));
  assert.equal(tab.activity.rematch, "off");
});

test("a rematch whose start was lost is resumed", () => {
  const tab = tabInGame();
  tab.receive(gameOver(1, X));
  tab.session.askForRematch();
  tab.drop();
  tab.welcome(seat(2, O));
  assert.deepEqual(tab.takeSent(), [{ type: "resume", game: 2, me: O }]);
});

test("a series counts each game once and no aborted one, and ends with its opponent", () => {
  let tab = tabInGame();
  assert.equal(tab.activity.scoredSeries, undefined);
  tab.receive(gameOver(1, X), start(2, O), gameOver(2, null));
  tab = tab.reload();
  tab.welcome();
  tab.receive(position(2, player("bob"), player("ada")), gameOver(2, null));
  tab.session.playAgain();
  tab.welcome();
  tab.receive(start(3, X), gameOver(3, null, { reason: "aborted" }));
  const { mine, theirs } = tab.activity.scoredSeries;
  assert.deepEqual([mine, theirs], [1.5, 0.5]);

  tab.receive(start(4, X, { opponent: player("cleo") }));
  assert.equal(tab.activity.scoredSeries, undefined);
});

test("the house is known from the start of a game, and is played again on the other side", () => {
  const tab = new Tab({ game: 1 });
  tab.welcome(seat(1, X));
  tab.receive(start(1, X, { house: "careful" }), gameOver(1, O));
  tab.session.playAgain();
  tab.welcome();
  assert.deepEqual(tab.takeSent(), [{ type: "seek", house: "careful", me: O, request_id: 1 }]);
});

// Names

test("a seat keeps its name, and the next game has the new one and a new series", async () => {
  let tab = tabInGame({ house: "first" });
  assert.deepEqual(await tab.rename("grace"), { type: "renamed", gameKeepsOldName: true });
  tab = tab.reload();
  assert.equal(tab.welcome(seat(1, X)), "ada");
  tab.receive(start(1, X), gameOver(1, X));
  assert.equal(tab.activity.rematch, "off");
  tab.session.playAgain();
  assert.equal(tab.welcome(), "grace");
  assert.equal(tab.session.state.series, undefined);
});

test("a name that the server refuses at hello gives way to a made-up one", () => {
  const tab = new Tab();
  tab.receive(error("name_taken"));
  const { oldName, newName } = tab.lastEvent("nameRefused");
  assert.equal(oldName, "ada");
  assert.equal(tab.welcome(), newName);
  assert.deepEqual(tab.session.identity, { name: newName, token: ADA.token });
});

test("where nothing is stored, the saved state keeps the identity", () => {
  const first = new Tab({}, new Map());
  const second = new Tab(first.session.state, new Map());
  assert.deepEqual(second.session.identity, first.session.identity);
});

// The connection

test("replies find their requests in any order", () => {
  const tab = new Tab();
  tab.welcome();
  const replies = [];
  tab.session.listGames({ limit: 1 }, (reply) => replies.push(`games: ${reply.type}`));
  tab.session.listLeaders(1, (reply) => replies.push(`leaders: ${reply.type}`));
  const [games, leaders] = tab.takeSent();
  tab.receive({ type: "leaderboard", players: [], request_id: leaders.request_id });
  tab.receive(error("internal", { request_id: games.request_id }));
  assert.deepEqual(replies, ["leaders: leaderboard", "games: error"]);
});

test("a silent server is pinged, and then given up", () => {
  const tab = tabInGame();
  mock.timers.tick(10_000);
  assert.deepEqual(tab.takeSent(), [{ type: "ping" }]);
  assert.equal(tab.session.isOnline, true);
  mock.timers.tick(10_000);
  assert.equal(tab.session.isOnline, false);
});

test("attempts go on every few seconds, and keep the server's reason until one succeeds", () => {
  const tab = tabInGame();
  tab.receive(error("shutting_down"));
  for (let attempt = 1; attempt <= 20; attempt++) {
    tab.drop();
    assert.equal(tab.sockets.length, 1 + attempt);
    assert.equal(tab.lastEvent("disconnected").error.code, "shutting_down");
  }
  tab.welcome();
  tab.drop();
  assert.equal(tab.lastEvent("disconnected").error, undefined);
});
