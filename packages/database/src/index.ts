export { type Format, openDatabase, transaction } from "./database.ts";
export { isLocked, onFile, StoreError } from "./errors.ts";
