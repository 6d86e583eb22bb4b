// The square that the visitor is about to play: by the mouse, the keyboard's focus, or a first tap.

import { isSingleClick } from "../dom.js";

/** @import { Square } from "../../protocol.js" */

export class Preview {
  /** @type {Square | undefined} */
  square;
  /** Whether a finger has chosen it, so that the next tap on it is the move. */
  isTapped = false;
  /** Safari's clicks do not tell a finger from a mouse, but the press before them does. */
  #wasPressedByMouse = true;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {HTMLButtonElement} button */
  listenTo(button) {
    const square = button.value;
    button.addEventListener("pointerdown", (event) => {
      this.#wasPressedByMouse = event.pointerType === "mouse";
    });
    button.addEventListener("pointerenter", (event) => {
      if (event.pointerType === "mouse") this.#show(square, false);
    });
    button.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.#leave(square);
    });
    button.addEventListener("focus", () => {
      if (button.matches(":focus-visible")) this.#show(square, false);
    });
    button.addEventListener("blur", () => this.#leave(square));
  }

  /**
   * A finger cannot hover, and may miss so small a square. So its first tap only previews.
   * @param {MouseEvent} click
   * @param {Square} square
   * @param {boolean} isPlayable Any other square is passed on at once, to be told why not.
   */
  isMove(click, square, isPlayable) {
    const isByKey = click.detail === 0;
    if (isByKey || this.#wasPressedByMouse) return isSingleClick(click);
    const isFirstTap = isPlayable && !(this.isTapped && square === this.square);
    this.#show(isFirstTap ? square : undefined, isFirstTap);
    return !isFirstTap;
  }

  /** A tap holds only for the turn in which it was made. */
  forgetTap() {
    if (this.isTapped) this.square = undefined;
    this.isTapped = false;
  }

  /** @param {Square} square */
  #leave(square) {
    if (square === this.square && !this.isTapped) this.#show(undefined, false);
  }

  /**
   * @param {Square | undefined} square
   * @param {boolean} isTapped
   */
  #show(square, isTapped) {
    this.square = square;
    this.isTapped = isTapped;
    this.#onChange();
  }
}
