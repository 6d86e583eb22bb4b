// What the router needs of a screen.

import type { View } from "../render/types.js";
import type { SessionEvent } from "../session/types.js";

export type Screen = {
  /** It is asked after each change, and changes nothing itself. */
  view(): View;
  /** Draws what only this screen has, after each view. */
  drawOwnPart?(): void;
  /** Another screen takes its place. */
  close?(): void;
  onEvent?(event: SessionEvent): void;
  /** It is called every few seconds while the page is seen. */
  refresh?(): void;
};
