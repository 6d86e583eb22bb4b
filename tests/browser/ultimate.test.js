// Ultimate on the page: playing it by touch, mouse and keyboard, and watching it.

import assert from "node:assert/strict";
import { test } from "node:test";

import { assertAccessible, button, bySide, goHome, press, rename } from "./support.js";
import { resign, says, serve, shows } from "./support.js";
import {
  GAMES,
  LAPTOP,
  SMALL_PHONE,
  caption,
  connectAs,
  guestsInGame,
} from "./ultimate-support.js";
import { owners, playable, square } from "./ultimate-support.js";

const ROOM = "/?room=den&variant=ultimate";
const RESULT = /You win!|You lose|Draw/;

async function chooseUltimate(page) {
  await page.getByRole("radio", { name: "Ultimate" }).click();
  await square(page, "I9").waitFor();
}

/** A page that plays X in a room, against a guest. */
async function againstGuest(t, server, device) {
  const other = connectAs(t, server, "Otto");
  other.send({ type: "seek", room: "den", variant: "ultimate", me: 2 });
  await other.next("waiting");
  const page = await server.visit(ROOM, await server.browser(device));
  const { game } = await other.next("start");
  await says(page, "Your move");

  /** Waits for the page's move, and for the page to show the answer. */
  async function answer(move) {
    const invitation = await other.next("invitation");
    other.send({ type: "move", game, square: move });
    await button(page, `${move}, O`).waitFor();
    return invitation;
  }
  return { page, answer };
}

test("a whole game against the computer is played by touch, on a phone of 360 px", async (t) => {
  const server = await serve(t);
  const page = await server.visit("/", await server.browser(SMALL_PHONE));
  await chooseUltimate(page);
  await caption(page, "Win three small boards in a row, or else the most.");
  await assertAccessible(page, "the first screen");
  const place = await page.locator("#board").boundingBox();
  assert.ok(place.y + place.height <= 640);
  assert.ok((await square(page, "E5").boundingBox()).width >= 33);

  // A first tap only shows where the move leads, and another square can still be chosen.
  await square(page, "E5").tap();
  await caption(page, "E5 sends O to the centre board. Tap it again");
  await square(page, "D6").tap();
  await caption(page, "D6 sends O to the top left board.");
  assert.match(await page.locator(".next").getAttribute("aria-label"), /^top left board/);
  await says(page, "Pick a square");
  await square(page, "D6").tap();
  await says(page, /Your move.*Easy computer played [A-C][7-9]/);
  await square(page, (await playable(page))[0]).tap();
  await assertAccessible(page, "a preview");
  await square(page, "D6").tap({ force: true });
  await says(page, "D6 is taken");

  while (!RESULT.test(await page.getByRole("status").textContent())) {
    const [move] = await playable(page);
    await square(page, move).tap();
    await square(page, move).tap();
    await button(page, `${move}, X`).waitFor();
    await says(page, new RegExp(`Your move|${RESULT.source}`));
    assert.deepEqual(await page.locator("#board").boundingBox(), place);
  }
  await says(page, /three boards in a row|more boards|equally many boards/);
  await assertAccessible(page, "a result");

  await press(page, "Rematch");
  await says(page, /Your move.*Easy computer played/);
  await goHome(page);
  await page.locator("#live").getByText("Return").waitFor();
  await shows(page, "Your rating · Ultimate");
  await page.locator("#finished").getByText("vs Easy computer").waitFor();
  await page.getByRole("radio", { name: "Classic" }).click();
  await page.locator("#finished").getByText("No games yet.").waitFor();
  await press(page, "Return to your game");
  await says(page, /Your move.*Play in/);
});

test("a whole game is played by keyboard, and offers what the server allows", async (t) => {
  const server = await serve(t);
  const { page, answer } = await againstGuest(t, server, LAPTOP);
  const moves = GAMES.xWinsByMoreBoards;
  await square(page, "E5").focus();
  const watcher = connectAs(t, server, "watcher");
  watcher.send({ type: "watch", game: 1 });

  for (let ply = 0; ply < moves.length; ply += 2) {
    await page.keyboard.type(moves[ply].toLowerCase());
    await caption(page, new RegExp(`^${moves[ply]} (sends|lets|ends)`));
    const previewed = await page.locator(".next button").evaluateAll((all) => {
      return all.map((each) => each.value);
    });
    await page.keyboard.press("Enter");
    if (ply + 1 === moves.length) break;

    const { legal } = await answer(moves[ply + 1]);
    const isEmpty = (name) => !moves.slice(0, ply + 1).includes(name);
    assert.deepEqual(previewed.filter(isEmpty).sort(), legal.sort(), `after ${moves[ply]}`);
  }
  await says(page, "You win!");
  await says(page, "You won with more boards, 4 to 3.");
  assert.deepEqual(await owners(page), (await watcher.next("game_over")).boards.flat());
});

test("the first arrow of a turn goes to the board that is due", async (t) => {
  const { page, answer } = await againstGuest(t, await serve(t), LAPTOP);
  await square(page, "E5").focus();
  await page.keyboard.press("Enter");
  await answer("F6");
  await page.keyboard.press("ArrowLeft");
  await caption(page, "H8 sends O to the centre board.");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Enter");
  await says(page, "F8 is in another board. Play in the top right board.");
});

test("the mouse shows where a move leads, and a game outlasts a reload and a restart", async (t) => {
  const server = await serve(t);
  const page = await server.visit("/?variant=ultimate", await server.browser(LAPTOP));
  await page.getByRole("radio", { name: "Medium" }).check();
  await square(page, "A1").hover();
  await caption(page, /^A1 sends O to the bottom left board\.$/);
  await square(page, "A1").click();
  await says(page, /Your move.*Medium computer played/);
  const before = await playable(page);

  await page.reload();
  await says(page, /Your move.*Medium computer played/);
  assert.deepEqual(await playable(page), before);
  await server.stop("SIGKILL");
  await says(page, "Reconnecting");
  await server.start();
  await press(page, `${before[0]}, empty`);
  await button(page, `${before[0]}, X`).waitFor();
});

test("a friend's link and the terminal's command carry the variant", async (t) => {
  const server = await serve(t);
  const inviter = await server.visit();
  await chooseUltimate(inviter);
  await press(inviter, "Invite a friend");
  await shows(inviter, /ttt-client --human --room \S+ --variant ultimate --server/);
  const link = await inviter.getByRole("textbox", { name: "Invitation link" }).inputValue();
  assert.match(link, /\?room=[^&]+&variant=ultimate$/);
  await says(await server.visit(link.replace("&variant=ultimate", "")), "Waiting for your friend");

  const [x, o] = await bySide(inviter, await server.visit(link));
  await square(x, "G3").tap();
  await square(x, "G3").tap();
  await says(o, "Play in the top left board.");
  await says(x, "You played G3. O plays in the top left board.");
  await resign(o);
  await press(x, "Rematch");
  await x.reload();
  await press(o, "Accept rematch");
  await says(o, "You are X");
  await says(x, "You are O");
  assert.equal((await playable(o)).length, 81);
});

test("anyone may be a terminal, which runs the command that the page gives", async (t) => {
  const server = await serve(t);
  const page = await server.visit("/?anyone&variant=ultimate");
  await shows(page, "ttt-client --bot --variant ultimate --server");
  server.bot("first", "--variant", "ultimate", "--as", "x", "--name", "robot");
  await says(page, "robot played A9. Play in the top left board.");
});

test("a challenge to Ultimate says so, and is accepted from the classic screen", async (t) => {
  const server = await serve(t);
  const ada = await server.visit();
  await rename(ada, "Ada");
  await button(ada, "Ada").waitFor();
  const challenger = await server.visit("/?player=ada&variant=ultimate");
  await press(challenger, "Challenge");
  await shows(ada, "challenges you to Ultimate.");
  await press(ada, "Accept");
  const [x] = await bySide(ada, challenger);
  await button(x, "I9, empty").waitFor();
});

test("a watcher sees the server's boards after each move, and how each game ends", async (t) => {
  const server = await serve(t);
  const page = await server.visit();
  for (const [moves, result] of [
    [GAMES.oWinsByThreeBoards, "Otto won three boards in a row."],
    [GAMES.draw, /Both won equally many boards, \d each\./],
  ]) {
    const { game, play } = await guestsInGame(t, server, moves[0]);
    await page.goto(server.url(`/?game=${game}`));
    await says(page, "You are watching");
    for (const move of moves) {
      const { boards, legal = [] } = await play([move]);
      await page.locator(`#board .last[value="${move}"]`).waitFor();
      assert.deepEqual(await owners(page), boards.flat(), `after ${move}`);
      const due = page.locator('.small-board:not([data-due="0"]) [data-mark="0"]');
      const offered = await due.evaluateAll((all) => all.map((each) => each.value));
      assert.deepEqual(offered.sort(), legal.sort(), `after ${move}`);
    }
    await says(page, result);
  }
});

test("a finished game is stepped through, with its board in view", async (t) => {
  const server = await serve(t);
  const moves = GAMES.oWinsByThreeBoards;
  const { game, play } = await guestsInGame(t, server);
  await play(moves);
  const page = await server.visit(`/?game=${game}`, await server.browser(SMALL_PHONE));
  await says(page, "Otto wins");
  assert.equal(await page.locator(".in-line").count(), 3);

  await press(page, "Review");
  await shows(page, `Move 1: Xena played ${moves[0]}.`);
  await press(page, "Next move");
  await page.keyboard.press("ArrowRight");
  await shows(page, `Move 3: Xena played ${moves[2]}.`);
  assert.equal(await page.locator('#board [data-mark="0"]').count(), 81 - 3);
  assert.equal(await page.locator(".in-line, .blunder").count(), 0);
  assert.ok((await page.locator("#board").boundingBox()).y >= 0);
  await page.reload();
  await shows(page, "Move 3: Xena");
  await assertAccessible(page);

  await press(page, `Move ${moves.length}: ${moves.at(-1)}`);
  await shows(page, /That won the [a-z ]+ board\./);
});

test("the classic game fetches none of Ultimate's files, and a failed fetch is told", async (t) => {
  const server = await serve(t);
  const page = await (await server.browser()).newPage();
  const asked = [];
  await page.route(/ultimate/, (route) => {
    asked.push(route.request().url());
    return route.abort();
  });
  await page.goto(server.url());
  await shows(page, "Your games");
  assert.deepEqual(asked, []);
  await page.getByRole("radio", { name: "Ultimate" }).click();
  await says(page, "Could not load");
  await page.unrouteAll();
  await page.reload();
  await square(page, "I9").waitFor();
});
