// @ts-check
// The message at the end of a game, or the menu before it.

import { renderControls } from "./controls.js";
import { deviceWords } from "./device.js";
import { element, setText } from "./dom.js";

/** @import { Actions } from "./controls.js" */
/** @import { BannerData } from "./messages.js" */

const MOST_STARS = 3;

export class BannerCard {
  #title = element("div", "hexw-banner-title");
  #stars = element("div", "hexw-stars", { role: "img" });
  #text = element("div", "hexw-banner-text");
  #controls = element("div", "hexw-controls");
  node = element("div", "", { hidden: true }, this.#title, this.#stars, this.#text, this.#controls);
  #shown = "";
  #isFirst = true; // A game that ended before this display appeared is not celebrated again.
  /** @type {BannerData | null} */
  #banner = null;

  /**
   * @param {BannerData | null} banner
   * @param {Actions} actions
   * @returns {"win" | "end" | null} What has just happened, if anything.
   */
  show(banner, actions) {
    if (this.#shown === JSON.stringify(banner)) return null;
    const [before, wasFirst] = [this.#banner, this.#isFirst];
    this.#shown = JSON.stringify(banner);
    this.#banner = banner;
    this.#isFirst = false;
    this.node.hidden = !banner;
    renderControls(this.#controls, banner?.controls ?? [], actions);
    if (!banner) return null;
    this.node.className = banner.cover ? "hexw-menu" : "hexw-banner";
    setText(this.#title, banner.title);
    setText(this.#text, deviceWords(banner.text));
    if (banner.stars !== before?.stars) this.#showStars(banner.stars);
    if (wasFirst || banner.cover) return null;
    if (banner.confetti) return before?.confetti ? null : "win";
    return before ? null : "end";
  }

  /** @param {number} count */
  #showStars(count) {
    this.#stars.hidden = !count;
    this.#stars.ariaLabel = `${count} of ${MOST_STARS} stars`;
    const stars = Array.from({ length: MOST_STARS }, (_, index) =>
      element("i", index < count ? "hexw-earned" : ""),
    );
    this.#stars.replaceChildren(...stars);
  }
}
