import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { databaseFiles, onFile } from "@codex-harness/database";
import type { Backend, Claim } from "./backend.ts";
import { addToJournal, clearJournal, journalPath, readJournal } from "./journal-files.ts";
import { type Row, SessionsFile, type Sql } from "./sqlite-file.ts";
import { SqliteLeases } from "./sqlite-leases.ts";
import { createStore } from "./store.ts";
import type { Binding, Sessions } from "./types.ts";

/** Opens the store in `folder`, which is created, for its owner alone, if it is missing. */
export function openSessions<Details = unknown>(folder: string): Sessions<Details> {
  return createStore(sqliteBackend<Details>(folder));
}

function sqliteBackend<Details>(folder: string): Backend<Details> {
  const path = resolve(folder, "sessions.sqlite");
  const lockFolder = resolve(folder, "locks");
  const journalFolder = resolve(folder, "in-flight");
  for (const each of [lockFolder, journalFolder])
    onFile(path, () => mkdirSync(each, { recursive: true, mode: 0o700 }));
  const file = new SessionsFile(path);
  const leases = new SqliteLeases(file, lockFolder);

  const readValues = <T>(text: string, ...values: string[]): Promise<T[]> =>
    file.use((sql) => sql(text, ...values).map(({ json }) => JSON.parse(String(json))));

  function get(session: string): Promise<Binding<Details> | undefined> {
    const query = "SELECT thread_id, details FROM bindings WHERE session = ?";
    return file.use((sql) => sql(query, session).map(toBinding<Details>)[0]);
  }

  function writesOf(session: string): Omit<Claim<Details>, "binding"> {
    const journal = journalPath(journalFolder, session);
    const whileHeld = (change: (sql: Sql) => void) => (sql: Sql) => {
      leases.requireHeld(sql, session);
      change(sql);
    };
    return {
      save: (binding) => file.writeDurably(whileHeld((sql) => save(sql, session, binding))),
      delete: () =>
        file.writeDurably(
          whileHeld((sql) => {
            sql("DELETE FROM bindings WHERE session = ?", session);
            sql("DELETE FROM threads WHERE session = ?", session);
            clearJournal(journal);
          }),
        ),
      addToJournal: (entry) => file.use(whileHeld(() => addToJournal(journal, entry))),
      clearJournal: () => file.use(whileHeld(() => clearJournal(journal))),
      release: () => leases.release(session),
    };
  }

  return {
    paths: [...databaseFiles(path), lockFolder, journalFolder],
    async claim(session, listener, options) {
      await leases.take(session, listener, options);
      try {
        const { crashNoticedAt } = leases;
        return { binding: await get(session), crashNoticedAt, ...writesOf(session) };
      } catch (error) {
        await leases.release(session);
        throw error;
      }
    },
    get,
    list: () =>
      file.use((sql) =>
        // A replaced row gets the highest id, whereas the clock can be set back.
        sql("SELECT * FROM bindings ORDER BY rowid DESC").map((row) => ({
          session: String(row.session),
          ...toBinding<Details>(row),
        })),
      ),
    detailsOf: async (threadId) =>
      (await readValues<Details>("SELECT details AS json FROM threads WHERE id = ?", threadId))[0],
    readJournal: async (session) => readJournal(journalPath(journalFolder, session)),
    optionsOf: async <Options>(session: string) =>
      (await readValues<Options>("SELECT json FROM options WHERE session = ?", session))[0],
    async setOptions(session, options) {
      const json = JSON.stringify(options);
      await file.writeDurably((sql) => sql("REPLACE INTO options VALUES (?, ?)", session, json));
    },
    allOptions: () => readValues("SELECT DISTINCT json FROM options"),
    close() {
      leases.close();
      file.close();
    },
  };
}

function save(sql: Sql, session: string, { threadId, details }: Binding<unknown>): void {
  const json = JSON.stringify(details ?? null);
  sql("REPLACE INTO bindings VALUES (?, ?, ?, ?)", session, threadId, json, Date.now());
  sql("REPLACE INTO threads VALUES (?, ?, ?)", threadId, json, session);
}

function toBinding<Details>(row: Row): Binding<Details> {
  return { threadId: String(row.thread_id), details: JSON.parse(String(row.details)) };
}
