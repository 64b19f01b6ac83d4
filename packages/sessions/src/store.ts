import type { Backend } from "./backend.ts";
import { Lease, LeaseLostError } from "./lease.ts";
import type { LockOptions, SessionLease, Sessions } from "./types.ts";
import { WaitingLines } from "./waiting-lines.ts";

interface Held<Details> {
  lease: Lease<Details>;
  lose(): void;
  want(): void;
}

/** A store with leases, on any back end. */
export function createStore<Details>(backend: Backend<Details>): Sessions<Details> {
  const lines = new WaitingLines();
  const held = new Map<string, Held<Details>>();

  async function lock(session: string, options: LockOptions = {}): Promise<SessionLease<Details>> {
    const { signal, onWait } = options;
    const hasOthersAhead = lines.length(session) > 0;
    const joining = lines.join(session, options);
    if (lines.length(session) > 1) held.get(session)?.want();
    const leaveLine = await joining;

    const [lost, wanted] = [new AbortController(), new AbortController()];
    const lose = (): void => lost.abort(new LeaseLostError(session));
    const want = (): void => wanted.abort();
    const listener = {
      onWait: () => (hasOthersAhead ? undefined : onWait?.(0)),
      onWanted: want,
      onLost: lose,
    };
    const claim = await backend.claim(session, listener, signal).catch((error: unknown) => {
      leaveLine();
      throw error;
    });
    const lease = new Lease({
      session,
      claim,
      lost,
      wanted: wanted.signal,
      readJournal: () => backend.readJournal(session),
      onRelease() {
        held.delete(session);
        leaveLine();
      },
    });
    held.set(session, { lease, lose, want });
    if (lines.length(session) > 1) want();
    return lease;
  }

  async function write(
    session: string,
    change: (lease: SessionLease<Details>) => Promise<void>,
  ): Promise<void> {
    const current = held.get(session)?.lease;
    if (current && !current.isReleased) return change(current);
    await using lease = await lock(session);
    await change(lease);
  }

  function close(): void {
    backend.close();
    for (const { lose } of held.values()) lose();
  }

  return {
    paths: backend.paths,
    lock,
    get: (session) => backend.get(session),
    list: () => backend.list(),
    detailsOf: (threadId) => backend.detailsOf(threadId),
    set: (session, binding) => write(session, (lease) => lease.save(binding)),
    delete: (session) => write(session, (lease) => lease.delete()),
    journal: <Entry>(session: string) => ({
      read: () => backend.readJournal(session) as Promise<Entry[]>,
      add: (entry: Entry) => write(session, (lease) => lease.journal().add(entry)),
      clear: () => write(session, (lease) => lease.journal().clear()),
    }),
    optionsOf: (session) => backend.optionsOf(session),
    setOptions: (session, options) => backend.setOptions(session, options),
    allOptions: () => backend.allOptions(),
    close,
    [Symbol.dispose]: close,
  };
}
