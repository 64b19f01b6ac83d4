export { SessionsError } from "./errors.ts";
export type { LockOptions, SessionLock } from "./lock.ts";
export { type Binding, openSessions, type Sessions } from "./sessions.ts";
