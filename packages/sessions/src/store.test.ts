// One suite for every back end.
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { LeaseLostError, memorySessions, openSessions } from "./index.ts";

function inFolder() {
  const folder = mkdtempSync(join(tmpdir(), "sessions-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return openSessions(folder);
}

const on = (threadId, details = null) => ({ threadId, details });

describe.each([
  ["memory", memorySessions],
  ["SQLite", inFolder],
])("%s", (_, open) => {
  test("keeps a binding under any name, and lists the latest change first", async () => {
    using sessions = open();
    const name = "../'; DROP TABLE bindings; 会话";
    await sessions.set(name, on("old"));
    await sessions.set("other", on("t2"));
    await sessions.set(name, on("t1", { tools: ["a"], model: undefined }));
    expect(await sessions.list()).toStrictEqual([
      { session: name, ...on("t1", { tools: ["a"] }) },
      { session: "other", ...on("t2") },
    ]);
    expect(await sessions.get("none")).toBeUndefined();
    await using lease = await sessions.lock(name);
    expect(lease.binding).toEqual(await sessions.get(name));
  });

  test("deleting a session removes its journal and its threads, and keeps its options", async () => {
    using sessions = open();
    await sessions.set("s", on("first", 1));
    await sessions.set("s", on("second", 2));
    await sessions.set("other", on("theirs", 3));
    await sessions.journal("s").add("a call");
    for (const name of ["s", "other"]) await sessions.setOptions(name, { mode: "ask" });
    const details = () => Promise.all(["first", "second", "theirs"].map(sessions.detailsOf));
    expect(await details()).toEqual([1, 2, 3]);
    await sessions.delete("s");
    expect(await details()).toEqual([undefined, undefined, 3]);
    expect([await sessions.get("s"), await sessions.journal("s").read()]).toEqual([undefined, []]);
    expect(await sessions.optionsOf("s")).toEqual({ mode: "ask" });
    expect(await sessions.allOptions()).toEqual([{ mode: "ask" }]);
  });

  test("a lease's writes happen in order, and before the next holder reads", async () => {
    using sessions = open();
    const first = await sessions.lock("s");
    for (const step of [1, 2, 3]) {
      void first.save(on("t", step));
      void first.journal().add(step);
    }
    void first.release();
    await using second = await sessions.lock("s");
    expect([second.binding, await second.journal().read()]).toEqual([on("t", 3), [1, 2, 3]]);
    await second.journal().clear();
    expect(await second.journal().read()).toEqual([]);
  });

  test("a holder is told when somebody waits, and not before", async () => {
    using sessions = open();
    const holder = await sessions.lock("s");
    await sessions.set("s", on("t"));
    await (await sessions.lock("another")).release();
    expect([holder.wanted.aborted, holder.binding]).toEqual([false, on("t")]);
    void once(holder.wanted, "abort").then(() => holder.release());
    await using next = await sessions.lock("s");
    expect(next.wanted.aborted).toBe(false);
  });

  test("waiters get the session in order, and one that gives up holds nobody back", async () => {
    using sessions = open();
    const order = [];
    const take = async (name, signal) => {
      const onWait = (ahead) => order.push(`${name} waits for ${ahead}`);
      using _ = await sessions.lock("s", { signal, onWait });
      order.push(name);
    };
    const held = await sessions.lock("s");
    const stop = new AbortController();
    const waiters = [take("a"), take("b", stop.signal), take("c")];
    stop.abort();
    await expect(waiters[1]).rejects.toThrow("aborted");
    expect(held.wanted.aborted).toBe(true);
    await Promise.all([held.release(), held.release()]);
    await Promise.allSettled(waiters);
    expect(order).toEqual(["a waits for 1", "b waits for 2", "c waits for 3", "a", "c"]);
  });

  test("a session is no longer wanted once its waiter has given up", async () => {
    using sessions = open();
    await using holder = await sessions.lock("s");
    const stop = new AbortController();
    const waiting = sessions.lock("s", { signal: stop.signal });
    expect(holder.wanted.aborted).toBe(true);
    stop.abort();
    await expect(waiting).rejects.toThrow("aborted");
    expect(holder.wanted.aborted).toBe(false);
  });

  test("a lease that has ended can write nothing", async () => {
    using sessions = open();
    const old = await sessions.lock("s");
    await old.release();
    await using current = await sessions.lock("s");
    await current.save(on("kept"));
    await current.journal().add("kept");
    const journal = old.journal();
    for (const write of [old.save(on("late")), old.delete(), journal.add("late"), journal.clear()])
      await expect(write).rejects.toThrow(LeaseLostError);
    expect(old.lost.aborted).toBe(true);
    expect([await sessions.get("s"), await journal.read()]).toEqual([on("kept"), ["kept"]]);
  });

  test("closing the store ends its leases", async () => {
    const sessions = open();
    await using lease = await sessions.lock("s");
    sessions.close();
    await expect(lease.save(on("late"))).rejects.toThrow(LeaseLostError);
  });
});
