import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";

const PROGRAM = `
  import { registerHooks } from "node:module";
  registerHooks({ load: (url, context, next) => (console.log(url), next(url, context)) });
  await import(${JSON.stringify(new URL("index.ts", import.meta.url))});`;

test("importing the client loads no schema library, and nothing that only some transports need", () => {
  const loaded = String(execFileSync(process.execPath, ["--input-type=module", "-e", PROGRAM]));
  expect(loaded).toContain("host-tools/src/tool.ts");
  expect(loaded).not.toMatch(/node_modules\/(zod|@cfworker|cross-spawn|ws)\//);
});
