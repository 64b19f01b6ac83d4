import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cliRig } from "../../test/rig.ts";

const PACKAGE = join(import.meta.dirname, "../..");

test.each([
  ["pnpm start", "src/start.ts", []],
  ["the built CLI", "dist/main.js", ["demo"]],
])(
  "%s shows a failing test being fixed, says that the model is scripted, and leaves the user's state alone",
  async (_, entry, args) => {
    if (entry.startsWith("dist"))
      execFileSync(join(PACKAGE, "node_modules/.bin/tsup"), { cwd: PACKAGE, stdio: "pipe" });
    const { cli, state, model, root } = await cliRig();
    const { stdout, stderr, code } = await cli(args, {
      entry: join(PACKAGE, entry),
      env: { CODEX_HARNESS_BIN: "/no/codex", TMPDIR: root },
    });
    expect(stderr).toMatch(
      /model is scripted[^]*FAIL[^]*Blocked: \$ rm[^]*update median\.mjs[^]*PASS/,
    );
    expect([code, stdout]).toEqual([0, expect.stringContaining("the test passes")]);
    expect(readFileSync(new URL(/file:\S+/.exec(stderr)[0]), "utf8")).toContain(
      "tests may not be deleted",
    );
    expect([existsSync(state), model.requests]).toEqual([false, []]);
  },
);
