import assert from "node:assert/strict";
import process from "node:process";
import { test } from "node:test";

import { localDate, untilTomorrow } from "../../hexwidgets/arcade/web/calendar.js";

process.env.TZ = "America/New_York";

test("the date is the player's own, not UTC's", () => {
  assert.equal(localDate(new Date("2026-01-01T04:59:00Z")), "2025-12-31");
  assert.equal(localDate(new Date("2026-01-01T05:00:00Z")), "2026-01-01");
});

test("the wait for tomorrow is in real time, even on the day that clocks change", () => {
  assert.equal(untilTomorrow(new Date("2026-01-01T04:59:30Z")), "1 min");
  assert.equal(untilTomorrow(new Date("2026-03-08T05:10:00Z")), "22 h 50 min");
});
