// @ts-check
// Shows a tournament's page, and tells the kernel which games were clicked.

/**
 * @param {object} widget
 * @param {{get(name: "html"): string, send(message: {games: string}): void}} widget.model
 * @param {HTMLElement} widget.el
 */
function render({ model, el }) {
  el.innerHTML = model.get("html");
  el.addEventListener("click", (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-games]");
    if (!button) return;
    el.querySelector("[aria-current]")?.removeAttribute("aria-current");
    button.setAttribute("aria-current", "true");
    model.send({ games: button.getAttribute("data-games") ?? "" });
    revealBoard(el.closest(".hexa-box"));
  });
}

/**
 * Scrolls to the board, which the first click has yet to bring.
 * @param {Element | null} box
 */
async function revealBoard(box) {
  for (let tries = 0; box && tries < 100; tries++) {
    const board = box.querySelector(".hexw:has(.hexw-prompt:not([hidden]))");
    if (board) return board.scrollIntoView({ behavior: "smooth", block: "nearest" });
    await new Promise((resolve) => setTimeout(resolve, 100));
  }
}

export default { render };
