import assert from "node:assert/strict";
import { test } from "node:test";

import { KeptItems } from "../../hexwidgets/widget/web/kept.js";
import { Viewport } from "../../hexwidgets/widget/web/viewport.js";

const disc = (x) => ({ kind: "Circle", center: [x, 0], radius: 1, width: 0 });

test("only what is added, removed or moved up is painted again", () => {
  const kept = new KeptItems();
  kept.apply({ base: 0, version: 1, edits: [10, 20, 30, 40].map(disc) });
  kept.changed = [];
  kept.apply({ base: 1, version: 2, edits: [[2, 4], disc(50), [0, 1]] });
  assert.deepEqual(
    kept.items.map(({ center }) => center[0]),
    [30, 40, 50, 10],
  );
  assert.deepEqual(new Set(kept.changed.map(([left]) => left + 1)), new Set([10, 20, 50]));
});

test("changes that follow some that were missed are not applied", () => {
  const kept = new KeptItems();
  assert.equal(kept.apply({ base: 4, version: 5, edits: [disc(1)] }), false);
  assert.deepEqual(kept.items, []);
});

test("a zoom keeps its place under the pointer, and a pan cannot lose the board", () => {
  const viewport = new Viewport();
  const canvas = { width: 200, height: 100 };
  viewport.fit([0, 0, 100, 100], [200, 100], 8);
  viewport.move([0.1, -0.2], [0.1, -0.2], 100);
  assert.deepEqual(viewport.camera(canvas), { scale: 8, x: 120 - 70 * 8, y: 30 - 30 * 8 });
  viewport.move([0, 0], [99, 99], 1);
  assert.deepEqual(viewport.camera(canvas), { scale: 8, x: 100, y: 50 });
});
