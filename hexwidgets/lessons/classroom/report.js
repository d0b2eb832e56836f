// @ts-check
// The report in a notebook: shows the kernel's HTML, sends back clicks, and keeps time when live.

const MILLISECONDS_BETWEEN_LOOKS = 2000;
const MILLISECONDS_OF_PATIENCE = 8000;

/**
 * @typedef {object} Model
 * @property {(name: "html" | "live") => any} get
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 * @property {(message: object) => void} send
 */

/** @param {{ model: Model, el: HTMLElement }} context */
function render({ model, el }) {
  /** When the look that is still unanswered was asked for. A busy kernel gets no backlog. */
  let asked = 0;
  let turned = false;

  function show() {
    // Drawing again would close a list from which the teacher is choosing.
    if (document.activeElement?.tagName === "SELECT" && el.contains(document.activeElement)) return;
    const open = [...el.querySelectorAll("details")].map((each) => each.open && !turned);
    const hadFocus = el.contains(document.activeElement);
    el.innerHTML = model.get("html");
    for (const [place, each] of [...el.querySelectorAll("details")].entries())
      each.open = open[place] ?? false;
    if (hadFocus) el.focus({ preventScroll: true });
    if (turned) el.querySelector("nav")?.scrollIntoView({ block: "nearest" });
    turned = false;
  }

  /** @param {MouseEvent} event */
  function click(event) {
    const target = event.target instanceof Element && event.target.closest("a, button");
    if (!(target instanceof HTMLElement)) return;
    event.preventDefault();
    if (target instanceof HTMLAnchorElement) {
      turned = true;
      model.send({ type: "open", page: target.hash.slice(1) });
    } else if ("names" in target.dataset) model.send({ type: "names" });
    else if (!("full" in target.dataset)) decide(target);
    else if (document.fullscreenElement) document.exitFullscreen();
    else el.requestFullscreen();
  }

  /** @param {EventTarget | null} control */
  function decide(control) {
    if (!(control instanceof HTMLButtonElement || control instanceof HTMLSelectElement)) return;
    control.blur();
    model.send({ type: "match", sheet: control.dataset.sheet, student: control.value });
  }

  function look() {
    if (!asked) {
      asked = Date.now();
      model.send({ type: "look" });
    } else if (Date.now() - asked > MILLISECONDS_OF_PATIENCE) el.classList.add("hexr-waiting");
  }

  function answered() {
    asked = 0;
    el.classList.remove("hexr-waiting");
  }

  el.classList.add("hexr-widget");
  el.tabIndex = -1;
  el.addEventListener("click", click);
  el.addEventListener("change", (event) => decide(event.target));
  model.on("change:html", show);
  model.on("msg:custom", answered);
  show();
  const timer = model.get("live") ? setInterval(look, MILLISECONDS_BETWEEN_LOOKS) : undefined;
  return () => {
    clearInterval(timer);
    model.off("change:html", show);
    model.off("msg:custom", answered);
  };
}

export default { render };
