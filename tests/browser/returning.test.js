// Whatever goes wrong, the visitor comes back to the same game.

import assert from "node:assert/strict";
import { test } from "node:test";

import { board, bySide, meet, nameOf, openAgainstFirst } from "./support.js";
import { play, press, rename, says, serve, shows } from "./support.js";

async function winAgainstFirst(page) {
  await play([page], "A1 C3");
  await says(page, "You win!");
}

test("a reload keeps the name and the game, also where storage is blocked", async (t) => {
  const server = await serve(t);
  const blocked = await server.browser();
  await blocked.addInitScript(() => {
    const get = () => {
      throw new DOMException("blocked", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  for (const page of [await server.visit(), await server.visit("/", blocked)]) {
    await openAgainstFirst(page);
    const name = await nameOf(page);
    await page.reload();
    await says(page, /Your move.*played A3/);
    assert.deepEqual([await board(page), await nameOf(page)], ["O.. .X. ...", name]);
    await winAgainstFirst(page);
    await press(page, "New game");
    await shows(page, "vs house-first");
  }
});

test("an invite link and a game outlive a stopped or killed server", async (t) => {
  const server = await serve(t);
  const inviter = await server.visit("/?room=den");
  await says(inviter, "Invite a friend");
  await server.stop("SIGKILL");
  await server.start();
  const [x, o] = await bySide(inviter, await server.visit("/?room=DEN"));
  for (const [signal, notice, moves] of [
    ["SIGTERM", "The server has stopped. Reconnecting", "A1 B1"],
    ["SIGKILL", "No connection to the server. Reconnecting", "A2 B2"],
  ]) {
    await play([x, o], moves);
    await says(x, `played ${moves.slice(3)}`);
    await server.stop(signal);
    await shows(x, notice);
    await server.start();
    await says(x, "Your move");
    assert.equal(await x.getByText("Reconnecting").count(), 0);
  }
  await play([x], "A3");
  await says(o, "You lose");
});

test("a game that cannot go on after a restart is aborted, or gone", async (t) => {
  const server = await serve(t, "--grace", "0s");
  const page = await server.visit();
  await openAgainstFirst(page);
  await server.stop("SIGKILL");
  await server.start();
  await says(page, /Aborted.*Nobody loses/);

  await press(page, "New game");
  await openAgainstFirst(page);
  await server.stop("SIGKILL");
  await server.start("another.db");
  await says(page, "No such game");
});

test("the opponent sees a closed tab, whose room link leads back to the game", async (t) => {
  const server = await serve(t);
  const [x, o] = await meet(server);
  await play([x], "B2");
  await says(o, "played B2");
  await o.close();
  await says(x, "lost the connection");
  await play([await server.visit("/?room=den", o.context())], "A1");
  await says(x, /Your move.*played A1/);
});

test("a game that was left is offered on the first screen, and by the back button", async (t) => {
  const page = await (await serve(t)).visit();
  await openAgainstFirst(page);
  await page.getByRole("link", { name: "tic-tac-toe" }).click();
  await says(page, "If you stay away, you lose");
  await page.goBack();
  await says(page, "Your move");
  await page.goForward();
  await press(page, "Return to your game");
  await winAgainstFirst(page);
});

test("a game that ends while its player is on the first screen is told and listed", async (t) => {
  const page = await (await serve(t, "--grace", "1s")).visit();
  await openAgainstFirst(page);
  await page.getByRole("link", { name: "tic-tac-toe" }).click();
  await page.getByRole("link", { name: /vs house-first.*Lost/ }).waitFor();
  await says(page, "Pick a square");
});

test("a terminal's link meets it, also without a room", async (t) => {
  const server = await serve(t);
  server.bot("--name", "ada", "--as", "o");
  await says(await server.visit("/?anyone"), "Your move");
});

test("another tab takes the seat only when asked, and the old one watches", async (t) => {
  const server = await serve(t);
  const old = await server.visit();
  await openAgainstFirst(old);
  const fresh = await server.visit(old.url(), old.context());
  await press(fresh, "Play here");
  await says(old, "in another tab");
  await winAgainstFirst(fresh);
  await says(old, "X wins");
});

test("a new name counts from the next game", async (t) => {
  const page = await (await serve(t)).visit();
  await openAgainstFirst(page);
  await rename(page, "Ada");
  await shows(page, "stays under your old name");
  await page.reload();
  await winAgainstFirst(page);
  await page.reload();
  await says(page, "You win!");
  await press(page, "Play again");
  await page.locator("#players").getByText("Ada").waitFor();

  await rename(page, "Grace");
  await play([page], "B2 A1");
  await press(page, "Play again");
  await page.locator("#players").getByText("Grace").waitFor();
});

test("a game whose start was lost with the connection is found", async (t) => {
  const server = await serve(t);
  const context = await server.browser();
  let losing = true;
  await context.routeWebSocket(/ws$/, (browser) => {
    const upstream = browser.connectToServer();
    upstream.onMessage((text) => {
      if (!losing || JSON.parse(text).type !== "start") return browser.send(text);
      losing = false;
      upstream.close();
    });
  });
  const page = await server.visit("/", context);
  await openAgainstFirst(page);
  assert.deepEqual([losing, page.url()], [false, server.url("/?game=1")]);
});

test("a silent connection is pinged, and a dead one replaced", async (t) => {
  const server = await serve(t);
  const context = await server.browser();
  await context.clock.install();
  const lines = [];
  await context.routeWebSocket(/ws$/, (browser) => {
    const line = { dead: false };
    const upstream = browser.connectToServer();
    line.pinged = new Promise((resolve) => {
      browser.onMessage((text) => {
        if (text.includes("ping")) resolve();
        if (!line.dead) upstream.send(text);
      });
    });
    // A dead line tells the server nothing, not even that it has closed.
    browser.onClose(() => {
      if (!line.dead) upstream.close();
    });
    lines.push(line);
  });
  const page = await server.visit("/", context);
  await openAgainstFirst(page);

  lines.at(-1).dead = true;
  await context.clock.fastForward(10_000);
  await lines.at(-1).pinged;
  await context.clock.fastForward(10_000);
  await play([page], "A1");
  await says(page, /Your move.*played B3/);

  // A phone that wakes does not wait for the silence.
  lines.at(-1).dead = true;
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await context.clock.fastForward(3000);
  await play([page], "C3");
  await says(page, "You win!");
  assert.equal(lines.filter((line) => line.dead).length, 2);
});
