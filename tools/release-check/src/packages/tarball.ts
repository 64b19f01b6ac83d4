import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { type Package, tarballOf } from "../workspace.ts";
import { importProblems } from "./imports.ts";

const REQUIRED = ["README.md", "LICENSE", "CHANGELOG.md"];
const run = execa({ preferLocal: true, localDir: import.meta.dirname });

export async function checkTarball({ name, exports }: Package, scratch: string): Promise<void> {
  const tarball = tarballOf(name);
  mkdirSync(scratch, { recursive: true });
  await run`tar -xzf ${tarball} -C ${scratch} --strip-components 1`;
  const required = exports ? REQUIRED : [...REQUIRED, "dist/THIRD-PARTY-LICENSES.txt"];
  const missing = required.filter((file) => !existsSync(join(scratch, file)));
  const problems = [...missing.map((file) => `lacks ${file}`), ...importProblems(scratch)];
  assert(problems.length === 0, `${name} ${problems.join(", ")}.`);

  await run`publint ${tarball} --strict`;
  // An app is a command or a plugin, with nothing to import.
  if (exports) await run`attw ${tarball} --profile esm-only --no-definitely-typed`;
}
