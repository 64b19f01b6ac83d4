import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../test/folder-with.ts";

function check(files) {
  const folder = folderWith({ "package.json": "{}", ...files });
  const main = join(import.meta.dirname, "main.ts");
  const { status, stderr } = spawnSync(process.execPath, [main, "."], { cwd: folder });
  return { status, report: String(stderr) };
}

test("two folders that import each other fail the check, though no two files do", () => {
  expect(
    check({
      "src/a/one.ts": 'import { b } from "../b/one.ts";',
      "src/b/two.ts": 'export { a } from "../a/two.ts";',
    }),
  ).toEqual({
    status: 1,
    report: `.: src/a -> src/b -> src/a
  src/a/one.ts imports src/b/one.ts
  src/b/two.ts imports src/a/two.ts
`,
  });
});

test("so does a longer cycle, through src itself, types and a late import", () => {
  const { status, report } = check({
    "src/top.ts": 'await import("./a/one.ts");',
    "src/a/one.ts": 'import type { B } from "./inner/one.ts";',
    "src/a/inner/one.ts": 'type Top = import("../../top.ts").Top;',
  });
  expect(status).toBe(1);
  expect(report).toContain("src/a/inner -> src -> src/a -> src/a/inner");
});

test("entry files and tests may import any folder, but no folder may import an entry file", () => {
  const files = {
    "src/index.ts": 'export * from "./a/one.ts";',
    "src/a/one.ts": 'import "../base.ts";',
    "src/base.test.ts": 'import "./a/one.ts";',
  };
  expect(check(files)).toEqual({ status: 0, report: "" });
  expect(check({ ...files, "src/a/two.ts": 'import "../index.ts";' }).status).toBe(1);
});
