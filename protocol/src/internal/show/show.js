// The show for a projector: it keeps the place, lets time pass, and takes the keys.

import { cardSettings } from "./cards.js";
import { drawSlide } from "./draw.js";
import { make } from "./elements.js";
import { Slides } from "./slides.js";

/** @import { Place, ShowData } from "./types.js" */

const TICK_MS = 650;

/** A live round that was shown for longer has been seen, and is not replayed when it ends. */
const TICKS_TO_HAVE_SEEN = 5;

export class Show {
  /** It covers the window, once it is put into the page. */
  element = make("div", "show");
  #data;
  #slides;
  /** @type {Place} */
  #place = { slide: 0, ticks: 0, isRevealed: false };
  /** The slide as it was last drawn, in JSON. */
  #drawn = "";
  #stage = make("div", "show-stage");
  #hint = make("span", "show-hint");
  #beginButton = this.#button("Begin", () => this.#data.begin?.());
  #timer;
  #closed = new AbortController();

  /**
   * @param {ShowData} data
   * @param {{label: string, run(): void}} exit It should call `close`.
   */
  constructor(data, exit) {
    this.#data = data;
    this.#slides = new Slides(data);
    const ticksPerMove = 1 / cardSettings(data).movesPerTick;
    const advance = () => this.#turnTo(this.#place.ticks + ticksPerMove);
    this.#timer = setInterval(advance, TICK_MS * ticksPerMove);
    const buttons = [
      this.#button(exit.label, exit.run),
      this.#hint,
      this.#beginButton,
      this.#button("Back", () => this.#goTo(this.#place.slide - 1)),
      this.#button("Next", () => this.#goOn()),
    ];
    this.element.setAttribute("role", "region");
    this.element.setAttribute("aria-label", "The show");
    this.#hint.setAttribute("aria-live", "polite");
    this.element.append(this.#stage, make("div", "show-bottom", ...buttons));
    addEventListener("keydown", (event) => this.#onKey(event), { signal: this.#closed.signal });
    this.#goTo(this.#slides.isLive(data.round) ? data.round : 0);
  }

  /**
   * Follows a live tournament, for as long as the room can keep up with it.
   * @param {ShowData} data
   */
  update(data) {
    const { slide, ticks } = this.#place;
    const wasOpen = this.#data.status === "open";
    const wasSeenLive = this.#slides.isLive(slide) && ticks >= TICKS_TO_HAVE_SEEN;
    const wasLive = this.#slides.isLive(slide);
    this.#data = data;
    this.#slides = new Slides(data);
    const hasEnded = wasLive && !this.#slides.isLive(slide);
    if ((wasOpen || wasSeenLive) && this.#slides.isLive(slide + 1)) {
      this.#goTo(slide + 1);
    } else if (hasEnded) {
      this.#moveTo({ slide, ticks: 0, isRevealed: wasSeenLive });
    } else {
      this.#draw();
    }
  }

  close() {
    clearInterval(this.#timer);
    this.#closed.abort();
    this.element.remove();
  }

  /**
   * A presenter's clicker sends PageUp and PageDown.
   * @param {KeyboardEvent} event
   */
  #onKey(event) {
    const pressesButton = event.key === " " && event.target instanceof HTMLButtonElement;
    if (event.ctrlKey || event.metaKey || event.altKey || pressesButton) return;
    switch (event.key) {
      case " ":
      case "ArrowRight":
      case "PageDown":
        // A key that is held down must not run on to the champion.
        if (!event.repeat) this.#goOn();
        break;
      case "ArrowLeft":
      case "PageUp":
        this.#goTo(this.#place.slide - 1);
        break;
      case "ArrowDown":
        this.#turnTo(this.#slides.nextPageAt(this.#place));
        break;
      case "Home":
        this.#goTo(0);
        break;
      case "End":
        this.#goTo(this.#slides.last);
        break;
      default:
        return;
    }
    event.preventDefault();
  }

  #goOn() {
    if (this.#slides.isReplaying(this.#place)) {
      this.#reveal();
    } else {
      this.#goTo(this.#place.slide + 1);
    }
  }

  /** @param {number} slide One that does not exist leaves the show where it is. */
  #goTo(slide) {
    if (slide >= 0 && slide <= this.#slides.last)
      this.#moveTo({ slide, ticks: 0, isRevealed: false });
  }

  #reveal() {
    this.#moveTo({ ...this.#place, ticks: 0, isRevealed: true });
  }

  /** @param {number} ticks */
  #turnTo(ticks) {
    const place = { ...this.#place, ticks };
    if (this.#slides.hasReplayEnded(place)) {
      this.#reveal();
    } else {
      this.#moveTo(place);
    }
  }

  /** @param {Place} place */
  #moveTo(place) {
    this.#place = place;
    this.#draw();
  }

  #draw() {
    this.#beginButton.hidden = !this.#data.begin;
    const slide = this.#slides.describe(this.#place);
    const json = JSON.stringify(slide);
    if (json === this.#drawn) return;
    this.#drawn = json;
    this.#stage.replaceChildren(...drawSlide(slide));
    if (this.#hint.textContent !== slide.hint) this.#hint.textContent = slide.hint;
  }

  /**
   * @param {string} label
   * @param {() => void} run
   */
  #button(label, run) {
    const button = make("button", "", label);
    button.addEventListener("click", (event) => {
      // After a click with the mouse, Space is the show's again.
      if (event.detail > 0) button.blur();
      run();
    });
    return button;
  }
}
