// The gateway's real Telegram channel, talking to a stand-in for the Bot API.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asks, calls, fails, rejects, runs, says, waits } from "@codex-harness/testkit";
import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import { startGateway } from "../test/gateway.ts";
import { startTelegram } from "../test/telegram.ts";

const [OWNER, GUEST, GROUP] = [101, 202, -1001];
const PNG =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

let gateway, telegram;
beforeAll(async () => {
  telegram = await startTelegram();
  gateway = await startGateway({
    configure(config) {
      // With an owner to write to, a heartbeat would come at a random time and take a step of the script.
      config.agents.defaults.heartbeat = { every: "0m" };
      config.plugins.allow.push("telegram");
      config.session = { dmScope: "per-channel-peer" };
      config.commands = { ownerAllowFrom: [`telegram:${OWNER}`] };
      config.messages = { groupChat: { visibleReplies: "message_tool" } };
      config.channels = {
        telegram: {
          botToken: "1:token",
          apiRoot: telegram.url,
          network: { dangerouslyAllowPrivateNetwork: true },
          dmPolicy: "allowlist",
          allowFrom: [OWNER, GUEST],
          groupPolicy: "open",
          groups: {
            [GROUP]: {
              requireMention: false,
              toolsBySender: { [`id:${GUEST}`]: { deny: ["group:runtime", "group:fs"] } },
            },
          },
        },
      };
    },
  });
});
afterAll(async () => {
  await gateway?.close();
  telegram?.close();
});
beforeEach(() => telegram.clear());

const shown = (chat) => expect.poll(() => telegram.shownIn(chat), { timeout: 55_000 });
const sends = (fields) => calls("message", { action: "send", ...fields }, "openclaw");
const outputs = () => gateway.model.requests.at(-1).toolOutputs;

/** The chat's messages before the answer to a next one, so that nothing more of a turn is on its way. */
async function settled(sender, chat = sender) {
  gateway.model.script(
    ...(chat === GROUP ? [sends({ message: "Over" }), says("NO_REPLY")] : [says("Over")]),
  );
  telegram.write(sender, "Is that all?", chat);
  await shown(chat).toContain("Over");
  return telegram.shownIn(chat).filter((text) => text !== "Over");
}

test("a reply is posted once", async () => {
  gateway.model.script(runs("echo hi"), says("Hello there"));
  telegram.write(OWNER, "Hi");
  await shown(OWNER).toEqual(["Hello there"]);
  expect(await settled(OWNER)).toEqual(["Hello there"]);
});

test("a question is posted, and the next message answers it", async () => {
  gateway.model.script(asks("Which colour?", ["Red", "Blue"]), says("Blue it is"));
  telegram.write(OWNER, "Paint it");
  await shown(OWNER).toContainEqual(expect.stringContaining("Which colour?"));
  telegram.write(OWNER, "Blue");
  await shown(OWNER).toContain("Blue it is");
  expect(outputs().at(-1)).toContain("Blue");
});

test("a failure after a tool has run is posted with its cause", async () => {
  const refusal = rejects(400, { message: "The model is unwell" });
  gateway.model.script(runs("echo hi"), refusal, refusal);
  telegram.write(OWNER, "Go");
  await shown(OWNER).toContainEqual(expect.stringContaining("The model is unwell"));
});

test("a move in a turn that fails is posted with the next reply, and only once", async () => {
  telegram.write(OWNER, "/cx detach");
  await shown(OWNER).toHaveLength(1);
  telegram.clear();
  gateway.model.script(fails("invalid_prompt", "This was flagged."));
  telegram.write(OWNER, "Go");
  await shown(OWNER).toEqual([expect.stringContaining("This was flagged")]);
  telegram.clear();
  expect(await settled(OWNER)).toEqual([expect.stringContaining("moved to a new thread")]);
  telegram.clear();
  expect(await settled(OWNER)).toEqual([]);
});

test("an answer that came before a steer stays beside the next", async () => {
  gateway.model.script([says("First answer"), waits()], says("Second answer"));
  await Promise.all([gateway.model.nextRequest(), telegram.write(OWNER, "One")]);
  telegram.write(OWNER, "Two");
  await shown(OWNER).toContain("Second answer");
  expect(await settled(OWNER)).toEqual(["First answer", "Second answer"]);
});

test("an image that the message tool sent is not posted again with the reply", async () => {
  const path = join(gateway.cwd, "dot.png");
  writeFileSync(path, Buffer.from(PNG, "base64"));
  gateway.model.script(sends({ path, caption: "A dot" }), says(`Sent.\nMEDIA:${path}`));
  telegram.write(OWNER, "Show me");
  await shown(OWNER).toContain("Sent.");
  expect(await settled(OWNER)).toEqual(["[photo]", "Sent."]);
});

test("in a group, only what the message tool sends is seen, and a sender's policy binds Codex's shell", async () => {
  for (const [sender, name] of [
    [OWNER, "owner"],
    [GUEST, "guest"],
    [OWNER, "owner-again"],
  ]) {
    gateway.model.script(runs(`touch ${name}`), sends({ message: `For ${name}` }), says("Private"));
    const asked = gateway.model.requests.length;
    telegram.write(sender, "Make a file", GROUP);
    await shown(GROUP).toContain(`For ${name}`);
    await expect.poll(() => gateway.model.requests.length, { timeout: 30_000 }).toBe(asked + 3);
    expect(existsSync(join(gateway.cwd, name))).toBe(sender === OWNER);
  }
  expect(await settled(OWNER, GROUP)).toEqual(["For owner", "For guest", "For owner-again"]);
});

test("a sender who is not the owner cannot list threads, resume one or read the account", async () => {
  const { threadId } = gateway.model.requests.at(-1);
  for (const [index, command] of ["threads", `resume ${threadId}`, "account"].entries()) {
    telegram.write(GUEST, `/cx ${command}`);
    await shown(GUEST).toEqual(Array(index + 1).fill(expect.stringContaining("authorization")));
  }
  telegram.write(OWNER, "/cx threads");
  await shown(OWNER).toContainEqual(expect.stringContaining(threadId));
});

test("web chat too can be limited to what the message tool sends", async () => {
  const { hash } = await gateway.rpc("config.get", {});
  const raw = JSON.stringify({ messages: { visibleReplies: "message_tool" } });
  await gateway.rpc("config.patch", { raw, baseHash: hash });
  const session = "agent:main:main";
  gateway.model.script(sends({ message: "For the chat" }), says("Private thought"));
  const outcome = await gateway.chat(session, "Go");
  expect(JSON.stringify(outcome)).not.toContain("Private");
  const said = (await gateway.history(session)).filter((line) => /^assistant: ./.test(line));
  expect(said).toEqual(["assistant: For the chat"]);
});

test("there, a cure leaves out the refused messages and keeps those that were answered", async () => {
  const session = "agent:main:flagged";
  const refusal = fails("invalid_prompt", "This was flagged.");
  const answer = [sends({ message: "Noted" }), says("Private thought")];
  gateway.model.script(...answer, refusal, refusal, ...answer);
  for (const message of ["The word is heron", "Forbidden", "Forbidden again", "Which word?"])
    await gateway.chat(session, message);
  const input = JSON.stringify(gateway.model.requests.at(-1).body.input);
  expect(input.match(/The word is heron|Forbidden|Private thought|Which word/g)).toEqual([
    "The word is heron",
    "Which word",
  ]);
});
