import { mkdirSync, mkdtempDisposableSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { connect } from "@codex-harness/client";
import { runs, says, scratchCodex } from "@codex-harness/testkit";
import { expect, onTestFinished } from "vitest";
import { prepareSandbox, PRESETS } from "../src/index.ts";

export function writeFiles(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

/** A temporary folder with these files in it, by its real path. */
export function folderWith(files = {}) {
  const scratch = mkdtempDisposableSync(join(tmpdir(), "sandbox-"));
  onTestFinished(() => scratch.remove());
  writeFiles(scratch.path, files);
  return realpathSync(scratch.path);
}

/** One thread on a bare client and the real Codex. It is loaded again whenever its sandbox no longer fits. */
export async function sandboxRig({ command, ...options } = {}) {
  const scratch = await scratchCodex(options);
  onTestFinished(() => scratch.close());
  const connection = { command, env: scratch.env };
  const codex = await connect(connection);
  onTestFinished(() => codex.close());

  const rig = {
    ...scratch,
    codex,
    loads: 0,
    protecting: (...paths) => ({ protectedPaths: paths.map((path) => join(scratch.cwd, path)) }),
    last: () => scratch.model.requests.findLast(({ caller }) => caller === "main"),

    async run(more, turnOptions) {
      const request = { policy: PRESETS.ask, ...more };
      if (!rig.sandbox?.stillFits(request)) await load(request);
      const notices = await rig.sandbox.apply(rig.thread);
      const { status, error } = await rig.thread.run("Go", turnOptions).result;
      expect([status, error]).toEqual(["completed", undefined]);
      return [...notices, ...rig.sandbox.restore()];
    },

    /** Runs a turn whose command tries each line, and resolves with the lines that succeeded. */
    async attempt(lines, request) {
      const script = lines.map((line, index) => `(${line}) 2>/dev/null && echo done-${index}.`);
      scratch.model.script(runs(`${script.join("; ")}; echo end-$((1 + 1))`), says("Done"));
      const notices = await rig.run(request);
      const output = rig.last().toolOutputs.at(-1);
      expect(output).toContain("end-2");
      return { done: lines.filter((_, index) => output.includes(`done-${index}.`)), notices };
    },
  };

  async function load(request) {
    await rig.thread?.close();
    rig.sandbox = await prepareSandbox(codex, request, { cwd: scratch.cwd, connection });
    const threadOptions = rig.sandbox.threadOptions();
    rig.thread = await (rig.thread
      ? codex.resumeThread(rig.thread.id, threadOptions)
      : codex.startThread(threadOptions));
    rig.loads++;
  }
  return rig;
}
