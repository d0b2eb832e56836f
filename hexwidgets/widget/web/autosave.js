// The view's backup: held here for Download, and in local storage for a later kernel.

class Autosave {
  text = "";
  offers = []; // What can be resumed: the latest game, and any longer one that it displaced.
  // Only a board played by hand is stored, so that scripted examples never overwrite a real game.
  touched = false;
  #id = Math.random(); // Tells this game's entry from the others.
  #unsaved = null;
  #declined = new Set();
  #timer;

  receive({ name, keep, text, started, finished, progress }) {
    this.text = this.text.slice(0, keep) + text;
    const key = `hexwidgets:${name}`;
    if (started && this.touched) {
      this.#unsaved = { key, id: this.#id, progress, text: finished ? null : this.text };
      this.#timer ??= setTimeout(() => this.store(), 250);
    }
    if (!started) {
      this.store();
      this.#id = Math.random();
    }
    this.offers = started ? [] : storedGames(key).filter(({ id }) => !this.#declined.has(id));
  }

  // Returns the offer's text. From now on it is this board's game.
  accept(index) {
    this.#id = this.offers[index].id;
    return this.offers[index].text;
  }

  decline() {
    this.offers.splice(0).forEach(({ id }) => this.#declined.add(id));
  }

  store() {
    clearTimeout(this.#timer);
    const { key, ...game } = this.#unsaved ?? {};
    this.#unsaved = this.#timer = undefined;
    if (!key) return;
    const others = storedGames(key).filter(({ id }) => id !== game.id).sort((a, b) => b.progress - a.progress);
    const longer = others.filter(({ progress }) => !game.text || progress > game.progress).slice(0, 1);
    const games = game.text ? [game, ...longer] : longer;
    // Storage may be full or blocked; play goes on without it.
    for (const attempt of [games, games.slice(0, 1)]) {
      try {
        return attempt.length ? localStorage.setItem(key, JSON.stringify(attempt)) : localStorage.removeItem(key);
      } catch {
        continue;
      }
    }
  }
}

function storedGames(key) {
  try {
    return JSON.parse(localStorage.getItem(key)).filter(({ text }) => typeof text === "string");
  } catch {
    return [];
  }
}
