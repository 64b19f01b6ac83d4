// Sorts test files by what they load, so that no list of them is kept by hand.
import { dirname, join } from "node:path";
import { isRelative, specifiersIn } from "./specifiers.ts";

const GATEWAY_RIG = "@codex-harness/gateway-rig";
const STARTS_PROCESS_OR_SERVER = [
  GATEWAY_RIG,
  "@codex-harness/testkit",
  "cross-spawn",
  "execa",
  "node:child_process",
  "node:http",
  "node:https",
  "node:net",
  "playwright-core",
  "ws",
];

export function isUnitTest(testFile: string): boolean {
  return !loadsAny(testFile, STARTS_PROCESS_OR_SERVER);
}

export function needsGateway(testFile: string): boolean {
  return loadsAny(testFile, [GATEWAY_RIG]);
}

/** Whether `entry` loads one of the modules, itself or through other files of its own package. */
function loadsAny(entry: string, modules: string[]): boolean {
  const files = new Set([entry]);
  for (const file of files) {
    for (const specifier of specifiersIn(file, { withTypes: false })) {
      if (modules.includes(specifier)) return true;
      if (isRelative(specifier) && specifier.endsWith(".ts"))
        files.add(join(dirname(file), specifier));
    }
  }
  return false;
}
