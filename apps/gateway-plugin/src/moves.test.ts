// A session that must leave its thread takes the gateway's history along, and its chat is told.
import { globSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { loadPlugin } from "@codex-harness/gateway-rig";
import {
  callsMcp,
  compacts,
  fails,
  PIXEL_PNG,
  rejects,
  runs,
  says,
  stubMcpServer,
} from "@codex-harness/testkit";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startGateway } from "../test/gateway.ts";

const IMAGE = { type: "image", mimeType: "image/png", fileName: "dot.png", content: PIXEL_PNG };
const NOTES = { type: "file", mimeType: "text/plain", fileName: "notes.txt", content: btoa("Tea") };
/** It begins as OpenAI's ciphertext does, which the gateway would mask in its history. */
const SUMMARY = `gAAAAAB${"summary".repeat(8)}`;

let gateway;
beforeAll(async () => {
  gateway = await startGateway({
    configure(config, { env, root }) {
      env.HOOK_LOG = join(root, "hooks.jsonl");
      loadPlugin(config, "test-policy", join(import.meta.dirname, "../test/policy-plugin"), {
        hooks: { allowConversationAccess: true },
      });
      const { command, args } = stubMcpServer();
      config.mcp = { servers: { stub: { command, args } } };
      config.plugins.entries["codex-harness"].config = { appServer: { mode: "ask" } };
    },
  });
  gateway.model.otherwise(says("Noted"));
  gateway.frames.on("plugin.approval.requested", ({ id }) => {
    void gateway.rpc("plugin.approval.resolve", { id, decision: "deny" });
  });
});
afterAll(() => gateway?.close());

const last = () => gateway.model.requests.at(-1);
const itemsOf = (type) => last().body.input.filter((item) => item.type === type);
const noticesIn = async (session) =>
  (await gateway.history(session)).filter((line) => /new thread|rewound/.test(line));

test("a deleted rollout is cured with a notice, and the new thread has the whole conversation", async () => {
  const session = "agent:main:deleted";
  await gateway.chat(session, "", { attachments: [IMAGE] });
  gateway.model.script(
    runs("echo heron; exit 3"),
    runs("touch blocked"),
    runs("touch refused", { escalate: "May I?" }),
    callsMcp("stub", "echo", { text: "egret" }),
  );
  await gateway.chat(session, "Read this", { attachments: [NOTES] });
  gateway.model.scriptFor("compaction", compacts(SUMMARY));
  await gateway.rpc("sessions.compact", { key: session });
  await gateway.chat(session, "And after that");
  const before = last();

  // A change of our settings ends Codex, which would otherwise go on from memory.
  await gateway.reload(
    (config) => (config.plugins.entries["codex-harness"].config.appServer.serviceTier = "flex"),
  );
  rmSync(join(gateway.state, "agents/main/agent/codex-home/sessions"), { recursive: true });
  expect((await gateway.chat(session, "Still there?")).text).toBe("Noted");

  expect(last().threadId).not.toBe(before.threadId);
  expect(last().images).toEqual([expect.stringMatching(/^data:image\/png/)]);
  const said = /Read this\n.*"notes\.txt", text\/plain, (.*?)\][^]*after that[^]*Still there/;
  const [, notes] = said.exec(last().messages("user").join());
  expect(readFileSync(notes, "utf8")).toBe("Tea");
  expect(itemsOf("function_call")).toMatchObject([
    { name: "exec_command", arguments: expect.stringContaining("echo heron; exit 3") },
    { name: "exec_command", arguments: expect.stringContaining("touch blocked") },
    { name: "exec_command", arguments: expect.stringContaining("touch refused") },
    { namespace: "mcp__stub", name: "echo", arguments: '{"text":"egret"}' },
  ]);
  expect(last().toolOutputs).toEqual([
    expect.stringMatching(/Exit code 3[^]*heron/),
    expect.stringContaining("A policy blocked this call"),
    expect.stringContaining("refused approval"),
    expect.stringContaining("egret"),
  ]);
  expect(itemsOf("compaction")).toMatchObject([
    { encrypted_content: expect.stringContaining(SUMMARY) },
  ]);
  expect(await noticesIn(session)).toEqual([
    expect.stringMatching(/because Codex (no longer )?has/),
  ]);
  expect(gateway.log).toContain(`${session}: This session moved to a new thread`);
  expect((await gateway.history(session)).join()).not.toContain("Compacted");
}, 120_000);

test("an image that the provider refuses is left out for good, and nothing seems rewound", async () => {
  const session = "agent:main:refused";
  const refusal = rejects(400, { message: "Invalid image data.", code: "invalid_image" });
  onTestFinished(gateway.model.whenever(({ images }) => images.length > 0, refusal));
  await gateway.chat(session, "The word is heron");
  expect((await gateway.chat(session, "Look", { attachments: [IMAGE] })).text).toBe("Noted");
  expect(await noticesIn(session)).toEqual([expect.stringContaining("provider refused")]);

  await gateway.chat(session, "/cx detach");
  const asked = gateway.model.requests.length;
  await gateway.chat(session, "Again");
  expect(gateway.model.requests).toHaveLength(asked + 1);
  expect(
    last()
      .messages("user")
      .join()
      .match(/heron|Look|Again/g),
  ).toEqual(["heron", "Look", "Again"]);
});

test("an image that the gateway has swept away is named as left behind", async () => {
  const session = "agent:main:swept";
  await gateway.chat(session, "Look", { attachments: [IMAGE] });
  for (const file of globSync("**/*.png", { cwd: join(gateway.state, "media") }))
    rmSync(join(gateway.state, "media", file));
  for (const message of ["/cx detach", "Again"]) await gateway.chat(session, message);
  expect(last().images).toEqual([]);
  expect(await noticesIn(session)).toContainEqual(expect.stringContaining("there is no copy"));
});

test("a resumed thread's image is in the history for the next move", async () => {
  const [giver, taker] = ["agent:main:giver", "agent:main:taker"];
  await gateway.chat(giver, "Look", { attachments: [IMAGE] });
  const { threadId, images } = last();
  for (const message of ["Hi", `/cx resume ${threadId}`, "/cx detach", "Again"])
    await gateway.chat(taker, message);
  expect([last().threadId === threadId, last().images]).toEqual([false, images]);
});

test("a message that the provider keeps refusing on its policy is left behind", async () => {
  const session = "agent:main:flagged";
  const isFlagged = ({ body }) => JSON.stringify(body.input).includes("Something forbidden");
  onTestFinished(gateway.model.whenever(isFlagged, fails("invalid_prompt", "This was flagged.")));
  for (const message of ["The word is heron", "Something forbidden", "Hello?"])
    await gateway.chat(session, message);
  expect((await gateway.chat(session, "Which word?")).text).toBe("Noted");
  expect(last().messages("user").join()).toContain("heron");
  expect(await noticesIn(session)).toEqual([expect.stringContaining("on its policy")]);
});
