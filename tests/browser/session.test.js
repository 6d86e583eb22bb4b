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
  inbox,
  invitation,
  opponent,
  player,
  position,
  seat,
  start,
  tabAfterGame,
  tabInGame,
} from "./session-support.js";

beforeEach(() => mock.timers.enable({ apis: ["setTimeout", "Date"] }));
afterEach(() => mock.timers.reset());

// Seeks

test("a game starts on the connection that sought it, and its opening is played once", () => {
  const tab = new Tab();
  tab.session.seekHouseWithOpening("first", "B2");
  assert.equal(tab.lastEvent("activityChanged").cause, "chosen");
  tab.welcome();
  const { socket } = tab;
  assert.deepEqual(tab.answerRoutine(), [{ type: "seek", house: "first", me: X, request_id: 2 }]);

  tab.receive(start(1, X), invitation(1), invitation(1, "O.. .X. ..."));
  assert.equal(tab.socket, socket);
  assert.deepEqual(tab.answerRoutine(), [{ type: "move", game: 1, ply: 0, square: "B2" }]);
  assert.equal(tab.activity.canMove, true);
});

test("a seek is sent again on a new connection, and earlier games are not taken for it", () => {
  const tab = new Tab({ seek: {} });
  tab.welcome(seat(4, X));
  tab.answerRoutine();
  tab.drop();
  tab.welcome(seat(4, X));
  assert.equal(tab.activity.kind, "seeking");
  assert.equal(tab.answerRoutine()[0].type, "seek");
});

test("a game whose start was lost is resumed", () => {
  const tab = new Tab({ seek: {} });
  tab.welcome(seat(4, X));
  tab.answerRoutine();
  tab.drop();
  tab.welcome(seat(4, X), seat(5, O));
  assert.deepEqual(tab.answerRoutine(), [{ type: "resume", game: 5, me: O }]);
});

test("a game that began and ended while the line was down is shown, and not sought again", () => {
  const tab = new Tab({ seek: {} });
  tab.lastFinished = 4;
  tab.welcome();
  tab.answerRoutine();
  tab.drop();
  tab.lastFinished = 5;
  tab.welcome();
  assert.deepEqual(tab.answerRoutine(), []);
  assert.equal(tab.session.state.game, 5);
});

test("another tab's game does not answer a seek", () => {
  const tab = new Tab({ seek: { room: "den" } });
  tab.welcome();
  tab.answerRoutine();
  tab.receive(inbox({ seats: [seat(5, X, true)] }));
  tab.drop();
  tab.lastFinished = 5;
  tab.welcome();
  assert.equal(tab.answerRoutine()[0].type, "seek");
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
  tab.session.query({ type: "leaderboard" }, () => {});
  const [list, seek] = tab.answerRoutine();
  tab.receive(error("internal", { request_id: list.request_id }));
  assert.equal(tab.activity.refusal, undefined);
  tab.receive(error("bad_name", { request_id: seek.request_id }));
  assert.equal(tab.activity.refusal.code, "bad_name");
});

test("a seek that the server could not read is refused", () => {
  const tab = new Tab({ seek: { room: "r".repeat(9000) } });
  tab.welcome();
  tab.answerRoutine();
  tab.receive(error("too_long"));
  assert.equal(tab.activity.refusal.code, "too_long");
});

// Playing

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

// Seats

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
  tab.receive(inbox({ seats, challenges: ["cleo"] }));
  assert.equal(tab.session.reminder, undefined);
  tab.receive(gameOver(1, X));
  assert.equal(tab.session.reminder.type, "gameElsewhere");
  tab.receive(inbox({ seats: [], challenges: ["cleo"] }));
  assert.deepEqual(tab.session.reminder, { type: "challenge", name: "cleo" });
});

test("a request that is turned down stays hidden, until it is made anew", () => {
  const tab = new Tab();
  tab.welcome();
  tab.receive(inbox({ challenges: ["cleo", "dan"] }));
  tab.session.ignoreRequestOf("cleo");
  tab.receive(inbox({ challenges: ["cleo", "dan"] }));
  assert.equal(tab.session.reminder.name, "dan");
  tab.receive(inbox({}), inbox({ challenges: ["cleo"] }));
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

// Rematches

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
  tab.session.follow({ type: "rematch", game: 1, me: X, name: "bob" });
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

// Names

test("a name that was changed elsewhere is found by its number, and kept", () => {
  const tab = new Tab();
  tab.welcome();
  tab.drop();
  tab.socket.onopen();
  assert.equal(tab.takeSent()[0].player_id, 7);
  tab.receive({ type: "welcome", name: "grace", player_id: 7, seats: [] });
  assert.deepEqual([tab.stored.get("name"), tab.session.names.others], ["grace", []]);
});

test("a rename that is withdrawn while the line stalls is not sent", async () => {
  const tab = new Tab();
  tab.welcome();
  const dialog = new AbortController();
  const outcome = tab.session.names.rename("grace", dialog.signal);
  dialog.abort();
  tab.answerRoutine();
  await outcome;
  assert.deepEqual(tab.takeSent(), []);
});

test("a seat keeps its name, whichever another tab chooses", () => {
  const playing = tabInGame();
  new Tab({}, playing.stored).session.names.switchTo({ name: "grace", token: "hers", id: 8 });
  const tab = playing.reload();
  assert.equal(tab.welcome(seat(1, X)).name, "ada");
  assert.equal(tab.stored.get("name"), "grace");
  tab.session.open({});
  assert.equal(tab.welcome().name, "grace");
});

test("a name that the server refuses at hello gives way to a made-up one, and is kept", () => {
  const tab = new Tab();
  tab.receive(error("name_taken"));
  const { oldName, newName } = tab.lastEvent("nameRefused");
  assert.equal(oldName, "ada");
  assert.equal(tab.welcome().name, newName);
  assert.deepEqual(tab.session.names.others, [ADA]);
});

test("where nothing is stored, the saved state keeps the identity", () => {
  const first = new Tab({}, new Map());
  const second = new Tab(first.session.state, new Map());
  assert.deepEqual(second.session.names.own, first.session.names.own);
});

// The connection

test("replies find their requests in any order", () => {
  const tab = new Tab();
  tab.welcome();
  const replies = [];
  tab.session.query({ type: "games" }, (reply) => replies.push(`games: ${reply.type}`));
  tab.session.query({ type: "leaderboard" }, (reply) => replies.push(`leaders: ${reply.type}`));
  const [games, leaders] = tab.answerRoutine();
  tab.receive({ type: "leaderboard", players: [], request_id: leaders.request_id });
  tab.receive(error("internal", { request_id: games.request_id }));
  assert.deepEqual(replies, ["leaders: leaderboard", "games: error"]);
});

test("a silent server is asked, and then given up", () => {
  const tab = tabInGame();
  mock.timers.tick(3000);
  assert.deepEqual(tab.takeSent(), [{ type: "inbox" }]);
  mock.timers.tick(3999);
  assert.equal(tab.session.isOnline, true);
  mock.timers.tick(1);
  assert.equal(tab.session.isOnline, false);
});

test("each connection replaces the last that was welcomed, also after a reload", () => {
  const tab = tabInGame();
  tab.drop();
  tab.drop();
  assert.equal(tab.welcome().replaces, 101);
  assert.equal(tab.reload().welcome().replaces, 103);
});

test("a connection that a copy of the tab replaces comes back to the same activity", () => {
  const tab = new Tab({ seek: { room: "den" } });
  tab.welcome();
  tab.answerRoutine();
  tab.receive(error("replaced"));
  tab.drop();
  tab.welcome();
  assert.equal(tab.activity.refusal, undefined);
  assert.equal(tab.answerRoutine()[0].room, "den");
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

// Ultimate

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
