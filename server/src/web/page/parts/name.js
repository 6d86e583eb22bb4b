// The dialog of the visitor's name, and the link that brings a name from another device.

import { addressWith, nameLink, navigate } from "../address.js";
import { showLongNotice, showNotice } from "../render/header.js";
import { closeNameDialog, openNameDialog, showInNameDialog } from "../render/name.js";
import { errorSentence } from "../wording.js";
import { variantOfAddress } from "./variants.js";

/** @import { Session } from "../session/session.js" */
/** @import { Identity, NameOutcome } from "../session/types.js" */

/** @param {Session} session */
export function askForName(session) {
  const { own, others } = session.names;
  openNameDialog({
    name: own.name,
    token: own.token,
    pageAddress: addressWith({ player: own.name, variant: variantOfAddress() }),
    link: own.id === undefined ? undefined : nameLink(own),
    others: others.map((other) => ({ label: other.name, run: () => switchTo(session, other) })),
    rename: (name, signal) => rename(session, name, signal),
    useToken: (name, token, signal) => useToken(session, name, token, signal),
  });
}

/**
 * @param {Session} session
 * @param {{id: number, token: string}} key
 */
export async function openNameLink(session, key) {
  const outcome = await session.names.find(key);
  if (outcome.type === "noAnswer") {
    showLongNotice("The server did not answer. Open the link again.");
  } else if (outcome.type === "refused") {
    showLongNotice("That link holds no name of this server. Copy it anew.");
  } else {
    session.names.switchTo(outcome.identity);
    const hasOthers = session.names.others.length > 0;
    const wayBack = hasOthers ? " Your other name is kept: tap the name." : "";
    showLongNotice(`You are ${outcome.identity.name} here now.${wayBack}`);
  }
}

/**
 * @param {Session} session
 * @param {string} name
 * @param {AbortSignal} signal
 */
async function rename(session, name, signal) {
  showInNameDialog("Saving…");
  const outcome = await session.names.rename(name, signal);
  if (outcome.type === "accepted") {
    if (signal.aborted) showNotice("Your new name had already been saved.");
    if (!signal.aborted) closeNameDialog();
  } else if (!signal.aborted) {
    showInNameDialog(whyNot(outcome));
  }
}

/**
 * @param {Session} session
 * @param {string} name
 * @param {string} token Without one, the name may be an earlier one of this browser's own token.
 * @param {AbortSignal} signal
 */
async function useToken(session, name, token, signal) {
  showInNameDialog("Checking…");
  const outcome = await session.names.findByName(name, token || session.names.own.token);
  if (signal.aborted) return;
  if (outcome.type === "accepted") {
    switchTo(session, outcome.identity);
  } else {
    showInNameDialog(whyNot(outcome));
  }
}

/**
 * @param {Session} session
 * @param {Identity} identity
 */
function switchTo(session, identity) {
  if (session.hasRunningGame) {
    showInNameDialog("Finish your game first. It belongs to this name.");
    return;
  }
  session.names.switchTo(identity);
  closeNameDialog();
  navigate(addressWith({}));
}

/** @param {Exclude<NameOutcome, {type: "accepted"}>} outcome */
export function whyNot(outcome) {
  if (outcome.type === "noAnswer") return "No connection to the server. Try again.";
  switch (outcome.error.code) {
    case "name_taken":
      return "That name is taken. If it is yours, open its link from the device that has it.";
    case "not_allowed":
      return "That token does not belong to that name. Check both.";
    default:
      return errorSentence(outcome.error);
  }
}
