// How others reach this server: by a command in a terminal, and at its address on the network.

import { redraw } from "../render/render.js";

const IS_SECURE = location.protocol === "https:";
const DEFAULT_PORT = IS_SECURE ? "443" : "80";
export const PORT = location.port || DEFAULT_PORT;

/** Whether the page was opened at an address that no other computer can use. */
export const IS_LOCAL = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);

/** Whether the page's address is the server's own. A web proxy would not pass a terminal on. */
let isDirect = false;
let hasAsked = false;
/** @type {string | undefined} */
let addressOnNetwork;

/** What others use in place of this page's own host, if that is local and the server knows one. */
export function networkAddress() {
  if (!hasAsked) askServer();
  // A certificate would not be valid for it.
  return IS_LOCAL && isDirect && !IS_SECURE ? addressOnNetwork : undefined;
}

/**
 * @param {string} flags
 * @param {string} host
 * @returns {string | undefined} Nothing behind a proxy, or until the server has answered.
 */
export function clientCommand(flags, host = location.hostname) {
  if (!hasAsked) askServer();
  if (!isDirect) return undefined;
  const scheme = IS_SECURE ? "tls://" : "";
  return `ttt-client ${flags} --server ${scheme}${host}:${PORT}`;
}

async function askServer() {
  hasAsked = true;
  try {
    const response = await fetch("api/listener");
    /** @type {{port: number, tls: boolean, network_address?: string}} */
    const listener = await response.json();
    isDirect = `${listener.port}` === PORT && listener.tls === IS_SECURE;
    addressOnNetwork = listener.network_address;
    redraw();
  } catch {
    // The next screen that wants a command asks again.
    hasAsked = false;
  }
}
