import assert from "node:assert/strict";
import { test } from "node:test";

import { Presses } from "../../hexwidgets/widget/web/presses.js";

// Hotspots are 100 pixels wide, and the first can be dragged.
function surface(context, doubleClickSeconds = 0, drag = null) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const clicks = [];
  const presses = new Presses({
    click: ({ clientX }, button) => clicks.push(`${button} ${clientX}`),
    spotAt: ({ clientX }) => ({ name: Math.floor(clientX / 100), draggable: clientX < 100 }),
    showDrag() {},
    dragMeans: () => drag,
    pan: (from, to) => clicks.push(`pan ${to.clientX - from.clientX}`),
    doubleClickSeconds: () => doubleClickSeconds,
  });
  return { presses, clicks };
}

const at = (clientX, timeStamp = 0) => ({ clientX, clientY: 0, timeStamp });

for (const [name, kind, path, expected] of [
  ["a mouse plays as it goes down", "left", [150, 250], ["left 150"]],
  ["a right click is never a drag", "right", [50, 250], ["right 50"]],
  ["a press that hardly moves is a click", "left", [50, 55], ["left 50"]],
  ["a drag picks and places", "left", [50, 120, 250], ["drag 50", "left 250"]],
  ["a piece dropped where it was stays picked", "left", [50, 250, 60], ["drag 50"]],
  ["a finger drags too", "touch", [50, 250], ["drag 50", "left 250"]],
  ["a finger that scrolls plays nothing", "touch", [150, 250], []],
  ["a tap plays where it landed", "touch", [150, 155], ["left 150"]],
]) {
  test(name, (context) => {
    const { presses, clicks } = surface(context);
    presses.down(at(path[0]), kind);
    for (const x of path) presses.move(at(x));
    presses.up(at(path.at(-1)));
    context.mock.timers.tick(5000);
    assert.deepEqual(clicks, expected);
  });
}

test("a held finger is a right click and no more, and a cancelled one is nothing", (context) => {
  const { presses, clicks } = surface(context);
  presses.down(at(150), "touch");
  context.mock.timers.tick(500);
  presses.up(at(150));
  presses.down(at(250), "touch");
  presses.cancel();
  context.mock.timers.tick(500);
  presses.up(at(250));
  assert.deepEqual(clicks, ["right 150"]);
});

test("a double tap plays once, while fast play elsewhere or a little later goes on", (context) => {
  const { presses, clicks } = surface(context, 0.2);
  for (const press of [at(150, 0), at(153, 120), at(250, 130), at(250, 340)]) {
    presses.down(press, "touch");
    presses.up(press);
  }
  assert.deepEqual(clicks, ["left 150", "left 250", "left 250"]);
});

for (const [name, drag, kind, path, expected] of [
  ["a drag that pans is no click", "pan", "left", [150, 200, 150], ["pan 50", "pan -50"]],
  ["a press on a zoomed board clicks as it ends", "pan", "left", [150, 153], ["left 150"]],
  ["a piece is dragged, not panned", "pan", "touch", [50, 250], ["drag 50", "left 250"]],
  ["a finger that paints starts with a click", "paint", "touch", [150, 250, 350], ["left 150"]],
  ["the middle button pans where a drag paints", "paint", "pan", [150, 250], ["pan 100"]],
  ["the middle button never clicks", "paint", "pan", [150], []],
]) {
  test(name, (context) => {
    const { presses, clicks } = surface(context, 0, drag);
    presses.down(at(path[0]), kind);
    for (const x of path.slice(1)) presses.move(at(x));
    presses.up(at(path.at(-1)));
    assert.deepEqual(clicks, expected);
  });
}
