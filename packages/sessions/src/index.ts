export { StoreError } from "@codex-harness/database";
export { HolderSilentError, LeaseLostError } from "./errors.ts";
export { memorySessions } from "./memory.ts";
export { openSessions } from "./sqlite.ts";
export type { Binding, Journal, LockOptions, SessionLease, Sessions } from "./types.ts";
export { WaitingLines } from "./waiting-lines.ts";
