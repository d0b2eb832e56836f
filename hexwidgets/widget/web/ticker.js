// @ts-check
// The browser keeps time for the kernel, which therefore needs no timers of its own.

export class Ticker {
  #send;
  /** @type {number | undefined} */
  #timer;
  #plan = "";
  #underWay = false;
  /** @type {{ render_id: number, seconds: number } | null} */
  #wanted = null;

  /** @param {(render_id: number) => Promise<void>} send Resolves when the kernel has answered. */
  constructor(send) {
    this.#send = send;
  }

  /**
   * Says what is wanted now. Saying the same again does not put the tick off.
   * @param {{ render_id: number, seconds: number } | null} wanted
   */
  want(wanted) {
    this.#wanted = wanted;
    const plan = wanted && !this.#underWay ? JSON.stringify(wanted) : "";
    if (plan === this.#plan) return;
    this.#plan = plan;
    clearTimeout(this.#timer);
    if (wanted && plan)
      this.#timer = setTimeout(() => this.#tick(wanted.render_id), wanted.seconds * 1000);
  }

  /** @param {number} render_id */
  async #tick(render_id) {
    this.#underWay = true;
    this.#plan = "";
    await this.#send(render_id);
    this.#underWay = false;
    this.want(this.#wanted);
  }
}
