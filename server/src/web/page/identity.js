// The visitor's name and token, and whatever else the browser keeps.

import { visit } from "./place.js";

const MOODS = "bold brave calm clever eager gentle jolly keen lucky merry nimble sly swift witty";
const ANIMALS = "badger crane fox gecko heron koala lynx moose otter owl panda puffin seal wren";

/** Stands in where storage is blocked or full. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function load(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`ttt.${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 */
export function save(key, value) {
  try {
    localStorage.setItem(`ttt.${key}`, value);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * Unlike `randomUUID`, this works over plain HTTP. No two of the letters look alike.
 * @param {number} length
 */
export function secret(length) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => "abcdefghijkmnpqrstuvwxyz23456789"[byte % 32]).join("");
}

export function madeUpName() {
  const pick = (/** @type {string[]} */ words) => words[Math.floor(Math.random() * words.length)];
  const number = Math.floor(10 + Math.random() * 90);
  return `${pick(MOODS.split(" "))}-${pick(ANIMALS.split(" "))}-${number}`;
}

/** @param {Identity} who */
export function become(who) {
  save("name", who.name);
  save("token", who.token);
  return who;
}

export function identity() {
  const [name, token] = [load("name"), load("token")];
  if (name && token) return { name, token };
  return become(visit().who ?? { name: madeUpName(), token: secret(26) });
}
