// `pnpm check:packages [word]`: tries the packed packages outside the checkout. It uses the npm registry.
import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tryCli } from "./installs/cli.ts";
import { assertSameTarballs, installFromGit, snapshot } from "./installs/git.ts";
import { tryClient, tryLibraries } from "./installs/libraries.ts";
import { tryPlugin } from "./installs/plugin.ts";
import { MACHINE_PATH, newProject } from "./installs/project.ts";
import { checkTarball } from "./packages/tarball.ts";
import { PUBLISHED, tarballOf, TARBALLS } from "./workspace.ts";

type Check = [name: string, run: (folder: string) => Promise<void>];

const AT_ONCE = 3;

// The slowest come first.
const CHECKS: Check[] = [
  [
    "git URL: the CLI, the client, and the same tarballs",
    async (folder) => {
      const project = newProject(join(folder, "cli"), MACHINE_PATH);
      const tarballs = await installFromGit(project, await snapshot(join(folder, "source.git")));
      await tryCli(project);
      await tryClient(newProject(join(folder, "client")), tarballs);
      assertSameTarballs(tarballs);
    },
  ],
  ["install: the plugin", (folder) => tryPlugin(newProject(folder), TARBALLS)],
  [
    "install: the CLI",
    async (folder) => {
      const project = newProject(folder);
      await project.install([tarballOf("codex-harness")]);
      await tryCli(project);
    },
  ],
  ["install: the client", (folder) => tryClient(newProject(folder), TARBALLS)],
  ["install: all libraries", (folder) => tryLibraries(newProject(folder))],
  ...PUBLISHED.map((each): Check => [`lint: ${each.name}`, (folder) => checkTarball(each, folder)]),
];

const [, , word = ""] = process.argv;
const chosen = CHECKS.filter(([name]) => name.includes(word));
if (chosen.length === 0) {
  console.error(`No check has "${word}" in its name:\n${CHECKS.map(([name]) => name).join("\n")}`);
  process.exit(2);
}

const waiting = chosen.values();
async function work(): Promise<void> {
  for (const [name, run] of waiting) {
    using folder = mkdtempDisposableSync(join(tmpdir(), "codex-harness-check-"));
    const start = performance.now();
    try {
      await run(folder.path);
      console.log(`pass  ${name} (${Math.round((performance.now() - start) / 1000)} s)`);
    } catch (error) {
      console.log(`FAIL  ${name}\n${String(error)}\n`);
      process.exitCode = 1;
    }
  }
}
await Promise.all(Array.from({ length: AT_ONCE }, work));
