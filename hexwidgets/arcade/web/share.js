// @ts-check
// The card with a result and a code to copy.

import { element, setText } from "../../widget/web/dom.js";
import { icon } from "../../widget/web/icons.js";
import { untilTomorrow } from "./calendar.js";
import { anchor, streakRow } from "./parts.js";

/** @import { Share } from "./messages.js" */
/** @import { Follow } from "./parts.js" */

export class ShareCard {
  #follow;
  #shown = "";
  #heading = element("p", "arcade-text");
  #title = element("h2", "");
  #lines = element("div", "arcade-lines");
  #text = element("textarea", "", { readOnly: true, ariaLabel: "The message to copy" });
  #copy = element("button", "arcade-button", { type: "button", autofocus: true }, "Copy");
  #links = element("div", "arcade-links", {}, this.#copy);
  #copied = element("p", "arcade-text arcade-copied", { role: "status" });
  #tomorrow = "";

  /** @param {Follow} follow */
  constructor(follow) {
    /** @type {Follow} */
    this.#follow = (link) => {
      this.node.close();
      follow(link);
    };
    const close = element("button", "arcade-close", { ariaLabel: "Close" }, icon("cross"));
    close.onclick = () => this.node.close();
    this.#copy.onclick = () => this.#copyText();
    const result = element("div", "", {}, this.#heading, this.#title, this.#lines);
    const message = element("div", "", {}, this.#text, this.#links, this.#copied);
    const card = element("div", "arcade-card", {}, result, message, close);
    /** @type {HTMLDialogElement} */
    this.node = element("dialog", "", {}, card);
    this.node.onpointerdown = ({ target }) => target === this.node && this.node.close();
  }

  /** @param {Share | null} share */
  show(share) {
    if (!share) this.node.close();
    if (!share || this.#shown === JSON.stringify(share)) return;
    this.#shown = JSON.stringify(share);
    this.node.ariaLabel = share.title;
    setText(this.#heading, share.heading);
    setText(this.#title, share.title);
    const lines = share.lines.map((line) => element("p", "", {}, line));
    if (share.symbols) lines.unshift(element("p", "arcade-symbols", {}, share.symbols));
    const code = element("p", "arcade-letters", {}, share.code);
    this.#lines.replaceChildren(...lines, share.streak ? streakRow(share.streak) : code);
    this.#tomorrow = share.streak ? "New challenges in" : "";
    this.#text.value = share.text;
    for (const link of this.#links.querySelectorAll("a")) link.remove();
    this.#links.append(...share.links.map((link) => anchor(link, "arcade-plain", this.#follow)));
  }

  open() {
    setText(this.#copied, this.#tomorrow && `${this.#tomorrow} ${untilTomorrow(new Date())}`);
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
