import { mkdirSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../test/rig.ts";
import { FolderListings } from "./folder-listings.ts";

function listing(root) {
  const listings = new FolderListings();
  return () => {
    listings.prune();
    return listings.foldersIn(root);
  };
}

function aMinuteLater() {
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
  onTestFinished(() => clock.mockRestore());
}

test("a folder that has not changed for a while is read once", () => {
  const list = listing(folderWith({ "a/file": "" }));
  aMinuteLater();
  expect(list()).toBe(list());
});

test("a folder that has just changed is read again, since its next change may get the same time", () => {
  const list = listing(folderWith({ "a/file": "" }));
  expect(list()).not.toBe(list());
});

test("a new folder is seen, even if its parent's modification time is set back", async () => {
  const root = folderWith({ "a/file": "" });
  utimesSync(root, 1, 1);
  const { ctimeMs } = statSync(root);
  const list = listing(root);
  aMinuteLater();
  list();
  mkdirSync(join(root, "b"));
  await vi.waitUntil(() => {
    utimesSync(root, 1, 1);
    return statSync(root).ctimeMs !== ctimeMs;
  });
  expect(list()).toEqual([join(root, "a"), join(root, "b")]);
});
