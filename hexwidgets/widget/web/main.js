// @ts-check
// The entry point. linker.py joins this and all that it imports into one module.

import { Screen } from "./screen.js";
import { Session } from "./session.js";

/** @import { Model } from "./host.js" */

// The first is for a page that scrolls, and the second for a notebook that scrolls inside one.
const NEAR = { rootMargin: "300px", scrollMargin: "300px" };

export default () => {
  /** @type {Session} */
  let session;
  return {
    /** @param {{ model: Model }} context */
    initialize({ model }) {
      session = new Session(model);
      return () => session.close();
    },
    /** @param {{ el: HTMLElement }} context */
    async render({ el }) {
      await session.attach();
      /** @type {Screen | undefined} */
      let screen;
      // Nothing is built or drawn until the board is near the screen.
      const observer = new IntersectionObserver((entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        observer.disconnect();
        el.classList.remove("hexw-pending");
        screen = new Screen(el, session);
        session.add(screen);
      }, NEAR);
      el.classList.add("hexw-pending");
      observer.observe(el);
      return () => {
        observer.disconnect();
        if (screen) session.remove(screen);
        screen?.close();
      };
    },
  };
};
