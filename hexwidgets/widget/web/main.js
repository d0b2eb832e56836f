// @ts-check
// The entry point. linker.py joins this and all that it imports into one module.

import { Screen } from "./screen.js";
import { Session } from "./session.js";

/** @import { Model } from "./host.js" */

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
      const screen = new Screen(el, session);
      session.add(screen);
      return () => {
        session.remove(screen);
        screen.close();
      };
    },
  };
};
