import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { PUBLISHED, readManifest, ROOT, tarballOf } from "../workspace.ts";
import type { Project } from "./project.ts";

/** Commits the working tree, as it is now, to a new repository, and gives its URL. */
export async function snapshot(repository: string): Promise<string> {
  await execa`git init --quiet --bare ${repository}`;
  const git = execa({ cwd: ROOT, env: { GIT_DIR: repository, GIT_WORK_TREE: ROOT } });
  await git`git add --all`;
  const settings = ["user.name=check", "user.email=check@localhost", "commit.gpgSign=false"];
  await git`git ${settings.flatMap((setting) => ["-c", setting])} commit --no-verify -m Snapshot`;
  return `git+${pathToFileURL(repository).href}`;
}

/** Resolves with the folder of the tarballs that came with the install. */
export async function installFromGit(project: Project, url: string): Promise<string> {
  // Turbo keeps one cache for all worktrees. With it, the clone need not compile everything again.
  const { stdout: gitFolder } = await execa({ cwd: ROOT })`git rev-parse --git-common-dir`;
  const { TURBO_CACHE_DIR = resolve(ROOT, gitFolder, "../.turbo/cache") } = process.env;
  await project.install([url], { TURBO_CACHE_DIR });
  return join(project.folder, "node_modules", readManifest(ROOT).name, "tarballs");
}

/** What holds for the tarballs packed here then holds for these. */
export function assertSameTarballs(folder: string): void {
  for (const { name } of PUBLISHED) {
    const [theirs, ours] = [readFileSync(tarballOf(name, folder)), readFileSync(tarballOf(name))];
    assert(theirs.equals(ours), `The tarball of ${name} differs from the one packed here.`);
  }
}
