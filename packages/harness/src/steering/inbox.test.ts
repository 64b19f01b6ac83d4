import { setTimeout as sleep } from "node:timers/promises";
import { says, waits } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { asked, harnessRig } from "../../test/rig.ts";

/** An inbox whose first turn is held open, and that was sent two more messages meanwhile. */
async function busyInbox(mode) {
  const release = Promise.withResolvers();
  const rig = await harnessRig({ script: [[waits(release.promise), says("Noted")]] });
  rig.model.otherwise(says("Noted"));
  const turns = [];
  const run = (input) => turns[turns.push(rig.start(input, rig.mirrored())) - 1];
  const inbox = rig.harness.inbox({ run, mode, quietMs: 1 });
  inbox.send("one");
  await asked(rig, 1);
  inbox.send("two");
  inbox.send("three");
  // Lets the quiet window pass.
  await sleep(200);
  const heard = () =>
    rig
      .last()
      .messages("user")
      .filter((text) => !text.startsWith("<"))
      .flatMap((text) => text.split("\n"));
  return { rig, inbox, turns, heard, release: release.resolve };
}

test.each([
  ["steer", 1],
  ["collect", 2],
  ["followup", 3],
])(
  "in %s mode, three messages reach the model and the mirror once, in %i turn(s)",
  async (mode, count) => {
    const { rig, inbox, turns, heard, release } = await busyInbox(mode);
    release();
    await inbox.idle();
    expect([turns.length, heard()]).toEqual([count, ["one", "two", "three"]]);
    expect((await rig.history()).join().match(/one|two|three/g)).toEqual(["one", "two", "three"]);
  },
);

test.each(["steer", "followup"])(
  "in %s mode, Stop hands back what the model has not read",
  async (mode) => {
    const { inbox, turns, heard } = await busyInbox(mode);
    expect(await inbox.stop()).toEqual(["two", "three"]);
    expect((await turns[0].result).status).toBe("interrupted");
    inbox.send("four");
    await inbox.idle();
    expect(heard()).toEqual(["one", "four"]);
  },
);
