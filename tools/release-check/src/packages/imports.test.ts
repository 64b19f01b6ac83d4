import { mkdirSync, mkdtempDisposableSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { importProblems } from "./imports.ts";

test("an undeclared import, in code or types, and an unused dependency are each named", () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "imports-"));
  mkdirSync(join(folder.path, "dist"));
  const files = {
    "package.json": JSON.stringify({ dependencies: { "@a/used": "1", unused: "1" } }),
    "dist/index.js":
      'import "@a/used/sub"; import "./b.js"; import "node:fs"; await import("late")',
    "dist/index.d.ts": 'import { A } from "typed"; import { B } from "node:http";',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder.path, name), text);
  expect(importProblems(folder.path).toSorted()).toEqual([
    "declares unused without importing it",
    "imports @types/node without declaring it",
    "imports late without declaring it",
    "imports typed without declaring it",
  ]);
});
