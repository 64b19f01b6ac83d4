// What a place to keep sessions must provide. `createStore` adds the leases and the order of callers.
import type { Binding, LockOptions, Sessions } from "./types.ts";

export interface Backend<Details> extends Pick<
  Sessions<Details>,
  "paths" | "get" | "list" | "detailsOf" | "optionsOf" | "setOptions" | "allOptions" | "close"
> {
  readJournal(session: string): Promise<unknown[]>;
  /** Takes the session from other processes. The store asks for each session once at a time. */
  claim(
    session: string,
    listener: ClaimListener,
    options: Omit<LockOptions, "onWait">,
  ): Promise<Claim<Details>>;
}

export interface ClaimListener {
  /** Another process has the session, so `claim` will take a while. */
  onWait(): void;
  /** Says whether another process is waiting for the session. It may repeat itself. */
  onWanted(isWanted: boolean): void;
  /** Another process has taken the session. */
  onLost(): void;
}

/** Each write must check, as part of the write, that the claim still stands, and else reject with `LeaseLostError`. */
export interface Claim<Details> {
  /** What was stored when the session was claimed. */
  binding: Binding<Details> | undefined;
  crashNoticedAt?: number | undefined;
  save(binding: Binding<Details>): Promise<void>;
  delete(): Promise<void>;
  addToJournal(entry: unknown): Promise<void>;
  clearJournal(): Promise<void>;
  release(): Promise<void>;
}
