import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { runs, says, scratchCodex } from "@codex-harness/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { openTrajectories } from "./index.ts";

async function scratchWithFolder(options) {
  const scratch = await scratchCodex(options);
  onTestFinished(() => scratch.close());
  const folder = join(scratch.root, "trajectories");
  return { ...scratch, folder, paths: () => readdirSync(folder).map((name) => join(folder, name)) };
}

test("a thread's frames are kept in order, for their owner alone and with no credential", async () => {
  const apiKey = "sk-test-0123456789abcdef";
  const { env, cwd, folder, paths } = await scratchWithFolder({
    provider: "openai",
    script: [runs(`echo ${apiKey}`), says(["The key is sk-test-01234", "56789abcdef"])],
  });
  using trajectories = openTrajectories(folder);
  await using codex = await connect({
    env,
    tap: trajectories.tap(),
    credential: { type: "apiKey", apiKey },
  });
  const thread = await codex.startThread({ cwd });
  expect((await thread.run("Go").result).status).toBe("completed");

  const methods = trajectories.read(thread.id).map(({ type, method }) => `${type} ${method}`);
  const landmarks = ["sent thread/start", "sent turn/start", "received turn/completed"];
  expect(methods.filter((method) => landmarks.includes(method))).toEqual(landmarks);
  expect(statSync(folder).mode & 0o777).toBe(0o700);
  for (const path of paths()) {
    expect(statSync(path).mode & 0o777).toBe(0o600);
    expect(readFileSync(path, "utf8")).not.toMatch(/sk-test-01234|56789abcdef/);
  }
});

test("listing, reading and forking another client's thread records none of its words", async () => {
  const { env, cwd, folder, paths } = await scratchWithFolder({ script: [says("Herons wade")] });
  await using other = await connect({ env });
  const thread = await other.startThread({ cwd });
  await thread.run("About herons").result;
  await other.close();

  using trajectories = openTrajectories(folder);
  await using codex = await connect({ env, tap: trajectories.tap() });
  const threadId = thread.id;
  for (const [method, params] of [
    ["thread/list", {}],
    ["thread/read", { threadId }],
    ["thread/turns/list", { threadId }],
    ["thread/fork", { threadId, excludeTurns: true }],
  ])
    expect(JSON.stringify(await codex.request(method, params)), method).toMatch(/herons/i);
  await codex.close();
  trajectories.close();
  const recorded = paths()
    .map((path) => readFileSync(path, "utf8"))
    .join("");
  expect(recorded).toContain("thread/started");
  expect(recorded).not.toMatch(/herons/i);
});

test("a thread's record and the folder stay within bounds, and keep the newest", async () => {
  const { folder, paths } = await scratchWithFolder();
  using trajectories = openTrajectories(folder, { fileBytes: 1000, files: 5 });
  const write = (threadId, time) => {
    trajectories.add(threadId, { time, type: "sent", message: "x".repeat(100) });
    return trajectories.read(threadId);
  };
  for (let time = 0; time < 100; time++) write("../long", time);
  expect(write("../long", 100).at(-1).time).toBe(100);
  expect(paths().map((path) => statSync(path).size <= 1000)).toEqual([true, true]);
  for (let index = 0; index < 20; index++) write(`short-${index}`, 0);
  expect(paths()).toHaveLength(5);
});

test("a folder that cannot be written is one warning", async () => {
  const { folder } = await scratchWithFolder();
  writeFileSync(folder, "");
  const warn = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const trajectories = openTrajectories(folder);
  for (const time of [1, 2]) {
    trajectories.add("t", { time, type: "sent", message: "" });
    trajectories.close();
  }
  expect(warn).toHaveBeenCalledOnce();
});

test("a burst of large entries stays within a file's bound", async () => {
  const { folder, paths } = await scratchWithFolder();
  const fileBytes = 4_000_000;
  using trajectories = openTrajectories(folder, { fileBytes });
  const message = "x".repeat(500_000);
  for (let time = 0; time < 40; time++)
    trajectories.add("t", { time, type: "modelRequest", message });
  expect(trajectories.read("t").at(-1).time).toBe(39);
  expect(paths().map((path) => statSync(path).size <= fileBytes)).toEqual([true, true]);
});

test("a rewind erases a turn's earlier tries, both of a thread's files, and a sub-agent's later work", async () => {
  const { folder } = await scratchWithFolder();
  using trajectories = openTrajectories(folder, { fileBytes: 900 });
  const add = (threadId, type, method, params) => {
    trajectories.add(threadId, { time: 1, type, method, message: { method, params } });
    trajectories.close();
  };
  for (const turnId of ["kept-turn", "dropped-turn"]) {
    add("main", "sent", "turn/start", { input: `first try of ${turnId.slice(0, 4)}` });
    add("main", "sent", "turn/start", { input: `second try of ${turnId.slice(0, 4)}` });
    add("main", "received", "item/completed", { turnId, item: { receiverThreadIds: ["helper"] } });
    add("helper", "received", "turn/started", { turn: { rootTurnId: turnId } });
    add("helper", "received", "turn/completed", {});
    add("main", "received", "turn/completed", {});
  }
  expect(readdirSync(folder)).toContain("main.jsonl.old");
  const [main, helper] = [trajectories.read("main"), trajectories.read("helper")];
  trajectories.rewind("main", ["dropped-turn"]);
  expect(trajectories.read("main")).toEqual(main.slice(0, 4));
  expect(trajectories.read("helper")).toEqual(helper.slice(0, 2));
});
