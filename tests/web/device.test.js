import assert from "node:assert/strict";
import { test } from "node:test";

import { deviceMarkup, touchWords } from "../../hexwidgets/widget/web/device.js";

test("a mouse's words become a finger's", () => {
  const pairs = [
    ["Click to dig. Right-click to flag.", "Tap to dig. Hold to flag."],
    ["Hint: right-click the marked pivot.", "Hint: hold the marked pivot."],
    ["Your clicks are kept after clicking.", "Your taps are kept after tapping."],
    ["Point at a cell.", "Put a finger on a cell."],
    ["Clickety and onclick stay.", "Clickety and onclick stay."],
  ];
  for (const [mouse, finger] of pairs) assert.equal(touchWords(mouse), finger);
});

test("tags and code are left alone, and so is everything with a mouse", () => {
  const html = '<b class="click">Click</b> <code>widget.click(a)</code>';
  globalThis.matchMedia = () => ({ matches: true });
  assert.equal(deviceMarkup(html), '<b class="click">Tap</b> <code>widget.click(a)</code>');
  globalThis.matchMedia = () => ({ matches: false });
  assert.equal(deviceMarkup(html), html);
});
