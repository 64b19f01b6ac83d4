export { archiveThread } from "./archive.ts";
export { type Branch, refuseIfBranch } from "./branch.ts";
export {
  type BranchTurn,
  type BranchTurnRequest,
  type FirstThread,
  prepareBranchTurn,
} from "./branch-turn.ts";
export { listThreads, type ThreadPage, type ThreadQuery } from "./catalogue.ts";
export type { BranchReport, BranchRequest, BranchTranscript } from "./create-branch.ts";
export { HOST_TIMEOUT_MS, type HostPage, pageOrFailure } from "./hosts.ts";
export {
  type Conversation,
  type ConversationQuery,
  type Message,
  readConversation,
} from "./messages.ts";
export { type BranchSettings, pinSnapshot } from "./pin-snapshot.ts";
export { type History, HISTORY_BOUNDS, itemsOf, readHistory, type Snapshot } from "./snapshot.ts";
export { type Source, SOURCES } from "./sources.ts";
export type { ReadOptions, ThreadSummary } from "./summary.ts";
export { type BranchBinding, Supervisor } from "./supervisor.ts";
export type {
  HeldSession,
  LentConnection,
  SessionState,
  SupervisionCall,
  SupervisionSettings,
  SupervisorHost,
} from "./supervisor-host.ts";
export { discardThread, unarchiveThread } from "./thread-files.ts";
export { parseThreadPage, parseThreadQuery } from "./wire.ts";
