export interface Binding<Details> {
  threadId: string;
  /** Whatever else the caller must remember about the thread, as JSON. */
  details: Details;
}

/**
 * Notes on the work that a session has in flight. If it has entries when you take the lease, the
 * previous holder crashed in the middle of that work. Entries outlast a crash of the process, though
 * perhaps not of the machine.
 */
export interface Journal<Entry> {
  /** What was added since the last `clear`, oldest first. */
  read(): Promise<Entry[]>;
  add(entry: Entry): Promise<void>;
  clear(): Promise<void>;
}

export interface LockOptions {
  /** Stops the wait, which then rejects. */
  signal?: AbortSignal | undefined;
  /** Called once if there will be a wait, with how many callers in this process are ahead. A throw gives up. */
  onWait?: ((ahead: number) => void) | undefined;
  /**
   * Rejects with `HolderSilentError` if another process holds the session and has not noticed the
   * request after this long, as when it is suspended. A holder that is only at work is waited for.
   */
  silenceMs?: number | undefined;
}

/** The sole right to change one session. Its writes happen in the order that they are asked for. */
export interface SessionLease<Details = unknown> extends Disposable, AsyncDisposable {
  /** What the store has for the session. Nobody else can change it, so it is never stale. */
  readonly binding: Binding<Details> | undefined;
  /** When the store last found that a process had died while it held any session. That process may have left work under way. */
  readonly crashNoticedAt: number | undefined;
  /** Aborts when the lease is released or taken away. From then on, every write rejects. */
  readonly lost: AbortSignal;
  /** Aborts when somebody else is waiting for the session. If they give up, this becomes a new signal. */
  readonly wanted: AbortSignal;
  /** Resolves once the binding is on disk. */
  save(binding: Binding<Details>): Promise<void>;
  /** Removes the binding, the journal, and what was stored with each of the session's threads. */
  delete(): Promise<void>;
  journal<Entry>(): Journal<Entry>;
  /** Waits for the writes that were asked for. It is safe to repeat, and never rejects. */
  release(): Promise<void>;
}

export interface Sessions<Details = unknown> extends Disposable {
  /** The files and folders that it keeps, which a turn's sandbox must not write. */
  readonly paths: readonly string[];
  /** Waits until nobody else, in any process, holds the session, and tells the holder that it is wanted. */
  lock(session: string, options?: LockOptions): Promise<SessionLease<Details>>;
  get(session: string): Promise<Binding<Details> | undefined>;
  /** Every binding, the most recently changed first. */
  list(): Promise<(Binding<Details> & { session: string })[]>;
  /** What was last stored with a thread, even if its session has moved to another. */
  detailsOf(threadId: string): Promise<Details | undefined>;

  /** This and the next two write through the lease that this store has, or take one for the moment. */
  set(session: string, binding: Binding<Details>): Promise<void>;
  delete(session: string): Promise<void>;
  journal<Entry>(session: string): Journal<Entry>;

  /** What the host keeps for a session, as JSON. It needs no lease, and outlasts the session's binding. */
  optionsOf<Options>(session: string): Promise<Options | undefined>;
  setOptions(session: string, options: object): Promise<void>;
  /** The options of all sessions, each different value once. */
  allOptions<Options>(): Promise<Options[]>;
  /** Ends every lease of this store. */
  close(): void;
}
