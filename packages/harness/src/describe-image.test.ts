import { existsSync } from "node:fs";
import { join } from "node:path";
import {
  MODELS,
  patches,
  PIXEL_PNG,
  rejects,
  says,
  stubMcpServer,
  waits,
} from "@codex-harness/testkit";
import { expect, test } from "vitest";
import { harnessRig } from "../test/rig.ts";
import { describeImage } from "./describe-image.ts";

const ask = ({ harness }, more) =>
  describeImage(harness, {
    model: MODELS.plain,
    images: [{ data: PIXEL_PNG, mimeType: "image/png" }],
    timeoutMs: 50_000,
    ...more,
  });

const names = (tools) =>
  (tools ?? []).flatMap((tool) => (tool.tools ? names(tool.tools) : (tool.name ?? tool.type)));

test.each([
  [MODELS.plain, ["apply_patch"]],
  [MODELS.code, ["exec", "wait", "send_message_to_user_async"]],
])("%s gets the image, can change nothing, and leaves no thread", async (model, unremovable) => {
  const rig = await harnessRig({
    script: [patches("*** Add File: marker\n+x"), says("A dot")],
    config: { mcp_servers: { stub: stubMcpServer() } },
  });
  expect(await ask(rig, { model, prompt: "What is it?" })).toBe("A dot");
  const { body } = rig.last();
  expect(rig.last().model).toBe(model);
  expect(rig.count("What is it?")).toBe(1);
  expect(rig.count("data:image/png;base64,")).toBe(1);
  expect([body, ...body.input].flatMap(({ tools }) => names(tools))).toEqual(unremovable);
  expect(JSON.stringify(body)).not.toMatch(/exec_command\(args|mcp__stub/);
  expect(rig.last().toolOutputs).toEqual([expect.stringMatching(/rejected/)]);
  expect(existsSync(join(rig.home, "marker"))).toBe(false);
  expect(existsSync(join(rig.home, "sessions"))).toBe(false);
});

test("a model that lists no image input is never asked", async () => {
  const rig = await harnessRig();
  await expect(ask(rig, { model: "text-only" })).rejects.toThrow(/text-only.*gpt-5\.5/);
  expect(rig.model.requests).toEqual([]);
});

test("a refusal, a silence and a late answer each reject with the cause", async () => {
  const rig = await harnessRig({ script: [rejects(400, { message: "Too blurry" }), [], waits()] });
  await expect(ask(rig)).rejects.toThrow("Too blurry");
  await expect(ask(rig)).rejects.toThrow("said nothing");
  await expect(ask(rig, { timeoutMs: 3000 })).rejects.toMatchObject({ kind: "timeout" });
});
