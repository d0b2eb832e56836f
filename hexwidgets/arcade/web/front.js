// @ts-check
// The front page.

import { element, setText } from "../../widget/web/dom.js";
import { icon } from "../../widget/web/icons.js";
import { untilTomorrow } from "./calendar.js";
import { anchor, streakRow } from "./parts.js";

/** @import { DailyCard, Front, GameCard, ResumeCard } from "./messages.js" */
/** @import { Follow } from "./parts.js" */

const LONG_DATE = new Intl.DateTimeFormat("en-GB", {
  weekday: "long",
  day: "numeric",
  month: "long",
});

export class FrontPage {
  #follow;
  #shown = "";
  #games = element("ul", "arcade-games");
  #dailies = element("ul", "arcade-dailies");
  #resumes = element("ul", "arcade-resumes");
  #resumeSection = section("Go on playing", "", this.#resumes);
  #date = element("span", "");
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

  /** @param {Follow} follow */
  constructor(follow) {
    this.#follow = follow;
    // Not a form, because JupyterLab lets none in an output be submitted.
    const go = element("button", "arcade-button", { type: "button" }, "Go");
    const form = element("div", "arcade-code", {}, this.#code, go, this.#refusal);
    go.onclick = () => follow({ label: "", address: `code/${this.#code.value}`, entry: "" });
    this.#code.onkeydown = (/** @type {KeyboardEvent} */ { key, isComposing }) => {
      if (key === "Enter" && !isComposing) go.click();
    };
    const mark = element("span", "arcade-mark", {}, ...[0, 1, 2].map(() => element("i", "")));
    this.node = element(
      "div",
      "arcade-front",
      { hidden: true },
      element("header", "", {}, element("h1", "", {}, mark, "hexwidgets"), form),
      this.#resumeSection,
      this.#games,
      section("Today’s challenges", this.#date, this.#dailies),
    );
    // Or Jupyter would take Enter and the letters for its own commands.
    this.node.dataset.lmSuppressShortcuts = "true";
  }

  /**
   * @param {Front | null} front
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
    const now = new Date();
    setText(this.#date, `${LONG_DATE.format(now)} · new in ${untilTomorrow(now)}`);
    if (this.#shown !== JSON.stringify(front)) this.#layOut(front);
    for (const image of this.node.querySelectorAll("img")) {
      const source = pictures.get(image.dataset.entry) || pictures.get(image.dataset.name);
      if (source && image.src !== source) image.src = source;
    }
  }

  /** @param {string} address */
  focusOn(address) {
    const links = [...this.node.querySelectorAll("a")];
    links.find((link) => link.hash === `#${address}`)?.focus({ preventScroll: true });
  }

  /** @param {Front} front */
  #layOut(front) {
    const links = () => [...this.node.querySelectorAll("a")];
    const focused = links().indexOf(document.activeElement);
    this.#shown = JSON.stringify(front);
    this.#games.replaceChildren(...front.games.map((card) => this.#gameCard(card)));
    this.#dailies.replaceChildren(...front.dailies.map((card) => this.#dailyCard(card)));
    this.#resumes.replaceChildren(...front.resumes.map((card) => this.#resumeCard(card)));
    this.#resumeSection.hidden = !front.resumes.length;
    links()[focused]?.focus({ preventScroll: true });
  }

  /** @param {GameCard} card */
  #gameCard({ name, title, goal, progress, links, intro }) {
    const anchors = links.map((link, index) =>
      anchor(link, index ? "arcade-link" : "arcade-button arcade-main", this.#follow),
    );
    const help = anchor(intro, "arcade-help", this.#follow, [icon("help")]);
    help.title = intro.label;
    for (const node of [...anchors, help]) node.ariaLabel = `${node.title || node.text}: ${title}`;
    return element(
      "li",
      `arcade-game arcade-${name}`,
      {},
      cover(name),
      element("h2", "", {}, title),
      element("p", "arcade-goal", {}, goal),
      element("p", "arcade-progress", {}, ...progress.map((text) => element("span", "", {}, text))),
      element("div", "arcade-links", {}, ...anchors, help),
    );
  }

  /** @param {DailyCard} card */
  #dailyCard({ name, title, text, done, streak, link }) {
    const contents = [
      element("b", "", {}, `Daily ${title}`),
      element("span", "arcade-text", {}, done ? icon("check") : "", text),
      streakRow(streak),
      element("span", "arcade-button", {}, link.label),
    ];
    const classes = `arcade-daily arcade-${name} ${done ? "arcade-played" : ""}`;
    return element("li", "", {}, anchor(link, classes, this.#follow, contents));
  }

  /** @param {ResumeCard} card */
  #resumeCard({ name, text, link }) {
    const contents = [
      cover(name, link.entry),
      element("b", "", {}, link.label),
      element("span", "arcade-text", {}, text),
    ];
    const node = anchor(link, `arcade-resume arcade-${name}`, this.#follow, contents);
    node.ariaLabel = `Resume ${link.label}: ${text}`;
    return element("li", "", {}, node);
  }
}

/**
 * A stored game's own picture, or else its game's.
 * @param {string} name
 */
function cover(name, entry = "") {
  const image = element("img", "", { alt: "" });
  Object.assign(image.dataset, { name, entry });
  return element("span", "arcade-cover", {}, image);
}

/**
 * @param {string} title
 * @param {Node | string} aside
 * @param {Node} list
 */
function section(title, aside, list) {
  const heading = element("div", "arcade-heading", {}, element("h2", "", {}, title), aside);
  return element("section", "", { ariaLabel: title }, heading, list);
}
