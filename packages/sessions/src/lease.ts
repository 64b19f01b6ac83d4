import type { Claim } from "./backend.ts";
import { LeaseLostError } from "./errors.ts";
import type { Binding, Journal, SessionLease } from "./types.ts";

interface LeaseParts<Details> {
  session: string;
  claim: Claim<Details>;
  lost: AbortController;
  readJournal(): Promise<unknown[]>;
  onRelease(): void;
}

export class Lease<Details> implements SessionLease<Details> {
  binding: Binding<Details> | undefined;
  readonly crashNoticedAt: number | undefined;
  readonly lost: AbortSignal;
  readonly #parts: LeaseParts<Details>;
  /** Settles when every write that has been asked for is over. */
  #writes: Promise<unknown> = Promise.resolve();
  #wanted: AbortController = new AbortController();
  #released: Promise<void> | undefined;

  constructor(parts: LeaseParts<Details>) {
    this.#parts = parts;
    this.binding = parts.claim.binding;
    this.crashNoticedAt = parts.claim.crashNoticedAt;
    this.lost = parts.lost.signal;
  }

  get wanted(): AbortSignal {
    return this.#wanted.signal;
  }

  setWanted(isWanted: boolean): void {
    if (isWanted) this.#wanted.abort();
    else if (this.wanted.aborted) this.#wanted = new AbortController();
  }

  get isReleased(): boolean {
    return this.#released !== undefined;
  }

  save(binding: Binding<Details>): Promise<void> {
    return this.#write(async (claim) => {
      await claim.save(binding);
      this.binding = binding;
    });
  }

  delete(): Promise<void> {
    return this.#write(async (claim) => {
      await claim.delete();
      this.binding = undefined;
    });
  }

  journal<Entry>(): Journal<Entry> {
    return {
      read: () => this.#writes.then(() => this.#parts.readJournal() as Promise<Entry[]>),
      add: (entry) => this.#write((claim) => claim.addToJournal(entry)),
      clear: () => this.#write((claim) => claim.clearJournal()),
    };
  }

  release(): Promise<void> {
    return (this.#released ??= this.#release());
  }

  [Symbol.dispose](): void {
    void this.release();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.release();
  }

  async #release(): Promise<void> {
    const { session, claim, lost, onRelease } = this.#parts;
    await this.#writes;
    lost.abort(new LeaseLostError(session));
    await claim.release();
    onRelease();
  }

  #write(change: (claim: Claim<Details>) => Promise<void>): Promise<void> {
    const { session, claim } = this.#parts;
    if (this.isReleased) return Promise.reject(new LeaseLostError(session));
    const written = this.#writes.then(() => {
      this.lost.throwIfAborted();
      return change(claim);
    });
    this.#writes = written.catch(() => {});
    return written;
  }
}
