// The names that this browser holds the tokens of: the chosen one, the one that this tab plays
// under, and the others that it has had.

import { randomName, randomToken } from "./random.js";

/** @import { Identity, KeyValueStorage } from "./types.js" */

const MOST_OTHERS = 50;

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

  /**
   * The identity that all tabs share. The first call in a browser makes one up.
   * @returns {Identity}
   */
  chosen() {
    const stored = this.#stored();
    if (stored) return stored;

    // Where storage is blocked, a reloaded tab still has the identity of its saved state.
    const identity = this.#inUse ?? madeUpIdentity();
    this.#store(identity);
    return identity;
  }

  /** Every identity of this browser but the one in use, newest first. */
  others() {
    return this.#all().filter((identity) => !isSame(identity, this.inUse));
  }

  /**
   * Makes `identity` the chosen one, and keeps the one before.
   * @param {Identity} identity
   */
  choose(identity) {
    const others = this.#all().filter((other) => !isSame(other, identity));
    this.#storage.save("others", JSON.stringify(others.slice(0, MOST_OTHERS)));
    this.#store(identity);
    this.use(identity);
  }

  makeUpName() {
    this.choose(madeUpIdentity());
  }

  /**
   * Takes the server's word for the identity in use, which may have been renamed elsewhere.
   * @param {string} name
   * @param {number | undefined} id
   */
  update(name, id = this.inUse.id) {
    const before = this.inUse;
    if (name === before.name && id === before.id) return;
    const identity = { name, token: before.token, id };
    if (isSame(this.chosen(), before)) this.#store(identity);
    this.use(identity);
  }

  /** @returns {Identity[]} */
  #all() {
    const stored = this.#stored();
    const others = JSON.parse(this.#storage.load("others") ?? "[]");
    return stored ? [stored, ...others] : others;
  }

  /** @returns {Identity | undefined} */
  #stored() {
    const name = this.#storage.load("name");
    const token = this.#storage.load("token");
    const id = Number(this.#storage.load("id")) || undefined;
    return name && token ? { name, token, id } : undefined;
  }

  /** @param {Identity} identity */
  #store({ name, token, id }) {
    this.#storage.save("name", name);
    this.#storage.save("token", token);
    this.#storage.save("id", `${id ?? ""}`);
  }
}

/** @returns {Identity} */
function madeUpIdentity() {
  return { name: randomName(), token: randomToken() };
}

/**
 * One token may claim several names. A name's number outlasts a rename, but is not always known.
 * @param {Identity} one
 * @param {Identity} other
 */
function isSame(one, other) {
  const hasSameNumber = one.id !== undefined && one.id === other.id;
  return one.token === other.token && (hasSameNumber || one.name === other.name);
}
