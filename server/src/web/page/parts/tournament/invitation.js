// How others come to a tournament: its link, that as a QR code, and the commands for a terminal.

import { addressWith } from "../../address.js";
import { qrImage } from "../../render/links.js";
import { redraw } from "../../render/render.js";
import { IS_LOCAL, PORT, clientCommand, networkAddress } from "../command.js";

/** @import { InvitationView, Tip } from "../../render/types.js" */

export class Invitation {
  /** @type {{link: string, image?: string}} */
  #qr = { link: "" };

  /**
   * A host on the server's own computer has opened the page at an address that nobody else can use.
   * @param {string} code
   */
  link(code) {
    const url = new URL(addressWith({ tournament: code }));
    url.hostname = networkAddress() ?? url.hostname;
    return url.href;
  }

  /**
   * @param {string} code
   * @returns {InvitationView}
   */
  view(code) {
    const link = this.link(code);
    if (link !== this.#qr.link) this.#loadQr(link);
    return { code, link, qr: this.#qr.image, tips: tips(code), isLocal: isLocal() };
  }

  /** @param {string} link */
  async #loadQr(link) {
    /** @type {{link: string, image?: string}} */
    const qr = { link };
    this.#qr = qr;
    qr.image = await qrImage(link);
    redraw();
  }
}

/** Whether only the server's own computer can join. */
function isLocal() {
  return IS_LOCAL && !networkAddress();
}

/**
 * @param {string} code
 * @returns {Tip[]}
 */
function tips(code) {
  if (isLocal()) {
    const text = "Only this computer can join. To let the room in, start the server like this:";
    return [{ text, command: `ttt-server --listen 0.0.0.0:${PORT}`, isWarning: true }];
  }
  const command = clientCommand(`--human --join ${code}`, networkAddress());
  return command ? [{ text: "In a terminal, or with --bot for a bot:", command }] : [];
}
