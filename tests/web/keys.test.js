import assert from "node:assert/strict";
import { test } from "node:test";

import { routeKey } from "../../hexwidgets/widget/web/key-routes.js";

for (const [key, focus, claimed, expected, more] of [
  ["4", "list", ["4"], "kernel"],
  ["F", "list", [], "full screen"],
  ["k", "list", [], "nobody"],
  ["f", "stage", ["f"], "kernel"],
  ["f", "text", ["f"], "focused"],
  ["Escape", "text", [], "escape"],
  ["ArrowDown", "stage", [], "kernel"],
  ["ArrowDown", "button", [], "focused"],
  ["ArrowDown", "button", ["ArrowDown"], "kernel"],
  ["ArrowDown", "list", ["ArrowDown"], "focused"],
  ["ArrowLeft", "slider", ["ArrowLeft"], "focused"],
  [" ", "button", ["Space"], "focused"],
  ["Enter", "stage", [], "kernel"],
  ["Enter", "stage", [], "nobody", { repeat: true }],
  ["Enter", "stage", ["Enter"], "next cell", { shiftKey: true }],
  ["Tab", "stage", [], "focused"],
  ["Delete", "stage", ["Delete"], "kernel"],
]) {
  test(`"${key}" on a ${focus}, with [${claimed}] claimed, goes to ${expected}`, () => {
    assert.equal(routeKey({ key, ...more }, focus, claimed), expected);
  });
}
