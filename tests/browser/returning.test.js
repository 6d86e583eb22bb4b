// Whatever goes wrong, the visitor comes back to the same game.

import assert from "node:assert/strict";
import { test } from "node:test";

import { letSilenceBeNoticed, visitByProxy } from "./proxy.js";
import { board, bySide, goHome, meet, nameOf, openAgainstFirst } from "./support.js";
import { play, press, resign, says, serve, shows } from "./support.js";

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
    await shows(page, "vs Easiest computer");
  }
});

test("a short clock does not start while the inviter's phone shows something else", async (t) => {
  const server = await serve(t);
  const inviter = await server.visit();
  await press(inviter, "Invite a friend");
  await inviter.getByRole("radio", { name: "10 s" }).check();
  const link = await inviter.getByRole("textbox", { name: "Invitation link" }).inputValue();
  const setHidden = (value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  };

  await inviter.evaluate(setHidden, true);
  const friend = await server.visit(link);
  await says(friend, "Waiting for your friend");
  await inviter.evaluate(setHidden, false);
  await bySide(inviter, friend);
});

test("an invite link and a game outlive a stopped or killed server", async (t) => {
  const server = await serve(t);
  const inviter = await server.visit("/?room=den");
  await says(inviter, "Waiting for your friend");
  await server.stop("SIGKILL");
  await server.start();
  const [x, o] = await bySide(inviter, await server.visit("/?room=DEN"));
  for (const [signal, notice, moves] of [
    ["SIGTERM", "The server stopped. Reconnecting", "A1 B1"],
    ["SIGKILL", "No connection. Reconnecting", "A2 B2"],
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
  const [page] = await meet(server);
  await server.stop("SIGKILL");
  await server.start();
  await says(page, /Aborted.*restart.*does not count/);

  await press(page, "New game");
  await openAgainstFirst(page);
  await server.stop("SIGKILL");
  await server.start("another.db");
  await says(page, "No such game");
});

test("others see how long a closed tab has, and its room link leads back", async (t) => {
  const server = await serve(t);
  const [x, o] = await meet(server);
  await play([x], "B2");
  const watcher = await server.visit(x.url());
  await Promise.all([says(o, "played B2"), says(watcher, "played B2")]);
  await o.close();
  for (const page of [x, watcher]) {
    await says(page, "lost the connection");
    assert.match(await page.getByRole("timer").innerText(), /^0:[0-3]\d$/);
  }
  await play([await server.visit("/?room=den", o.context())], "A1");
  await says(x, /Your move.*played A1/);
  await says(watcher, /X to move.*played A1/);
  assert.match(await watcher.getByRole("timer").innerText(), /^(5:00|4:\d\d)$/);
});

test("a game that was left is offered on every screen, and the computer waits", async (t) => {
  const server = await serve(t, "--grace", "0s");
  const page = await server.visit();
  await openAgainstFirst(page);
  await goHome(page);
  await shows(page, "Return now, or you lose");
  await page.goBack();
  await says(page, "Your move");
  for (const link of ["/?player=house-first", "/?game=99", "/?room=den"]) {
    await page.goto(server.url(link));
    await press(page, "Return to your game");
    await says(page, "Your move");
  }
  await winAgainstFirst(page);
});

test("a game that ends while its player is on the first screen is told and listed", async (t) => {
  const [x, o] = await meet(await serve(t));
  await goHome(x);
  await shows(x, "Return now");
  await says(x, "Game on!");
  await resign(o);
  await shows(x, "The game that you left has ended");
  await x.getByRole("link", { name: /vs .*Won/ }).click();
  await says(x, "You win!");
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
  await says(old, "You win!");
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
      upstream.onMessage(() => {});
      upstream.close();
    });
  });
  const page = await server.visit("/", context);
  await openAgainstFirst(page);
  assert.deepEqual([losing, page.url()], [false, server.url("/?game=1")]);
});

test("a game that starts on a silent socket is found, and the old seek meets nobody", async (t) => {
  const server = await serve(t);
  for (const link of ["/?room=den", "/?anyone"]) {
    const { page, proxy } = await visitByProxy(t, server, link);
    await says(page, /Waiting for your friend|Searching/);
    proxy.silence();
    const reconnected = page.waitForEvent("websocket");
    await letSilenceBeNoticed(page);
    await (await reconnected).waitForEvent("framereceived", (f) => f.payload.includes("waiting"));

    proxy.silence();
    const friend = await server.visit(link);
    await says(friend, /You are [XO]/);
    await letSilenceBeNoticed(page);
    await play(await bySide(page, friend), "A1 B1 A2 B2 A3");
    await says(page, "three in a row");
  }
});

test("a game that is lost while the line is down is shown", async (t) => {
  const server = await serve(t, "--human-time", "100ms");
  const { page, proxy } = await visitByProxy(t, server, "/?anyone");
  await says(page, "Searching");
  proxy.cut();
  await server.bot("--as", "o", "--json").line();
  proxy.mend();
  await letSilenceBeNoticed(page);
  await says(page, /You lose.*You ran out of time/);
});

test("on a dead line, a move and a resignation wait, and say so", async (t) => {
  const { page, proxy } = await visitByProxy(t, await serve(t));
  await openAgainstFirst(page);

  proxy.cut();
  await play([page], "A1");
  await says(page, /Sending|Reconnecting/);
  assert.equal(await board(page), "O.. .X. ...");
  await letSilenceBeNoticed(page);
  await says(page, "A1 is played as soon as the connection is back");
  assert.equal(await board(page), "O.. .X. ...");
  proxy.mend();
  await letSilenceBeNoticed(page);
  await says(page, /Your move.*played B3/);

  proxy.cut();
  await resign(page);
  await letSilenceBeNoticed(page);
  await says(page, "You resign as soon as the connection is back");
  proxy.mend();
  await letSilenceBeNoticed(page);
  await says(page, "You resigned");
});
