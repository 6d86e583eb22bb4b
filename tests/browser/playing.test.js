// Whole games: against the house, a bot, a friend and another tab.

import assert from "node:assert/strict";
import { test } from "node:test";

import { startProxy } from "./proxy.js";
import { board, button, bySide, meet, openAgainstFirst } from "./support.js";
import { play, press, rename, resign, says, scores, serve, shows } from "./support.js";

const FULL_CLOCK = /^(5:00|4:\d\d)$/;

test("a square of the first screen begins a game against the house", async (t) => {
  const page = await (await serve(t)).visit();
  await openAgainstFirst(page);
  assert.match(await page.getByRole("timer").textContent(), FULL_CLOCK);
  assert.equal(await page.title(), "Your move · tic-tac-toe");

  await button(page, "A3, O").click({ force: true });
  await says(page, "A3 is taken");
  await play([page], "A1 C3");
  await says(page, "You win!");
  assert.equal(await board(page), "OOX .X. X..");
  await page.locator(".winning").nth(2).waitFor();
  const line = await page.locator(".winning").evaluateAll((all) => all.map((each) => each.value));
  assert.deepEqual(line, ["C3", "B2", "A1"]);
  await shows(page, "you · 1662? +162");
  await says(page, "Your rating rose by 162");

  await press(page, "Rematch");
  await button(page, "A3, X").waitFor();
  await resign(page);
  await says(page, "You resigned");
  await page.reload();
  await says(page, "You lose");
  await scores(page, "1 1");
  await press(page, "Rematch");
  await says(page, "You are X");
  await scores(page, "1 1");
});

test("behind a proxy no terminal command is offered", async (t) => {
  const server = await serve(t);
  const page = await server.visit((await startProxy(t, server)).url());
  const asked = page.waitForResponse(/api\/listener/);
  await press(page, "Play anyone");
  await (await asked).finished();
  await press(page, "Invite a friend");
  await says(page, "Invite a friend");
  assert.equal(await page.getByText("ttt-client").count(), 0);
});

test("a browser meets ttt-client --bot", async (t) => {
  const server = await serve(t);
  const page = await server.visit();
  await press(page, "Play anyone");
  await shows(page, `ttt-client --bot --server lan.test:${server.port}`);
  const bot = server.bot("first", "--as", "x", "--name", "robot", "--json");
  await play([page], "B2 A1");
  await says(page, "robot got three in a row");
  assert.deepEqual(JSON.parse(await bot.line()).moves, ["A3", "B2", "B3", "A1", "C3"]);

  await press(page, "Rematch");
  await says(page, "You are X");
});

test("a friend is invited over plain HTTP, and a series is scored", async (t) => {
  const server = await serve(t);
  const inviter = await server.visit();
  assert.equal(await inviter.evaluate(() => navigator.clipboard ?? crypto.randomUUID), undefined);
  await press(inviter, "Invite a friend");
  await press(inviter, "Copy link");
  await shows(inviter, "Link copied");
  await inviter.getByRole("img", { name: "QR code" }).evaluate((image) => image.decode());
  assert.equal(await inviter.getByText("only on this computer").count(), 0);

  await inviter.locator("#name-button").click();
  await inviter.keyboard.press("ControlOrMeta+V");
  const copied = await inviter.getByRole("textbox", { name: "Name", exact: true }).inputValue();
  await inviter.keyboard.press("Escape");
  const linkField = inviter.getByRole("textbox", { name: "Invitation link" });
  assert.equal(copied, await linkField.inputValue());

  const [x, o] = await bySide(inviter, await server.visit(copied));
  await play([x], "A3");
  await says(o, "Your move");
  const watcher = await server.visit(x.url());
  await says(watcher, "O to move");
  for (const page of [x, o, watcher]) {
    assert.match(await page.getByRole("timer").innerText(), FULL_CLOCK);
  }
  await play([o, x], "B3 C3 B2 A2 C2 B1 A1 C1");
  await says(o, "Draw");
  await press(x, "Rematch");
  await says(o, "They want a rematch");
  await press(o, "Accept rematch");
  await play([o, x], "A3 B3 A2 C3 C2 B2 B1 C1 A1");
  await says(o, "You win!");
  await Promise.all([scores(o, "1½ ½"), scores(x, "½ 1½"), scores(watcher, "1½ ½")]);
});

test("the host chooses a clock, and a rematch keeps it", async (t) => {
  const server = await serve(t);
  const host = await server.visit();
  await press(host, "Invite a friend");
  await host.getByRole("radio", { name: "1 min" }).check();
  await host.reload();
  await host.getByRole("radio", { name: "1 min", checked: true }).waitFor();
  const [x, o] = await bySide(host, await server.visit(host.url()));
  assert.match(await o.getByRole("timer").innerText(), /^(1:00|0:\d\d)$/);

  await resign(x);
  await press(x, "Rematch");
  await press(o, "Accept rematch");
  await says(o, "You are X");
  assert.match(await o.getByRole("timer").innerText(), /^(1:00|0:\d\d)$/);
});

test("a link challenges a resident bot, or a person, who is told", async (t) => {
  const server = await serve(t);
  const challenger = await server.visit("/?vs=Robot");
  await says(challenger, /Waiting for Robot.*Nobody here is called Robot/);
  server.bot("first", "--stay", "--name", "robot", "--as", "o");
  await says(challenger, "Your move");
  await resign(challenger);

  const ada = await server.visit();
  await rename(ada, "Ada");
  await button(ada, "Ada").waitFor();
  await challenger.goto(server.url("/?player=ada"));
  await press(challenger, "Challenge");
  await shows(ada, "challenges you");
  await press(ada, "Accept");
  await bySide(ada, challenger);
});

test("two tabs of one browser play each other, and each keeps its side", async (t) => {
  const server = await serve(t);
  const [x, o] = await meet(server, await server.browser());
  await play([x, o], "B2 A1");
  await says(x, "played A1");
  await Promise.all([x.reload(), o.reload()]);
  await play([x, o], "B3 A2 B1");
  await says(x, "You win!");
  await says(o, "You lose");
});

test("an invite link made on localhost says how to let a friend in", async (t) => {
  const server = await serve(t);
  const page = await server.visit(`http://127.0.0.1:${server.port}/?room=den`);
  await shows(page, `ttt-server --listen 0.0.0.0:${server.port}`);
});

test("a double click, or Enter held down or pressed twice, is one move", async (t) => {
  const server = await serve(t);
  const laptop = { viewport: { width: 1000, height: 600 }, reducedMotion: "no-preference" };
  const page = await server.visit("/", await server.browser({ ...laptop, hasTouch: false }));
  const moves = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => moves.push(JSON.parse(payload).square)),
  );
  await page.getByRole("radio", { name: "Easiest" }).check();
  await button(page, "B2, empty").dblclick();
  await button(page, "A1, empty").dblclick();
  await says(page, "played B3");
  await button(page, "C3, empty").focus();
  await page.keyboard.down("Enter");
  await says(page, "You win!");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");
  await page.keyboard.press("Enter");
  await shows(page, "blundered with");
  assert.ok(await button(page, "Rematch").isVisible());
  assert.deepEqual(moves.filter(Boolean), ["B2", "A1", "C3"]);
});

test("a whole game is played by keyboard", async (t) => {
  const page = await (await serve(t)).visit();
  const type = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await type("Tab Tab Tab Tab ArrowLeft ArrowLeft Tab Enter");
  await says(page, /Your move.*computer played A3/);
  await type("ArrowLeft ArrowDown Space");
  await says(page, /Your move.*played B3/);
  await type("c 3 Enter");
  await shows(page, "blundered with");
  await type("ArrowLeft");
  assert.equal(await board(page), "OO. .X. X..");
  // From the result, past the players and the board, to the rematch.
  await type("Tab Tab Tab Tab Enter");
  await says(page, /Your move.*played A3/);
  await type("b 2 Enter");
  await button(page, "B2, O").waitFor();
});

test("the focus goes on to the invitation", async (t) => {
  const page = await (await serve(t)).visit();
  await button(page, "Invite a friend").focus();
  await page.keyboard.press("Enter");
  await button(page, "Copy link").and(page.locator(":focus")).waitFor();
});

test("a player whose clock runs out loses", async (t) => {
  const page = await (await serve(t, "--human-time", "200ms")).visit();
  await press(page, "Play the computer");
  await says(page, "You ran out of time");
});
