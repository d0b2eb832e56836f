import assert from "node:assert/strict";
import { test } from "node:test";

import { Link } from "../../hexwidgets/widget/web/link.js";
import { hubUser, kernelNews } from "../../hexwidgets/widget/web/page.js";

function connected(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const [sent, slots] = [[], {}];
  const signal = (name) => ({ connect: (slot) => Object.assign(slots, { [name]: slot }) });
  const kernel = Object.fromEntries(
    ["statusChanged", "connectionStatusChanged"].map((name) => [name, signal(name)]),
  );
  const model = { send: (message) => sent.push(message), widget_manager: { kernel } };
  const link = new Link(model, String, String);
  const onReturn = context.mock.fn();
  link.watchKernel(onReturn);
  return { link, sent, slots, onReturn, answer: () => link.acknowledge(sent.at(-1).serial) };
}

const use = (value) => ({ type: "Use", id: "slider", value });

test("while the kernel is behind, only the newest of a kind is sent", (context) => {
  const { link, sent, answer } = connected(context);
  for (const value of [1, 2, 3]) link.sendLatest("slider", use(value));
  assert.equal(link.idle, false);
  answer();
  answer();
  assert.deepEqual([sent.map(({ value }) => value), link.idle], [[1, 3], true]);
});

test("what is held goes before a later message", (context) => {
  const { link, sent } = connected(context);
  link.sendLatest("slider", use(1), 60);
  link.send(use(2));
  assert.deepEqual(
    sent.map(({ value }) => value),
    [1, 2],
  );
});

test("a slow kernel is waited for, and another page's answer does not count", (context) => {
  const { link, answer } = connected(context);
  link.send(use(1));
  context.mock.timers.tick(1500);
  link.acknowledge("0.5 1");
  assert.equal(link.state, "waiting");
  answer();
  assert.equal(link.state, "ok");
});

test("a lost connection comes back, but a stopped kernel does not", async (context) => {
  const { link, sent, slots, onReturn } = connected(context);
  link.send(use(1));
  slots.connectionStatusChanged(null, "connecting");
  assert.equal(link.state, "offline");
  slots.connectionStatusChanged(null, "connected");
  assert.deepEqual([link.state, link.idle, onReturn.mock.callCount()], ["ok", true, 1]);
  link.send(use(2));
  const waiting = link.answered();
  slots.statusChanged(null, "restarting");
  slots.connectionStatusChanged(null, "connected");
  link.send(use(3));
  await waiting;
  assert.deepEqual([link.state, sent.length], ["gone", 2]);
});

test("a large file goes in pieces", async (context) => {
  const { link, sent } = connected(context);
  await link.sendFile("upload", "open", new Blob([new Uint8Array(5 * 2 ** 20)]));
  const ends = sent.map(({ first, last }) => `${first} ${last}`);
  assert.deepEqual(ends, ["true false", "false false", "false true"]);
});

test("the news of a stopped kernel promises only what is there", () => {
  const quiz = kernelNews("gone", { app: false, downloads: false, kept: true });
  const arcade = kernelNews("gone", { app: true, downloads: true, kept: false });
  assert.equal(quiz, "The kernel has stopped. Run the notebook again to resume.");
  assert.match(arcade, /Download still works. Reload the page to start afresh.$/);
  assert.match(kernelNews("gone", { app: true, downloads: false, kept: null }), /the page\.$/);
});

test("a hub's user is read from the server's path", () => {
  const paths = ["/", "/user/ada/", "/hub/prefix/user/bo%40school/named/"];
  assert.deepEqual(paths.map(hubUser), ["", "ada", "bo%40school"]);
});
