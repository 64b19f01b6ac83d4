import type { Backend, ClaimListener } from "./backend.ts";
import { LeaseLostError } from "./errors.ts";
import { Lease } from "./lease.ts";
import type { LockOptions, SessionLease, Sessions } from "./types.ts";
import { WaitingLines } from "./waiting-lines.ts";

interface Held<Details> {
  lease: Lease<Details>;
  lose(): void;
  isWantedElsewhere: boolean;
}

/** A store with leases, on any back end. */
export function createStore<Details>(backend: Backend<Details>): Sessions<Details> {
  const lines = new WaitingLines();
  const held = new Map<string, Held<Details>>();

  function updateWanted(session: string): void {
    const holder = held.get(session);
    holder?.lease.setWanted(holder.isWantedElsewhere || lines.length(session) > 1);
  }

  async function lock(session: string, options: LockOptions = {}): Promise<SessionLease<Details>> {
    const hasOthersAhead = lines.length(session) > 0;
    const joining = lines.join(session, options);
    updateWanted(session);
    const leaveLine = await joining.finally(() => updateWanted(session));

    const lost = new AbortController();
    const lose = (): void => lost.abort(new LeaseLostError(session));
    const listener: ClaimListener = {
      onWait: () => (hasOthersAhead ? undefined : options.onWait?.(0)),
      onWanted(isWanted) {
        const holder = held.get(session);
        if (holder) holder.isWantedElsewhere = isWanted;
        updateWanted(session);
      },
      onLost: lose,
    };
    const claim = await backend.claim(session, listener, options).catch((error: unknown) => {
      leaveLine();
      throw error;
    });
    const lease = new Lease({
      session,
      claim,
      lost,
      readJournal: () => backend.readJournal(session),
      onRelease() {
        held.delete(session);
        leaveLine();
      },
    });
    held.set(session, { lease, lose, isWantedElsewhere: false });
    updateWanted(session);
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
