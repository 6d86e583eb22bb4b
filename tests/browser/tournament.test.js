// Tournaments on the page: hosting one, joining it, and playing it to its end.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, button, goHome, play, press, says, serve, shows } from "./support.js";

const LAPTOP = { viewport: { width: 1280, height: 720 }, hasTouch: false };

async function join(server, code, name) {
  const page = await server.visit();
  await page.getByRole("textbox", { name: "Tournament code" }).fill(code.toLowerCase());
  await press(page, "Join");
  await says(page, "Join the tournament");
  await page.getByRole("textbox", { name: "Your name" }).fill(name);
  await press(page, "Join");
  return page;
}

/** Plays any empty square whenever it may, until the tournament is over. */
async function playOn(page) {
  const square = page.locator('#board button[aria-disabled="false"]').first();
  const end = page.getByRole("status").filter({ hasText: /is over|champion|points/ });
  while (!(await end.isVisible())) {
    await square.or(end).first().waitFor({ timeout: 60_000 });
    // The turn can close again at once, when the server is killed.
    await page.evaluate(() => document.querySelector('#board [aria-disabled="false"]')?.click());
  }
}

test("two phones, a terminal and bots play a Swiss through a restart", async (t) => {
  const server = await serve(t);
  const host = server.client(
    "host",
    "--json",
    "--entrants",
    "5",
    "--pause",
    "100ms",
    "--clock",
    "1h",
  );
  const { tournament: code } = JSON.parse(await host.line());
  const phones = [await join(server, code, "Ann"), await join(server, code, "<b>Bob</b>")];
  await Promise.all(phones.map((page) => says(page, "You are in")));
  await shows(phones[0], "<b>Bob</b>");

  const terminal = server.client("--human", "--join", code, "--name", "Cy");
  // It is asked again for as long as it names a square that is taken.
  terminal.type("A1\nA2\nA3\nB1\nB2\nB3\nC1\nC2\nC3\n".repeat(40));
  const bots = ["random", "perfect"].map((level) => server.bot(level, "--join", code));

  // Ann is in the middle of a game, and reloads, when the server dies.
  await phones[0].locator('#board button[aria-disabled="false"]').first().click();
  await shows(phones[0], "Round 1 of 3, game 1 of 2");
  await phones[0].reload();
  await says(phones[0], /move|Waiting/);
  await server.stop("SIGKILL");
  await server.start();
  await Promise.all(phones.map(playOn));

  assert.deepEqual(
    await Promise.all([host, terminal, ...bots].map((one) => one.status())),
    [0, 0, 0, 0],
  );
  const report = await (
    await fetch(`http://127.0.0.1:${server.port}/api/tournaments/${code}`)
  ).json();
  const reasons = report.games.map((game) => game.reason);
  assert.equal(reasons.filter((reason) => /three|full/.test(reason)).length, 12, `${reasons}`);
  assert.equal(
    report.standings.reduce((sum, row) => sum + row.points, 0),
    15,
  );
  for (const [index, name] of ["Ann", "<b>Bob</b>"].entries()) {
    const { rank } = report.standings.find((row) => row.name === name);
    await shows(phones[index], `Your rank is ${rank} of 5`);
  }
  await assertAccessible(phones[0]);
});

test("a host opens a knock-out with one button, removes one, begins and ends", async (t) => {
  const server = await serve(t);
  const host = await server.visit("/", await server.browser(LAPTOP));
  await host.getByText("Options for hosting").click();
  await host.getByLabel("Title").fill("<i>Cup</i>");
  await host.getByLabel("System").selectOption("knockout");
  await press(host, "Host a tournament");
  await host.getByRole("img", { name: "The link as a QR code" }).waitFor();
  const code = await host.locator(".invitation strong").textContent();
  assert.equal(await button(host, "Begin").getAttribute("aria-disabled"), "true");

  const entrants = [];
  for (const name of ["Ann", "Bob", "Cy", "Rude"]) {
    entrants.push(await join(server, code, name));
    await says(entrants.at(-1), "You are in");
  }
  const [ann, bob, cy, rude] = entrants;
  await shows(await join(server, code, "ANN"), "That name is taken");
  await shows(ann, "<i>Cup</i>");
  await press(host, "Remove Rude");
  await press(host, "Yes, remove Rude");
  await says(rude, "You were taken out");
  await assertAccessible(host);

  // Whoever strays from it finds the way back.
  await goHome(cy);
  await press(cy, "Not now");
  await button(cy, "Go back").waitFor({ state: "hidden" });
  await press(cy, `Back to tournament ${code}`);
  await says(cy, "Keep this page open");
  await goHome(cy);
  await press(cy, "Play the computer");
  await shows(cy, "Your tournament games come only to its page.");
  await press(cy, "Go back");
  await says(cy, "Keep this page open");
  await press(host, "Begin");
  await says(ann, "You have a bye. The next round starts after 1 more match.");
  await press(bob, "B2, empty");
  await ann.getByRole("img", { name: "empty, empty, empty, empty, X," }).waitFor();
  await host.getByRole("region", { name: "Bracket" }).getByText("Semi-finals").waitFor();
  await says(await server.visit(`/?tournament=${code}`), "too late to join");

  // A second tab leaves the game where it is, until it is asked for.
  const second = await server.visit(`/?tournament=${code}`, cy.context());
  await says(second, "Your games go to another tab");
  await second.locator("#actions").getByRole("button", { name: "Play here" }).click();
  await says(second, "Your move");
  await says(cy, "another tab");

  await press(host, "End");
  await press(host, "Yes, end it");
  await says(bob, "does not count. The tournament is over.");
  await says(ann, "You are the champion!");
  await says(ann, "It was ended in round 1 of 2.");
});

/** Ann's page, in her first game of a match against the bot `first`. */
async function matchAgainstFirst(t, pause = "1m") {
  const server = await serve(t);
  const host = server.client(
    "host",
    "--json",
    "--entrants",
    "2",
    "--pause",
    pause,
    "--clock",
    "1h",
  );
  const { tournament: code } = JSON.parse(await host.line());
  const ann = await join(server, code, "Ann");
  await says(ann, "You are in");
  server.bot("first", "--join", code);
  await says(ann, "Your move");
  return { host, ann };
}

test("an entrant is told that a second game follows", async (t) => {
  const { ann } = await matchAgainstFirst(t);
  await play([ann], "B2 A1 C3");
  await says(ann, "again in a moment, with sides swapped");
});

test("a second tab that takes an entrant's seat keeps it, and gets the later games", async (t) => {
  const { ann } = await matchAgainstFirst(t, "0s");
  const second = await ann.context().newPage();
  await second.goto(ann.url());
  await second.locator("#actions").getByRole("button", { name: "Play here" }).click();
  await play([second], "B2 A1 C3");
  await shows(second, "game 2 of 2");
  await says(second, "Your move");
});

test("one who is removed from a game is told why it is lost", async (t) => {
  const { host, ann } = await matchAgainstFirst(t);
  host.type("remove Ann\n");
  await says(ann, "You were taken out of the tournament, which resigns the game.");
});

test("a wrong code is told so", async (t) => {
  const server = await serve(t);
  const page = await server.visit("/?tournament=%3Cb%3Ex");
  await says(page, "No tournament here has the code <b>x; check");
  await press(page, "Try another code");
  await page.getByRole("textbox", { name: "Tournament code" }).waitFor();
});
