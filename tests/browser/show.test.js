// The show, on the server's page and on a play-off's, and the tables behind the play-off's.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { PROGRAMS, assertAccessible, assertReadable, press, serve, shows } from "./support.js";

const PROJECTOR = { viewport: { width: 1280, height: 720 }, hasTouch: false };
const LONG_NAME = "introduction_to_programming_homework_five";

/** Plays `args` off, and opens the page with a clock that moves only when it is told to. */
async function playOff(server, ...args) {
  const out = join(server.folder, "out");
  const command = ["tournament", ...args, "--seed", "1", "--out", out, "--format", "json"];
  const options = { env: { PATH: process.env.PATH, HOME: server.folder }, stdio: "pipe" };
  const results = JSON.parse(execFileSync(join(PROGRAMS, "ttt-client"), command, options));
  const page = await (await server.browser(PROJECTOR)).newPage();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000);
  await page.goto(`file://${out}/index.html`);
  return { page, results };
}

function script(server, name, body) {
  const file = join(server.folder, name);
  writeFileSync(file, `#!/bin/sh\n${body}\n`, { mode: 0o755 });
  return file;
}

/** A program that answers the first position, and is then out of order. */
const crasher = (server, name) =>
  script(server, name, "read line; echo B2; read line; echo '</script><i>' >&2; exit 1");

const stage = (page) => page.locator(".show-stage").innerText();

/** Presses Space until the champion comes, and returns all that was seen before. */
async function revealAll(page) {
  const seen = [];
  while (!(await page.locator(".show-champion").isVisible())) {
    assert.ok(seen.length < 100, "the show does not end");
    seen.push(await stage(page));
    await assertReadable(page);
    await page.keyboard.press("Space");
  }
  await assertReadable(page);
  return seen;
}

test("a knock-out of 40 files is readable, and keeps its end to the end", async (t) => {
  const server = await serve(t);
  const long = [1, 2].map((number) => crasher(server, `${LONG_NAME}_${number}`));
  const players = [...Array(38).fill("random"), ...long];
  const { page, results } = await playOff(server, ...players, "--system", "knockout");
  const names = await page.locator(".show-names .show-name").allTextContents();
  assert.equal(new Set(names).size, 40);

  const seen = await revealAll(page);
  assert.equal(seen.length, 1 + 2 * 6);
  assert.ok(seen.every((text) => !/champion/i.test(text)));
  assert.match(seen[1], /24 players have a bye[^]*Page 1 of 3/);
  assert.equal(await page.locator(".show-winners").innerText(), results.standings[0].player);
  await page.clock.resume();
  await assertAccessible(page);
});

test("a round is replayed move by move, and then its results come out", async (t) => {
  const { page } = await playOff(await serve(t), "first", "first", "perfect");
  await page.keyboard.press("Space");
  const marks = () => page.locator(".show-board [data-side]").count();
  assert.equal(await marks(), 0);
  await page.clock.runFor(2000);
  assert.equal(await marks(), 3);
  assert.doesNotMatch(await stage(page), /After round/);
  await page.clock.runFor(20_000);
  assert.match(await stage(page), /After round 1/);

  await page.keyboard.press("End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  assert.match(await stage(page), /Round 3 of 3[^]*After round 2/);
});

test("a play-off's tables name the winner, keep still, and show no paths", async (t) => {
  const server = await serve(t);
  const broken = join(server.folder, "broken.py");
  writeFileSync(broken, "def make_move(board:\n");
  const players = [...Array(28).fill("first"), "perfect", crasher(server, `<b>${LONG_NAME}`)];
  const { page } = await playOff(server, ...players, broken);
  await press(page, "Tables");
  await page.getByRole("heading", { name: "perfect wins" }).waitFor();
  const cell = page.locator("#standings-rows td").first();
  assert.ok((await cell.evaluate((own) => parseFloat(getComputedStyle(own).fontSize))) >= 20);

  await page.getByText("Players who forfeited: 1").click();
  await shows(page, `<b>${LONG_NAME} forfeited`);
  await page.getByText("Did not load: 1").click();
  await shows(page, "broken: ");
  assert.ok(!(await page.content()).includes(server.folder));
  assert.ok(!(await page.content()).includes("light-dark("));

  await page.keyboard.press("End");
  assert.equal(await page.locator("#board .winning").count(), 3);
  const place = await page.locator("#forward").boundingBox();
  await press(page, `<b>${LONG_NAME}`);
  await page.keyboard.press("End");
  await shows(page, 'after printing "</script><i>"');
  assert.deepEqual(await page.locator("#forward").boundingBox(), place);

  await page.keyboard.press("c");
  await page.locator("#tables").evaluate((tables) => tables.scrollTo(9999, 9999));
  const lastName = await page.locator("#crosstable-rows th").last().boundingBox();
  const lastNumber = await page.locator("#crosstable-head th").last().boundingBox();
  assert.ok(lastName.x >= 0 && lastNumber.y >= 0, "the labels have been scrolled away");
});

test("a play-off of Ultimate is replayed in the show, and stepped through", async (t) => {
  const players = ["first", "random", "easy"];
  const { page } = await playOff(await serve(t), ...players, "--variant", "ultimate");
  await shows(page, "Ultimate · Round robin");
  await page.keyboard.press("Space");
  await page.clock.runFor(2000);
  assert.equal(await page.locator(".show-small-board [data-side]").count(), 6);
  await page.clock.runFor(70_000);
  assert.match(await stage(page), /After round 1/);
  assert.doesNotMatch((await revealAll(page)).join(), /forfeit/);

  await press(page, "Tables");
  await page.keyboard.press("ArrowRight");
  await shows(page, /Move 1 of \d\d/);
  assert.equal(await page.locator("#board .show-small-board [data-side]").count(), 1);
  await page.keyboard.press("End");
  await shows(page, /[XO] wins/);
  assert.match(await page.locator("#board").getAttribute("aria-label"), /board, won by/);
});

test("the server's show follows a live round, and replays those that were too quick", async (t) => {
  const server = await serve(t);
  const host = server.client("host", "--json", "--entrants", "5", "--pause", "0s", "--clock", "1h");
  const { tournament: code } = JSON.parse(await host.line());
  const page = await server.visit(`/?tournament=${code}&show`, await server.browser(PROJECTOR));
  await shows(page, code);
  const person = server.client("--human", "--join", code, "--name", "Ann");
  await shows(page, "Ann");
  await assertReadable(page);
  for (const number of [1, 2, 3, 4]) {
    server.bot("perfect", "--join", code, "--name", `bot ${number}`);
  }

  await shows(page, "Round 1 of 3 · live");
  person.type("B2\n");
  const ownCard = page.locator(".show-card").filter({ hasText: "Ann" });
  await ownCard.locator('.show-board [data-side="O"]').waitFor();
  person.type("resign\n".repeat(6));
  await host.status();
  await page.getByText("· live").waitFor({ state: "hidden" });
  assert.doesNotMatch(await stage(page), /Champion/);

  await page.reload();
  await shows(page, "Space shows the first round");
  assert.equal((await revealAll(page)).length, 1 + 2 * 3);
  await press(page, "Leave the show");
  await shows(page, "Standings");
});

test("a live round names who is away, and marks a winning line", async (t) => {
  const server = await serve(t, "--grace", "1h");
  const host = server.client("host", "--json", "--pause", "1m", "--clock", "1h");
  const { tournament: code } = JSON.parse(await host.line());
  const page = await server.visit(`/?tournament=${code}&show`, await server.browser(PROJECTOR));
  const leaver = server.client("--human", "--join", code, "--name", "Ann");
  await shows(page, "Ann");
  await leaver.stop("SIGKILL");
  await shows(page, "Ann (away)");
  for (let number = 1; number <= 9; number += 1) {
    server.bot("first", "--join", code, "--name", `bot ${number}`);
  }
  await shows(page, "10 players");
  host.type("\n");
  await shows(page, "Away: Ann");
  await page.waitForFunction(() => document.querySelectorAll(".is-winning").length === 4 * 3);
  await assertReadable(page);
});
