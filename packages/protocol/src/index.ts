export { CodexError, type ErrorKind, messageOf } from "./errors.ts";
export type * from "./generated/types.ts";
export { PINNED_CODEX_VERSION, PINNED_MODELS } from "./generated/pinned.ts";
export { itemContent, messageItem } from "./message-item.ts";
export type { ModelSummary } from "./models.ts";
export type * from "./methods.ts";
export { isAtLeast, MINIMUM_CODEX_VERSION, versionFromUserAgent } from "./version.ts";
