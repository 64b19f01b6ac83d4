import {
  calls,
  callsDirectly,
  executes,
  MODELS,
  PIXEL_PNG,
  says,
  searchesTools,
} from "@codex-harness/testkit";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { eventsOf, realCodex } from "../test/rig.ts";
import { tool } from "./index.ts";

const define = (run, more = {}) =>
  tool({
    name: "lookup",
    description: "Finds a heron",
    input: z.object({ id: z.number() }),
    run,
    ...more,
  });

describe.each(Object.values(MODELS))("on %s", (model) => {
  async function outputOf(steps, tools, runOptions) {
    const rig = await realCodex({ model, script: [...steps, says("Done")] });
    const turn = (await rig.start({ tools })).run("Go", runOptions);
    const events = await eventsOf(turn, "tool");
    expect((await turn.result).status).toBe("completed");
    const { requests } = rig.model;
    return { output: requests.at(-1).toolOutputs.at(-1), requests, end: events.at(-1) };
  }
  const lookup = (args) => calls("lookup", args, "host");

  test("one of hundreds of tools can be called", async () => {
    const tools = Array.from({ length: 300 }, (_, index) =>
      define(() => `From ${index}`, { name: `lookup_${index}` }),
    );
    expect((await outputOf([calls("lookup_299", { id: 1 }, "host")], tools)).output).toContain(
      "From 299",
    );
  });

  test("a value goes back to the model as JSON", async () => {
    const { output, end } = await outputOf(
      [lookup({ id: 7 })],
      [define(({ id }) => ({ found: id }))],
    );
    expect(output).toContain('{"found":7}');
    expect(end).toMatchObject({
      kind: "host",
      name: "lookup",
      input: { id: 7 },
      status: "completed",
    });
  });

  test("bad arguments are explained to the model, and the tool does not run", async () => {
    const { output, end } = await outputOf([lookup({ id: "seven" })], [define(() => "ran")]);
    expect(output).toMatch(/Invalid arguments: id: .*expected number/);
    expect(end.status).toBe("failed");
  });

  test("a throw becomes a failure in words", async () => {
    const { output } = await outputOf(
      [lookup({ id: 1 })],
      [define(() => Promise.reject(new Error("disk full")))],
    );
    expect(output).toMatch(/Error[^]*disk full/);
  });

  test("half a surrogate pair in a result does not hang the turn", async () => {
    const { output } = await outputOf([lookup({ id: 1 })], [define(() => "cut 😀".slice(0, 5))]);
    expect(output).toContain("cut \ufffd");
  });

  test("a tool that the turn leaves out is refused", async () => {
    const { output } = await outputOf([lookup({ id: 1 })], [define(() => "ran")], { tools: [] });
    expect(output).toContain("not available");
  });

  test("a tool named like a built-in is still ours", async () => {
    const { output } = await outputOf(
      [calls("exec_command", { id: 1 }, "host")],
      [define(() => "ours", { name: "exec_command" })],
    );
    expect(output).toContain("ours");
  });

  test("a deferred tool is absent from the prompt until searched for", async () => {
    const { requests, output } = await outputOf(
      [searchesTools("heron"), lookup({ id: 1 })],
      [define(() => "ran", { deferLoading: true })],
    );
    expect(requests.map(({ body }) => JSON.stringify(body).includes("Finds a heron"))).toEqual([
      false,
      true,
      true,
    ]);
    expect(output).toContain("ran");
  });

  test("a direct-only tool's image reaches the model as an image", async () => {
    const picture = define(
      () => ({ content: [{ type: "image", data: PIXEL_PNG, mimeType: "image/png" }] }),
      { directOnly: true },
    );
    const { requests } = await outputOf(
      [callsDirectly("lookup", { id: 1 }, "host_direct")],
      [picture],
    );
    expect(requests.at(-1).body.input.at(-1).output).toContainEqual(
      expect.objectContaining({ type: "input_image" }),
    );
  });

  test("so does any other tool's, once, and its event has it too", async () => {
    const link = { type: "resource_link", uri: "file:///heron.png", name: "heron" };
    const image = { type: "image", data: PIXEL_PNG, mimeType: "image/png" };
    const { requests, end } = await outputOf(
      [lookup({ id: 1 })],
      [define(() => ({ content: [image, link] }))],
    );
    const { images, toolOutputs } = requests.at(-1);
    expect([images.length, end.images, end.media.length]).toEqual([1, 1, 1]);
    expect(toolOutputs.join()).toContain("file:///heron.png");
    expect(JSON.stringify(requests.at(-1).body).split(";base64,iVBOR")).toHaveLength(2);
  });

  test("an interrupt aborts the tool, and hands back the steer that waited behind it", async () => {
    const called = Promise.withResolvers();
    const { start } = await realCodex({ model, script: [lookup({ id: 1 })] });
    const hangs = define((_, { signal }) => new Promise(() => called.resolve(signal)));
    const turn = (await start({ tools: [hangs] })).run("Go");
    const signal = await called.promise;
    const { delivered } = await turn.steer("And this");
    await turn.interrupt();
    expect(signal.aborted).toBe(true);
    const { status, undelivered } = await turn.result;
    expect(status).toBe("interrupted");
    // Code mode yields to a steer; plain calls keep it waiting, and the interrupt drops it.
    expect(undelivered).toEqual((await delivered) ? [] : ["And this"]);
    if (model === MODELS.plain) expect(undelivered).toEqual(["And this"]);
  });
});

test("code mode cannot reach a direct-only tool", async () => {
  const { start, model } = await realCodex({
    model: MODELS.code,
    script: [
      executes("text([typeof tools.host__lookup, typeof tools.host_direct__lookup].join())"),
      says("Done"),
    ],
  });
  await (
    await start({ tools: [define(() => ""), define(() => "", { directOnly: true })] })
  ).run("Go").result;
  expect(model.requests.at(-1).toolOutputs[0]).toContain("function,undefined");
});

test("a schema that JSON cannot express is refused when the tool is defined", () => {
  expect(() => define(() => "", { input: z.object({ when: z.date() }) })).toThrow(
    /JSON can express/,
  );
});
