export { databaseFiles, type Format, openDatabase, purge, transaction } from "./database.ts";
export { isLocked, onFile, StoreError } from "./errors.ts";
export { whenUnlocked, WriteQueue } from "./when-unlocked.ts";
