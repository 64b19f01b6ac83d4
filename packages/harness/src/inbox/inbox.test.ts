import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "@codex-harness/client";
import { FAKE_IDS, fakeAppServer, says, waits } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { asked, harnessRig } from "../../test/rig.ts";
import { Inbox } from "./inbox.ts";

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

test("a steer that Codex refuses, since the turn has just ended, runs once as the next turn", async () => {
  let turns = 0;
  const { threadId } = FAKE_IDS;
  const end = (peer) =>
    peer.notify("turn/completed", { threadId, turn: { id: `${turns}`, status: "completed" } });
  await using fake = await fakeAppServer({
    "turn/start"(_, peer) {
      const turn = { id: `${++turns}` };
      peer.notify("turn/started", { threadId, turn });
      if (turns > 1) end(peer);
      return { turn };
    },
    "turn/steer"(_, peer) {
      setImmediate(() => end(peer));
      throw new Error("no active turn to steer");
    },
  });
  await using codex = await connect({ url: fake.url });
  const thread = await codex.startThread();
  const inbox = new Inbox({ quietMs: 0, run: (input) => thread.run(input) });
  inbox.send("First");
  inbox.send("Second");
  await inbox.idle();
  const sent = fake.received.flatMap(({ method, params }) =>
    params?.input ? `${method} ${params.input[0].text}` : [],
  );
  expect(sent).toEqual(["turn/start First", "turn/steer Second", "turn/start Second"]);
});
