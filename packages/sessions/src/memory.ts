import type { Claim } from "./backend.ts";
import { createStore } from "./store.ts";
import type { Binding, Sessions } from "./types.ts";

/** A store that lasts as long as its process, for tests and for hosts that want no files. */
export function memorySessions<Details = unknown>(): Sessions<Details> {
  // Values are kept as JSON, so that a caller gets back just what a database would give it.
  const bindings = new Map<string, string>();
  const threads = new Map<string, { session: string; details: string }>();
  const journals = new Map<string, string[]>();
  const options = new Map<string, string>();

  const parse = <T>(json: string | undefined): T | undefined =>
    json === undefined ? undefined : JSON.parse(json);

  async function claim(session: string): Promise<Claim<Details>> {
    return {
      binding: parse(bindings.get(session)),
      async save({ threadId, details }: Binding<Details>) {
        // A map keeps the order in which its keys were added, and `list` gives that order.
        bindings.delete(session);
        bindings.set(session, JSON.stringify({ threadId, details: details ?? null }));
        threads.set(threadId, { session, details: JSON.stringify(details ?? null) });
      },
      async delete() {
        bindings.delete(session);
        journals.delete(session);
        for (const [id, thread] of threads) if (thread.session === session) threads.delete(id);
      },
      async addToJournal(entry) {
        const entries = journals.get(session) ?? [];
        entries.push(JSON.stringify(entry));
        journals.set(session, entries);
      },
      async clearJournal() {
        journals.delete(session);
      },
      async release() {},
    };
  }

  return createStore<Details>({
    paths: [],
    claim,
    get: async (session) => parse(bindings.get(session)),
    list: async () =>
      [...bindings].reverse().map(([session, json]) => ({ session, ...JSON.parse(json) })),
    detailsOf: async (threadId) => parse(threads.get(threadId)?.details),
    readJournal: async (session) => (journals.get(session) ?? []).map(parse),
    optionsOf: async (session) => parse(options.get(session)),
    async setOptions(session, value) {
      options.set(session, JSON.stringify(value));
    },
    allOptions: async () => [...new Set(options.values())].map((json) => JSON.parse(json)),
    close() {},
  });
}
