// The visitor's name and token: the ones last chosen, and the ones that this tab plays under.

import { randomName, randomToken } from "./random.js";

/** @import { Identity, KeyValueStorage } from "./types.js" */

export class Identities {
  #storage;
  /** @type {Identity | undefined} */
  #inUse;

  /** @param {KeyValueStorage} storage */
  constructor(storage) {
    this.#storage = storage;
  }

  /** The identity with which this tab says hello. */
  get inUse() {
    return this.#inUse ?? this.chosen();
  }

  /** @param {Identity} identity */
  use(identity) {
    this.#inUse = identity;
  }

  /** Whether another name has been chosen since this tab said hello. */
  get isRenamed() {
    return this.inUse.name !== this.chosen().name;
  }

  /**
   * The identity that all tabs share. The first call in a browser makes one up.
   * @returns {Identity}
   */
  chosen() {
    const name = this.#storage.load("name");
    const token = this.#storage.load("token");
    if (name && token) return { name, token };

    // Where storage is blocked, a reloaded tab still has the identity of its saved state.
    const identity = this.#inUse ?? { name: randomName(), token: randomToken() };
    this.choose(identity);
    return identity;
  }

  /** @param {Identity} identity */
  choose({ name, token }) {
    this.#storage.save("name", name);
    this.#storage.save("token", token);
  }

  /** Chooses a made-up name, and uses it at once. */
  makeUpName() {
    const identity = { name: randomName(), token: this.chosen().token };
    this.choose(identity);
    this.use(identity);
  }
}
