import {
  calls,
  callsDirectly,
  compacts,
  MODELS,
  PIXEL_PNG,
  says,
  searchesTools,
} from "@codex-harness/testkit";
import { describe, expect, test } from "vitest";
import { harnessRig, hostTool } from "../../test/rig.ts";

describe.each(Object.values(MODELS))("on %s", (model) => {
  test("a host tool is found by search and runs once", async () => {
    const seen = [];
    const rig = await harnessRig({
      model,
      script: [searchesTools("lookup"), calls("lookup", { id: 7 }, "host"), says("Done")],
    });
    await rig.run("Go", {
      tools: [hostTool("lookup", { execute: (args) => (seen.push(args), "found") })],
    });
    expect(
      rig.model.requests.map(({ body }) => JSON.stringify(body).includes("About lookup")),
    ).toEqual([false, true, true]);
    expect(seen).toEqual([{ id: 7 }]);
    expect(rig.last().toolOutputs.at(-1)).toContain("found");
  });

  test("arguments that break the schema never reach the tool", async () => {
    const rig = await harnessRig({
      model,
      script: [calls("lookup", { id: "seven" }, "host"), says("Done")],
    });
    await rig.run("Go", { tools: [hostTool("lookup")] });
    expect(rig.last().toolOutputs[0]).toMatch(/Invalid arguments.*"id".*number/);
  });

  test("a direct-only tool is always shown, and returns images, after a restart too", async () => {
    const content = [{ type: "image", data: PIXEL_PNG, mimeType: "image/png" }];
    const host = {
      tools: [hostTool("shot", { catalogMode: "direct-only", execute: () => ({ content }) })],
    };
    const rig = await harnessRig({
      model,
      script: [says("Hi"), callsDirectly("shot", {}, "host_direct"), says("Done")],
    });
    await rig.run("Hi", host);
    expect(rig.count("About shot")).toBe(1);
    await rig.restart();
    await rig.run("Go", host);
    expect(rig.count("input_image")).toBe(1);
  });

  test("settings show every tool directly, or leave some out", async () => {
    const settings = { codexDynamicToolsLoading: "direct", codexDynamicToolsExclude: ["hidden"] };
    const rig = await harnessRig({ model, settings, script: [says("Hi")] });
    await rig.run("Hi", { tools: [hostTool("shown"), hostTool("hidden")] });
    expect([rig.count("About shown"), rig.count("About hidden")]).toEqual([1, 0]);
  });
});

test("a model that Codex gives no tool search is shown the tools directly", async () => {
  const rig = await harnessRig({ model: "my-own-model", script: [says("Hi")] });
  await rig.run("Hi", { tools: [hostTool("lookup")] });
  expect(rig.count("About lookup")).toBe(1);
});

test("a session that moves to such a model keeps its thread and its tools", async () => {
  const rig = await harnessRig({ script: [says("1"), calls("lookup", {}, "host"), says("2")] });
  rig.model.scriptFor("compaction", compacts("Summary"));
  const host = { tools: [hostTool("lookup")] };
  const { threadId } = await rig.run("Hi", host);
  expect(await rig.run("Hi", host, { model: "my-own-model" })).toMatchObject({ threadId });
  expect([rig.count("About lookup"), rig.last().toolOutputs]).toEqual([1, ["lookup ran"]]);
});

test("a stop reaches a running tool", async () => {
  const called = Promise.withResolvers();
  const rig = await harnessRig({ script: [calls("slow", {}, "host")] });
  const turn = rig.start("Go", {
    tools: [
      hostTool("slow", { execute: (_, { signal }) => new Promise(() => called.resolve(signal)) }),
    ],
  });
  const signal = await called.promise;
  await turn.interrupt();
  expect([signal.aborted, (await turn.result).status]).toEqual([true, "interrupted"]);
});
