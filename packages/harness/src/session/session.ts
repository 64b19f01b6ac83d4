import type { Codex, Lease, Thread } from "@codex-harness/client";
import type { ThreadPolicy } from "@codex-harness/policy";
import type { ThreadSandbox } from "@codex-harness/sandbox";
import type { SessionLease } from "@codex-harness/sessions";
import type { MirrorMemo } from "@codex-harness/transcript-mirror";
import type { ThreadBinding, ThreadDetails } from "./details.ts";

/** A thread that Codex has in memory. It stays there between turns, so that a turn costs one round trip. */
export interface LoadedThread {
  thread: Thread;
  codex: Codex;
  connection: Lease;
  policy: ThreadPolicy;
  sandbox: ThreadSandbox;
  memo: MirrorMemo;
  /** Everything that Codex takes only when it loads a thread. If a turn needs other values, it is loaded again. */
  loadedWith: string;
}

/** A session that this process owns: its lease, its stored state, and its thread if that is loaded. */
export class Session {
  readonly name: string;
  readonly lease: SessionLease<ThreadDetails>;
  /** The notices about its set-up that the session has had. */
  readonly givenNotices: Set<string>;
  loaded: LoadedThread | undefined;
  /** The binding with changes that the store does not have yet. */
  #unsaved: ThreadBinding | undefined;
  /** Resolves when the saves in the background are over, with false if one of them failed. */
  #backgroundSaves: Promise<boolean> = Promise.resolve(true);

  constructor(name: string, lease: SessionLease<ThreadDetails>, givenNotices: Set<string>) {
    this.name = name;
    this.lease = lease;
    this.givenNotices = givenNotices;
  }

  get binding(): ThreadBinding | undefined {
    return this.#unsaved ?? this.lease.binding;
  }

  /** Only for a session that is known to be bound. */
  get details(): ThreadDetails {
    return (this.binding as ThreadBinding).details;
  }

  async bind(binding: ThreadBinding): Promise<void> {
    await this.#backgroundSaves;
    if (!isSameJson(binding, this.lease.binding)) await this.lease.save(binding);
    this.#unsaved = undefined;
  }

  /** Changes the bound thread's details. It writes to the store only if something differs. */
  async update(changes: Partial<ThreadDetails>): Promise<void> {
    this.#merge(changes);
    await this.#save();
  }

  /** The same for a turn that is under way, which must neither wait for the store nor fail with it. */
  updateInBackground(changes: Partial<ThreadDetails>): void {
    if (!this.#merge(changes)) return;
    // After a failure, only `flush` tries again, since each try at a locked store takes seconds.
    this.#backgroundSaves = this.#backgroundSaves
      .then((isWorking) => isWorking && this.#save().then(() => true))
      .catch(() => false);
  }

  /** Stores what is left to store. If this rejects, those changes are dropped. */
  async flush(): Promise<void> {
    await this.#backgroundSaves;
    this.#backgroundSaves = Promise.resolve(true);
    try {
      await this.#save();
    } finally {
      this.#unsaved = undefined;
    }
  }

  /** Keeps all that the next thread needs: the folder, the model, and where the past is. */
  async detach(): Promise<void> {
    if (this.binding) await this.bind(withChanges(this.binding, { detached: true }));
    await this.unload();
  }

  async forget(): Promise<void> {
    await this.lease.delete();
    this.#unsaved = undefined;
    this.givenNotices.clear();
    await this.unload();
  }

  /** This ends the thread's background commands and MCP servers, and lets another process open it. */
  async unload(): Promise<void> {
    const { loaded } = this;
    this.loaded = undefined;
    await loaded?.thread.close();
    await loaded?.connection.release();
  }

  /** Returns whether anything changed. */
  #merge(changes: Partial<ThreadDetails>): boolean {
    const keys = Object.keys(changes) as (keyof ThreadDetails)[];
    if (keys.every((key) => isSameJson(changes[key], this.details[key]))) return false;
    this.#unsaved = withChanges(this.binding as ThreadBinding, changes);
    return true;
  }

  async #save(): Promise<void> {
    const binding = this.#unsaved;
    if (!binding) return;
    await this.lease.save(binding);
    if (this.#unsaved === binding) this.#unsaved = undefined;
  }
}

export function withChanges(
  { threadId, details }: ThreadBinding,
  changes: Partial<ThreadDetails>,
): ThreadBinding {
  return { threadId, details: { ...details, ...changes } };
}

function isSameJson(one: unknown, other: unknown): boolean {
  return one === other || JSON.stringify(one) === JSON.stringify(other);
}
