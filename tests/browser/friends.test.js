// Two friends in a room: one score, a rematch at any time, and a third who watches.

import assert from "node:assert/strict";
import { test } from "node:test";

import { letSilenceBeNoticed, visitByProxy } from "./proxy.js";
import { board, button, bySide, goHome, meet, meetAndFinish, nameOf } from "./support.js";
import { play, press, rename, resign, says, scores, serve, shows } from "./support.js";

test("an evening goes on through reloads, Back, a rename, a restart and silence", async (t) => {
  const server = await serve(t);
  const { page: ann, proxy } = await visitByProxy(t, server, "/?room=den");
  await says(ann, "Waiting for your friend");
  const bob = await server.visit("/?room=den");
  await bySide(ann, bob);
  await resign(bob);
  await says(ann, "You win!");

  // Both reload, and one then opens the link again, which asks for the next game.
  await Promise.all([ann.reload(), bob.reload()]);
  await bob.goto(server.url("/?room=den"));
  await button(bob, "Rematch offered…").waitFor();
  await press(ann, "Accept rematch");
  const [x, o] = await bySide(ann, bob);
  await Promise.all([scores(ann, "1 0"), scores(bob, "0 1")]);

  // Back would be the first game's result, and leads to the running one.
  await play([x, o], "A1 B1");
  await says(x, "played B1");
  await bob.goBack();
  await says(bob, "played B1");

  await rename(bob, "Roberta");
  await ann.locator("#players").getByText("Roberta").waitFor();
  await server.stop("SIGKILL");
  await server.start();
  await play([x, o], "A2 B2");
  await says(x, "played B2");
  assert.ok(await o.getByRole("timer").isVisible());
  await resign(ann);
  await Promise.all([scores(ann, "1 1"), scores(bob, "1 1")]);

  // The third game starts while one of them hears nothing.
  await press(ann, "Rematch");
  await says(bob, "They want a rematch");
  proxy.silence();
  await press(bob, "Accept rematch");
  await says(bob, /You are [XO]/);
  await letSilenceBeNoticed(ann);
  assert.deepEqual(await bySide(ann, bob), [o, x]);
  await Promise.all([scores(ann, "1 1"), scores(bob, "1 1")]);
});

test("an offer waits for a friend who has left, and is seen on any screen", async (t) => {
  const server = await serve(t);
  const [x, o] = await meetAndFinish(server);
  await o.close();
  await press(x, "Rematch");
  await says(x, "They are away, and your offer stands");
  await server.stop("SIGTERM");
  await server.start();

  const back = await server.visit("/", o.context());
  await shows(back, `${await nameOf(x)} wants a rematch`);
  await press(back, "Accept");
  await says(back, "You are X");
  await Promise.all([scores(x, "1 0"), scores(back, "0 1")]);
});

test("returning to a game keeps its room and its score", async (t) => {
  const server = await serve(t);
  const [x, o] = await meetAndFinish(server);
  await press(x, "Rematch");
  await press(o, "Accept rematch");
  await says(x, "You are O");
  await goHome(x);
  await press(x, "Return to your game");
  await scores(x, "1 0");
  await resign(x);

  // Once the friend has gone, the same link serves for somebody else.
  await o.close();
  await press(x, "Rematch");
  await press(x, "New opponent");
  await bySide(x, await server.visit("/?room=den"));
  await scores(x, "");
});

test("a third visitor watches, also between games, and takes no seat", async (t) => {
  const server = await serve(t);
  const [x, o] = await meet(server);
  const third = await server.visit("/?room=den");
  await says(third, "This room is taken, so you are watching");
  await play([x, o], "A1 B1 A2 B2 A3");
  await says(third, `${await nameOf(x)} wins`);
  const { page: fourth, proxy } = await visitByProxy(t, server, "/?room=den");
  await says(fourth, "You will see their next game");
  proxy.silence();

  await x.goto(server.url("/?room=den"));
  await press(o, "Accept rematch");
  await play([o, x], "C3 B2");
  await letSilenceBeNoticed(fourth);
  for (const visitor of [third, fourth]) {
    await says(visitor, "played B2");
    assert.equal(await board(visitor), "..X .O. ...");
    await scores(visitor, "0 1");
  }

  // Those who came to play can still play each other.
  await press(third, "Wait to play");
  await press(fourth, "Wait to play");
  await bySide(third, fourth);
});
