// A name is one's own: it can be changed, and brought to another device, and none is lost.

import assert from "node:assert/strict";
import { test } from "node:test";

import { letSilenceBeNoticed, visitByProxy } from "./proxy.js";
import { button, goHome, nameOf, openAgainstFirst } from "./support.js";
import { play, press, rename, says, serve, shows } from "./support.js";

const field = (page, name) => page.getByRole("textbox", { name });

async function visitAs(server, name) {
  const page = await server.visit();
  await shows(page, "Your games");
  await rename(page, name);
  await button(page, name).waitFor();
  return page;
}

async function openSharing(page) {
  await page.locator("#name-button").click();
  await page.getByText("Use this name on another device").click();
  await page.locator("#name-qr[src]").evaluate((image) => image.decode());
}

test("a new name keeps the seat, the rating and the games, in every tab", async (t) => {
  const server = await serve(t);
  const page = await server.visit();
  await openAgainstFirst(page);
  const otherTab = await server.visit("/", page.context());
  await rename(page, "Ada");
  await page.locator("#players").getByText("Ada").waitFor();
  await button(otherTab, "Ada").waitFor();
  await page.reload();
  await play([page], "A1 C3");
  await says(page, "You win!");

  await goHome(page);
  await rename(page, "Grace");
  await page
    .locator("#people")
    .getByRole("link", { name: /Grace.*1662/ })
    .waitFor();
  await page.getByRole("link", { name: /vs Easiest computer.*Won/ }).waitFor();
});

test("a name is refused with the reason", async (t) => {
  const server = await serve(t);
  await visitAs(server, "Ada");
  const other = await visitAs(server, "Bob");
  for (const [name, why] of [
    ["house-cat", "are the server's"],
    ["ADA", "That name is taken"],
  ]) {
    await rename(other, name);
    await shows(other, why);
    await press(other, "Cancel");
  }

  await other.evaluate(() => localStorage.setItem("ttt.token", "somebody-else-entirely"));
  await other.reload();
  await shows(other, "The name Bob is not free");
  await openAgainstFirst(other);
});

test("on a dead line the dialog says so, and after Cancel nothing is renamed", async (t) => {
  const { page, proxy } = await visitByProxy(t, await serve(t));
  await shows(page, "Your games");
  const name = await nameOf(page);
  proxy.cut();
  await rename(page, "Ada");
  await letSilenceBeNoticed(page);
  await shows(page, "No connection to the server. Try again");
  await press(page, "Cancel");

  proxy.mend();
  await page.reload();
  await shows(page, "Your games");
  assert.equal(await nameOf(page), name);
});

test("a link brings a name to another device, which keeps its own too", async (t) => {
  const server = await serve(t);
  const ada = await visitAs(server, "Ada");
  const bob = await visitAs(server, "Bob");
  const requests = [];
  for (const page of [ada, bob]) page.on("request", (request) => requests.push(request));

  await openSharing(ada);
  const link = await field(ada, "Your name’s link").inputValue();
  const token = await field(ada, "TTT_TOKEN").inputValue();
  await press(ada, "Cancel");
  await rename(ada, "Ada L.");
  await button(ada, "Ada L.").waitFor();

  await bob.goto(link);
  await button(bob, "Ada L.").waitFor();
  assert.equal(bob.url(), server.url("/"));
  assert.ok(requests.length > 0);
  for (const request of requests) {
    const logged = JSON.stringify([request.url(), await request.allHeaders()]);
    assert.ok(!logged.includes(token), logged);
  }

  await bob.locator("#name-button").click();
  await bob.getByText("another of your names").click();
  await press(bob, "Bob");
  await bob.locator("#name-button").getByText("Bob").waitFor();

  const fresh = await server.visit(link);
  await button(fresh, "Ada L.").waitFor();
  await fresh.goto(link.replace(token, "not-the-token-of-this-name"));
  await shows(fresh, "That link holds no name");
  assert.equal(await nameOf(fresh), "Ada L.");
});

test("a token brings its name, and a mistyped name makes no new one", async (t) => {
  const server = await serve(t);
  const ada = await visitAs(server, "Ada");
  await openSharing(ada);
  const token = await field(ada, "TTT_TOKEN").inputValue();

  const other = await visitAs(server, "Bob");
  await other.locator("#name-button").click();
  await other.getByText("Bring a name by its token").click();
  for (const [name, entered, outcome] of [
    ["Adda", token, "Nobody here is called Adda"],
    ["Ada", "not-the-token-of-this-name", "That token does not belong"],
  ]) {
    await field(other, "That name").fill(name);
    await field(other, "Its token").fill(entered);
    await press(other, "Use that name");
    await shows(other, outcome);
  }
  await field(other, "Its token").fill(token);
  await press(other, "Use that name");
  await other.locator("#name-button").getByText("Ada").waitFor();
});
