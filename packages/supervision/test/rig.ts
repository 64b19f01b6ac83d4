import { spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { connect, findCodex } from "@codex-harness/client";
import { says, scratchCodex, waits } from "@codex-harness/testkit";
import { onTestFinished } from "vitest";

export const CODEX = findCodex(import.meta.url);

/** Two real Codex processes on one home: `other` makes the threads, and `codex` supervises them. */
export async function twoClients(options) {
  const resources = new AsyncDisposableStack();
  onTestFinished(() => resources.disposeAsync());
  const scratch = resources.use(await scratchCodex(options));
  scratch.model.otherwise((reply) =>
    reply.play(says(`re: ${reply.request.messages("user").at(-1)}`)),
  );
  const open = async (more) =>
    resources.use(await connect({ command: CODEX, env: scratch.env, ...more }));
  const sent = [];
  const other = await open();
  const codex = await open({
    tap: ({ message }) => message.id && message.method && sent.push(message.method),
  });
  return {
    ...scratch,
    open,
    other,
    codex,
    /** The methods that `codex` has called. */
    sent,
    /** A thread of the other client's, left open, with a turn for each prompt. */
    async thread(prompts, more) {
      const thread = await other.startThread({ cwd: scratch.cwd, ...more });
      for (const prompt of prompts) await thread.run(prompt).result;
      return thread;
    },
    /** Starts a turn that never ends, and resolves once the model has been asked. */
    async hang(thread, prompt) {
      scratch.model.script(waits(new Promise(() => {})));
      const asked = scratch.model.nextRequest();
      const turn = thread.run(prompt);
      await asked;
      return { interrupt: () => turn.interrupt() };
    },
    exec: (...args) =>
      spawn(CODEX, ["exec", "--skip-git-repo-check", ...args], {
        cwd: scratch.cwd,
        env: { ...process.env, ...scratch.env },
        stdio: "ignore",
      }),
    /** A digest of the config and of each stored thread's file. */
    files: () =>
      Object.fromEntries(
        globSync(["config.toml", "*sessions/**/*.jsonl"], { cwd: scratch.home }).map((path) => [
          path,
          hash("sha256", readFileSync(join(scratch.home, path))),
        ]),
      ),
  };
}

export const exited = (child) => once(child, "exit");
export const lines = (messages) => messages.map(({ role, text }) => `${role}: ${text}`);
