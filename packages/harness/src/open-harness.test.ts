import { existsSync } from "node:fs";
import { join } from "node:path";
import { runs, says, scratchCodex } from "@codex-harness/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { openHarness } from "./index.ts";

async function inScratch(script) {
  const scratch = await scratchCodex({ script });
  for (const [name, value] of Object.entries(scratch.env)) vi.stubEnv(name, value);
  onTestFinished(() => scratch.close().then(() => void vi.unstubAllEnvs()));
  const { cwd } = scratch;
  const say = (harness, input, host) => harness.run({ session: "s", cwd, input }, host).result;
  return { ...scratch, say, state: join(cwd, "state") };
}

test("one call gives sessions, transcripts and traces, in a folder that no turn can write", async () => {
  const { state, say } = await inScratch([runs("touch state/marker"), says("One"), says("Two")]);
  const first = openHarness({ state });
  const { threadId } = await say(first, "The word is heron");
  await first.close();
  expect(existsSync(join(state, "marker"))).toBe(false);

  await using second = openHarness({ state });
  expect(await say(second, "Again")).toMatchObject({ text: "Two", threadId });
  expect(second.transcripts.search("heron")).toMatchObject([{ session: "s", role: "user" }]);
  expect(await second.trace("s")).toHaveLength(2);
  await second.reset({ session: "s" });
  expect([...second.transcripts.session("s").read()]).toEqual([]);
});

test("an ephemeral conversation is given no transcript on disk", async () => {
  const { state, say } = await inScratch([says("One")]);
  await using harness = openHarness({ state });
  expect((await say(harness, "The word is heron", { ephemeral: true })).text).toBe("One");
  expect(harness.transcripts.search("heron")).toEqual([]);
});

test.each([
  [{}, "state"],
  [{ state: "unused", redact: ["secret"] }, 'unknown key "redact"'],
  [{ state: "unused", settings: { appServer: { mod: "ask" } } }, 'Did you mean "mode"?'],
  [{ state: "unused", toolNamespace: "Not Valid" }, "Not Valid"],
])("%j is refused before anything is created", (options, cause) => {
  expect(() => openHarness(options)).toThrow(cause);
  expect(existsSync("unused")).toBe(false);
});
