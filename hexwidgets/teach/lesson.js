// @ts-check
// Looks after the step that Voilà's script draws: what is typed in it, and the stars that it earns.

const step = /** @type {HTMLElement} */ (document.getElementById("step"));
const panel = /** @type {HTMLElement} */ (document.getElementById("panel"));
const BOXES = "[data-takes-typing]";
const QUIZ_NOTES = ".hexw:has(.hexw-prompt:not([hidden])) .hexw-panel:focus-within .hexw-note";

/** @type {WeakSet<Element>} */
const seen = new WeakSet();
let isListening = false;
let stars = Number.POSITIVE_INFINITY;

/** @param {EventTarget | null} target */
function boxOf(target) {
  const isBox = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
  return isBox && target.matches(BOXES) ? target : null;
}

/** @param {HTMLElement} box Its title is the question. */
const draftName = (box) => `${step.dataset.work} ${box.ariaLabel} ${box.title}`;

// A half-typed answer outlasts a pause, a change of step and a reload.
step.addEventListener("input", ({ target }) => {
  const box = boxOf(target);
  if (box) sessionStorage.setItem(draftName(box), box.value);
});
step.addEventListener(
  "keydown",
  ({ target, key }) => {
    const box = boxOf(target);
    if (box && key === "Enter") sessionStorage.removeItem(draftName(box));
  },
  true,
);
new MutationObserver(() => {
  for (const box of [...step.querySelectorAll(BOXES)].map(boxOf)) {
    const draft = box && !seen.has(box) && seen.add(box) && sessionStorage.getItem(draftName(box));
    if (draft) Object.assign(box, { value: draft }).dispatchEvent(new Event("input"));
  }
  // On a phone, the feedback on an answer arrives below it, where it may be out of sight.
  const note = [...step.querySelectorAll(QUIZ_NOTES)].at(-1);
  if (note && !seen.has(note) && seen.add(note)) note.scrollIntoView({ block: "nearest" });
  if (isListening || !step.querySelector(".widget-output")) return;
  isListening = true;
  fetch(`/api/kernels/${step.dataset.kernel}`); // The step may have changed while this page began.
}).observe(step, { childList: true, subtree: true });

// An answer in words costs no try, so it is handed in for a student who just goes on.
panel.addEventListener(
  "submit",
  () => {
    const enter = new KeyboardEvent("keydown", { key: "Enter" });
    step.querySelector("textarea[data-edited]")?.dispatchEvent(enter);
  },
  true,
);

function countStars() {
  const counter = panel.querySelector(".hext-stars");
  if (!(counter instanceof HTMLElement)) return;
  if (Number(counter.dataset.stars) > stars) {
    const { x, y } = counter.getBoundingClientRect();
    const star = Object.assign(document.createElement("i"), { className: "hext-new-star" });
    Object.assign(star.style, { left: `${x}px`, top: `${y}px` });
    star.addEventListener("animationend", () => star.remove());
    document.body.append(star);
  }
  stars = Number(counter.dataset.stars);
}
countStars();
new MutationObserver(countStars).observe(panel, { childList: true });
