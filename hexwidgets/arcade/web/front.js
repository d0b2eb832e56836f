// @ts-check
// The front page: its header, and the cards that the kernel renders from front.html.

import { element, setMarkup, setText } from "../../widget/web/dom.js";
import { icon } from "../../widget/web/icons.js";
import { untilTomorrow } from "./calendar.js";

const LONG_DATE = new Intl.DateTimeFormat("en-GB", {
  weekday: "long",
  day: "numeric",
  month: "long",
});

export class FrontPage {
  #cards = element("div", "arcade-cards");
  #refusal = element("p", "arcade-refusal", { role: "alert" });
  #code = element("input", "", {
    type: "text",
    placeholder: "Have a code?",
    ariaLabel: "A friend's code",
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: false,
    enterKeyHint: "go",
  });

  /** @param {(address: string) => void} follow */
  constructor(follow) {
    // Not a form, because JupyterLab lets none in an output be submitted.
    const go = element("button", "arcade-button", { type: "button" }, "Go");
    const form = element("div", "arcade-code", {}, this.#code, go, this.#refusal);
    go.onclick = () => follow(`code/${this.#code.value}`);
    this.#code.onkeydown = (/** @type {KeyboardEvent} */ { key, isComposing }) => {
      if (key === "Enter" && !isComposing) go.click();
    };
    const mark = element("span", "arcade-mark", {}, ...[0, 1, 2].map(() => element("i", "")));
    const header = element("header", "", {}, element("h1", "", {}, mark, "hexwidgets"), form);
    this.node = element("div", "arcade-front", { hidden: true }, header, this.#cards);
    // Or Jupyter would take Enter and the letters for its own commands.
    this.node.dataset.lmSuppressShortcuts = "true";
  }

  /**
   * @param {string} front The HTML of the cards; empty to hide the page.
   * @param {Map<string, string>} pictures
   * @param {string} refusal
   */
  show(front, pictures, refusal) {
    this.node.hidden = !front;
    setText(this.#refusal, refusal);
    this.#code.ariaInvalid = String(!!refusal);
    if (!front) {
      this.#code.value = "";
      return;
    }
    this.#showCards(front);
    const now = new Date();
    const date = `${LONG_DATE.format(now)} · new in ${untilTomorrow(now)}`;
    setText(this.node.querySelector(".arcade-date"), date);
    for (const image of this.node.querySelectorAll("img")) {
      const source = pictures.get(image.dataset.entry) || pictures.get(image.dataset.name);
      if (source && image.src !== source) image.src = source;
    }
  }

  /** @param {string} address */
  focusOn(address) {
    const link = this.#links().find(({ hash }) => hash === `#${address}`);
    link?.focus({ preventScroll: true });
  }

  /** @param {string} front */
  #showCards(front) {
    const focused = this.#links().indexOf(document.activeElement);
    setMarkup(this.#cards, front);
    for (const node of this.#cards.querySelectorAll("[data-icon]")) {
      node.replaceWith(icon(node.dataset.icon));
    }
    this.#links()[focused]?.focus({ preventScroll: true });
  }

  #links() {
    return [...this.node.querySelectorAll("a")];
  }
}
