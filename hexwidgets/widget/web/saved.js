// @ts-check
// The sheet that lists what this browser keeps of a board's kind.

import { localButton } from "./controls.js";
import { element, setText } from "./dom.js";
import { MOST_OF_A_KIND } from "./store.js";

/** @import { Autosave } from "./autosave.js" */
/** @import { Stored } from "./store.js" */

export const NOT_KEPT = "This browser's storage is full or blocked, so nothing is being kept.";
const DATE = new Intl.DateTimeFormat(undefined, {
  day: "numeric",
  month: "short",
  hour: "numeric",
  minute: "2-digit",
});

/** @param {Autosave} autosave */
export function savedTitle({ backup }) {
  return backup?.unit === "move" ? "Saved games" : "Saved work";
}

export class SavedSheet {
  #autosave;
  #close;
  #title = element("div", "hexw-saved-title");
  #note = element("div", "hexw-saved-note");
  #list = element("ul", "hexw-saved-list");
  #shown = "";
  #claim;
  #deleteAll;
  #confirm;

  /**
   * @param {Autosave} autosave
   * @param {() => void} close
   */
  constructor(autosave, close) {
    this.#autosave = autosave;
    this.#close = close;
    this.closeButton = localButton(
      { label: "Close the list", icon: "cross", style: "icon" },
      close,
    );
    this.#claim = element(
      "div",
      "hexw-saved-ask",
      {},
      element("span", "", {}, "An earlier version saved something here, without saying whose."),
      localButton({ label: "It is mine" }, () => autosave.claim()),
    );
    this.#deleteAll = localButton({ label: "Delete all", icon: "trash" }, () => this.#ask(true));
    const cancel = localButton({ label: "Keep them" }, () => this.#ask(false));
    this.#confirm = element(
      "div",
      "hexw-saved-ask",
      { hidden: true },
      element("span", "", {}, "Delete every game, score and answer that this browser keeps?"),
      localButton({ label: "Delete everything", style: "danger" }, () => {
        autosave.removeAll();
        this.#ask(false);
      }),
      cancel,
    );
    this.node = element(
      "div",
      "hexw-saved",
      { hidden: true, role: "dialog" },
      element("div", "hexw-header", {}, this.#title, this.closeButton),
      this.#claim,
      this.#list,
      this.#confirm,
      element("div", "hexw-saved-foot", {}, this.#note, this.#deleteAll),
    );
  }

  show() {
    if (this.node.hidden) {
      this.#confirm.hidden = true;
      this.#autosave.removed.clear();
      return;
    }
    const autosave = this.#autosave;
    const rule = `This browser keeps the latest ${MOST_OF_A_KIND}. Only the oldest goes.`;
    this.node.ariaLabel = savedTitle(autosave);
    setText(this.#title, savedTitle(autosave));
    setText(this.#note, autosave.failed ? NOT_KEPT : rule);
    this.#claim.hidden = !autosave.unclaimed;
    // A deleted game keeps its place, so that no other moves under the pointer.
    const removed = [...autosave.removed.values()].map(({ entry }) => entry);
    const wanted = JSON.stringify([autosave.id, autosave.entries, removed]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    const cards = [...autosave.entries.filter(({ id }) => !autosave.removed.has(id)), ...removed]
      .sort((a, b) => b.time - a.time)
      .map((entry) => (removed.includes(entry) ? this.#removedCard(entry) : this.#card(entry)));
    const focused = [...this.#list.children].findIndex((card) => card.matches(":focus-within"));
    const nothing = element("li", "hexw-saved-empty", {}, "Nothing is saved yet.");
    this.#list.replaceChildren(...(cards.length ? cards : [nothing]));
    cards[focused]?.querySelector("button").focus({ preventScroll: true });
  }

  /** @param {boolean} asking */
  #ask(asking) {
    this.#confirm.hidden = !asking;
    (asking ? this.#confirm.lastChild : this.#deleteAll).focus({ preventScroll: true });
  }

  /** @param {Stored} entry */
  #removedCard({ id }) {
    const back = localButton({ label: "Bring back", icon: "undo" }, () => {});
    // The second half of a double click on the bin may land here.
    back.onclick = (/** @type {MouseEvent} */ { detail }) =>
      detail < 2 && this.#autosave.bringBack(id);
    return element("li", "hexw-saved-deleted", {}, "Deleted", back);
  }

  /** @param {Stored} entry */
  #card({ id, picture, progress, finished, time, tab, owner }) {
    const autosave = this.#autosave;
    const count = `${progress} ${autosave.backup?.unit}${progress === 1 ? "" : "s"}`;
    const size = progress || tab ? count : "Saved";
    const date = tab ? DATE.format(time) : "by an earlier version";
    const isCurrent = id === autosave.id;
    const badge = isCurrent ? "On this board" : finished && "Finished";
    const open = element(
      "button",
      "hexw-saved-open",
      { type: "button" },
      element(
        "span",
        "hexw-saved-picture",
        {},
        picture && element("img", "", { src: picture, alt: "" }),
      ),
      owner ? element("span", "hexw-small", {}, owner) : "",
      element("b", "", {}, size),
      element("span", "hexw-small", {}, date),
      badge ? element("span", "hexw-saved-badge", {}, badge) : "",
    );
    open.onclick = () => {
      if (!isCurrent) autosave.resume(id);
      this.#close();
    };
    const look = { label: `Delete: ${size}, ${date}`, tip: "Delete", icon: "trash", style: "icon" };
    return element(
      "li",
      "hexw-saved-card",
      {},
      open,
      localButton(look, () => autosave.remove(id)),
    );
  }
}
