import { PINNED_MODELS } from "@codex-harness/protocol";
import { fakeAppServer } from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig } from "../../test/rig.ts";

const ids = (models) => models.map(({ id }) => id).toSorted((a, b) => a.localeCompare(b));
const builtIn = ids(PINNED_MODELS.filter(({ hidden }) => !hidden));

test("the built-in catalogue is what the pinned Codex lists", async () => {
  const { harness } = await harnessRig({ settings: { discovery: { timeoutMs: 60_000 } } });
  const models = await harness.models();
  expect(models[0]).toHaveProperty("isDefault");
  expect(ids(models)).toEqual(builtIn);
});

test.each([
  [
    "pages",
    ({ cursor }) => (cursor ? { data: [{ id: "b" }] } : { data: [{ id: "a" }], nextCursor: "2" }),
    {},
    ["a", "b"],
  ],
  ["is switched off", () => ({ data: [{ id: "a" }] }), { enabled: false }, builtIn],
  ["fails", () => Promise.reject(new Error("no")), {}, builtIn],
  ["is late", () => new Promise(() => {}), { timeoutMs: 50 }, builtIn],
])("discovery that %s", async (_, handler, discovery, expected) => {
  await using fake = await fakeAppServer({ "model/list": handler });
  const { harness } = await harnessRig({ settings: { appServer: { url: fake.url }, discovery } });
  expect(ids(await harness.models())).toEqual(expected);
});
