// The view's backup: held here for Download, and in local storage for a later kernel.

class Autosave {
  text = "";
  offer = null; // An earlier backup that can be resumed.
  // Only a board played by hand is stored, so that scripted examples never overwrite a real game.
  touched = false;
  #unsaved = null;
  #declined = null;
  #timer;

  receive({ name, keep, text, started, finished }) {
    this.text = this.text.slice(0, keep) + text;
    const key = `hexwidgets:${name}`;
    if (started && this.touched) {
      this.#unsaved = { key, text: finished ? null : this.text };
      this.#timer ??= setTimeout(() => this.store(), 250);
    }
    if (!started) this.store();
    const stored = started ? null : withStorage((storage) => storage.getItem(key));
    this.offer = stored === this.#declined ? null : stored;
  }

  decline() {
    [this.#declined, this.offer] = [this.offer, null];
  }

  store() {
    clearTimeout(this.#timer);
    const unsaved = this.#unsaved;
    this.#unsaved = this.#timer = undefined;
    if (!unsaved) return;
    const { key, text } = unsaved;
    withStorage((storage) => (text ? storage.setItem(key, text) : storage.removeItem(key)));
  }
}

// Storage may be full or blocked; play goes on without it.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}
