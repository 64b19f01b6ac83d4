import { mkdtempDisposableSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stalePages, writePages } from "./pages.ts";

const pagesOf = (texts) => new Map(Object.entries(texts));

test("a page is stale if it is missing, changed or no longer generated", () => {
  using folder = mkdtempDisposableSync(join(tmpdir(), "reference-"));
  writePages(folder.path, pagesOf({ "same.md": "A", "api/changed.md": "B", "gone.md": "C" }));

  const next = pagesOf({ "same.md": "A", "api/changed.md": "b", "new.md": "D" });
  expect(stalePages(folder.path, next)).toEqual(["api/changed.md", "gone.md", "new.md"]);

  writePages(folder.path, next);
  expect(stalePages(folder.path, next)).toEqual([]);
});
