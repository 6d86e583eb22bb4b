// The session's rules for names and its connection.

import assert from "node:assert/strict";
import { mock, test } from "node:test";

import { ADA, Tab, X, error, seat, tabInGame } from "./support.js";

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
