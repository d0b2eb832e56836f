// The transparent sheet over the canvas: highlights, press feedback, the pulse and refusals.

const UNIT = 100; // SVG units to one unit of the picture; see scene.py.

class Stage {
  #pointer = null; // Where the mouse or a finger is, in the window.
  #aim = null; // Where the keyboard is, in the picture.
  #hotspots = { spots: [], highlights: [] };
  #box = null;
  #place = "";
  #toastTimer;

  constructor(onCaption) {
    this.onCaption = onCaption;
    this.highlight = svgElement("g", "hexw-highlight");
    this.cursor = svgElement("circle", "hexw-cursor");
    this.svg = svgElement("svg", "hexw-sheet", this.highlight, this.cursor);
    this.pulse = svgElement("svg", "hexw-sheet hexw-pulse");
    this.svg.ariaHidden = this.pulse.ariaHidden = "true";
    this.sparks = new Sparks();
    this.toast = element("div", "hexw-toast", { role: "alert" });
    const layers = [this.pulse, this.svg, this.sparks.canvas, this.toast];
    this.node = element("div", "hexw-stage", { tabIndex: 0, role: "application" }, ...layers);
    // Beside the stage, not in it, so that it blends with the canvas underneath.
    this.lightBox = element("div", "hexw-light-box", {}, this.sparks.light);
  }

  focus() {
    this.node.focus({ preventScroll: true });
  }

  // The canvas is shown with object-fit: contain, which is just how a viewBox fits, too.
  setBox(box) {
    if (!box || String(box) === String(this.#box)) return;
    this.#box = box;
    for (const svg of [this.svg, this.pulse]) svg.setAttribute("viewBox", box.map((n) => n * UNIT).join(" "));
    this.#showHighlight();
  }

  setHotspots(hotspots) {
    this.#hotspots = hotspots;
    this.#showHighlight();
  }

  setAim(aim) {
    this.#aim = aim;
    this.#showHighlight();
  }

  // Returns the hotspot under the pointer.
  setPointer(event) {
    this.#pointer = event && { clientX: event.clientX, clientY: event.clientY };
    if (event) this.#aim = null;
    this.sparks.moveTo(event && this.#inStage(event));
    return this.#showHighlight();
  }

  // Uses the camera of the frame now on screen, so a click during a glide lands where it looks.
  pointAt({ clientX, clientY }) {
    const matrix = this.#box && this.svg.getScreenCTM();
    if (!matrix) return null;
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(matrix.inverse());
    return [x / UNIT, y / UNIT];
  }

  showPress(event) {
    this.#ring("hexw-press", event);
    this.node.classList.add("hexw-just-played");
  }

  refuse(text, point) {
    clearTimeout(this.#toastTimer);
    this.toast.replaceChildren(...(text ? [element("span", "", {}, text)] : []));
    this.#toastTimer = setTimeout(() => this.toast.replaceChildren(), 2500 + 40 * text.length);
    if (!point || !this.#box) return;
    const { x, y } = new DOMPoint(point[0] * UNIT, point[1] * UNIT).matrixTransform(this.svg.getScreenCTM());
    this.#ring("hexw-refused", { clientX: x, clientY: y }, icon("cross"));
  }

  throwConfetti() {
    if (reducedMotion.matches) return;
    const shower = element("div", "hexw-confetti");
    for (let i = 0; i < 80; i++) {
      const [angle, reach] = [Math.random() * 2 * Math.PI, (0.1 + Math.random() * 0.5) * this.node.clientHeight];
      shower.appendChild(element("i", "")).style.cssText =
        `--x:${Math.cos(angle) * reach * 1.3}px; --y:${Math.sin(angle) * reach - 40}px;` +
        `--spin:${Math.random() * 900 - 450}deg; background:hsl(${i * 47} 90% 60%);` +
        `animation-delay:${Math.random() * 180}ms`;
    }
    removeAfterAnimation(this.node, shower, 2300);
  }

  #ring(className, event, ...children) {
    const { x, y } = this.#inStage(event);
    const ring = element("div", `hexw-ring ${className}`, {}, ...children);
    ring.style.cssText = `left:${x}px; top:${y}px`;
    removeAfterAnimation(this.node, ring, 700);
  }

  #inStage({ clientX, clientY }) {
    const { left, top } = this.node.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  #showHighlight() {
    const point = this.#aim ?? (this.#pointer && this.pointAt(this.#pointer));
    const spot = point && hotspotAt(this.#hotspots.spots, point);
    const [x, y, reach, highlight, centered, caption] = spot ?? [];
    // The preview of the next move would cover the one that is still playing in the same place.
    if (this.#place !== (this.#place = `${x},${y}`)) this.node.classList.remove("hexw-just-played");
    setMarkup(this.highlight, this.#hotspots.highlights[highlight] ?? "");
    this.highlight.setAttribute("transform", centered ? `translate(${x * UNIT} ${y * UNIT})` : "");
    this.node.classList.toggle("hexw-on-hotspot", !!spot);
    this.cursor.setAttribute("r", this.#aim ? Math.min(reach ?? 0.5, 0.8) * UNIT * 0.75 : 0);
    if (this.#aim) ["cx", "cy"].forEach((name, i) => this.cursor.setAttribute(name, (spot ?? point)[i] * UNIT));
    this.onCaption(caption ?? "", !!this.#aim);
    return spot;
  }
}

// The same choice as `under` in aiming.py, which decides what a click means.
function hotspotAt(spots, [x, y]) {
  let [best, least] = [null, Infinity];
  for (const spot of spots) {
    const distance = Math.hypot(spot[0] - x, spot[1] - y);
    if (distance < least) [best, least] = [spot, distance];
  }
  return best && least <= best[2] ? best : null;
}
