// Real servers, bots and Chromium for the tests of the page. `cargo build` makes the programs.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";

import axe from "axe-core";
import { chromium } from "playwright-core";

const ROOT = resolve(import.meta.dirname, "../..");
export const PROGRAMS = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug");

/** It leads to loopback, but the browser treats it as any plain HTTP host on a LAN. */
const LAN_HOST = "lan.test";

const PHONE = { viewport: { width: 375, height: 553 }, hasTouch: true, reducedMotion: "reduce" };

const FIND_CHROMIUM = "command -v chromium-headless-shell || command -v chromium";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync(FIND_CHROMIUM).toString().trim(),
  args: [
    "--disable-background-networking",
    "--no-proxy-server",
    // Each window would start two more processes for an address bar that nobody sees.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    `--host-resolver-rules=MAP ${LAN_HOST} 127.0.0.1`,
  ],
});
after(() => browser.close());

/** Starts a server that lasts as long as the test `t`. */
export async function serve(t, ...flags) {
  const folder = mkdtempSync(join(tmpdir(), "ttt-page-"));
  const children = [];
  const visitors = [];
  const pageErrors = [];
  let running;

  function run(program, args) {
    const env = { HOME: folder, RUST_LOG: "error" };
    const child = spawn(join(PROGRAMS, program), args, { env, stdio: ["pipe", "pipe", "pipe"] });
    const said = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
    let complaints = "";
    child.stderr.on("data", (text) => {
      complaints += text;
    });
    const closed = once(child, "close");
    const handle = {
      line: async () => (await said.next()).value ?? assert.fail(`${program}: ${complaints}`),
      type: (text) => child.stdin.write(text),
      status: async () => (await closed)[0],
      stop(signal) {
        child.kill(signal);
        return closed;
      },
    };
    children.push(handle);
    return handle;
  }

  const server = {
    port: 0,
    url: (path = "/") => `http://${LAN_HOST}:${server.port}${path}`,
    stop: (signal) => running.stop(signal),
    client: (...args) => run("ttt-client", [...args, "--server", `127.0.0.1:${server.port}`]),
    bot: (...args) => server.client("--bot", ...args),
    folder,

    /** Says these messages as a guest, and returns the first reply of the type `wanted`. */
    async ask(wanted, ...messages) {
      const socket = connect(server.port, "127.0.0.1");
      const lines = [{ type: "hello", protocol: 1 }, ...messages].map((m) => JSON.stringify(m));
      socket.write(`${lines.join("\n")}\n`);
      for await (const line of createInterface({ input: socket })) {
        const reply = JSON.parse(line);
        assert.notEqual(reply.type, "error", line);
        if (reply.type !== wanted) continue;
        socket.destroy();
        return reply;
      }
      assert.fail("the server hung up");
    },

    async start(database = "ttt.db") {
      const place = ["--listen", `127.0.0.1:${server.port}`, "--db", join(folder, database)];
      running = run("ttt-server", [...place, ...flags]);
      server.port = Number((await running.line()).split(":").at(-1));
    },

    /** A browser with storage of its own. A script error or a breach of policy fails the test. */
    async browser(options) {
      const context = await browser.newContext({ ...PHONE, ...options });
      visitors.push(context);
      context.setDefaultTimeout(20_000);
      context.on("weberror", (error) => pageErrors.push(error.error().stack));
      context.on("console", (line) => {
        if (line.text().includes("Content Security Policy")) pageErrors.push(line.text());
      });
      return context;
    },

    /** Opens a link in a new tab of `context`, or else of a new browser. */
    async visit(link = "/", context) {
      const page = await (context ?? (await server.browser())).newPage();
      await page.goto(link.startsWith("/") ? server.url(link) : link);
      return page;
    },
  };

  t.after(async () => {
    await Promise.all(visitors.map((context) => context.close()));
    await Promise.all(children.map((child) => child.stop("SIGKILL")));
    rmSync(folder, { recursive: true });
    assert.deepEqual(pageErrors, []);
  });
  await server.start();
  return server;
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const nameOf = (page) => page.locator("#name-button").textContent();

/** Waits until the status, which screen readers announce, holds `text`. */
export const says = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

/** Waits until `text` is seen anywhere. */
export const shows = (page, text) => page.getByText(text).first().waitFor();

/** The board as three rows, such as "X.. .O. ...". */
export async function board(page) {
  const squares = page.getByRole("group", { name: "Board" }).getByRole("button");
  const names = await squares.evaluateAll((all) => all.map((square) => square.ariaLabel));
  const marks = names.map((name) => name.slice(4).replace("empty", ".")).join("");
  return marks.match(/.../g).join(" ");
}

/** Plays `squares` in turn on the pages of `players`. A click waits until it is allowed. */
export async function play(players, squares) {
  for (const [index, square] of squares.split(" ").entries()) {
    await press(players[index % players.length], `${square}, empty`);
  }
}

/** Starts a game as X against the house's `first`, which answers B2 with A3, then B3, then C3. */
export async function openAgainstFirst(page) {
  await page.getByRole("radio", { name: "Easiest" }).check();
  await press(page, "B2, empty");
  await says(page, "Easiest computer played A3");
  await says(page, "Your move");
}

/** The two pages of a new game, X first. */
export async function bySide(...pages) {
  await Promise.all(pages.map((page) => says(page, /You are [XO]/)));
  const status = await pages[0].getByRole("status").textContent();
  return status.includes("You are X") ? pages : pages.toReversed();
}

/** Two visitors who have met in a room, X first. */
export async function meet(server, context) {
  const inviter = await server.visit("/?room=den", context);
  await says(inviter, "Waiting for your friend");
  return bySide(inviter, await server.visit("/?room=den", context));
}

/** Two friends after their first game, which X has won. */
export async function meetAndFinish(server) {
  const [x, o] = await meet(server);
  await play([x, o], "A1 B1 A2 B2 A3");
  await Promise.all([says(x, "You win!"), says(o, "You lose")]);
  return [x, o];
}

/** Waits until the players' cards show these points, such as "1½ ½". One's own come first. */
export function scores(page, points) {
  const shown = (wanted) =>
    Array.from(document.querySelectorAll(".player b"), (b) => b.textContent).join(" ") === wanted;
  return page.waitForFunction(shown, points);
}

export const goHome = (page) => page.getByRole("link", { name: "tic-tac-toe" }).click();

export async function resign(page) {
  await press(page, "Resign");
  await press(page, "Yes, resign");
}

export async function rename(page, name) {
  await page.locator("#name-button").click();
  await page.getByRole("textbox", { name: "Name", exact: true }).fill(name);
  await press(page, "Save");
}

/** The page passes axe, light and dark, and is no wider than its window. */
export async function assertAccessible(page, screen = "the page") {
  await page.evaluate(`if (!window.axe) { ${axe.source} }`);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const rules = colorScheme === "dark" ? { runOnly: ["color-contrast"] } : {};
    const { violations } = await page.evaluate((rules) => window.axe.run(rules), rules);
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id} ${html}`));
    assert.deepEqual(found, [], `${screen}, ${colorScheme}`);
  }
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width, screen);
}

/** All text of the show is in the window, and at least 20 px high. */
export async function assertReadable(page) {
  const faults = await page.evaluate(() => {
    const texts = document.createTreeWalker(document.querySelector(".show"), NodeFilter.SHOW_TEXT);
    const found = [];
    while (texts.nextNode()) {
      const parent = texts.currentNode.parentElement;
      const { left, top, right, bottom } = parent.getBoundingClientRect();
      const limit = parent.closest(".show-stage")?.getBoundingClientRect().bottom ?? innerHeight;
      const isInside = left >= 0 && top >= 0 && right <= innerWidth && bottom <= limit + 1;
      const isLarge = parseFloat(getComputedStyle(parent).fontSize) >= 20;
      if (!isInside || !isLarge) found.push(parent.textContent);
    }
    return found;
  });
  assert.deepEqual(faults, []);
}
