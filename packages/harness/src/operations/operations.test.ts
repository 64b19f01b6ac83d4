import { compacts, rejects, reviews, says, uses, waits } from "@codex-harness/testkit";
import { expect, test, vi } from "vitest";
import { asked, harnessRig } from "../../test/rig.ts";

const SESSION = { session: "s" };

async function talkedTo(options, host) {
  const rig = await harnessRig(options);
  rig.model.otherwise(says("Noted"));
  const { threadId } = await rig.run("The word is heron", rig.mirrored(host));
  return Object.assign(rig, { threadId });
}

test("a compaction is reported, mirrored and observed, and kept text outlasts it", async () => {
  const hooks = { review_compaction: () => ({ keep: "From the hook" }), after_compaction: vi.fn() };
  const rig = await talkedTo(
    { settings: { compaction: { keep: ["From the setting"] } } },
    { hooks },
  );
  for (const summary of ["First summary", "Second summary"]) {
    rig.model.scriptFor("compaction", compacts(summary));
    const report = await rig.harness.compact(SESSION, rig.mirrored({ hooks }));
    expect(report).toEqual({
      trigger: "manual",
      tokensBefore: 110,
      tokensAfter: expect.any(Number),
      summary,
    });
    expect((await rig.history()).at(-1)).toContain(summary);
    await rig.run("Next", rig.mirrored({ hooks }));
    expect([summary, "From the hook", "From the setting"].map(rig.count)).toEqual([1, 1, 1]);
    expect(hooks.after_compaction).toHaveBeenLastCalledWith(report, expect.anything());
  }
});

test("an automatic compaction cannot be vetoed, and kept text outlasts it", async () => {
  const hooks = { review_compaction: () => ({ veto: "No", keep: "From the hook" }) };
  const rig = await talkedTo(
    {
      config: { model_auto_compact_token_limit: 50_000 },
      script: [[uses({ input: 60_000 }), says("Noted")]],
    },
    { hooks },
  );
  rig.model.scriptFor("compaction", compacts("Summary"));
  const { events } = await rig.run("Next", rig.mirrored({ hooks }));
  expect(events.findLast(({ type }) => type === "compaction")).toMatchObject({
    trigger: "auto",
    summary: "Summary",
  });
  expect(rig.count("From the hook")).toBe(1);
});

const EXITS = {
  "is vetoed": { kind: "policy", hooks: { review_compaction: () => ({ veto: "Not now" }) } },
  "has a hook that throws": {
    kind: "policy",
    hooks: { review_compaction: () => Promise.reject(new Error("Oops")) },
  },
  "is refused by the model": { kind: "model", step: rejects(400) },
  "takes too long": {
    kind: "timeout",
    step: waits(),
    settings: { compaction: { timeoutMs: 1000 } },
  },
};

test.each(Object.keys(EXITS))(
  "after a compaction that %s, the session goes on as it was",
  async (name) => {
    const { kind, hooks, step = compacts("Summary"), settings } = EXITS[name];
    const rig = await talkedTo({ settings });
    rig.model.scriptFor("compaction", step);
    await expect(rig.harness.compact(SESSION, { hooks })).rejects.toMatchObject({ kind });
    expect(await rig.run("Next")).toMatchObject({ text: "Noted", threadId: rig.threadId });
    expect(rig.last().messages("assistant")).toEqual(["Noted"]);
  },
);

test("a session with no thread has nothing to compact", async () => {
  const rig = await harnessRig();
  await expect(rig.harness.compact(SESSION)).rejects.toMatchObject({ kind: "not-found" });
  expect(await rig.harness.bindings()).toEqual([]);
});

test.each([
  ["compaction", compacts("Outcome"), (rig) => rig.harness.compact(SESSION, rig.mirrored())],
  [
    "review",
    reviews("Outcome"),
    (rig) =>
      rig.harness.review(SESSION, { type: "custom", instructions: "Look" }, rig.mirrored()).result,
  ],
])("a message sent during a %s runs afterwards", async (caller, step, begin) => {
  const rig = await talkedTo();
  const release = Promise.withResolvers();
  rig.model.scriptFor(caller, [waits(release.promise), step]);
  const work = begin(rig);
  await asked(rig, 2);
  const turn = rig.start("Meanwhile", rig.mirrored());
  expect((await turn[Symbol.asyncIterator]().next()).value).toEqual({
    type: "waiting",
    on: "thread",
  });
  release.resolve();
  expect(JSON.stringify(await work)).toContain("Outcome");
  expect((await turn.result).text).toBe("Noted");
  expect([rig.count("Meanwhile"), rig.count("Outcome") > 0]).toEqual([1, true]);

  const history = await rig.history();
  expect(history.join().match(/Outcome|Meanwhile/g)).toEqual(["Outcome", "Meanwhile"]);
  await rig.restart();
  await rig.run("Last", rig.mirrored());
  expect((await rig.history()).slice(0, -2)).toEqual(history);
});

test("a rewind after a review drops the review alone", async () => {
  const rig = await talkedTo();
  rig.model.scriptFor("review", reviews("Outcome"));
  await rig.harness.review(SESSION, { type: "custom", instructions: "Look" }, rig.mirrored())
    .result;
  expect(await rig.harness.rewind(SESSION, 1, rig.mirrored())).toEqual(["(a review)"]);
  await rig.run("Next", rig.mirrored());
  expect([rig.count("heron"), rig.count("Outcome"), (await rig.history()).length]).toEqual([
    1, 0, 4,
  ]);
});

test("memory is given again after a compaction at the start of a turn", async () => {
  const host = { instructions: { memory: { path: "/m.md", content: "Likes tea." } } };
  const rig = await talkedTo(
    {
      config: { model_auto_compact_token_limit: 50_000 },
      script: [[uses({ input: 60_000 }), says("Noted")]],
    },
    host,
  );
  rig.model.scriptFor("compaction", compacts("Summary"));
  await rig.run("Two", host);
  await rig.run("Three", host);
  expect(rig.last().messages("user").at(-1)).toContain("Likes tea.");
});
