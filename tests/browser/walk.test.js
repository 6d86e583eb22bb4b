// A seeded random walk over all that can happen to two friends. After each step, both pages must
// show the server's game and score. WALK_SEED and WALK_STEPS choose another walk.

import assert from "node:assert/strict";
import { test } from "node:test";

import { letSilenceBeNoticed, visitByProxy } from "./proxy.js";
import { board, button, goHome, nameOf, press, rename, says, scores, serve } from "./support.js";

const SEED = Number(process.env.WALK_SEED ?? 1);
const STEPS = Number(process.env.WALK_STEPS ?? 35);
const SQUARES = ["A3", "B3", "C3", "A2", "B2", "C2", "A1", "B1", "C1"];
const ROOM = "/?room=den";

/** Lehmer's generator, which is enough to choose from short lists. */
function seededChooser(seed) {
  let state = seed;
  return (choices) => {
    state = (state * 48_271) % 2_147_483_647;
    return choices[Math.floor(state / 7) % choices.length];
  };
}

/** Each of these leaves the friend on the same game, with the same wish. */
const MISHAPS = {
  reload: ({ page }) => page.reload(),

  async rename({ page }, { step }) {
    await rename(page, `name-${step}`);
    await button(page, `name-${step}`).waitFor();
  },

  async restart(_, { server, friends }) {
    await server.stop("SIGKILL");
    const reconnected = friends.map(({ page }) => welcome(page));
    await server.start();
    await Promise.all(reconnected);
  },

  async silence({ page, proxy }) {
    proxy.silence();
    const reconnected = welcome(page);
    await letSilenceBeNoticed(page);
    await reconnected;
  },

  async silenceAndReload({ page, proxy }) {
    proxy.silence();
    await page.reload();
  },
};

/** Each of these leaves a running game, and comes back to it. */
const DETOURS = {
  async home({ page }) {
    await goHome(page);
    await press(page, "Return to your game");
  },

  async back({ page }) {
    const reconnected = welcome(page);
    await page.goBack();
    await reconnected;
    const wayBack = button(page, "Return to your game");
    await wayBack.or(button(page, "Resign")).waitFor();
    if (await wayBack.isVisible()) await wayBack.click();
  },

  link: ({ page, proxy }) => page.goto(proxy.url(ROOM)),
};

/** Resolves when a new socket of the page has been welcomed. */
function welcome(page) {
  return new Promise((resolve) => {
    const onSocket = (socket) =>
      socket.once("framereceived", () => {
        page.off("websocket", onSocket);
        resolve();
      });
    page.on("websocket", onSocket);
  });
}

/** Every game, newest first, as the server has stored it. */
async function storedGames(server) {
  const running = await server.ask("games", { type: "games", live: true });
  const finished = await server.ask("games", { type: "games", limit: 1000 });
  return [...running.games, ...finished.games];
}

/** The score is added up here, from the results, so that a mistake in the server's shows. */
function pointsOf(name, games) {
  let points = 0;
  for (const { x, o, winner, reason } of games) {
    if (reason === "board_full") points += 0.5;
    if (winner && [x, o][winner - 1].name === name) points += 1;
  }
  return `${points}`.replace(/^0\.5/, "½").replace(".5", "½");
}

function boardOf({ moves }) {
  const marks = SQUARES.map((square) => ["X", "O"][moves.indexOf(square) % 2] ?? ".");
  return marks.join("").match(/.../g).join(" ");
}

async function assertBothShow(games, friends) {
  const [game] = games;
  for (const { page } of friends) {
    await page.waitForURL(new RegExp(`game=${game.game}$`));
    const isX = (await nameOf(page)) === game.x.name;
    const [own, other] = isX ? [game.x, game.o] : [game.o, game.x];
    const isToMove = isX === (game.moves.length % 2 === 0);
    if (game.reason) {
      await says(page, /You win|You lose|Draw/);
    } else {
      await says(page, isToMove ? "Your move" : "Their move");
      await page.locator("#players").getByText(other.name).waitFor();
    }
    assert.equal(await board(page), boardOf(game));
    const hasScore = games.some(({ reason }) => reason);
    await scores(
      page,
      hasScore ? `${pointsOf(own.name, games)} ${pointsOf(other.name, games)}` : "",
    );
  }
}

async function makeMove(game, { friends, choose }) {
  const mover = [game.x, game.o][game.moves.length % 2].name;
  const [friend, other] =
    (await nameOf(friends[0].page)) === mover ? friends : friends.toReversed();
  const square = choose(SQUARES.filter((each) => !game.moves.includes(each)));
  const silent = choose([undefined, undefined, undefined, friend, other]);

  silent?.proxy.silence();
  await press(friend.page, `${square}, empty`);
  if (silent) await letSilenceBeNoticed(silent.page);
  await button(other.page, new RegExp(`^${square}, [XO]`)).waitFor();
}

async function playAgain(walk) {
  const { friends, choose } = walk;
  const [asker, other] = choose([friends, friends.toReversed()]);
  if (choose([true, false])) {
    await press(asker.page, "Rematch");
  } else {
    await DETOURS.link(asker);
  }
  await says(other.page, "They want a rematch");
  await button(asker.page, "Rematch offered…").waitFor();
  await choose(Object.values(MISHAPS))(choose(friends), walk);

  if (choose([true, false])) {
    await press(other.page, "Accept rematch");
  } else {
    await DETOURS.link(other);
  }
  await says(other.page, /You are [XO]/);
}

test(`after each step of walk ${SEED}, both pages show the server's game and score`, async (t) => {
  const server = await serve(t);
  const friends = [await visitByProxy(t, server), await visitByProxy(t, server)];
  for (const friend of friends) await DETOURS.link(friend);
  await says(friends[0].page, /You are [XO]/);

  const choose = seededChooser(SEED);
  const interruptions = Object.values({ ...MISHAPS, ...DETOURS });
  let games = await storedGames(server);
  await assertBothShow(games, friends);
  for (let step = 1; step <= STEPS; step++) {
    const walk = { server, friends, choose, step };
    if (games[0].reason) {
      await playAgain(walk);
    } else if (choose([true, false])) {
      await makeMove(games[0], walk);
    } else {
      await choose(interruptions)(choose(friends), walk);
    }
    games = await storedGames(server);
    await assertBothShow(games, friends);
  }
  assert.ok(games.length > 1, "the walk is too short to reach a rematch");
});
