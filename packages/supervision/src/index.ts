export { archiveThread } from "./archive.ts";
export { type BranchSettings, discardThread, pinSnapshot } from "./branch.ts";
export { listThreads, type ThreadPage, type ThreadQuery } from "./catalogue.ts";
export { HOST_TIMEOUT_MS, type HostPage, pageOrFailure } from "./hosts.ts";
export {
  type Conversation,
  type ConversationQuery,
  type Message,
  readConversation,
} from "./messages.ts";
export { type History, HISTORY_BOUNDS, itemsOf, readHistory, type Snapshot } from "./snapshot.ts";
export { type Source, SOURCES } from "./sources.ts";
export type { ReadOptions, ThreadSummary } from "./summary.ts";
export { parseThreadPage, parseThreadQuery } from "./wire.ts";
