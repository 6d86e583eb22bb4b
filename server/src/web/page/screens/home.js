// The first screen: the ways to start a game, the visitor's standing, and the lists.

import { addressWith, navigate } from "../address.js";
import { X } from "../notation.js";
import { inviteFriendAction, playHouseAction, primary } from "../parts/actions.js";
import { chosenLevel, levelChoice } from "../parts/levels.js";
import { FinishedGames } from "../parts/lists/finished.js";
import { Leaders } from "../parts/lists/leaders.js";
import { LiveGames } from "../parts/lists/live.js";
import { Standing } from "../parts/standing.js";
import { rememberVariant, variantChoice } from "../parts/variants.js";

/** @import { Square } from "../protocol.js" */
/** @import { View } from "../render/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { SessionEvent } from "../session/types.js" */
/** @import { Variant } from "../variants/types.js" */

/** A leaderboard costs the server a scan, so only one refresh in so many asks for it. */
const REFRESHES_PER_LEADERBOARD = 5;

export class HomeScreen {
  #session;
  #variant;
  #standing;
  #live;
  #finished;
  #leaderboards;
  #refreshes = 0;

  /**
   * @param {Session} session
   * @param {Variant} variant
   */
  constructor(session, variant) {
    rememberVariant(variant.name);
    this.#session = session;
    this.#variant = variant;
    this.#standing = new Standing(session, variant);
    this.#live = new LiveGames(session, variant);
    this.#finished = new FinishedGames(session, variant);
    this.#leaderboards = [
      new Leaders(session, variant, "people"),
      new Leaders(session, variant, "bots"),
    ];
  }

  /** @param {SessionEvent} event */
  onEvent({ type }) {
    if (type !== "connected" && type !== "renamed" && type !== "ownGameOver") return;
    const { name } = this.#session.names.own;
    this.#live.load();
    this.#finished.load(name);
    for (const leaders of this.#leaderboards) {
      leaders.load();
    }
    this.#standing.load(name);
  }

  refresh() {
    this.#live.load();
    this.#refreshes += 1;
    if (this.#refreshes % REFRESHES_PER_LEADERBOARD !== 0) return;
    for (const leaders of this.#leaderboards) {
      leaders.refresh();
    }
  }

  /** @returns {View} */
  view() {
    const session = this.#session;
    const variant = this.#variant;
    const level = chosenLevel(variant);
    const playAnyone = { label: "Play anyone", run: () => session.seek({ variant: variant.name }) };
    // After a press of Back, this board is easily taken for that of the game which was left.
    const isGameWaiting = session.reminder?.type === "unattendedGame";
    /** @param {Square} square */
    const choose = (square) => session.seekHouseWithOpening(level, square, variant.name);
    return {
      title: isGameWaiting ? "Game on!" : "Pick a square",
      note: isGameWaiting ? "" : `You play the computer. It ${variant.levels.get(level)?.style}.`,
      variantChoice: variantChoice(variant),
      choice: levelChoice(variant),
      board: isGameWaiting ? { moves: [] } : { moves: [], markToPlace: X, choose },
      actions: [
        primary(playHouseAction(session, variant)),
        playAnyone,
        inviteFriendAction(session, variant),
      ],
      standing: this.#standing.view("Your rating"),
      hosting: {
        variant: variant.name ?? "classic",
        remembered: session.rememberedTournament,
        open: (code) => navigate(addressWith({ tournament: code })),
        host: (terms) => session.hosting.ask(terms),
      },
    };
  }
}
