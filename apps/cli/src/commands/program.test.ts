import { execFileSync } from "node:child_process";
import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { openSessions } from "@codex-harness/sessions";
import { expect, test } from "vitest";
import { cliRig, MAIN } from "../../test/rig.ts";
import { milliseconds } from "./flags.ts";
import { createProgram } from "./program.ts";

function leaves(command) {
  const visible = command.commands.filter((each) => each.name() !== "__complete");
  return visible.length > 0 ? visible.flatMap(leaves) : [command];
}

test("every command takes --json, and its help has examples whose flags exist", () => {
  for (const command of leaves(createProgram()).filter((each) => each.name() !== "help")) {
    let help = "";
    command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
    const [usage, examples] = help.split("\nExamples:\n");
    expect(examples, command.name()).toContain(` ${command.name()}`);
    const flags = command.name() === "login" ? [] : (examples.match(/--[a-z-]+/g) ?? []);
    for (const flag of ["--json", ...flags]) expect(usage, command.name()).toContain(`  ${flag} `);
  }
});

test("--version prints it, and a mistyped command gets a suggestion", async () => {
  const { cli } = await cliRig();
  expect(await cli(["--version"])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^\d+\.\d+\.\d+\n$/),
  });
  expect(await cli(["doctr"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Did you mean doctor?"),
  });
});

test("a time is read with or without its unit", () => {
  expect(["90", "1.5m", "2h", "250ms", "30 s"].map(milliseconds)).toEqual([
    90_000, 90_000, 7_200_000, 250, 30_000,
  ]);
  for (const wrong of ["0", "-1", "soon", "1,5", "9999h"])
    expect(() => milliseconds(wrong)).toThrow("90s");
});

test("bash completes commands, flags, choices and sessions, and compiled code is kept in the user's cache", async () => {
  const { root, env, state } = await cliRig();
  symlinkSync(MAIN, join(root, "codex-harness"));
  using sessions = openSessions(state);
  await sessions.set("my $(docs)", { threadId: "t", details: {} });
  const script = `eval "$(codex-harness completion bash)"
    tab() { COMP_WORDS=(codex-harness "$@") COMP_CWORD=$#; _codex_harness; echo "\${COMPREPLY[*]}"; }
    tab d; tab run --out; tab chat --mode ""; tab trace --session m; tab run --image ""`;
  const options = {
    env: { ...env, PATH: `${root}:${env.PATH}`, NODE_COMPILE_CACHE: undefined },
    encoding: "utf8",
  };
  expect(execFileSync("bash", ["-c", script], options).split("\n")).toEqual([
    "demo detach diagnostics doctor",
    "--output-schema",
    "ask guardian yolo",
    String.raw`my\ \$\(docs\)`,
    "",
    "",
  ]);
  const cache = process.platform === "darwin" ? "Library/Caches" : ".cache";
  expect(readdirSync(join(root, cache, "codex-harness"))).toHaveLength(1);
});
