// The way to the screens of a tournament. This file, and all that only it imports, are fetched when
// they are first needed.

import { loadStyles } from "../render/styles.js";
import { ShowScreen } from "./show.js";
import { TournamentScreen } from "./tournament.js";

/** @import { Overview } from "../session/overview.js" */
/** @import { Session } from "../session/session.js" */
/** @import { Variant } from "../variants/types.js" */

await loadStyles("show/show.css", "tournament.css");

/**
 * @param {Session} session
 * @param {Overview} overview
 * @param {Variant} variant
 */
export function overviewScreen(session, overview, variant) {
  const { following } = session;
  if (!following) throw new Error("no tournament is being followed");
  if (overview.state.isShow) return new ShowScreen(overview, following, variant);
  return new TournamentScreen(session, overview, following, variant);
}
