// The list of running games. It changes every few seconds, and yet no row may move as it is chosen.

import { addressWith, loadPlace, savePlace } from "../../address.js";
import { drawList, isChoosingFrom } from "../../render/lists.js";
import { shownName } from "../../wording.js";

/** @import { ListedGame } from "../../protocol.js" */
/** @import { Row } from "../../render/types.js" */
/** @import { Session } from "../../session/session.js" */
/** @import { Variant } from "../../variants/types.js" */

/** @typedef {{game: ListedGame, isStale: boolean}} Slot A stale game is no longer listed. */

const FIRST_ROWS = 3;
const MORE_ROWS = 20;
/** More are asked for than are shown, so that a shown game is still found when newer ones come. */
const SPARE_ROWS = 20;

export class LiveGames {
  #session;
  #variant;
  #player;
  #length = loadPlace().live ?? FIRST_ROWS;
  /** @type {Slot[]} */
  #slots = [];

  /**
   * @param {Session} session
   * @param {Variant} variant
   * @param {string} [player] Only this name's games, and no list if there are none.
   */
  constructor(session, variant, player) {
    this.#session = session;
    this.#variant = variant;
    this.#player = player;
  }

  /** @param {() => void} [onEnded] Called if a game that was shown has ended. */
  load(onEnded) {
    const limit = this.#length + SPARE_ROWS;
    const filter = { live: true, player: this.#player, variant: this.#variant.name };
    this.#session.query({ type: "games", ...filter, limit }, (reply) => {
      if (reply.type === "error") return;
      const runs = (/** @type {Slot} */ slot) => findGame(reply.games, slot) !== undefined;
      if (this.#slots.some((slot) => !slot.isStale && !runs(slot))) onEnded?.();
      this.#update(reply.games);
      drawList("live", {
        heading: this.#variant.heading("Playing now"),
        rows: this.#slots.map((slot) => this.#row(slot)),
        emptyText: this.#player ? undefined : "Nobody is playing just now.",
        showMore: reply.games.length > this.#length ? () => this.#showMore() : undefined,
      });
    });
  }

  /**
   * Each game keeps its row. One that has ended says so first, and gives way at a later update.
   * @param {ListedGame[]} running
   */
  #update(running) {
    const shown = this.#slots.map((slot) => slot.game.game);
    const unshown = running.filter((game) => !shown.includes(game.game));
    const isInUse = isChoosingFrom("live");

    const slots = this.#slots.flatMap((slot) => {
      const current = findGame(running, slot);
      if (current) return { game: current, isStale: false };
      if (!slot.isStale || isInUse) return { game: slot.game, isStale: true };
      return unshown.splice(0, 1).map(freshSlot);
    });
    // Stale rows that are kept must not hold new games out, up to a point.
    const stale = isInUse ? slots.filter((slot) => slot.isStale).length : 0;
    const length = this.#length + Math.min(stale, SPARE_ROWS);
    const added = unshown.slice(0, Math.max(0, length - slots.length));
    this.#slots = [...slots, ...added.map(freshSlot)];
  }

  #showMore() {
    this.#length += MORE_ROWS;
    savePlace({ live: this.#length });
    this.load();
  }

  /**
   * @param {Slot} slot
   * @returns {Row}
   */
  #row({ game, isStale }) {
    const isOwn = [game.x.name, game.o.name].includes(this.#session.names.own.name);
    const whileRunning = isOwn ? "Return" : "Watch";
    return {
      address: addressWith({ game: game.game }),
      icon: this.#variant.thumbnail(game.moves),
      text: shownName(game.x.name, this.#variant),
      detail: `vs ${shownName(game.o.name, this.#variant)}`,
      value: isStale ? "Review" : whileRunning,
    };
  }
}

/**
 * @param {ListedGame[]} games
 * @param {Slot} slot
 */
function findGame(games, slot) {
  return games.find((game) => game.game === slot.game.game);
}

/**
 * @param {ListedGame} game
 * @returns {Slot}
 */
function freshSlot(game) {
  return { game, isStale: false };
}
