import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { onFile, openDatabase, StoreError, transaction } from "./index.ts";

const FIRST = "CREATE TABLE notes (text TEXT)";

/** The path of a first-format file with one row. */
function fileWithRow() {
  const folder = mkdtempSync(join(tmpdir(), "database-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "new/notes.sqlite");
  using database = openDatabase(path, { migrations: [FIRST], writeAhead: true });
  database.exec("INSERT INTO notes VALUES ('kept')");
  return path;
}

const rows = (database) => database.prepare("SELECT * FROM notes").all();

test("a file is its owner's alone, and an upgrade keeps its rows", () => {
  const path = fileWithRow();
  using database = openDatabase(path, { migrations: [FIRST, "ALTER TABLE notes ADD tag TEXT"] });
  expect([statSync(path).mode & 0o777, rows(database)]).toEqual([
    0o600,
    [{ text: "kept", tag: null }],
  ]);
});

test("a failed upgrade, or an older release, leaves the file as it was", () => {
  const path = fileWithRow();
  const before = readFileSync(path);
  expect(() =>
    openDatabase(path, { migrations: [FIRST, "DELETE FROM notes", "NONSENSE"] }),
  ).toThrow("NONSENSE");
  expect(() => openDatabase(path, { migrations: [] })).toThrow(/has format 1.*Upgrade/);
  expect(readFileSync(path).equals(before)).toBe(true);
});

test("a write that fills the disk is undone, and the error names the file", () => {
  const path = fileWithRow();
  using database = openDatabase(path, { migrations: [FIRST] });
  // SQLite reports this limit as it does a full disk.
  database.exec("PRAGMA max_page_count = 4");
  const fill = () =>
    database.exec("DELETE FROM notes; INSERT INTO notes VALUES (hex(zeroblob(99999)))");
  const write = () => onFile(path, () => transaction(database, fill));
  expect(write).toThrow(StoreError);
  expect(write).toThrow(`Cannot use ${path}: database or disk is full`);
  expect(rows(database)).toEqual([{ text: "kept" }]);
});

test("upgrading to a format that erases what is deleted also erases what was deleted before", () => {
  const folder = mkdtempSync(join(tmpdir(), "database-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "notes.sqlite");
  const migrations = [
    "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('heron'), ('kept')",
  ];
  const old = openDatabase(path, { migrations });
  old.exec("DELETE FROM notes WHERE text = 'heron'");
  old.close();
  expect(readFileSync(path, "latin1")).toContain("heron");
  openDatabase(path, { migrations: [...migrations, "SELECT 1"], erasesDeleted: true }).close();
  expect(readFileSync(path, "latin1").match(/heron|kept/g)).toEqual(["kept"]);
});
