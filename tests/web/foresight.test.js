import assert from "node:assert/strict";
import { test } from "node:test";

import { Foresight } from "../../hexwidgets/widget/web/foresight.js";

const ROW = Array.from({ length: 101 }, (_, i) => [i - 50, 0, 0.5, 0, 0, "", 0]);

test("a click is foreseen only under the pointer, and asked for only once", () => {
  const foresight = new Foresight();
  const request = foresight.request("click", ROW, [3.1, 0], "3,0");
  assert.deepEqual(request.points, [[3, 0]]);
  foresight.finish(request);
  assert.equal(foresight.request("click", ROW, [3.1, 0], "3,0"), null);
  assert.equal(foresight.request("click", ROW, [0, 9], undefined), null);
});

test("hovers are foreseen first under the pointer, and then where it is going", () => {
  const foresight = new Foresight();
  foresight.track([-1, 0], 0);
  foresight.track([0, 0], 50);
  const first = foresight.request("hover", ROW, [0, 0], "0,0").points.slice(0, 8);
  assert.deepEqual(
    first.map(([x]) => x),
    [0, 1, 2, 3, 4, 5, 6, 7],
  );
});

test("an answer to an earlier round, or to another page, is not kept", () => {
  const [foresight, other] = [new Foresight(), new Foresight()];
  const label = (from) => ({
    ...from.request("click", ROW, [0, 0], "0,0"),
    trigger: "left",
    point: [0, 0],
  });
  const early = label(foresight);
  foresight.forget();
  foresight.keep(early, "early");
  foresight.keep(label(other), "other");
  assert.equal(foresight.batchFor("left", "0,0"), undefined);
  foresight.keep(label(foresight), "good");
  assert.equal(foresight.batchFor("left", "0,0"), "good");
});
