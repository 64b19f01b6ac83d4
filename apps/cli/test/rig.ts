import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { scratchCodex } from "@codex-harness/testkit";
import { onTestFinished } from "vitest";

export const MAIN = join(import.meta.dirname, "../src/main.ts");
/** Shared by all tests, so that each process need not strip the same types again. */
const NODE_COMPILE_CACHE = join(import.meta.dirname, "../node_modules/.cache/compiled");

/** The CLI as a process of its own, on the real Codex and the scripted model. */
export async function cliRig(options) {
  const scratch = await scratchCodex(options);
  onTestFinished(() => scratch.close());
  const state = join(scratch.root, "state");
  const env = {
    PATH: process.env.PATH,
    ...scratch.env,
    CODEX_HARNESS_HOME: state,
    NODE_COMPILE_CACHE,
  };

  function start(args, { stdin = "", entry = MAIN, ...more } = {}) {
    const child = spawn(process.execPath, [entry, ...args], {
      cwd: scratch.cwd,
      ...more,
      env: { ...env, ...more.env },
    });
    child.stdin.on("error", () => {});
    // With null, the pipe stays open.
    if (stdin !== null) child.stdin.end(stdin);
    const done = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    return { child, done: done.then(([stdout, stderr, [code]]) => ({ stdout, stderr, code })) };
  }

  return {
    ...scratch,
    state,
    env,
    start,
    cli: (args, more) => start(args, more).done,
    /** Writes a file beside the project, and returns its path. */
    file(name, content) {
      writeFileSync(join(scratch.root, name), content);
      return join(scratch.root, name);
    },
    last: () => scratch.model.requests.findLast(({ caller }) => caller === "main"),
  };
}

export const jsonLines = (stdout) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
