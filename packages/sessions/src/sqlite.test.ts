import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  readdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { LeaseLostError, openSessions } from "./index.ts";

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

test("a binding survives a reopen, in files of the owner's alone", async () => {
  const folder = newFolder();
  const binding = { threadId: "t1", details: { tools: ["a"] } };
  const first = openSessions(folder);
  await first.set("s", binding);
  first.close();
  using second = openSessions(folder);
  expect(await second.get("s")).toEqual(binding);
  for (const path of [folder, ...second.paths]) expect(statSync(path).mode & 0o077).toBe(0);
});

test.each([
  [
    "newer",
    (path) => {
      using database = new DatabaseSync(path);
      database.exec("PRAGMA user_version = 99");
    },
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

test("processes that start at once on a new folder take turns", async () => {
  const folder = newFolder();
  const count = `for (let i = 0; i < 5; i++) {
    using _ = await sessions.lock("s");
    const seen = (await sessions.get("s"))?.details ?? 0;
    await new Promise((resolve) => setTimeout(resolve, 2));
    await sessions.set("s", { threadId: "t", details: seen + 1 });
  }`;
  await Promise.all(
    Array.from({ length: 8 }, () => promisify(execFile)(process.execPath, program(folder, count))),
  );
  using sessions = openSessions(folder);
  expect((await sessions.get("s")).details).toBe(40);
});

test("a journal keeps what was added until it is cleared, less a line that was cut short", async () => {
  const folder = newFolder();
  using sessions = openSessions(folder);
  await sessions.journal("a").add({ step: 1 });
  const [file] = readdirSync(join(folder, "in-flight"));
  appendFileSync(join(folder, "in-flight", file), '\n{"step');
  await sessions.journal("a").add({ step: 2 });
  expect(await sessions.journal("a").read()).toEqual([{ step: 1 }, { step: 2 }]);
  expect(await sessions.journal("b").read()).toEqual([]);
  await sessions.journal("a").clear();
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

test("a holder learns that another process waits, and cannot take the session back first", async () => {
  const folder = newFolder();
  using ours = openSessions(folder);
  using theirs = openSessions(folder);
  const holder = await ours.lock("s");
  const waiter = theirs.set("s", { threadId: "theirs", details: null });
  await once(holder.wanted, "abort");
  await holder.release();
  await using again = await ours.lock("s");
  expect(again.binding.threadId).toBe("theirs");
  await waiter;
});

test.each(["s", "\0odd", "cut in an emoji \ud83d"])(
  "a process that stops waiting for %j no longer wants it, and is not given it",
  async (name) => {
    const folder = newFolder();
    using ours = openSessions(folder);
    using theirs = openSessions(folder);
    const holder = await ours.lock(name);
    const stop = new AbortController();
    const waiting = theirs.lock(name, { signal: stop.signal });
    await once(holder.wanted, "abort");
    stop.abort();
    await expect(waiting).rejects.toThrow("aborted");
    await expect.poll(() => holder.wanted.aborted, { timeout: 20_000 }).toBe(false);
    expect(holder.lost.aborted).toBe(false);
    await holder.release();
    await using _ = await ours.lock(name, { onWait: () => expect.unreachable() });
  },
);

test("a holder that is suspended is named, and one that is only at work is waited for", async () => {
  const folder = newFolder();
  const code =
    'globalThis.held = await sessions.lock("s"); console.log("held"); process.stdin.resume()';
  const holder = spawn(process.execPath, program(folder, code));
  onTestFinished(() => void holder.kill("SIGKILL"));
  await once(holder.stdout, "data");
  using sessions = openSessions(folder);
  holder.kill("SIGSTOP");
  await expect(sessions.lock("s", { silenceMs: 100 })).rejects.toThrow(`Process ${holder.pid} has`);

  using ours = openSessions(folder);
  const atWork = await ours.lock("other");
  const waiting = sessions.lock("other", { silenceMs: 600 });
  await sleep(1200);
  await atWork.release();
  await using lease = await waiting;
  expect(lease.lost.aborted).toBe(false);
});

test("a wait for a locked file can be stopped", async () => {
  const folder = newFolder();
  using sessions = openSessions(folder);
  using other = new DatabaseSync(join(folder, "sessions.sqlite"));
  other.exec("BEGIN IMMEDIATE");
  await expect(sessions.lock("s", { signal: AbortSignal.timeout(20) })).rejects.toThrow("timeout");
});

test("a holder whose session was taken from it can write nothing, even before it has noticed", async () => {
  const folder = newFolder();
  using ours = openSessions(folder);
  using theirs = openSessions(folder);
  const [writer, idle] = [await ours.lock("s"), await ours.lock("idle")];
  rmSync(join(folder, "locks"), { recursive: true });
  await theirs.set("s", { threadId: "theirs", details: null });
  expect(writer.lost.aborted).toBe(false);
  await expect(ours.set("s", { threadId: "ours", details: null })).rejects.toThrow(LeaseLostError);
  await expect(writer.journal().add("late")).rejects.toThrow(LeaseLostError);
  expect([(await ours.get("s")).threadId, await ours.journal("s").read()]).toEqual(["theirs", []]);
  if (!idle.lost.aborted) await once(idle.lost, "abort");
});

test.each(["BEGIN IMMEDIATE", "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE"])(
  "the event loop goes on while another connection has the file locked: %s",
  async (statement) => {
    const folder = newFolder();
    openSessions(folder).close();
    const other = new DatabaseSync(join(folder, "sessions.sqlite"));
    other.exec(statement);
    using sessions = openSessions(folder);
    const saved = sessions.set("s", { threadId: "t", details: null }).then(() => "saved");
    // Only this thread can end the lock, so a wait that blocked it would fail.
    expect(await Promise.race([saved, sleep(50, "waiting")])).toBe("waiting");
    other.close();
    expect(await saved).toBe("saved");
  },
);

test("deleted sessions and dead processes leave no file and no row", async () => {
  const folder = newFolder();
  await promisify(execFile)(process.execPath, program(folder, 'await sessions.lock("dead")'));
  const locks = join(folder, "locks");
  writeFileSync(join(locks, "as the first release left it"), "");
  for (const name of readdirSync(locks)) utimesSync(join(locks, name), 0, 0);
  const sessions = openSessions(folder);
  for (const name of ["a", "b"]) {
    await sessions.set(name, { threadId: name, details: null });
    await sessions.delete(name);
  }
  sessions.close();
  using database = new DatabaseSync(join(folder, "sessions.sqlite"));
  const rows = ["bindings", "threads", "leases"].flatMap((table) =>
    database.prepare(`SELECT * FROM ${table}`).all(),
  );
  expect([readdirSync(locks), rows]).toEqual([[], []]);
});
