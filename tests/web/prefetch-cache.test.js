import assert from "node:assert/strict";
import { test } from "node:test";

import { PrefetchCache } from "../../hexwidgets/widget/web/prefetch-cache.js";

const ROW = Array.from({ length: 101 }, (_, i) => [i - 50, 0, 0.5, 0, 0, "", 0]);

test("a click is prefetched only under the pointer, and asked for only once", () => {
  const cache = new PrefetchCache();
  const request = cache.request("click", ROW, [3.1, 0], "3,0");
  assert.deepEqual(request.points, [[3, 0]]);
  cache.finish(request);
  assert.equal(cache.request("click", ROW, [3.1, 0], "3,0"), null);
  assert.equal(cache.request("click", ROW, [0, 9], undefined), null);
});

test("hovers are prefetched first under the pointer, and then where it is going", () => {
  const cache = new PrefetchCache();
  cache.track([-1, 0], 0);
  cache.track([0, 0], 50);
  const first = cache.request("hover", ROW, [0, 0], "0,0").points.slice(0, 8);
  assert.deepEqual(
    first.map(([x]) => x),
    [0, 1, 2, 3, 4, 5, 6, 7],
  );
});

test("an answer to an earlier round, or to another page, is not kept", () => {
  const [cache, other] = [new PrefetchCache(), new PrefetchCache()];
  const label = (from) => ({
    ...from.request("click", ROW, [0, 0], "0,0"),
    trigger: "left",
    point: [0, 0],
  });
  const early = label(cache);
  cache.forget();
  cache.keep(early, "early");
  cache.keep(label(other), "other");
  assert.equal(cache.batchFor("left", "0,0"), undefined);
  cache.keep(label(cache), "good");
  assert.equal(cache.batchFor("left", "0,0"), "good");
});
