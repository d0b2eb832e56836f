// @ts-check
// The panel beside a board: its title and switches, the view's controls, and More.

import { localButton, makeButton, renderControls } from "./controls.js";
import { element, setText } from "./dom.js";
import { savedTitle } from "./saved.js";

/** @import { Actions } from "./controls.js" */
/** @import { Session } from "./session.js" */

const MORE = "more controls";

export class Panel {
  #session;
  /** @type {boolean | undefined} Undefined until the records say. Other boards never change it. */
  #showsMore;
  #title = element("span", "hexw-title");
  #controls = element("div", "hexw-controls");
  #sound = makeButton(() => this.#session.sound.toggle());
  #more = makeButton(() => this.#toggleMore());
  #foot = element("div", "hexw-foot", { hidden: true }, this.#more.node);
  #saved;
  #help;
  #full;

  /**
   * @param {Session} session
   * @param {{ saved: () => void, help: () => void, fullScreen: () => void }} open
   */
  constructor(session, open) {
    this.#session = session;
    this.#saved = makeButton(open.saved);
    this.#help = localButton({ label: "Help", icon: "help", key: "?", style: "icon" }, open.help);
    this.#full = makeButton(open.fullScreen);
    const switches = [this.#sound.node, this.#help, this.#full.node];
    this.header = element("div", "hexw-header", {}, this.#title, ...switches);
    this.node = element("div", "hexw-panel", {}, this.header, this.#controls, this.#foot);
    this.#more.node.hidden = true;
    this.showFull(false);
    this.showSwitches();
  }

  /** @param {string} title */
  showTitle(title) {
    setText(this.#title, title);
  }

  /** @param {Actions} actions */
  showControls(actions) {
    const { controls } = this.#session;
    renderControls(this.#controls, controls, actions);
    this.#more.node.hidden = !controls.some((control) => control.kind === "Row" && control.extra);
    this.showSwitches();
  }

  /** @param {boolean} full */
  showFull(full) {
    const icon = full ? "shrink" : "enlarge";
    this.#full.update({ label: "Full screen", icon, key: "f", style: "icon" });
  }

  showSwitches() {
    const { model, records, sound, autosave, link } = this.#session;
    if (records.loaded) this.#showsMore ??= records.get(MORE) === true;
    // With the kernel gone, Download is what matters.
    const more = this.#showsMore || link.state === "gone";
    this.node.classList.toggle("hexw-few", !more);
    this.#more.update({ label: more ? "Less" : "More", icon: more ? "up" : "down", style: "more" });
    this.#more.node.ariaExpanded = String(more);

    const icon = sound.on ? "sound" : "mute";
    const tip = sound.on ? "Turn sound off" : "Turn sound on";
    this.#sound.update({ label: "Sound", icon, tip, selected: sound.on, style: "icon" });
    this.#sound.node.hidden = !model.get("audible");

    const saved = this.#saved.node;
    this.#saved.update({ label: savedTitle(autosave), icon: "saved", style: "icon" });
    saved.hidden = !autosave.backup;
    saved.classList.toggle("hexw-warning", autosave.failed);
    // The header has room for three buttons.
    const isInFoot = !this.#more.node.hidden || !this.#sound.node.hidden;
    this.#foot.hidden = this.#more.node.hidden && (saved.hidden || !isInFoot);
    const previous = isInFoot ? this.#more.node : this.#title;
    if (previous.nextSibling !== saved) previous.after(saved);
  }

  #toggleMore() {
    this.#showsMore = !this.#showsMore;
    this.#session.records.set(MORE, this.#showsMore);
  }
}
