// The session's rules for seeks.

import assert from "node:assert/strict";
import { test } from "node:test";

import { O, Tab, X, error, inbox, invitation, seat, start, tabInGame } from "./support.js";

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
