import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../test/folder-with.ts";
import { isUnitTest, needsGateway } from "./test-tiers.ts";

test.for([
  ["unit", 'import "node:fs"; import "../src/a.test.ts";'],
  ["unit", 'import type { Step } from "@codex-harness/testkit";'],
  ["process", 'export { says } from "@codex-harness/testkit";'],
  ["process", 'await import("node:child_process");'],
  ["gateway", 'import "@codex-harness/gateway-rig";'],
])("a test is in the tier %s if its rig has %s", ([tier, rig]) => {
  const folder = folderWith({ "src/a.test.ts": 'import "../test/rig.ts";', "test/rig.ts": rig });
  const file = join(folder, "src/a.test.ts");
  expect([isUnitTest(file), needsGateway(file)]).toEqual([tier === "unit", tier === "gateway"]);
});
