// @ts-check
// Runs a page's panel: html_panel.js, with posts to the page's own address in place of a kernel.

import panel from "../widget/html_panel.js";

/**
 * The server's answer to a form or a poll.
 * @typedef {object} Answer
 * @property {string} [html] The panel's new contents.
 * @property {string} [go] An address to load instead.
 * @property {string} [notice]
 * @property {boolean} [refused] Whether the form was refused, and so keeps what was typed.
 * @property {boolean} [stays] Whether the notice stays until it is clicked.
 * @property {number} [place] When this changes, the page scrolls to its top.
 */

// These choose what the panel shows, so they go in the address, where a reload finds them.
const PART_OF_ADDRESS = ["page", "names"];
const MILLISECONDS_TO_POLL = 10_000;

let leavingUntil = 0; // A download starts in the same way, but the page stays.
addEventListener("beforeunload", () => {
  leavingUntil = Date.now() + MILLISECONDS_TO_POLL;
});

/**
 * @param {HTMLElement} el
 * @param {HTMLElement} toast
 */
function run(el, toast) {
  let html = el.innerHTML;
  /** @type {number | undefined} */
  let place;
  let redraw = () => {};
  let queue = Promise.resolve();
  /** @type {HTMLFormElement | null} */
  let submitted = null;

  /** @param {Record<string, any>} fields */
  async function post(fields) {
    const [address, body] = [new URL(location.href), new FormData()];
    body.set("stamp", el.dataset.stamp ?? "");
    for (const [name, value] of Object.entries(fields)) {
      if (PART_OF_ADDRESS.includes(name)) address.searchParams.set(name, value);
      else if (!(value instanceof File) || value.name) body.set(name, value);
    }
    if (address.href !== location.href) history.replaceState(null, "", address);
    const isPoll = !Object.keys(fields).length;
    const signal = isPoll || fields.sign_out ? AbortSignal.timeout(MILLISECONDS_TO_POLL) : null;
    try {
      const response = await fetch(address, { method: "POST", body, signal });
      const answer = await response.json();
      document.body.classList.remove("hext-offline");
      return answer;
    } catch {
      document.body.classList.toggle("hext-offline", isPoll);
      return isPoll ? {} : { notice: "That did not go through. Try it again.", refused: true };
    }
  }

  /**
   * @param {Record<string, any>} fields
   * @param {HTMLFormElement | null} form One that must not be sent twice, and is emptied after.
   */
  async function send(fields, form) {
    /** @type {Answer} */
    const answer = await post(fields);
    if (form) form.inert = false;
    if (fields.sign_out) return signOut();
    // Following a link drops the kernel, so that a last poll is told to load this page again.
    if (answer.go && !Object.keys(fields).length && Date.now() < leavingUntil) return;
    if (answer.go) return location.replace(answer.go);
    if (!answer.refused) form?.reset();
    if (answer.notice || form) {
      const notice = Object.assign(document.createElement("p"), { textContent: answer.notice });
      notice.classList.toggle("hext-done", !answer.refused);
      notice.classList.toggle("hext-fading", !answer.stays);
      toast.replaceChildren(...(answer.notice ? [notice] : []));
    }
    if (answer.html && answer.place !== place) scrollTo(0, 0);
    if (answer.html) ({ html, place } = answer);
  }

  el.addEventListener("submit", ({ target }) => {
    submitted = target instanceof HTMLFormElement && "once" in target.dataset ? target : null;
    if (submitted) submitted.inert = true;
  });
  el.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("button");
    if (!button) return;
    // The second half of a double click would land on whatever the first has put there.
    const isRepeat = event.detail > 1 && button.name !== "step";
    const question = button.dataset.confirm;
    if (isRepeat || (question && !confirm(question))) event.preventDefault();
    else if ("print" in button.dataset) print();
  });
  toast.addEventListener("click", () => toast.replaceChildren());
  panel.render({
    el,
    model: {
      get: (name) => (name === "html" ? html : Number(el.dataset.seconds)),
      on: (_, listener) => {
        redraw = listener; // The last is the one for an answer.
      },
      off: () => {},
      send: (fields) => {
        const form = submitted;
        submitted = null;
        queue = queue.then(() => send(fields, form)).then(redraw);
      },
    },
  });
}

/** Leaves nothing in the browser, even if the server could not be told. */
function signOut() {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs HTTPS.
  document.cookie = "hexwidgets-student=; path=/; max-age=0";
  emptyStorage();
  location.replace("/");
}

function emptyStorage() {
  sessionStorage.clear();
  localStorage.clear();
}

const [el, toast] = [document.getElementById("panel"), document.getElementById("toast")];
if (el && toast) run(el, toast);
else emptyStorage();
// A page that Back brings out of memory may be that of someone who has signed out.
addEventListener("pagehide", () => document.body.replaceChildren());
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
