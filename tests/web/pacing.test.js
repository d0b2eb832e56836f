import assert from "node:assert/strict";
import { test } from "node:test";

import { Pacer } from "../../hexwidgets/widget/web/pacing.js";

/** Plays 20 frames of 16 ms, and returns the times at which those that were shown were shown. */
async function play({ display = 16, overtakenFrom = Infinity, stallAt = Infinity, clicks = [] }) {
  let now = 0;
  const pacer = new Pacer(async () => {
    now += display;
    return now;
  });
  for (const [time, busy] of clicks) pacer.clicked(time, busy);
  pacer.arrived(0, false);
  const shown = [];
  for (let number = 0; number < 20; number++) {
    if (number === stallAt) {
      now += 1000;
      pacer.resume();
    }
    const frame = { render_id: 1, lasts: 16, left: 16 * (20 - number) };
    if (await pacer.due(frame, number >= overtakenFrom)) shown.push(now);
  }
  return shown;
}

test("an animation takes its own time on a quick display, and on a slow one", async () => {
  for (const display of [8, 16, 32]) {
    const shown = await play({ display });
    assert.ok(Math.abs(shown.at(-1) - 19 * 16) <= 32, `${display}: ${shown}`);
    assert.equal(shown.length === 20, display <= 16);
  }
});

test("it hurries once another is waiting, and drops nothing after waiting for frames", async () => {
  assert.ok((await play({ overtakenFrom: 2 })).at(-1) <= 112);
  assert.equal((await play({ stallAt: 5 })).length, 20);
});

test("a flurry of clicks hurries its last move, though that interrupts nothing", async () => {
  const lasts = async (times, busy = true) =>
    (await play({ clicks: times.map((time) => [time, busy]) })).at(-1);
  assert.ok((await lasts([-330, -230, -130])) <= 160);
  assert.equal(await lasts([-130]), 19 * 16);
  assert.equal(await lasts([-1130, -630, -130]), 19 * 16, "they are too far apart");
  assert.equal(await lasts([-2200, -2100, -2000]), 19 * 16, "they were too long ago");
  assert.equal(await lasts([-330, -230, -130], false), 19 * 16, "each waited for its answer");
});
