// @ts-check
// The bar above a board.

import { element, setText } from "../../widget/web/dom.js";
import { icon } from "../../widget/web/icons.js";
import { anchor } from "./parts.js";
import { ShareCard } from "./share.js";

/** @import { Bar } from "./messages.js" */
/** @import { Follow } from "./parts.js" */

// Milliseconds to enjoy the end of a game, once its board is still, before the card covers it.
const APPLAUSE = 1100;

export class GameBar {
  #title = element("h1", "");
  #text = element("span", "arcade-text", { role: "status" });
  #shareLabel = element("span", "");
  #shareButton = element("button", "", { type: "button" }, icon("share"), this.#shareLabel);
  #card;
  #stage;
  #occasion = "";
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {Follow} follow
   * @param {() => HTMLElement | null | undefined} stage The board's.
   */
  constructor(follow, stage) {
    this.#stage = stage;
    this.#card = new ShareCard(follow);
    this.#shareButton.onclick = () => this.#open();
    const home = { label: "Arcade", address: "home", entry: "" };
    const back = anchor(home, "arcade-back", follow, [
      icon("back"),
      element("span", "", {}, "Arcade"),
    ]);
    back.ariaLabel = home.label;
    const words = element("div", "arcade-words", {}, this.#title, this.#text);
    this.node = element("nav", "arcade-bar", { hidden: true }, back, words, this.#shareButton);
    this.node.append(this.#card.node);
    this.node.dataset.lmSuppressShortcuts = "true";
  }

  /** @param {Bar | null} bar */
  show(bar) {
    const share = bar?.share ?? null;
    this.node.hidden = !bar;
    setText(this.#title, bar?.title ?? "");
    setText(this.#text, bar?.text ?? "");
    setText(this.#shareLabel, share?.label ?? "");
    this.#shareButton.ariaLabel = share?.label;
    this.#shareButton.className = share?.occasion ? "arcade-share arcade-button" : "arcade-share";
    this.#shareButton.hidden = !share;
    this.#card.show(share);
    if (this.#occasion === (share?.occasion ?? "")) return;
    this.#occasion = share?.occasion ?? "";
    clearTimeout(this.#timer);
    if (this.#occasion) this.#openWhenStill();
  }

  #openWhenStill() {
    const isStill = this.#stage()?.ariaBusy === "false";
    this.#timer = isStill
      ? setTimeout(() => this.#open(), APPLAUSE)
      : setTimeout(() => this.node.isConnected && this.#openWhenStill(), 100);
  }

  #open() {
    clearTimeout(this.#timer);
    if (this.node.isConnected) this.#card.open();
  }
}
