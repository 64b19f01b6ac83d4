import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runs, says, scratchCodex } from "@codex-harness/testkit";
import { type Project, QUIET_NPM } from "./project.ts";

/** The installed CLI plays its demo, and runs a turn whose command really writes a file. */
export async function tryCli(project: Project): Promise<void> {
  await using scratch = await scratchCodex({
    script: [runs("echo 42 > answer"), says("Written.")],
  });
  const env = { ...scratch.env, ...QUIET_NPM, CODEX_HARNESS_HOME: join(scratch.root, "state") };
  const cli = (...args: string[]): Promise<string> =>
    project.run(["npx", "--no", "codex-harness", ...args], env);

  const timeline = join(scratch.root, "timeline.html");
  await cli("demo", "--html", timeline);
  assert.match(readFileSync(timeline, "utf8"), /median/);

  assert.equal(await cli("run", "--cwd", scratch.cwd, "Write the answer"), "Written.");
  assert.equal(readFileSync(join(scratch.cwd, "answer"), "utf8"), "42\n");
}
