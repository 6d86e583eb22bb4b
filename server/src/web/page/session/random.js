// Makes up names, tokens and rooms.

const MOODS = "bold brave calm clever eager gentle jolly keen lucky merry nimble sly swift witty";
const ANIMALS = "badger crane fox gecko heron koala lynx moose otter owl panda puffin seal wren";

/** No two of them look alike. There are 32, so a random byte picks each equally often. */
const CHARACTERS = "abcdefghijkmnpqrstuvwxyz23456789";

export function randomName() {
  const number = 10 + Math.floor(Math.random() * 90);
  return `${randomWord(MOODS)}-${randomWord(ANIMALS)}-${number}`;
}

export function randomToken() {
  return randomText(26);
}

export function randomRoom() {
  return randomText(8);
}

/** @param {string} list Words with spaces between them. */
function randomWord(list) {
  const words = list.split(" ");
  return words[Math.floor(Math.random() * words.length)];
}

/**
 * Unlike `crypto.randomUUID`, this works over plain HTTP.
 * @param {number} length
 */
function randomText(length) {
  const bytes = crypto.getRandomValues(new Uint8Array(length));
  return Array.from(bytes, (byte) => CHARACTERS[byte % CHARACTERS.length]).join("");
}
