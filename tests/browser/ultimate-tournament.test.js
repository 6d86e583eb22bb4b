// A tournament of Ultimate: hosting it, playing in it, its running boards and its show.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, assertReadable, button, press, says, serve, shows } from "./support.js";
import { GAMES, LAPTOP, connectAs, square } from "./ultimate-support.js";

/** Joins, and returns a function that plays the entrant's side of `moves` in its next game. */
async function enter(t, server, code, name) {
  const player = connectAs(t, server, name, `the-secret-token-of-${name}`);
  player.send({ type: "join", tournament: code });
  await player.next("entry");
  return async (moves) => {
    for (;;) {
      const { type, game, ply } = await player.next("invitation", "game_over");
      if (type === "game_over" || ply >= moves.length) return;
      player.send({ type: "move", game, square: moves[ply] });
    }
  };
}

test("the form hosts Ultimate, and a phone plays in it beside the running boards", async (t) => {
  const server = await serve(t);
  const host = await server.visit("/", await server.browser(LAPTOP));
  await host.getByText("Options for hosting").click();
  await host.getByRole("combobox", { name: "Game" }).selectOption("ultimate");
  await host.getByLabel("Time for a move").selectOption("1 min");
  await press(host, "Host a tournament");
  await shows(host, "Ultimate · Swiss");
  const code = await host.locator(".invitation strong").textContent();

  const ann = await server.visit(`/?tournament=${code}`);
  await press(ann, "Join");
  await says(ann, "You are in");
  const playAsBob = await enter(t, server, code, "Bob");
  await shows(host, "2 players so far");
  await press(host, "Begin");

  const bobHasAnswered = playAsBob(["E5", "F6"]);
  await square(ann, "E5").and(ann.locator('[aria-disabled="false"]')).tap();
  await square(ann, "E5").tap();
  await button(ann, "F6, O").waitFor();
  await shows(ann, "game 1 of 2");
  await host.locator('.match [data-side="O"].is-last').waitFor();
  await assertAccessible(host);
  await host.locator("a.match").click();
  await says(host, "Bob played F6. X plays in the top right board.");
  await press(host, "Standings");
  await press(host, "End");
  await press(host, "Yes, end it");
  await bobHasAnswered;
  await says(ann, "The tournament is over.");
});

test("the show follows Ultimate live, and replays it", async (t) => {
  const server = await serve(t);
  const host = connectAs(t, server, "host", "the-secret-token-of-the-host");
  host.send({ type: "host", system: "swiss", rounds: 1, variant: "ultimate", pause_ms: 0 });
  const { tournament: code } = await host.next("tournament");
  const page = await server.visit(`/?tournament=${code}&show`, await server.browser(LAPTOP));
  await shows(page, "Ultimate · Swiss");
  const entrants = [];
  for (let number = 1; number <= 14; number += 1) {
    entrants.push(await enter(t, server, code, `entrant-with-a-long-name-${number}`));
  }
  host.send({ type: "begin", tournament: code });
  await shows(page, "Round 1 of 1 · live");
  await page
    .getByRole("img", { name: /^top left board, open/ })
    .first()
    .waitFor();
  await assertReadable(page);

  for (const moves of [GAMES.oWinsByThreeBoards, GAMES.xWinsByMoreBoards]) {
    await Promise.all(entrants.map((play) => play(moves)));
  }
  await page.getByText("· live").waitFor({ state: "hidden" });
  await page.reload();
  await shows(page, "Space shows the first round");
  await page.keyboard.press("Space");
  await page.locator(".show-small-board .is-last").first().waitFor();
  await page.keyboard.press("Space");
  await shows(page, "Space shows the champion");
  const card = page.locator(".show-card").first();
  assert.equal(await card.locator('.show-small-board[data-side="X"]').count(), 4);
  assert.equal(await card.locator('.show-small-board[data-side="O"]').count(), 3);
  assert.doesNotMatch(await card.innerText(), /forfeit/);
  await assertReadable(page);
});
