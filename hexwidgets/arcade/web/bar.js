// @ts-check
// The bar above a board, and its card with a result and a code to share.

import { element, setMarkup, setText } from "../../widget/web/dom.js";
import { icon } from "../../widget/web/icons.js";
import { untilTomorrow } from "./calendar.js";

/** @import { ShareCard, TitleBar } from "./messages.js" */

// Milliseconds to enjoy the end of a game, once its board is still, before the card covers it.
const APPLAUSE = 1100;

export class GameBar {
  #title = element("h1", "");
  #text = element("span", "arcade-text", { role: "status" });
  #shareLabel = element("span", "");
  #shareButton = element("button", "", { type: "button" }, icon("share"), this.#shareLabel);
  #card = new ShareDialog();
  #stage;
  #occasion = "";
  /** @type {number | undefined} */
  #timer;

  /** @param {() => HTMLElement | null | undefined} stage Finds the board's stage. */
  constructor(stage) {
    this.#stage = stage;
    this.#shareButton.onclick = () => this.#open();
    const back = element("a", "arcade-back", { href: "#home", ariaLabel: "Arcade" });
    back.append(icon("back"), element("span", "", {}, "Arcade"));
    const words = element("div", "arcade-words", {}, this.#title, this.#text);
    this.node = element("nav", "arcade-bar", { hidden: true }, back, words, this.#shareButton);
    this.node.append(this.#card.node);
    this.node.dataset.lmSuppressShortcuts = "true";
  }

  /** @param {TitleBar | null} bar */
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

class ShareDialog {
  #result = element("div", "");
  #text = element("textarea", "", { readOnly: true, ariaLabel: "The message to copy" });
  #copy = element("button", "arcade-button", { type: "button", autofocus: true }, "Copy");
  #link = element("a", "arcade-plain");
  #copied = element("p", "arcade-text arcade-copied", { role: "status" });
  #isDaily = false;

  constructor() {
    const close = element("button", "arcade-close", { ariaLabel: "Close" }, icon("cross"));
    close.onclick = () => this.node.close();
    this.#link.onclick = () => this.node.close();
    this.#copy.onclick = () => this.#copyText();
    const links = element("div", "arcade-links", {}, this.#copy, this.#link);
    const message = element("div", "", {}, this.#text, links, this.#copied);
    const card = element("div", "arcade-card", {}, this.#result, message, close);
    /** @type {HTMLDialogElement} */
    this.node = element("dialog", "", {}, card);
    this.node.onpointerdown = ({ target }) => target === this.node && this.node.close();
  }

  /** @param {ShareCard | null} share */
  show(share) {
    if (!share) return this.node.close();
    this.node.ariaLabel = share.title;
    setMarkup(this.#result, share.html);
    setText(this.#text, share.text);
    const [label, address] = share.link ?? ["", ""];
    setText(this.#link, label);
    this.#link.href = `#${address}`;
    this.#link.hidden = !label;
    this.#isDaily = share.is_daily;
  }

  open() {
    setText(this.#copied, this.#isDaily ? `New challenges in ${untilTomorrow(new Date())}` : "");
    if (!this.node.open) this.node.showModal();
    this.#text.style.height = "0";
    this.#text.style.height = `${this.#text.scrollHeight}px`;
  }

  // Only https and localhost have `navigator.clipboard`; elsewhere the selection is copied.
  async #copyText() {
    let copied = true;
    try {
      await navigator.clipboard.writeText(this.#text.value);
    } catch {
      this.#text.focus();
      this.#text.setSelectionRange(0, this.#text.value.length);
      copied = document.execCommand("copy");
      if (copied) this.#copy.focus();
    }
    const byHand = "This browser will not copy it for you. It is selected, so copy it yourself.";
    setText(this.#copied, copied ? "Copied. Paste it to a friend." : byHand);
  }
}
