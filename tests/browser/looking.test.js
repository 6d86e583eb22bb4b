// Watching, reviewing, the lists, names, and how every screen looks.

import assert from "node:assert/strict";
import { test } from "node:test";

import axe from "axe-core";

import { board, button, bySide, meet, nameOf, openAgainstFirst } from "./support.js";
import { play, press, rename, says, serve, shows } from "./support.js";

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
  await says(watcher, "X wins");

  await watcher.reload();
  await shows(watcher, "B1 was a blunder");
  await press(watcher, "Review");
  await shows(watcher, "O plays B1, which turns a draw into a loss. Better was A3, C3, A1, or C1.");
  assert.equal(await board(watcher), "... .X. .O.");
  assert.equal(await watcher.locator(".better").count(), 4);
  await press(watcher, "Next move");
  await shows(watcher, "X plays A1, and can force a win.");

  await press(watcher, "New game");
  const leader = watcher.getByRole("link", { name: `1 ${await nameOf(x)} 1 won` });
  await leader.click();
  await watcher.getByRole("link", { name: new RegExp(`vs ${await nameOf(o)}.*Won`) }).click();
  await says(watcher, "X wins");
});

test("a long history comes in pages", async (t) => {
  const server = await serve(t);
  const tenWins = ["--vs", "first", "--as", "x", "--games", "10"];
  const bot = server.bot("first", "--name", "Robot", "--json", ...tenWins);
  for (let game = 0; game < 10; game++) await bot.line();
  const page = await server.visit("/?player=ＲＯＢＯＴ");
  await press(page, "Older games");
  const wins = page.getByRole("link", { name: /vs house-first.*Won/ });
  await wins.nth(9).waitFor();
  assert.deepEqual([await wins.count(), await button(page, "Older games").count()], [10, 0]);
});

test("names and rooms stay text", async (t) => {
  const server = await serve(t);
  const name = "<img src=x>&amp;";
  const room = encodeURIComponent("$(x) & <b>");
  const inviter = await server.visit(`/?room=${room}`);
  await rename(inviter, name);
  await shows(inviter, name);
  await says(inviter, "Invite a friend");
  assert.equal(await inviter.getByText("ttt-client").count(), 0);
  const friend = await server.visit(await inviter.locator("#invite-link").inputValue());
  await friend.locator("#players").getByText(name).waitFor();
  await play(await bySide(inviter, friend), "A1 B1 A2 B2 A3");
  await press(friend, "New game");
  await shows(friend, `vs ${name}`);
  await friend.locator("#leaders").getByText(name).click();
  await says(friend, name);
});

test("a name is remembered, refused with the reason, or brought along by its token", async (t) => {
  const server = await serve(t);
  const ada = await server.visit();
  const other = await server.visit();
  await rename(ada, "Ada");
  await button(ada, "Ada").waitFor();
  assert.equal(await nameOf(await server.visit("/", ada.context())), "Ada");

  await rename(other, "house-cat");
  await shows(other, "are the server's");
  await other.getByRole("textbox", { name: "Name" }).fill("ADA");
  await press(other, "Save");
  await shows(other, "is claimed");
  await other.getByText("on another device").click();
  await other.getByRole("textbox", { name: "Token" }).fill(await ada.locator("#token").inputValue());
  await press(other, "Save");
  await button(other, "Ada").waitFor();

  await other.evaluate(() => localStorage.setItem("ttt.token", "somebody-else-entirely"));
  await other.reload();
  await shows(other, "The name Ada is not free");
  await openAgainstFirst(other);
});

test("a wrong link says what is wrong", async (t) => {
  const server = await serve(t);
  const page = await server.visit();
  for (const [link, why] of [
    ["/?game=99", "No such game"],
    ["/?game=x", "No such game"],
    [`/?room=${"r".repeat(65)}`, "A room has 1 to 64 characters"],
    [`/?player=${"p".repeat(33)}`, "No such player"],
  ]) {
    await page.goto(server.url(link));
    await says(page, why);
  }
});

test("every screen fits a phone and passes axe, light and dark", async (t) => {
  const page = await (await serve(t)).visit();
  await page.evaluate(axe.source);
  async function examine(screen) {
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const rules = colorScheme === "dark" ? { runOnly: ["color-contrast"] } : {};
      const { violations } = await page.evaluate((rules) => window.axe.run(rules), rules);
      const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} ${html}`));
      assert.deepEqual(found, [], `${screen}, ${colorScheme}`);
    }
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, screen);
  }

  await rename(page, "W".repeat(32));
  await button(page, "W".repeat(32)).waitFor();
  const before = await page.locator("#board").boundingBox();
  await openAgainstFirst(page);
  assert.deepEqual(await page.locator("#board").boundingBox(), before);
  await examine("a game");
  await button(page, "A1, empty").tap();
  await button(page, "C3, empty").tap();
  await shows(page, "was a blunder");
  await examine("a result");
  await press(page, "Move 4: B3, blunder");
  await examine("a review");
  await press(page, "New game");
  await shows(page, "1 won");
  await examine("the first screen");
  await press(page, "Invite a friend");
  await shows(page, "from a terminal");
  await examine("an invite link");
  await page.locator("#name-button").click();
  await examine("the name");
});
