// The buttons that several screens have.

import { addressWith, navigate } from "../address.js";
import { showNotice } from "../render/header.js";
import { copyText } from "../render/links.js";
import { chosenLevel } from "./levels.js";

/** @import { Action } from "../render/types.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Variant } from "../variants/types.js" */

/**
 * @param {Action} action
 * @returns {Action}
 */
export function primary(action) {
  return { ...action, primary: true };
}

/** @returns {Action} */
export function homeAction(label = "New game") {
  return { label, run: () => navigate(addressWith({})) };
}

/**
 * @param {string} tournament
 * @returns {Action}
 */
export function standingsAction(tournament) {
  return { label: "Standings", run: () => navigate(addressWith({ tournament })) };
}

/**
 * @param {Session} session
 * @param {Variant} variant
 * @returns {Action}
 */
export function playHouseAction(session, variant) {
  const run = () => session.seek({ house: chosenLevel(variant), variant: variant.name });
  return { label: "Play the computer", run };
}

/**
 * @param {Session} session
 * @param {Variant} variant
 * @returns {Action}
 */
export function inviteFriendAction(session, variant) {
  return { label: "Invite a friend", run: () => session.inviteFriend(variant.name) };
}

/**
 * @param {string} link
 * @returns {Action}
 */
export function copyLinkAction(link) {
  const run = () => showNotice(copyText(link) ? "Link copied." : `Copy this link: ${link}`);
  return { label: "Copy link", run };
}
