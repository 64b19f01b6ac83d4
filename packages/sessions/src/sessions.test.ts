import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  readdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { openSessions } from "./index.ts";

function newFolder() {
  const root = mkdtempSync(join(tmpdir(), "sessions-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  return join(root, "state é");
}

const program = (folder, code) => [
  "--input-type=module",
  "-e",
  `import { openSessions } from ${JSON.stringify(new URL("index.ts", import.meta.url).href)};
   const sessions = openSessions(${JSON.stringify(folder)}); ${code}`,
];

test("a binding survives a reopen, under any name, in files of the owner's alone", () => {
  const folder = newFolder();
  const name = "../'; DROP TABLE bindings; 会话";
  const first = openSessions(folder);
  first.set(name, { threadId: "old", details: null });
  first.set(name, { threadId: "t1", details: { tools: ["a"] } });
  first.set("gone", { threadId: "t2", details: null });
  first.delete("gone");
  first.close();
  using second = openSessions(folder);
  expect([second.get(name), second.get("gone")]).toEqual([
    { threadId: "t1", details: { tools: ["a"] } },
    undefined,
  ]);
  expect(
    [folder, join(folder, "sessions.sqlite")].map((path) => statSync(path).mode & 0o077),
  ).toEqual([0, 0]);
});

test.each([
  [
    "newer",
    (path) => new DatabaseSync(path).exec("PRAGMA user_version = 99"),
    /format 99.*Upgrade/,
  ],
  [
    "damaged",
    (path) => writeFileSync(path, "not a database, but long enough to be read as one"),
    /sessions\.sqlite.*move it aside/,
  ],
])("a %s file is refused and left untouched", (_, spoil, message) => {
  const folder = newFolder();
  const path = join(folder, "sessions.sqlite");
  openSessions(folder).close();
  spoil(path);
  const before = readFileSync(path);
  expect(() => openSessions(folder)).toThrow(message);
  expect(readFileSync(path)).toEqual(before);
});

test("waiters get the lock in order, and one that gives up holds nobody back", async () => {
  using sessions = openSessions(newFolder());
  const order = [];
  const take = async (name, signal) => {
    using _ = await sessions.lock("s", { signal, onWait: () => order.push(`${name} waits`) });
    order.push(name);
  };
  const held = await sessions.lock("s");
  const stop = new AbortController();
  const waiters = [take("a"), take("b", stop.signal), take("c")];
  (await sessions.lock("another")).release();
  stop.abort();
  await expect(waiters[1]).rejects.toThrow("aborted");
  held.release();
  held.release();
  await Promise.allSettled(waiters);
  expect(order).toEqual(["a waits", "b waits", "c waits", "a", "c"]);
});

test("processes that start at once on a new folder take turns", async () => {
  const folder = newFolder();
  const count = `for (let i = 0; i < 5; i++) {
    using _ = await sessions.lock("s");
    const seen = sessions.get("s")?.details ?? 0;
    await new Promise((resolve) => setTimeout(resolve, 2));
    sessions.set("s", { threadId: "t", details: seen + 1 });
  }`;
  await Promise.all(
    Array.from({ length: 8 }, () => promisify(execFile)(process.execPath, program(folder, count))),
  );
  using sessions = openSessions(folder);
  expect(sessions.get("s").details).toBe(40);
});

test("a journal keeps what was added until it is cleared, less a line that was cut short", () => {
  const folder = newFolder();
  using sessions = openSessions(folder);
  sessions.journal("a").add({ step: 1 });
  const [file] = readdirSync(join(folder, "in-flight"));
  appendFileSync(join(folder, "in-flight", file), '\n{"step');
  sessions.journal("a").add({ step: 2 });
  expect(sessions.journal("a").read()).toEqual([{ step: 1 }, { step: 2 }]);
  expect(sessions.journal("b").read()).toEqual([]);
  sessions.journal("a").clear();
  expect(readdirSync(join(folder, "in-flight"))).toEqual([]);
});

test("a lock ends with its process, even on kill -9", async () => {
  const folder = newFolder();
  const holder = spawn(
    process.execPath,
    program(
      folder,
      'globalThis.held = await sessions.lock("s"); console.log("held"); process.stdin.resume()',
    ),
  );
  onTestFinished(() => void holder.kill());
  await once(holder.stdout, "data");
  using sessions = openSessions(folder);
  using _ = await sessions.lock("s", { onWait: () => holder.kill("SIGKILL") });
  expect(holder.killed).toBe(true);
});
