// @ts-check
// Shows the kernel's HTML, and sends back links, forms and polls. html_panel.py has the protocol.

const MILLISECONDS_OF_PATIENCE = 8000;

/**
 * @typedef {object} Model
 * @property {(name: "html" | "poll_seconds") => any} get
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 * @property {(fields: object) => void} send
 */

/** @param {{ model: Model, el: HTMLElement }} context */
function render({ model, el }) {
  /** When the poll that is still unanswered was sent. A busy kernel gets no backlog. */
  let polledAt = 0;
  let isNewPage = false;
  let shown = "";
  let isPressed = false;
  let isDrawing = false;
  /** The forms that have been typed in since they were last submitted. @type {WeakSet<Element>} */
  const edited = new WeakSet();
  /** Each form's HTML as it was sent. Extensions alter it. @type {WeakMap<Element, string>} */
  const asSent = new WeakMap();

  function show() {
    const focused = el.contains(document.activeElement) ? document.activeElement : null;
    // Drawing again would close a list from which someone is choosing, or swallow a click.
    if (shown === model.get("html") || focused?.matches("select[data-submit]") || isPressed) return;
    const controls = () => [...el.querySelectorAll("form :is(button, input)")];
    const place = focused && !isNewPage ? controls().indexOf(focused) : -1;
    const controlCount = controls().length;
    isDrawing = true;
    const open = [...el.querySelectorAll("details")].map((each) => each.open && !isNewPage);
    const forms = [...el.querySelectorAll("form")];
    const oldForms = new Map(forms.map((old) => [asSent.get(old) ?? old.outerHTML, old]));
    el.innerHTML = shown = model.get("html");
    // A form that has not changed keeps what was typed in it.
    for (const form of el.querySelectorAll("form")) {
      const kept = oldForms.get(form.outerHTML) ?? form;
      asSent.set(kept, form.outerHTML);
      form.replaceWith(kept);
      oldForms.delete(form.outerHTML);
    }
    for (const [index, each] of el.querySelectorAll("details").entries())
      each.open = open[index] ?? false;
    // The focus stays in a form that has changed, so that Tab goes on to the next.
    const successor = controls().length === controlCount ? controls()[place] : undefined;
    const target = focused?.isConnected ? focused : (successor ?? el);
    if (focused && target instanceof HTMLElement) target.focus({ preventScroll: true });
    isDrawing = false;
    if (isNewPage) el.querySelector("nav")?.scrollIntoView({ block: "nearest" });
    isNewPage = false;
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const target = event.target instanceof Element ? event.target.closest("a, button") : null;
    if (target instanceof HTMLAnchorElement && target.matches('[href^="#"]')) {
      event.preventDefault();
      isNewPage = true;
      model.send({ page: target.hash.slice(1) });
    } else if (target?.matches("[data-fullscreen]")) {
      if (document.fullscreenElement) document.exitFullscreen();
      else el.requestFullscreen();
    }
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const { target: form, submitter } = event;
    if (!(form instanceof HTMLFormElement)) return;
    edited.delete(form);
    const fields = new FormData(form);
    if (submitter instanceof HTMLButtonElement && submitter.name)
      fields.set(submitter.name, submitter.value);
    model.send(Object.fromEntries(fields));
    if (!form.dataset.reveal) return;
    form.querySelector("[aria-current]")?.removeAttribute("aria-current");
    submitter?.setAttribute("aria-current", "true");
    reveal(el.closest(".widget-box"), form.dataset.reveal);
  }

  /** @param {Event} event */
  function change({ target }) {
    if (!(target instanceof HTMLSelectElement && target.matches("[data-submit]"))) return;
    target.blur();
    target.form?.requestSubmit();
    target.form?.reset(); // So that a choice which the kernel refuses can be made again.
  }

  /** @param {FocusEvent} event */
  function leave({ target, relatedTarget }) {
    const form = target instanceof Element ? target.closest("form[data-autosave]") : null;
    if (!(form instanceof HTMLFormElement) || isDrawing || !edited.has(form)) return;
    if (!(relatedTarget instanceof Node && form.contains(relatedTarget))) form.requestSubmit();
  }

  function release() {
    isPressed = false;
    setTimeout(show); // After the click.
  }

  function poll() {
    if (!polledAt) {
      polledAt = Date.now();
      model.send({});
    } else if (Date.now() - polledAt > MILLISECONDS_OF_PATIENCE) el.classList.add("hexp-waiting");
  }

  function answered() {
    polledAt = 0;
    el.classList.remove("hexp-waiting");
    show();
  }

  el.classList.add("hexp-panel");
  el.tabIndex = -1;
  el.addEventListener("click", click);
  el.addEventListener("submit", submit);
  el.addEventListener("change", change);
  el.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement && target.form) edited.add(target.form);
  });
  el.addEventListener("focusout", leave);
  el.addEventListener("pointerdown", ({ target, button }) => {
    isPressed = !button && target instanceof Element && !!target.closest("a, button, summary");
  });
  for (const name of ["pointerup", "pointercancel", "pointerleave"])
    el.addEventListener(name, release);
  el.addEventListener("keydown", (event) => {
    // Jupyter would keep a plain Enter from forms, buttons and links.
    const isPlain = !(event.shiftKey || event.ctrlKey || event.metaKey || event.altKey);
    if (event.key === "Enter" && isPlain && event.target !== el) event.stopPropagation();
  });
  model.on("change:html", show);
  model.on("msg:custom", answered);
  show();
  const seconds = model.get("poll_seconds");
  const timer = seconds ? setInterval(poll, 1000 * seconds) : undefined;
  return () => {
    clearInterval(timer);
    model.off("change:html", show);
    model.off("msg:custom", answered);
  };
}

/**
 * Scrolls to an element, which the kernel may have yet to send, and gives a board in it the keys.
 * @param {Element | null} box
 * @param {string} selector
 */
async function reveal(box, selector) {
  for (let tries = 0; box && tries < 100; tries++) {
    const found = box.querySelector(selector);
    if (found) {
      const target = found.querySelector("[role=application]");
      if (target instanceof HTMLElement) target.focus({ preventScroll: true });
      return found.scrollIntoView({ behavior: "smooth", block: "nearest" });
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

export default { render };
