// Fails if folders of one package import each other. With no argument, it checks every package.
import { existsSync, globSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { type Cycle, folderCycles, foldersOf } from "./folder-cycles.ts";

const ROOT = join(import.meta.dirname, "../../..");
const IMPORTS_SHOWN = 5;

function packagesToCheck(): string[] {
  const named = process.argv.slice(2);
  if (named.length > 0) return named;
  return globSync("{apps,packages,tools}/*/package.json", { cwd: ROOT })
    .map((manifest) => relative(".", join(ROOT, dirname(manifest))))
    .toSorted();
}

function report(packageFolder: string, cycle: Cycle): void {
  const folders = foldersOf(cycle);
  console.error(`${packageFolder}: ${[...folders, folders[0]].join(" -> ")}`);
  for (const imports of cycle) {
    for (const { from, to } of imports.slice(0, IMPORTS_SHOWN))
      console.error(`  ${from} imports ${to}`);
    if (imports.length > IMPORTS_SHOWN)
      console.error(`  and ${imports.length - IMPORTS_SHOWN} more`);
  }
}

const packages = packagesToCheck();
let found = 0;
for (const folder of packages) {
  if (!existsSync(join(folder, "package.json"))) {
    console.error(`${folder} has no package.json. Name a package's folder, such as apps/cli.`);
    process.exit(2);
  }
  for (const cycle of folderCycles(folder)) {
    report(folder, cycle);
    found++;
  }
}
console.log(`Checked ${packages.length} package(s), and found ${found} cycle(s) between folders.`);
if (found > 0) process.exitCode = 1;
