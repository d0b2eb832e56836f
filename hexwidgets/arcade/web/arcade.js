// @ts-check
// The entry point: shows the front page or the bar. The kernel decides all that they say.

import { element, setText } from "../../widget/web/dom.js";
import { isApp, kernelNews } from "../../widget/web/page.js";
import { GameBar } from "./bar.js";
import { FrontPage } from "./front.js";
import { Visit } from "./visit.js";

/** @import { ArcadeModel } from "./visit.js" */

export default () => {
  /** @type {Visit} */
  let visit;
  return {
    /** @param {{ model: ArcadeModel }} context */
    initialize({ model }) {
      visit = new Visit(model);
      return () => visit.close();
    },
    /** @param {{ el: HTMLElement }} context */
    render({ el }) {
      const display = new ArcadeDisplay(el, visit);
      return visit.watch(() => display.show());
    },
  };
};

class ArcadeDisplay {
  #root;
  #visit;
  #front;
  #bar;
  #news = element("div", "arcade-news", { role: "status" });
  #address = "";
  // Only someone who is using this display may have the focus moved for them.
  #followed = false;

  /**
   * @param {HTMLElement} root
   * @param {Visit} visit
   */
  constructor(root, visit) {
    this.#root = root;
    this.#visit = visit;
    this.#front = new FrontPage((address) => this.#follow(address, ""));
    this.#bar = new GameBar(() => this.#stage());
    root.addEventListener("click", (event) => this.#followLink(event));
    root.classList.add("arcade-page");
    root.classList.toggle("arcade-app", isApp());
    root.append(this.#news, this.#front.node, this.#bar.node);
  }

  show() {
    const visit = this.#visit;
    const { address, bar, refusal } = visit.model.get("location");
    const app = isApp();
    this.#root.classList.toggle("arcade-arriving", !visit.arrived);
    this.#root.classList.toggle("arcade-challenge", /^(daily|code)\//.test(address));
    this.#root.ariaBusy = String(visit.busy);
    const news = kernelNews(visit.link.state, { app, downloads: false, kept: true });
    setText(this.#news, bar ? refusal : news);
    if (!visit.arrived) return;
    this.#front.show(bar ? "" : visit.model.get("front"), visit.pictures(), refusal);
    this.#bar.show(bar);
    if (app) document.title = bar ? `${bar.title} · hexwidgets` : "hexwidgets";
    if (address !== this.#address) this.#arriveAt(address);
  }

  /**
   * Addresses are real links, so that they can also be opened in another tab.
   * @param {MouseEvent} event
   */
  #followLink(event) {
    const link = event.target instanceof Element && event.target.closest("a");
    const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
    if (!link || (elsewhere && isApp())) return;
    event.preventDefault();
    event.stopPropagation();
    // The second of a double click would land on whatever the first brought.
    if (event.detail > 1) return;
    this.#follow(decodeURIComponent(link.hash.slice(1)), link.dataset.entry ?? "");
  }

  /**
   * @param {string} address
   * @param {string} entry
   */
  #follow(address, entry) {
    this.#followed = true;
    this.#visit.follow(address, entry);
  }

  /** @param {string} address */
  #arriveAt(address) {
    const before = this.#address;
    this.#address = address;
    if (!this.#followed && !(isApp() && before)) return;
    this.#followed = false;
    if (isApp()) this.#root.scrollIntoView();
    if (address === "home") this.#front.focusOn(before);
    else this.#focusBoard(address, performance.now());
  }

  /**
   * The board is another widget, which comes a little later.
   * @param {string} address
   * @param {number} since
   */
  #focusBoard(address, since) {
    setTimeout(() => {
      const stage = this.#stage();
      const isFree = document.activeElement === document.body;
      if (address !== this.#address || !isFree) return;
      if (stage) stage.focus({ preventScroll: true });
      else if (performance.now() - since < 5000) this.#focusBoard(address, since);
    }, 100);
  }

  /** @returns {HTMLElement | null | undefined} */
  #stage() {
    return this.#root.parentElement?.querySelector(".hexw-stage");
  }
}
