import { globSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { specifiersIn } from "@codex-harness/imports";
import { readManifest } from "../workspace.ts";

/** Found on disk and spawned, never imported. */
const PROGRAMS = ["@openai/codex"];
const PACKAGE_NAME = /^(?:@[^/]+\/)?[^./][^/]*/;

/** Where an unpacked package's dependencies and the imports of its code and types disagree. */
export function importProblems(folder: string): string[] {
  const { dependencies, peerDependencies } = readManifest(folder);
  const declared = Object.keys({ ...dependencies, ...peerDependencies });
  const imported = new Set(
    globSync("dist/**/*.{js,d.ts}", { cwd: folder }).flatMap((file) =>
      packagesImportedBy(join(folder, file)),
    ),
  );
  return [
    ...[...imported]
      .filter((name) => !declared.includes(name))
      .map((name) => `imports ${name} without declaring it`),
    ...declared
      .filter((name) => !imported.has(name) && !PROGRAMS.includes(name))
      .map((name) => `declares ${name} without importing it`),
  ];
}

function packagesImportedBy(file: string): string[] {
  const specifiers = specifiersIn(file);
  const packages = specifiers
    .filter((specifier) => !isBuiltin(specifier))
    .flatMap((specifier) => PACKAGE_NAME.exec(specifier) ?? []);
  const needsNodeTypes =
    file.endsWith(".d.ts") &&
    (specifiers.some(isBuiltin) || /\bNodeJS\./.test(readFileSync(file, "utf8")));
  return needsNodeTypes ? [...packages, "@types/node"] : packages;
}
