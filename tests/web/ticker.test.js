import assert from "node:assert/strict";
import { test } from "node:test";

import { Ticker } from "../../hexwidgets/widget/web/ticker.js";

function ticking(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [sent, answers] = [[], []];
  const ticker = new Ticker((render_id) => {
    sent.push(render_id);
    return new Promise((resolve) => answers.push(resolve));
  });
  return {
    ticker,
    sent,
    answer: async () => answers.shift()(),
    wait: (ms) => context.mock.timers.tick(ms),
  };
}

test("asking again does not put a tick off, and asking for none stops it", (context) => {
  const { ticker, sent, wait } = ticking(context);
  ticker.want({ render_id: 1, seconds: 1 });
  ticker.want(null);
  wait(2000);
  for (let i = 0; i < 5; i++) {
    ticker.want({ render_id: 2, seconds: 1 });
    wait(200);
  }
  assert.deepEqual(sent, [2]);
});

test("one tick is under way at a time, and the next follows even if nothing was drawn", async (context) => {
  const { ticker, sent, answer, wait } = ticking(context);
  for (let i = 0; i < 3; i++) {
    ticker.want({ render_id: 1, seconds: 1 });
    wait(1000);
  }
  assert.deepEqual(sent, [1]);
  await answer();
  wait(1000);
  assert.deepEqual(sent, [1, 1]);
});
