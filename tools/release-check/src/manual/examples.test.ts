// Runs each page's example as it is printed, on the real Codex. Only the model is scripted.
import { existsSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "@codex-harness/client";
import { calls, compacts, runs, says, scratchCodex } from "@codex-harness/testkit";
import { execa } from "execa";
import { expect, test } from "vitest";
import { ROOT } from "../workspace.ts";
import { examplesOf, PAGES } from "./markdown.ts";

const ANSWER = "It sorts numbers.";
const repeatsTool = (reply) => reply.play(says(reply.request.toolOutputs.join("\n")));
const asPlugin = (file) => [join(ROOT, "apps/cli/src/main.ts"), "run", "--plugin", file, "Go"];

/** What the model does for each page, and what its example must then print. */
const CASES = {
  "README.md": { prints: ANSWER },
  "docs/cli.md": {
    args: asPlugin,
    script: [calls("ticket", { id: 7 }, "openclaw"), repeatsTool],
    prints: "Ticket 7 is open",
  },
  "packages/approval-bridge/README.md": {
    script: [runs("touch hello.txt", { escalate: "May I?" }), says("Created.")],
    input: "y\n",
    prints: "Created.",
    creates: "hello.txt",
  },
  "packages/client/README.md": {
    script: [calls("ticket", { id: 7 }, "host"), repeatsTool],
    prints: /sorts numbers as strings.*\ncompleted, \d+ tokens/,
  },
  "packages/commands/README.md": {
    prints: /^connection +Codex[^]*Dropped .*\n +Explain this project/,
  },
  "packages/compaction/README.md": { prints: "summary: 'The story so far'" },
  "packages/database/README.md": { prints: /^1$/ },
  "packages/harness/README.md": {
    script: [says(ANSWER), (reply) => reply.play(says(reply.request.messages("user").join("\n")))],
    prints: /Explain this project\nNow in one line/,
  },
  "packages/hook-relay/README.md": {
    script: [runs("./deploy"), runs("printf 'ghp_%s' abc"), repeatsTool],
    prints: /Not from here[^]*\[token\]/,
  },
  "packages/hook-relay/NOTES.md": {
    script: [says("Hello"), calls("clock", {}, "mcp__host_clock"), repeatsTool],
    prints: /\d{4}-\d\d-\d\dT/,
  },
  "packages/host-tools/README.md": { prints: /required: \[ 'id' \]/ },
  "packages/policy/README.md": {
    script: [runs("./deploy"), runs("printf 'ghp_%s' abc"), says("Done")],
    prints: /^blocked Not from here\ncompleted \[redacted\]/,
  },
  "packages/protocol/README.md": { prints: /^true\ntrue$/ },
  "packages/sandbox/README.md": {
    script: [runs("touch beside.txt; echo {} > rules.json"), repeatsTool],
    prints: /rules\.json: (Read-only file system|Permission denied|Operation not permitted)/,
    creates: "beside.txt",
  },
  "packages/secrets/README.md": { prints: "Logged in with [redacted]\n[ 'DATABASE_URL' ]" },
  "packages/sessions/README.md": { prints: /^1$/ },
  "packages/supervision/README.md": {
    async before({ env, cwd }) {
      await using codex = await connect({ env });
      await (await codex.startThread({ cwd })).run("An earlier question").result;
    },
    prints: /An earlier question\nIt sorts numbers/,
  },
  "packages/testkit/README.md": { prints: /^It says hello\.\n[^]*Hello/ },
  "packages/testkit/NOTES.md": { prints: "One mail about herons" },
  "packages/trajectory/README.md": { prints: /turn\/start[^]*Explain this project completed/ },
  "packages/transcript-mirror/README.md": { prints: "tour user Explain this project" },
};

const EXAMPLES = Object.fromEntries(
  PAGES.flatMap((page) =>
    examplesOf(page).map((example, index) => [index ? `${page}, ${index + 1}` : page, example]),
  ),
);

test("every whole example has a case here", () => {
  expect(Object.keys(EXAMPLES).sort()).toEqual(Object.keys(CASES).sort());
});

test.for(Object.keys(CASES))("the example in %s runs", async (page) => {
  const { script, before, args = (file) => [file], input = "", prints, creates } = CASES[page];
  await using scratch = await scratchCodex({ script });
  scratch.model.otherwise(says(ANSWER));
  scratch.model.scriptFor("compaction", compacts("The story so far"));
  await before?.(scratch);

  const file = join(scratch.root, "example.mts");
  writeFileSync(file, EXAMPLES[page]);
  symlinkSync(join(import.meta.dirname, "../../node_modules"), join(scratch.root, "node_modules"));
  const { stdout } = await execa(process.execPath, args(file), {
    cwd: scratch.cwd,
    env: { PATH: process.env.PATH, ...scratch.env },
    extendEnv: false,
    input,
    timeout: 50_000,
  });
  expect(stdout).toMatch(prints);
  if (creates) expect(existsSync(join(scratch.cwd, creates))).toBe(true);
});
