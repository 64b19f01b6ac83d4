// `pnpm pin <version>`: moves the workspace to another Codex and prints what its protocol changed.
import { execSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { describeChanges } from "./changes.ts";
import type { Protocol } from "./read-protocol.ts";

const root = new URL("../../../", import.meta.url);
// npm reads the root's manifest when it installs from a git URL, and knows no catalog.
const PINNING = ["pnpm-workspace.yaml", "package.json"].map((name) => new URL(name, root));

function generate(): Protocol {
  execSync("node generate.ts", { cwd: import.meta.dirname, stdio: "inherit" });
  return JSON.parse(
    readFileSync(new URL("../src/generated/protocol.json", import.meta.url), "utf8"),
  );
}

function install(version: string): boolean {
  const originals = PINNING.map((file) => ({ file, text: readFileSync(file, "utf8") }));
  for (const { file, text } of originals)
    writeFileSync(file, text.replace(/(?<="@openai\/codex": "?)[\w.-]+/, version));
  try {
    execSync("pnpm install --no-frozen-lockfile", { cwd: root, stdio: ["ignore", 2, 2] });
    return true;
  } catch {
    for (const { file, text } of originals) writeFileSync(file, text);
    return false;
  }
}

const version = process.argv[2] ?? "";
if (!/^\d+\.\d+\.\d+(-[\w.]+)?$/.test(version)) {
  console.error("Name the exact version to move to, for example: pnpm pin 0.177.4");
  process.exit(2);
}
const before = generate();
if (!install(version)) {
  console.error(`Could not install @openai/codex ${version}. The pin is still ${before.version}.`);
  process.exit(1);
}
const after = generate();
const changes = describeChanges(before, after);
console.log(
  [`Codex ${before.version} -> ${version}: ${changes.length} changes`, ...changes].join("\n"),
);
for (const { name, result } of [...after.maps.ClientRequests, ...after.maps.ServerRequests]) {
  if (result?.kind !== "unknown") continue;
  console.log(`! ${name} has no response type. Name it in generator/read-protocol.ts.`);
}
