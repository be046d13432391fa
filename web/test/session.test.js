// A recording in a tab's session, on a mock of the browser's storage.

import assert from "node:assert/strict";
import { test } from "node:test";

import { TabSession } from "../app/session.js";
import { MockStorage, mockTab } from "./mock-browser.js";

/** A session whose storage holds about this many characters. */
function sessionWithRoomFor(quota) {
  return new TabSession(mockTab(new MockStorage(quota)));
}

test("a recording is packed once, and goes when it is closed", () => {
  const session = sessionWithRoomFor(1000);
  let packings = 0;
  for (const moment of ["frame 1", "frame 2"]) {
    session.keepRecording("7", () => `cave ${++packings}`);
    session.keep(moment);
  }
  assert.deepEqual([session.forThisAddress(), session.recording()], ["frame 2", "cave 1"]);
  session.keepRecording(undefined, assert.fail);
  assert.equal(session.recording(), undefined);
});

test("an older recording never passes for one that has no room, which is not packed again", () => {
  const session = sessionWithRoomFor(1000);
  session.keepRecording("7", () => "cave");
  session.keepRecording("8", () => "x".repeat(2000));
  session.keepRecording("8", assert.fail);
  session.keep("frame 1");
  assert.deepEqual([session.forThisAddress(), session.recording()], ["frame 1", undefined]);
});

test("a recording takes the room of the scene before it, and gives way to its own session", () => {
  const session = sessionWithRoomFor(1000);
  session.keep("s".repeat(700));
  session.keepRecording("7", () => "r".repeat(700));
  assert.equal(session.recording()?.length, 700);
  session.keep("p".repeat(700));
  assert.deepEqual([session.forThisAddress()?.length, session.recording()], [700, undefined]);
});
