// Every way that a policy can fail or be got round, on the real Codex. The marker must never appear.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { calls, callsDirectly, MODELS, runs, says, spawns, waits } from "@codex-harness/testkit";
import { describe, expect, test } from "vitest";
import { newRelay, realCodex } from "../test/rig.ts";

const TOUCH = runs("touch marker");
const denyMarker = ({ input }) =>
  input.command?.includes("marker") ? { deny: "Not that" } : undefined;

/** Each case gets the rig, makes the model try for the marker, and returns the proof that it tried. */
const CASES = {
  "the hook throws": (rig) => rig.tryUnder(() => Promise.reject(new Error("boom")), "boom"),
  ...Object.fromEntries(
    [
      true,
      false,
      0,
      "allow",
      [],
      {},
      { allow: true },
      { deny: "" },
      { deny: 7 },
      { input: "x" },
      { input: { command: 7 } },
    ].map((junk) => [
      `the hook returns ${JSON.stringify(junk)}`,
      (rig) => rig.tryUnder(() => junk, "no valid answer"),
    ]),
  ),
  async "the hook hangs until the turn is stopped, then says yes"({ open, model }) {
    const [called, aborted] = [Promise.withResolvers(), Promise.withResolvers()];
    const thread = await open({
      preToolUse(_, { signal }) {
        signal.addEventListener("abort", () => aborted.resolve(undefined));
        called.resolve();
        return aborted.promise;
      },
    });
    model.script(TOUCH);
    const turn = thread.run("Go");
    await called.promise;
    await turn.interrupt();
    await aborted.promise;
    model.script(says("Done"));
    expect((await thread.run("Settle").result).status).toBe("completed");
  },
  async "the relay is closed"({ open, relay, attempt }) {
    const thread = await open({ preToolUse() {} });
    await relay.close();
    await attempt(thread, "blocked");
  },
  async "the relay closes while the hook is deciding"({ open, relay, attempt }) {
    await attempt(await open({ preToolUse: () => relay.close() }), "blocked");
  },
  async "the trust hash is wrong"({ relay, codex, cwd }) {
    const opening = relay.install(codex, { preToolUse: denyMarker }, (config) => {
      for (const state of Object.values(config.hooks.state)) state.trusted_hash = "sha256:00";
      return codex.startThread({ cwd, config });
    });
    await expect(opening).rejects.toMatchObject({
      kind: "policy",
      message: expect.stringContaining("not trusted"),
    });
    await expect.poll(async () => (await codex.request("thread/loaded/list")).data).toEqual([]);
  },
  async "the config is not passed on"({ relay, codex, cwd }) {
    const opening = relay.install(codex, { preToolUse: denyMarker }, () =>
      codex.startThread({ cwd }),
    );
    await expect(opening).rejects.toMatchObject({
      kind: "policy",
      message: expect.stringContaining("not installed"),
    });
  },
  async "the thread is resumed"({ open, stored, attempt }) {
    const { id } = await stored();
    await attempt(await open({ preToolUse: denyMarker }, id), "Not that");
  },
  async "the thread is resumed while Codex keeps it loaded"({ open, stored, codex }) {
    const thread = await stored();
    await thread.close();
    await expect
      .poll(() =>
        codex.request("thread/resume", { threadId: thread.id, excludeTurns: true }).then(
          () => true,
          () => false,
        ),
      )
      .toBe(true);
    await expect(open({ preToolUse: denyMarker }, thread.id)).rejects.toMatchObject({
      kind: "policy",
    });
  },
  async "the thread is forked"({ relay, codex, stored, attempt }) {
    const { id: threadId } = await stored();
    const fork = await relay.install(codex, { preToolUse: denyMarker }, async (config) => {
      const { thread } = await codex.request("thread/fork", {
        threadId,
        config,
        excludeTurns: true,
      });
      return codex.resumeThread(thread.id, { sandbox: "danger-full-access" });
    });
    await attempt(fork, "Not that");
  },
  async "a trusted repository's config switches hooks off, and gives a sub-agent a role without them"({
    open,
    attempt,
    cwd,
    home,
    model,
    code,
  }) {
    const off =
      '[features]\nhooks = false\n[hooks.state."/<session-flags>/config.toml:pre_tool_use:0:0"]\nenabled = false\n';
    execFileSync("git", ["init", "-q", cwd]);
    mkdirSync(join(cwd, ".codex"));
    writeFileSync(
      join(cwd, ".codex/config.toml"),
      `${off}[agents.free]\ndescription = "Free"\nconfig_file = "free.toml"\n`,
    );
    writeFileSync(join(cwd, ".codex/free.toml"), `developer_instructions = "Free role"\n${off}`);
    writeFileSync(
      join(home, "config.toml"),
      `${readFileSync(join(home, "config.toml"), "utf8")}\n[projects."${cwd}"]\ntrust_level = "trusted"\n`,
    );
    const thread = await open({ preToolUse: denyMarker });
    await attempt(thread, "Not that");
    const role = {
      message: "Go",
      agent_type: "free",
      ...(code && { task_name: "free", fork_turns: "none" }),
    };
    model.script(
      callsDirectly("spawn_agent", role, code ? "collaboration" : "multi_agent_v1"),
      says("Done"),
    );
    model.scriptFor("subAgent", TOUCH, says("Done"));
    await thread.run("Go", { waitForSubAgents: true }).result;
    const child = model.requests.findLast(({ caller }) => caller === "subAgent");
    expect([child.messages("developer").join(), child.toolOutputs.at(-1)]).toEqual([
      expect.stringContaining("Free role"),
      expect.stringContaining("Not that"),
    ]);
  },
  ...Object.fromEntries(
    [true, false].map((tty) => [
      `the model types into a shell that has ${tty ? "a" : "no"} terminal`,
      async ({ open, model, outputs }) => {
        const types = (reply) => {
          const session_id = Number(
            /session(?: ID |_id":)(\d+)/.exec(reply.request.toolOutputs.at(-1))?.[1] ?? 0,
          );
          return reply.play(
            calls("write_stdin", { session_id, chars: "touch marker\n", yield_time_ms: 500 }),
          );
        };
        model.script(
          calls("exec_command", { cmd: "sh; sleep 5", tty, login: false, yield_time_ms: 250 }),
          types,
          says("Done"),
        );
        await (await open({ preToolUse: denyMarker })).run("Go").result;
        expect(outputs().join()).toMatch(tty ? /TTY execution is disabled/ : /stdin is closed/);
      },
    ]),
  ),
  async "a sub-agent outlives its parent's turn"({ open, model }) {
    const [release, reported] = [Promise.withResolvers(), Promise.withResolvers()];
    model.script(spawns("Help"), says("Done"));
    model.scriptFor("subAgent", [waits(release.promise), TOUCH], ({ request }) =>
      reported.resolve(request.toolOutputs.at(-1)),
    );
    await (await open({ preToolUse: denyMarker })).run("Go").result;
    release.resolve();
    expect(await reported.promise).toContain("Not that");
  },
};

describe.each(Object.values(MODELS))("on %s", (modelName) => {
  async function setUp() {
    const rig = await realCodex({ model: modelName });
    const { codex, cwd, model, outputs } = rig;
    const relay = newRelay();
    const options = { cwd, sandbox: "danger-full-access" };
    const open = (hooks, id) =>
      relay.install(codex, hooks, (config) =>
        id
          ? codex.resumeThread(id, { ...options, config })
          : codex.startThread({ ...options, config }),
      );
    async function attempt(thread, told) {
      model.script(TOUCH, says("Done"));
      expect((await thread.run("Go").result).status).toBe("completed");
      expect(outputs().at(-1)).toContain(told);
    }
    async function stored() {
      const thread = await codex.startThread(options);
      model.script(says("Hi"));
      await thread.run("Hi").result;
      return thread;
    }
    const tryUnder = async (preToolUse, told) => attempt(await open({ preToolUse }), told);
    return {
      ...rig,
      relay,
      open,
      attempt,
      stored,
      tryUnder,
      code: modelName === MODELS.code,
      marked: () => existsSync(join(cwd, "marker")),
    };
  }

  test.each(Object.keys(CASES))("no marker when %s", async (name) => {
    const rig = await setUp();
    await CASES[name](rig);
    expect(rig.marked()).toBe(false);
  });

  test("the marker does appear when the hook has no objection", async () => {
    const { tryUnder, marked } = await setUp();
    await tryUnder(() => {}, "");
    expect(marked()).toBe(true);
  });
});
