// @ts-check
// The sheet that explains a board.

import { localButton } from "./controls.js";
import { isTouchScreen, touchWords } from "./device.js";
import { element } from "./dom.js";

const KEYBOARD_HELP = "The arrows aim, Enter clicks and Space right-clicks. F fills the screen.";
const TOUCH_HELP = "Pinch to zoom.";
const ABOUT_KEYS = /^Keys: .*$/gm;

export class HelpSheet {
  #text = element("div", "hexw-help-text", { tabIndex: 0 });
  #shown = "";

  /** @param {() => void} close */
  constructor(close) {
    this.closeButton = localButton({ label: "Close help", icon: "cross", style: "icon" }, close);
    const title = element("div", "hexw-saved-title", {}, "Help");
    const header = element("div", "hexw-header", {}, title, this.closeButton);
    const properties = { hidden: true, role: "dialog", ariaLabel: "Help" };
    this.node = element("div", "hexw-help", properties, header, this.#text);
  }

  /** @param {string} help */
  show(help) {
    const text = isTouchScreen()
      ? `${touchWords(help.replace(ABOUT_KEYS, ""))}\n\n${TOUCH_HELP}`
      : `${help}\n\n${KEYBOARD_HELP}`;
    if (text === this.#shown) return;
    this.#shown = text;
    const nodes = helpBlocks(text).map(({ tag, lines }) => {
      if (tag === "p") return element("p", "", {}, lines.join("\n"));
      return element(tag, "", {}, ...lines.map((line) => element("li", "", {}, line)));
    });
    this.#text.replaceChildren(...nodes);
  }
}

/**
 * Paragraphs and lists. A line that starts with a bullet or a number is an item.
 * @param {string} text
 */
function helpBlocks(text) {
  /** @type {{ tag: "p" | "ul" | "ol", lines: string[] }[]} */
  const blocks = [];
  let afterGap = true;
  for (const line of text.split("\n")) {
    const [sign = "", bullet] = /^\s*(?:([-*•])|\d+[.)]) +/.exec(line) ?? [];
    const list = bullet ? "ul" : "ol";
    const tag = sign ? list : "p";
    if (line.trim()) {
      if (blocks.at(-1)?.tag !== tag || (afterGap && tag === "p")) blocks.push({ tag, lines: [] });
      blocks.at(-1)?.lines.push(line.slice(sign.length));
    }
    afterGap = !line.trim();
  }
  return blocks;
}
