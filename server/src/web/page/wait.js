// The screen between a seek and its start.

import { copyLink } from "./dom.js";
import { AGAINST_HOUSE, WITH_FRIEND } from "./home.js";
import { load } from "./identity.js";
import { send } from "./link.js";
import { HOME, address, go, visit } from "./place.js";
import { sentence } from "./words.js";

/**
 * @param {Wish} wish
 * @param {(start: Start) => void} begin
 * @returns {Scene}
 */
export function wait(wish, begin) {
  /** The name's games when it first sought. @type {number[] | undefined} */
  let earlier;
  let refusal = "";
  let waiting = false;

  return {
    greet({ seats }) {
      earlier ??= seats.map((seat) => seat.game);
      // The game has begun already if this is its room's link again, or its start was lost.
      const begun = seats.find(
        ({ game, connected }) =>
          load("room") === `${game} ${wish.room}` || !(connected || earlier?.includes(game)),
      );
      if (begun) go(address({ game: begun.game }), visit(), true);
      else send({ type: "seek", ...wish });
    },

    hear(message) {
      if (message.type === "start") begin(message);
      if (message.type === "waiting") waiting = true;
      if (message.type === "error") refusal = sentence(message.message);
    },

    view() {
      if (refusal) return { title: "Cannot join", note: refusal, actions: [HOME] };
      const { opening } = visit();
      /** @type {BoardView} */
      const board = opening ? { pending: { square: opening, mark: 1 } } : {};
      if (!waiting) return { title: "Starting…", board, levels: !!wish.house };
      const leave = [AGAINST_HOUSE, { ...HOME, label: "Cancel" }];
      if (wish.room) return invitation(wish.room, leave);
      return {
        title: "Searching…",
        note: "The game starts as soon as somebody else wants one.",
        board: { idle: true },
        actions: [{ ...WITH_FRIEND, primary: true }, ...leave],
        tips: [{ text: "Or send in a bot:", command: command("--bot") }],
      };
    },
  };
}

/**
 * @param {string} room
 * @param {Action[]} leave
 * @returns {View}
 */
function invitation(room, leave) {
  const link = address({ room });
  /** @type {Tip[]} */
  const tips = [];
  let note = "Send the link or show the code. The game starts when they open it.";
  if (/^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname)) {
    note = "This link works only on this computer, say in a second tab.";
    const text =
      "For a friend elsewhere, start the server like this, then open this page at this " +
      "computer’s network address and invite again.";
    tips.push({ text, command: `ttt-server --listen 0.0.0.0:${port()}`, warns: true });
  }
  // A stranger may have chosen the room, and this is made to be pasted into a shell.
  if (/^\w[\w-]*$/.test(room)) {
    tips.push({ text: "To join from a terminal:", command: command(`--human --room ${room}`) });
  }
  const friend = visit().series?.against;
  return {
    title: friend ? "Waiting…" : "Invite a friend",
    note: friend ? `The next game starts when ${friend} comes back to this room.` : note,
    link,
    actions: [{ label: "Copy link", primary: true, run: () => copyLink(link) }, ...leave],
    tips,
  };
}

const isSecure = location.protocol === "https:";
const port = () => location.port || (isSecure ? 443 : 80);

/** @param {string} flags */
const command = (flags) =>
  `ttt-client ${flags} --server ${isSecure ? "tls://" : ""}${location.hostname}:${port()}`;
