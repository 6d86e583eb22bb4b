// Chooses the screen for the address, and passes it what the server says.

import { byId, notify, write } from "./dom.js";
import { home, player } from "./home.js";
import { become, identity, madeUpName } from "./identity.js";
import { connect, isOnline } from "./link.js";
import { hideLists } from "./lists.js";
import { address, go, remember, visit } from "./place.js";
import { Play } from "./play.js";
import { askForName } from "./rename.js";
import { paint } from "./stage.js";
import { wait } from "./wait.js";
import { watch } from "./watch.js";
import { sentence } from "./words.js";

const REFRESH_MS = 2000;

/** @type {Scene} */
let scene;
/** Why there is no connection. */
let trouble = "";

function route() {
  const query = new URLSearchParams(location.search);
  const [game, room, name] = ["game", "room", "player"].map((key) => query.get(key)?.trim());
  if (room || query.has("anyone")) remember({ wish: room ? { room } : {} });
  const { wish, me } = visit();
  if (game) scene = me ? new Play(Number(game), me, begin) : watch(Number(game));
  else if (wish) scene = wait(wish, begin);
  else scene = name ? player(name) : home();
  hideLists();
  connect({ who, hear, lost });
  paint(scene);
}

/**
 * A game starts on the connection that sought it.
 * @param {Start} start
 */
function begin(start) {
  history.replaceState({ ...visit(), me: start.me }, "", address({ game: start.game }));
  scene = new Play(start.game, start.me, begin);
  scene.hear(start);
}

function who() {
  const chosen = (scene instanceof Play && visit().who) || identity();
  remember({ who: chosen });
  write(byId("me"), identity().name);
  return chosen;
}

/** @param {Message} message */
function hear(message) {
  if (message.type === "welcome") {
    if (trouble) notify();
    trouble = "";
    scene.greet(message);
  } else if (message.type !== "error") {
    scene.hear(message);
  } else if (message.code === "shutting_down") {
    trouble = "The server has stopped.";
  } else if (isOnline()) {
    scene.hear(message);
  } else if (message.code === "name_taken" || message.code === "bad_name") {
    const { name } = who();
    remember({ who: become({ ...identity(), name: madeUpName() }) });
    notify(`The name ${name} is not free here, so you are ${identity().name}.`);
    connect();
  } else {
    trouble = sentence(message.message);
  }
  paint(scene);
}

function lost() {
  trouble ||= "No connection to the server.";
  notify(`${trouble} Reconnecting…`, true);
  paint();
}

byId("me").onclick = () =>
  askForName(() => {
    write(byId("me"), identity().name);
    if (scene instanceof Play) notify("Saved. This game stays under your old name.");
    else connect();
    paint();
  });

addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  go(link.href);
});
addEventListener("popstate", route);
setInterval(() => document.hidden || scene.refresh?.(), REFRESH_MS);
route();
