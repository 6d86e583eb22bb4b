// Watching, reviewing, the lists, and how every screen looks.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  assertAccessible,
  board,
  button,
  bySide,
  goHome,
  meet,
  meetAndFinish,
  nameOf,
} from "./support.js";
import { openAgainstFirst, play, press, rename, resign, says, serve, shows } from "./support.js";

test("a live game is watched, and its link then leads to its review", async (t) => {
  const server = await serve(t);
  const watcher = await server.visit();
  await shows(watcher, "Nobody is playing");
  const [x, o] = await meet(server);
  await watcher.getByRole("link", { name: "Watch" }).click();
  await play([x, o], "B2 B1");
  await says(watcher, /X to move.*played B1/);
  for (const page of [x, watcher]) assert.equal(await page.getByText("blunder").count(), 0);
  await play([x, o], "A1 C3 A3 A2 C1");
  const [winner, loser] = await Promise.all([nameOf(x), nameOf(o)]);
  await says(watcher, `${winner} wins`);

  await watcher.reload();
  await shows(watcher, `${loser} blundered with B1`);
  await press(watcher, "Review");
  await shows(watcher, "played B1, which turns a draw into a loss. Better was A3, C3, A1, or C1.");
  assert.equal(await board(watcher), "... .X. .O.");
  assert.equal(await watcher.locator(".better").count(), 4);
  await press(watcher, "Next move");
  await watcher.reload();
  await shows(watcher, `${winner} played A1, and could then force a win.`);

  await watcher.locator("#players").getByText(loser).click();
  await shows(watcher, "No. 2 among people");
  await shows(watcher, "0 won · 0 drawn · 1 lost");
  await watcher.getByRole("link", { name: new RegExp(`vs ${winner}.*Lost`) }).waitFor();
  await watcher.goBack();
  await shows(watcher, "played A1, and could then force a win.");
});

test("a review that fails is asked for again, and tells of a won game resigned", async (t) => {
  const [x, o] = await meet(await serve(t));
  await x.route(/api\/review/, (route) => route.abort(), { times: 1 });
  await play([x, o], "B2 B1");
  await says(x, "played B1");
  await resign(x);
  await shows(x, "You resigned a won game");
});

test("people and bots are ranked apart, and the lists keep up", async (t) => {
  const server = await serve(t);
  const context = await server.browser();
  await context.clock.install();
  const page = await server.visit("/", context);
  await shows(page, "No bot has played yet");
  const [x] = await meetAndFinish(server);
  await server.bot("--name", "robot", "--vs", "first", "--json").line();
  for (let refresh = 0; refresh < 5; refresh++) await context.clock.fastForward(2000);
  await page
    .locator("#people")
    .getByRole("link", { name: `1 ${await nameOf(x)} 1 won` })
    .waitFor();
  await page.locator("#bots").getByRole("link", { name: "1 robot 1 won" }).waitFor();

  await goHome(x);
  await x
    .locator("#standing")
    .filter({ hasText: /1662\?.*No. 1 among people/s })
    .waitFor();
});

test("a row of the running games keeps its place and the focus, and stays live", async (t) => {
  const server = await serve(t);
  const [x, o] = await meet(server);
  const page = await server.visit();
  const rows = page.locator("#live a");
  await rows.first().focus();
  await openAgainstFirst(await server.visit());
  await play([x, o], "B2 A1");
  await page.locator("#live a:focus .mark").nth(1).waitFor();
  await rows.nth(1).getByText("Easiest computer").waitFor();

  await resign(x);
  await rows.first().getByText("Review").waitFor();
  await page.keyboard.press("Enter");
  await says(page, "resigned");
});

test("a long history comes in pages, and keeps the visitor's place", async (t) => {
  const server = await serve(t);
  const tenWins = ["--vs", "first", "--as", "x", "--games", "10"];
  const bot = server.bot("first", "--name", "Robot", "--json", ...tenWins);
  for (let game = 0; game < 10; game++) await bot.line();
  const page = await server.visit("/?player=ＲＯＢＯＴ");
  await press(page, "Older games");
  const wins = page.getByRole("link", { name: /vs Easiest computer.*Won/ });
  await wins.nth(9).waitFor();
  assert.deepEqual([await wins.count(), await button(page, "Older games").count()], [10, 0]);

  await wins.nth(9).scrollIntoViewIfNeeded();
  const scrolled = await page.evaluate(() => scrollY);
  assert.ok(scrolled > 0);
  await wins.nth(9).click();
  await says(page, "Robot wins");
  for (const comeBack of [() => page.goBack(), () => page.reload()]) {
    await comeBack();
    await wins.nth(9).waitFor();
    await page.waitForFunction((wanted) => scrollY === wanted, scrolled);
  }
});

test("names and rooms stay text", async (t) => {
  const server = await serve(t);
  const name = "<img src=x>&amp;";
  const room = encodeURIComponent("$(x) & <b>");
  const inviter = await server.visit(`/?room=${room}`);
  await says(inviter, "Waiting for your friend");
  await rename(inviter, name);
  await button(inviter, name).waitFor();
  assert.equal(await inviter.getByText("ttt-client").count(), 0);
  const friend = await server.visit(await inviter.locator("#invite-link").inputValue());
  await friend.locator("#players").getByText(name).waitFor();
  await play(await bySide(inviter, friend), "A1 B1 A2 B2 A3");
  await press(friend, "New game");
  await shows(friend, `vs ${name}`);
  await friend.locator("#people").getByText(name).click();
  await says(friend, name);
});

test("a wrong link says what is wrong", async (t) => {
  const server = await serve(t);
  const page = await server.visit();
  for (const [link, why] of [
    ["/?game=99", "No such game"],
    ["/?game=x", "No such game"],
    [`/?room=${"r".repeat(65)}`, "A room has 1 to 64 characters"],
    [`/?player=${"p".repeat(33)}`, "No such player"],
    ["/?player=nobody", "No such player"],
    [`/?vs=${"p".repeat(33)}`, "A name has 1 to 32 characters"],
  ]) {
    await page.goto(server.url(link));
    await says(page, why);
  }
});

test("every screen fits a phone and passes axe, light and dark", async (t) => {
  const page = await (await serve(t)).visit();
  const examine = (screen) => assertAccessible(page, screen);
  async function examineInView(screen) {
    for (const part of ["#title", "#board", "#actions"]) {
      const { y, height } = await page.locator(part).boundingBox();
      assert.ok(y >= 0 && y + height <= 553, `${part} of ${screen} is out of view`);
    }
    await examine(screen);
  }

  await shows(page, "Your games");
  await rename(page, "W".repeat(32));
  await button(page, "W".repeat(32)).waitFor();
  await examineInView("the first screen");
  const before = await page.locator("#board").boundingBox();
  await openAgainstFirst(page);
  assert.deepEqual(await page.locator("#board").boundingBox(), before);
  await examineInView("a game");
  await goHome(page);
  await shows(page, "Return now");
  await examineInView("a reminder");
  await press(page, "Return to your game");
  await button(page, "A1, empty").tap();
  await button(page, "C3, empty").tap();
  await shows(page, "blundered with");
  await examineInView("a result");
  await press(page, "Move 4: B3, blunder");
  await examine("a review");
  await press(page, "Rematch");
  await says(page, "Your move");
  await examineInView("a rematch");
  await resign(page);
  await says(page, "You resigned");
  await page.locator("#players").getByText("Easiest computer").click();
  await shows(page, "among bots");
  await examine("a player");
  await press(page, "New game");
  await shows(page, "among people");
  await examine("the lists");
  await press(page, "Invite a friend");
  await shows(page, "from a terminal");
  await examine("an invite link");
  await page.locator("#name-button").click();
  await page.getByText("on another device").click();
  await page.getByText("by its token").click();
  await examine("the name");
});
