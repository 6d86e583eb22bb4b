// The terminal command that reaches this server, where there is one.

import { redraw } from "../render/render.js";

const IS_SECURE = location.protocol === "https:";
const DEFAULT_PORT = IS_SECURE ? "443" : "80";
export const PORT = location.port || DEFAULT_PORT;

/** Whether the page's address is the server's own. A web proxy would not pass a terminal on. */
let isDirect = false;
let hasAsked = false;

/**
 * @param {string} flags
 * @returns {string | undefined} Nothing behind a proxy, or until the server has answered.
 */
export function clientCommand(flags) {
  if (!hasAsked) askServer();
  if (!isDirect) return undefined;
  const scheme = IS_SECURE ? "tls://" : "";
  return `ttt-client ${flags} --server ${scheme}${location.hostname}:${PORT}`;
}

async function askServer() {
  hasAsked = true;
  try {
    const response = await fetch("api/listener");
    /** @type {{port: number, tls: boolean}} */
    const listener = await response.json();
    isDirect = `${listener.port}` === PORT && listener.tls === IS_SECURE;
    redraw();
  } catch {
    // The next screen that wants a command asks again.
    hasAsked = false;
  }
}
