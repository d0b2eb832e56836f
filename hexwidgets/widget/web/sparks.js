// A particle cursor and the light it casts. Its loop runs only while the pointer is on the stage.

import { element, reducedMotion } from "./dom.js";

const SPARKS_A_SECOND = 110;
const SPARK_LIFE = 0.9;
const SPARKS_REACH = 140; // Pixels. A small canvas that follows the pointer is cheap to repaint.

export class Sparks {
  color = null;
  #sparks = [];
  #pointer = null;
  #previous = null;
  #owed = 0;
  #request = null;
  #lastTime = 0;
  #glows = new Map();

  constructor() {
    this.canvas = element("canvas", "hexw-sparks", { width: 0, height: 0 });
    // The light multiplies what is under it, so that nodes and markers catch it more than the ground.
    this.light = element("div", "hexw-light", { hidden: true });
  }

  setColor(color) {
    this.color = color;
    this.light.style.setProperty("--hexw-light", color);
    this.moveTo(this.#pointer);
  }

  // A point in CSS pixels from the stage's corner, or null.
  moveTo(pointer) {
    this.#pointer = pointer;
    const lit = !!(pointer && this.color);
    this.light.hidden = !lit;
    if (!lit) return this.#stop();
    this.light.style.translate = `${pointer.x}px ${pointer.y}px`;
    if (this.#request !== null) return;
    this.#lastTime = performance.now();
    this.#request = requestAnimationFrame((time) => this.#frame(time));
  }

  #stop() {
    cancelAnimationFrame(this.#request);
    this.#request = this.#previous = null;
    this.#sparks = [];
    this.canvas.width = 0;
    this.canvas.style.width = 0;
  }

  #frame(time) {
    const seconds = Math.min(Math.max(time - this.#lastTime, 0) / 1000, 0.05);
    this.#lastTime = time;
    if (!reducedMotion.matches) this.#advance(seconds);
    this.#paint();
    this.#request = reducedMotion.matches ? null : requestAnimationFrame((next) => this.#frame(next));
  }

  #advance(seconds) {
    const to = this.#pointer;
    const from = this.#previous ?? to;
    this.#previous = to;
    for (this.#owed += seconds * SPARKS_A_SECOND; this.#owed >= 1; this.#owed--) {
      const [along, angle, speed] = [Math.random(), Math.random() * 2 * Math.PI, 25 + Math.random() * 70];
      this.#sparks.push({
        x: from.x + (to.x - from.x) * along,
        y: from.y + (to.y - from.y) * along,
        dx: Math.cos(angle) * speed,
        dy: Math.sin(angle) * speed,
        life: SPARK_LIFE * (0.5 + Math.random() / 2),
        size: 11 + Math.random() * 13,
        color: this.color,
      });
    }
    for (const spark of this.#sparks) {
      spark.x += spark.dx * seconds;
      spark.y += spark.dy * seconds;
      [spark.dx, spark.dy] = [spark.dx - spark.dy * 2.2 * seconds, spark.dy + spark.dx * 2.2 * seconds];
      spark.life -= seconds;
    }
    this.#sparks = this.#sparks.filter((spark) => spark.life > 0);
  }

  #paint() {
    const { canvas } = this;
    const [left, top] = [this.#pointer.x, this.#pointer.y].map((middle) => Math.round(middle - SPARKS_REACH));
    const width = Math.round(2 * SPARKS_REACH * devicePixelRatio);
    if (canvas.width !== width) Object.assign(canvas, { width, height: width }).style.width = `${2 * SPARKS_REACH}px`;
    canvas.style.translate = `${left}px ${top}px`;
    const pen = canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, -left * devicePixelRatio, -top * devicePixelRatio);
    pen.clearRect(left, top, width, width);
    pen.globalCompositeOperation = "lighter";
    const core = { ...this.#pointer, size: 34, life: SPARK_LIFE, color: this.color };
    for (const { x, y, size, life, color } of [...this.#sparks, core]) {
      const side = size * (0.4 + (0.6 * life) / SPARK_LIFE);
      const nearness = Math.max(1 - (Math.hypot(x - core.x, y - core.y) / SPARKS_REACH) ** 2, 0);
      pen.globalAlpha = Math.min((1.4 * life) / SPARK_LIFE, nearness);
      pen.drawImage(this.#glow(color), x - side / 2, y - side / 2, side, side);
    }
  }

  #glow(color) {
    if (!this.#glows.has(color)) {
      const pen = element("canvas", "", { width: 48, height: 48 }).getContext("2d");
      pen.fillStyle = pen.createRadialGradient(24, 24, 0, 24, 24, 24);
      const stops = [[0, "#fff"], [0.16, color], [0.4, `${color}50`], [1, `${color}00`]];
      stops.forEach((stop) => pen.fillStyle.addColorStop(...stop));
      pen.fillRect(0, 0, 48, 48);
      this.#glows.set(color, pen.canvas);
    }
    return this.#glows.get(color);
  }
}
