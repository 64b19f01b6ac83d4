export { StoreError } from "@codex-harness/database";
export type { Journal } from "./journal.ts";
export type { LockOptions, SessionLock } from "./lock.ts";
export { type Binding, openSessions, type Sessions } from "./sessions.ts";
